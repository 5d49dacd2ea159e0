//! The ScoreTable of a board.

use std::fmt::{self, Write};

use gps_bridge::{BySide, Outcome, Ruling, Score, Seat, Side, SideScore};

use super::string;
use super::table::{Table, id, own_blank};
use super::teams::{self, MatchIds};
use crate::Record;
use crate::row::{Row, Unit};

pub(super) fn write(f: &mut dyn Write, game: &Record, matches: &MatchIds) -> fmt::Result {
    let rows = &game.traveller;
    let mut table = Table::new(rows);
    table.column("Section", |row| row.who.section().map(string).or(own_blank(game.tag("Section"))));
    teams::add_columns(&mut table, matches);
    for side in Side::ALL {
        table.column(&format!("PairId_{side}"), |row| row.who.id(side).map(id));
    }
    for seat in Seat::ALL {
        let name = format!("PlayerId_{}", seat.name());
        table.column(&name, |row| row.extra.as_ref()?.player_ids[seat].as_deref().map(id));
    }
    table.column("Contract", |row| row.result.outcome.map(Outcome::contract_text));
    table.column("Declarer", |row| Some(row.result.outcome?.declarer()?.to_string()));
    table.column("Result", |row| Some(row.result.outcome?.tricks()?.to_string()));
    table.column("Lead", |row| Some(row.result.lead?.to_string()));
    for side in Side::ALL {
        table.column(&format!("Score_{side}"), |row| score(row, side));
    }
    for (unit, name) in
        [(Unit::Imps, "IMP"), (Unit::Matchpoints, "MP"), (Unit::Percent, "Percentage")]
    {
        for side in Side::ALL {
            table.column(&format!("{name}_{side}"), |row| points(row, unit, side));
        }
    }
    for side in Side::ALL {
        table.column(&format!("Names_{side}"), |row| row.who.names(side).map(string));
    }
    if rows.iter().any(|row| row.result.tables != 1) {
        table.column("Multiplicity", |row| Some(row.result.tables.to_string()));
    }
    table.column("Ruling", |row| Some(string(&ruling(row)?.to_string())));
    table.write(f, "ScoreTable")
}

fn ruling(row: &Row) -> Option<&Ruling> {
    row.extra.as_ref()?.ruling.as_deref()
}

/// Each side's score as nearly as the standard can say it. East-West have one only where it is not
/// the opposite of North-South's.
pub(super) fn nearest_scores(score: Score, ruling: Option<&Ruling>) -> BySide<Option<String>> {
    let Some(real) = score.real() else {
        return BySide(Side::ALL.map(|side| Some(score.awards()?[side].to_string())));
    };
    let own = ruling.and_then(|ruling| match &ruling.scores[Side::EastWest] {
        SideScore::Table(own) | SideScore::ScoredAs(own, _) => Some(*own),
        SideScore::Weighted(parts) => Some(parts.iter().rev().max_by_key(|part| part.0)?.1),
        _ => None,
    });
    let own = own.filter(|&own| own != real.saturating_neg());
    BySide([Some(real), own].map(|score| Some(score?.to_string())))
}

/// A caret marks a value that a director gave.
fn caret(is_artificial: bool) -> &'static str {
    if is_artificial { "^" } else { "" }
}

fn score(row: &Row, side: Side) -> Option<String> {
    let (score, ruling) = (row.result.score, ruling(row));
    let is_assigned = ruling.is_some_and(|ruling| ruling.scores != Ruling::from(score).scores);
    let cell = nearest_scores(score, ruling)[side].take()?;
    Some(format!("{}{cell}", caret(is_assigned || score.real().is_none())))
}

fn points(row: &Row, unit: Unit, side: Side) -> Option<String> {
    let stated = row.stated.filter(|stated| stated.unit == unit)?;
    let points = f64::from(stated.points[side]?) / 1e4;
    let caret = caret(ruling(row).is_some() || row.result.score.real().is_none());
    Some(format!("{caret}{points:.0$}", usize::from(stated.places)))
}
