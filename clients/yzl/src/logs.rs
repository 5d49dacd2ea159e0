//! The commands that convert, compare and choose games: `dec`, `enc`, `number`, `filter` and `diff`.

use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use gps_yahtzee::{Card, Turn};

use crate::Run;
use crate::input::Games;
use crate::options::{Bounds, Log};

pub(crate) fn dec(run: &mut Run, log: &Log) -> Result<()> {
    let mut games = Games::open(run, log.file.as_deref())?;
    while let Some(entry) = games.next()? {
        write!(run.out, "{}{}", if entry.number > 1 { "\n" } else { "" }, entry.log)?;
    }
    Ok(())
}

pub(crate) fn enc(run: &mut Run, log: &Log) -> Result<()> {
    require_redirection()?;
    let mut games = Games::open(run, log.file.as_deref())?;
    while let Some(entry) = games.next()? {
        run.out.write_all(&entry.log.to_bytes())?;
    }
    Ok(())
}

/// A binary log could hold any control sequence.
pub(crate) fn require_redirection() -> Result<()> {
    ensure!(
        !stdout().is_terminal(),
        "a binary log is not for a terminal; add `> FILE` or `| yzl dec`"
    );
    Ok(())
}

pub(crate) fn number(run: &mut Run, log: &Log) -> Result<()> {
    let mut games = Games::open(run, log.file.as_deref())?;
    while let Some(entry) = games.next()? {
        writeln!(run.out, "{}", entry.log.number())?;
    }
    Ok(())
}

pub(crate) fn filter(run: &mut Run, log: &Log, bounds: Bounds, only_count: bool) -> Result<()> {
    let (mut games, mut passed) = (Games::open(run, log.file.as_deref())?, 0u64);
    while let Some((entry, game)) = games.next_under(run.rules())? {
        if bounds.admit(game.card()) {
            passed += 1;
            if !only_count {
                let (gap, total) = (if passed > 1 { "\n" } else { "" }, game.card().total());
                write!(run.out, "{gap}# game {}: {total}\n{}", entry.number, entry.log)?;
            }
        }
    }
    if only_count {
        writeln!(run.out, "{passed}")?;
    }
    Ok(())
}

impl Bounds {
    fn admit(self, card: &Card) -> bool {
        let within = |value, least: Option<u16>, most: Option<u16>| {
            (least.unwrap_or(0)..=most.unwrap_or(u16::MAX)).contains(&value)
        };
        within(card.total(), self.min_score, self.max_score)
            && within(card.yahtzees().into(), self.min_yahtzees, self.max_yahtzees)
    }
}

/// Compares the games that stand at the same place in each log.
pub(crate) fn diff(run: &mut Run, first: PathBuf, second: PathBuf) -> Result<ExitCode> {
    ensure!([&first, &second] != [&PathBuf::from("-"); 2], "only one log can be standard input");
    let mut logs = [Games::open(run, Some(&first))?, Games::open(run, Some(&second))?];
    let mut code = ExitCode::SUCCESS;
    loop {
        let (longer, from) = match (logs[0].next()?, logs[1].next()?) {
            (None, None) => return Ok(code),
            (Some(entry), None) => (&mut logs[0], entry.number),
            (None, Some(entry)) => (&mut logs[1], entry.number),
            (Some(old), Some(new)) => {
                let turns = (1..).zip(old.log.turns().iter().zip(new.log.turns()));
                for (turn, (before, after)) in turns.filter(|(_, (old, new))| old != new) {
                    writeln!(run.out, "game {}, turn {turn}", old.number)?;
                    write_turn(run, '-', before)?;
                    write_turn(run, '+', after)?;
                    code = ExitCode::FAILURE;
                }
                continue;
            }
        };
        let mut games = format!("game {from}");
        while let Some(entry) = longer.next()? {
            games = format!("games {from} to {}", entry.number);
        }
        writeln!(run.out, "only in {}: {games}", gps_text::printable(&longer.source.name))?;
        return Ok(ExitCode::FAILURE);
    }
}

fn write_turn(run: &mut Run, sign: char, turn: &Turn) -> std::io::Result<()> {
    turn.moves().try_for_each(|(dice, made)| writeln!(run.out, "{sign} {dice}  {made}"))
}
