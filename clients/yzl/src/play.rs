//! `yzl roll` and `yzl cplayer1`.

use std::io::{IsTerminal, Write, stdin};

use anyhow::{Context, Result};
use gps_yahtzee::{Game, Keep, Move, Solver};

use crate::cup::Cup;
use crate::input::Source;
use crate::options::{Cplayer, Playing};
use crate::{Run, card};

pub(crate) fn roll(run: &mut Run, seed: Option<u64>, count: Option<u64>) -> Result<()> {
    let mut cup = Cup::new(seed);
    for _ in 0..count.unwrap_or(u64::MAX) {
        run.out.write_all(&[b'0' + cup.die()?, b'\n'])?;
    }
    Ok(())
}

pub(crate) fn cplayer1(run: &mut Run, Cplayer { file, seed, playing }: Cplayer) -> Result<()> {
    let mut cup = if seed.is_some() || (file.is_none() && stdin().is_terminal()) {
        Cup::new(seed)
    } else {
        Cup::Given { source: Source::open(file.as_deref())?, line: 1 }
    };
    let mut solver = None;
    for number in 1..=playing.games {
        let mut game = Game::new(run.rules());
        while !game.is_over() {
            game.roll(Keep::NONE, cup.roll(Keep::NONE)?)?;
            play_turn(solver.get_or_insert_with(|| run.solver()), &mut game, &mut cup)?;
        }
        report(run, &playing, number, &game)?;
    }
    Ok(())
}

/// Plays on from a turn's first roll.
fn play_turn(solver: &Solver, game: &mut Game, cup: &mut Cup) -> Result<()> {
    let advice = solver.advice(game.card()).context("the card is full")?;
    while let Some(dice) = game.dice() {
        match advice.best(dice, game.rolls_left()).0 {
            Move::Keep(keep) => game.roll(keep, cup.roll(keep)?)?,
            Move::Score(category) => drop(game.score(category)?),
        }
    }
    Ok(())
}

/// Writes a finished game. Beside a log the card is a comment, so that the whole is still a log.
pub(crate) fn report(run: &mut Run, playing: &Playing, number: u64, game: &Game) -> Result<()> {
    if number > 1 && (playing.log || !playing.quiet) {
        writeln!(run.out)?;
    }
    if playing.log {
        write!(run.out, "{game}")?;
    } else if playing.quiet {
        writeln!(run.out, "{}", game.card().total())?;
    }
    if !playing.quiet {
        let mark = if playing.log { "# " } else { "" };
        card::lines(game).iter().try_for_each(|line| writeln!(run.out, "{mark}{line}"))?;
    }
    Ok(())
}
