//! The tables of teams and matches, for which the standard has no columns. Most are Ruter's.

use std::collections::HashMap;
use std::fmt::{self, Write};

use gps_bridge::Points;

use super::string;
use super::table::{Table, id};
use crate::Person;
use crate::row::Row;
use crate::teams::{Listed, ListedMatch, Words};
use crate::writing::decimal;

/// An id for each listed match that has none, by the line of the file on which it starts. Its
/// results stood inside it there, and must name it here.
#[derive(Default)]
pub(super) struct MatchIds(HashMap<usize, String>);

impl MatchIds {
    pub(super) fn new(listed: &Listed) -> Self {
        let are_apart = listed.matches.windows(2).all(|two| two[0].at.0 != two[1].at.0);
        let unnamed = (1..).zip(&listed.matches).filter(|(_, one)| are_apart && one.id.is_none());
        Self(unnamed.map(|(number, one): (usize, _)| (one.at.0, number.to_string())).collect())
    }

    fn at(&self, line: usize) -> Option<&str> {
        self.0.get(&line).map(String::as_str)
    }
}

pub(super) fn write(f: &mut dyn Write, listed: &Listed, ids: &MatchIds) -> fmt::Result {
    let mut table = Table::new(&listed.matches);
    table.column("Match", |one| one.id.as_deref().or(ids.at(one.at.0)).map(id));
    table.column("Round", |one| Some(one.round?.to_string()));
    for (team, name) in ["TeamId_Home", "TeamId_Away"].into_iter().enumerate() {
        table.column(name, |one| Some(one.teams[team].as_deref().map_or("-".to_owned(), id)));
    }
    table.column("FirstBoard", |one| Some(one.first_board?.to_string()));
    table.column("NrBoards", |one| Some(one.boards?.to_string()));
    let mut both = |name: &str, figures: fn(&ListedMatch) -> Option<[Points; 2]>| {
        for (team, whose) in ["Home", "Away"].into_iter().enumerate() {
            table.column(&format!("{name}_{whose}"), |one| Some(decimal(figures(one)?[team])));
        }
    };
    both("IMP", |one| one.imps);
    both("VP", |one| one.victory_points);
    both("CarryOver", |one| Some(one.carry_over).filter(|&imps| imps != [Points::default(); 2]));
    table.write(f, "ScoreTable")?;

    let mut table = Table::new(&listed.teams);
    table.column("Rank", |team| Some(team.published.rank?.to_string()));
    table.column("TeamId", |team| Some(id(&team.id)));
    table.column("TeamName", |team| Some(string(&team.name)));
    table.column("TotalScore", |team| team.published.figure.map(decimal));
    table.column("NrBoards", |team| Some(team.published.boards?.to_string()));
    let mut each = |name, part: fn(&Person) -> Option<&str>| {
        table.column(name, |team| list(team.members.iter().map(part)));
    };
    each("Roster", |person| Some(&person.name));
    each("MemberIDs", |person| person.member_number.as_deref());
    each("Issuers", |person| person.issuer.as_deref());
    table.column("PairIds", |team| list(team.pairs.iter().map(|id| Some(id.as_str()))));
    table.column("MasterPoints", |team| team.published.master_points.as_deref().map(string));
    table.write(f, "TotalScoreTable")
}

/// A cell of items with semicolons between them. An only item has one after it, so that nothing
/// else in it is taken for the separator.
fn list<'a>(items: impl Iterator<Item = Option<&'a str>>) -> Option<String> {
    let items = Vec::from_iter(items.map(|item| item.unwrap_or("").replace(';', ",")));
    let end = if items.len() == 1 { ";" } else { "" };
    items.iter().any(|item| !item.is_empty()).then(|| string(&(items.join(";") + end)))
}

fn words(row: &Row) -> Option<Words<'_>> {
    Some(row.extra.as_ref()?.origin.as_ref()?.words())
}

/// Adds the columns that say where each line of a traveller was played.
pub(super) fn add_columns(table: &mut Table<Row>, ids: &MatchIds) {
    table.column("Match", |row| {
        let words = words(row)?;
        words.of_match.or(ids.at(words.at).filter(|_| words.is_in_match)).map(id)
    });
    table.column("Round", |row| words(row)?.round.map(id));
    table.column("Table", |row| words(row)?.table.map(id));
    table.column("Room", |row| Some(["Open", "Closed"][words(row)?.room? as usize].to_owned()));
    table.column("TeamId_Home", |row| words(row)?.teams[0].map(id));
    table.column("TeamId_Away", |row| words(row)?.teams[1].map(id));
}
