//! The TotalScoreTable tag, of which only the names are believed.

use super::game::{Game, Name};
use super::table::Table;
use crate::problem::{At, Problems};
use crate::roster::{Entry, Roster, partners, side};
use crate::text::short_text;

pub(super) fn read(roster: &mut Roster, game: &Game, problems: &mut Problems) {
    if let Some((winners @ ("1" | "2"), _)) = game.value(Name::Winners) {
        roster.two_winners = Some(winners == "2");
    }
    let Some(tag) = game.tag(Name::TotalScoreTable) else { return };
    let table = Table::new(tag);
    let [section, direction, rank, names] =
        ["Section", "Direction", "Rank", "Names"].map(|name| table.column(name));
    let numbers = ["MemberID1", "MemberID2"].map(|name| table.column(name));
    // OKbridge numbers its pairs by where they finished.
    let id = table.column("PairId").or(rank);
    for row in table.rows(problems) {
        let Some(id) = row.get(id) else { continue };
        let (line, numbers) = (row.line(), numbers.map(|column| row.get(column)));
        roster.add(Entry {
            at: At(line),
            id: short_text(id, line, problems),
            section: row.get(section).map(|section| short_text(section, line, problems)),
            direction: row.get(direction).and_then(side),
            rank: row.get(rank).and_then(|rank| rank.parse().ok()),
            members: partners(row.get(names).unwrap_or(""), numbers, line, problems),
        });
    }
}
