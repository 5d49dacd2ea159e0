//! The TotalScoreTable of an event's pairs or players.

use std::fmt::{self, Write};

use gps_bridge::Method;

use super::string;
use super::table::{Table, id, own_blank};
use crate::roster::{Roster, names_cell};
use crate::writing::decimal;
use crate::{Kind, Record};

pub(super) fn write(f: &mut dyn Write, roster: &Roster, game: &Record) -> fmt::Result {
    let mut table = Table::new(&roster.entries);
    let is_individual = roster.kind == Some(Kind::Individual);
    let session = Some(game.session.as_str()).filter(|name| !name.is_empty());
    table.column("Rank", |entry| Some(entry.published.rank?.to_string()));
    table.column("Session", |entry| entry.session.as_deref().map(string).or(own_blank(session)));
    table.column("Section", |entry| {
        entry.section.as_deref().map(string).or(own_blank(game.tag("Section")))
    });
    table.column(if is_individual { "PlayerId" } else { "PairId" }, |entry| Some(id(&entry.id)));
    table.column("Direction", |entry| Some(string(["N-S", "E-W"][entry.direction? as usize])));
    if is_individual {
        table.column("Name", |entry| Some(string(&entry.members.first()?.name)));
    } else {
        table.column("Names", |entry| {
            let names = [0, 1].map(|member| Some(entry.members.get(member)?.name.as_str()));
            names_cell(names).as_deref().map(string)
        });
    }
    for member in 0..2 {
        table.column(&format!("MemberID{}", member + 1), |entry| {
            entry.members.get(member)?.member_number.as_deref().map(string)
        });
    }
    for member in 0..2 {
        table.column(&format!("Issuer{}", member + 1), |entry| {
            entry.members.get(member)?.issuer.as_deref().map(string)
        });
    }
    let is_imps = game.scoring.is_some_and(|method| method != Method::Matchpoints);
    let mean = if is_imps { "MeanIMP" } else { "MeanPercentage" };
    table.column(mean, |entry| entry.published.figure.map(decimal));
    table.column("NrBoards", |entry| Some(entry.published.boards?.to_string()));
    table.column("MasterPoints", |entry| entry.published.master_points.as_deref().map(string));
    table.write(f, "TotalScoreTable")
}
