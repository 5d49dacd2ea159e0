//! `yzl solve` and `yzl review`.

use std::io::Write;

use anyhow::Result;
use gps_text::columns;
use gps_yahtzee::{Choice, Review};
use serde_json::{Value, json};

use crate::Run;
use crate::input::Games;
use crate::options::Log;
use crate::score::JsonGames;

pub(crate) fn solve(run: &mut Run, json: bool) -> Result<()> {
    let (rules, expected) = (run.rules().name(), run.solver().expected_score());
    match json {
        true => writeln!(run.out, "{}", json!({"rules": rules, "expected": expected}))?,
        false => writeln!(run.out, "{expected:.6}")?,
    }
    Ok(())
}

pub(crate) fn run(run: &mut Run, log: &Log, json: bool) -> Result<()> {
    let mut games = Games::open(run, log.file.as_deref())?;
    let (mut solver, mut list) = (None, JsonGames::default());
    let (mut count, mut given_away, mut luck) = (0, 0.0, 0.0);
    while let Some((entry, game)) = games.next_under(run.rules())? {
        let review = solver.get_or_insert_with(|| run.solver()).review(&game);
        let total = game.card().total();
        (count, given_away, luck) =
            (entry.number, given_away + review.given_away(), luck + review.luck());
        if json {
            list.write(run, &as_json(total, &review))?;
        } else {
            writeln!(run.out, "game {count}: {}", split(total, &review))?;
            mistakes(&review).iter().try_for_each(|line| writeln!(run.out, "  {line}"))?;
        }
    }
    if json {
        list.end(run)?;
    } else if count > 1 {
        let [given_away, luck] = [given_away, luck].map(|sum| sum / count as f64);
        writeln!(run.out, "{count} games: {given_away:.2} given away and {luck:+.2} luck a game")?;
    }
    Ok(())
}

/// Such as `231 = 254.59 expected - 12.40 given away - 11.19 luck`.
pub(crate) fn split(total: u16, review: &Review) -> String {
    let (expected, given_away, luck) = (review.expected(), review.given_away(), review.luck());
    let (sign, luck) = (if luck < 0.0 { '-' } else { '+' }, luck.abs());
    format!("{total} = {expected:.2} expected - {given_away:.2} given away {sign} {luck:.2} luck")
}

fn mistakes(review: &Review) -> Vec<String> {
    let row = |choice: &Choice| {
        let Choice { turn, roll, dice, made, best, cost } = choice;
        let cost = if *cost < 0.005 { "<0.01".to_owned() } else { format!("{cost:.2}") };
        [
            turn.to_string(),
            roll.to_string(),
            dice.to_string(),
            made.to_string(),
            best.to_string(),
            cost,
        ]
    };
    match review.mistakes().next() {
        None => vec!["No mistakes.".to_owned()],
        Some(_) => columns(
            [">Turn", ">Roll", "Dice", "Played", "Best", ">Cost"],
            review.mistakes().map(row),
        ),
    }
}

fn as_json(total: u16, review: &Review) -> Value {
    let mistake = |choice: &Choice| {
        json!({
            "turn": choice.turn,
            "roll": choice.roll,
            "dice": choice.dice.faces(),
            "played": choice.made.to_string(),
            "best": choice.best.to_string(),
            "cost": choice.cost,
        })
    };
    json!({
        "total": total,
        "expected": review.expected(),
        "givenAway": review.given_away(),
        "luck": review.luck(),
        "mistakes": Value::from_iter(review.mistakes().map(mistake)),
    })
}
