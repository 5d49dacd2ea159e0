//! `yzl score`.

use std::io::Write;

use anyhow::{Result, ensure};
use gps_text::count;
use gps_yahtzee::{Card, Category};
use serde_json::{Map, Value, json};

use crate::input::Games;
use crate::options::Score;
use crate::{Run, card};

pub(crate) fn run(run: &mut Run, options: Score) -> Result<()> {
    let mut games = Games::open(run, options.log.file.as_deref())?;
    if options.validate {
        return validate(run, games);
    }
    let (mut summary, mut list) = (Summary::default(), JsonGames::default());
    while let Some((entry, game)) = games.next_under(run.rules())? {
        let (number, card) = (entry.number, game.card());
        summary.add(card.total());
        if options.summary {
            continue;
        } else if options.json {
            list.write(run, &as_json(card))?;
        } else if options.card {
            writeln!(run.out, "game {number}\n{}\n", card::lines(&game).join("\n"))?;
        } else {
            let (upper, lower) = (card.upper(), card.lower());
            let (total, bonuses) = (card.total(), card.upper_bonus() + card.yahtzee_bonus());
            writeln!(
                run.out,
                "game {number}: {total} (upper {upper}, lower {lower}, bonuses {bonuses})"
            )?;
        }
    }
    match (options.json, options.summary) {
        (true, true) => writeln!(run.out, "{}", summary.json())?,
        (true, false) => list.end(run)?,
        (false, false) if summary.games == 1 => {}
        (false, _) => writeln!(run.out, "{}", summary.line())?,
    }
    Ok(())
}

fn validate(run: &mut Run, mut games: Games) -> Result<()> {
    let (rules, mut all, mut invalid) = (run.rules(), 0, 0u64);
    while let Some(entry) = games.next()? {
        all = entry.number;
        if let Err(cause) = entry.replay(rules) {
            gps_console::complain(format_args!("yzl: {}: {cause}", games.source.name));
            invalid += 1;
        }
    }
    let all = count(all, "game");
    ensure!(invalid == 0, "the {rules} rules forbid {invalid} of {all}");
    Ok(writeln!(run.out, "{all}, valid under the {rules} rules")?)
}

fn as_json(card: &Card) -> Value {
    let boxes =
        Category::ALL.map(|category| (category.name().to_owned(), card.get(category).into()));
    json!({
        "total": card.total(),
        "upper": card.upper(),
        "upperBonus": card.upper_bonus(),
        "lower": card.lower(),
        "yahtzeeBonus": card.yahtzee_bonus(),
        "yahtzees": card.yahtzees(),
        "boxes": Map::from_iter(boxes),
    })
}

/// Writes `{"games": […]}` a game at a time, each on a line.
#[derive(Default)]
pub(crate) struct JsonGames {
    is_begun: bool,
}

impl JsonGames {
    pub(crate) fn write(&mut self, run: &mut Run, game: &Value) -> std::io::Result<()> {
        let before =
            if std::mem::replace(&mut self.is_begun, true) { "," } else { "{\"games\": [" };
        write!(run.out, "{before}\n  {game}")
    }

    pub(crate) fn end(self, run: &mut Run) -> std::io::Result<()> {
        writeln!(run.out, "{}]}}", if self.is_begun { "\n" } else { "{\"games\": [" })
    }
}

#[derive(Default)]
struct Summary {
    games: u64,
    sum: u128,
    squares: u128,
    lowest: Option<u16>,
    highest: Option<u16>,
}

impl Summary {
    fn add(&mut self, score: u16) {
        self.games += 1;
        self.sum += u128::from(score);
        self.squares += u128::from(score).pow(2);
        self.lowest = Some(self.lowest.map_or(score, |lowest| lowest.min(score)));
        self.highest = self.highest.max(Some(score));
    }

    fn mean(&self) -> Option<f64> {
        (self.games > 0).then(|| self.sum as f64 / self.games as f64)
    }

    /// The sample standard deviation.
    fn deviation(&self) -> Option<f64> {
        let games = u128::from(self.games);
        let spread = (games * self.squares - self.sum.pow(2)) as f64;
        (games > 1).then(|| (spread / (games * (games - 1)) as f64).sqrt())
    }

    fn json(&self) -> Value {
        json!({
            "games": self.games,
            "mean": self.mean(),
            "deviation": self.deviation(),
            "lowest": self.lowest,
            "highest": self.highest,
        })
    }

    fn line(&self) -> String {
        let range = self.lowest.zip(self.highest).map(|(low, high)| (low.into(), high.into()));
        figures(self.games, self.mean(), self.deviation(), range)
    }
}

/// Such as `9 games: mean 254.59, standard deviation 59.61, lowest 170, highest 401`.
pub(crate) fn figures(
    games: u64,
    mean: Option<f64>,
    deviation: Option<f64>,
    range: Option<(i32, i32)>,
) -> String {
    let parts = [
        Some(count(games, "game")),
        mean.map(|mean| format!(": mean {mean:.2}")),
        deviation.map(|deviation| format!(", standard deviation {deviation:.2}")),
        range.map(|(lowest, highest)| format!(", lowest {lowest}, highest {highest}")),
    ];
    parts.into_iter().flatten().collect()
}
