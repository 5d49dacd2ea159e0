//! `yzl chance`.

use std::io::Write;

use anyhow::Result;
use gps_yahtzee::{Category, Dice, chance};

use crate::Run;
use crate::input::Games;
use crate::options::Log;

/// Three lines a turn, as in the binary log: the dice, and a cell for each box. A box's cell is empty
/// from the last line of the turn that fills it.
pub(crate) fn run(run: &mut Run, log: &Log) -> Result<()> {
    let mut games = Games::open(run, log.file.as_deref())?;
    let cells =
        Vec::from_iter(Dice::all().map(|dice| Category::ALL.map(|category| cell(dice, category))));
    let mut line = String::new();
    while let Some(entry) = games.next()? {
        let mut open = [true; 13];
        for turn in entry.log.turns() {
            for (roll, (_, dice)) in turn.records().into_iter().enumerate() {
                open[turn.category() as usize] = roll < 2;
                line.clear();
                line.extend(
                    dice.faces().into_iter().flat_map(|face| [char::from(b'0' + face), ',', ' ']),
                );
                for (cell, open) in cells[usize::from(dice.id())].iter().zip(open) {
                    line.extend([if open { cell } else { "" }, ", "]);
                }
                writeln!(run.out, "{}", line[..line.len() - 2].trim_end())?;
            }
        }
    }
    Ok(())
}

/// `.42` or `1.0`, and for the rare Yahtzee `.005`.
fn cell(dice: Dice, category: Category) -> String {
    let places = if category == Category::Yahtzee { 3 } else { 2 };
    format!("{:.places$}", chance(dice, category)).strip_prefix('0').unwrap_or("1.0").to_owned()
}
