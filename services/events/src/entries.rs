//! An event's entries: whoever is ranked as one.

use gps_bridge::{BySide, Side};
use gps_bridge_files::{Event, Kind, Line, Published, fold_name};
use gps_ids::PlayerId;

use crate::upload::lines;

pub(crate) struct Entry {
    /// From 1. No other entry of the event has it.
    pub(crate) number: i32,
    /// What the organiser calls it.
    pub(crate) label: String,
    pub(crate) label_has_names: bool,
    /// The ranking that it is in, in an event with two winners.
    pub(crate) direction: Option<Side>,
    /// As entered, before any merge.
    pub(crate) members: Vec<PlayerId>,
    /// Its team's number in the event.
    pub(crate) team: Option<i32>,
    pub(crate) published: Published,
}

impl Entry {
    /// A file with no ids calls a pair by its names, which may since have been changed or erased.
    pub(crate) fn shown_label(&self) -> String {
        if self.label_has_names { self.number.to_string() } else { self.label.clone() }
    }
}

/// The number of a file's pair, team, match or session, from its index in the file's list.
pub(crate) fn number(index: usize) -> i32 {
    index as i32 + 1
}

/// The numbers of the entries that played a file's line.
pub(crate) fn on_line(line: &Line) -> BySide<Option<i32>> {
    BySide(line.pairs.0.map(|pair| pair.map(number)))
}

/// Whether each of a file's pairs takes part. One that is listed but has no result does not, unless
/// the ranking is all that there is, or the lines name players and not pairs.
fn taking_part(file: &Event) -> Vec<bool> {
    let all_do = file.field() == 0 || file.kind == Kind::Individual;
    let mut takes_part = vec![all_do; file.pairs.len()];
    lines(file).flat_map(|line| line.pairs.0).flatten().for_each(|pair| takes_part[pair] = true);
    takes_part
}

/// The places of a file's people who have a seat, or are in a pair that takes part or in a team.
pub(crate) fn people_taking_part(file: &Event) -> Vec<usize> {
    let pairs = file.pairs.iter().zip(taking_part(file)).filter(|(_, takes_part)| *takes_part);
    let members = pairs.map(|(pair, _)| &pair.members).chain(file.teams.iter().map(|t| &t.members));
    let seated = lines(file).flat_map(|line| line.players.0).flatten();
    let mut takes_part = vec![false; file.people.len()];
    members.flatten().copied().chain(seated).for_each(|person| takes_part[person] = true);
    (0..file.people.len()).filter(|&person| takes_part[person]).collect()
}

/// An entry for each of a file's pairs that takes part. `guests` has the id of each of the file's
/// people who does.
pub(crate) fn of_file(file: &Event, guests: &[Option<PlayerId>]) -> Vec<Entry> {
    let takes_part = taking_part(file);
    let pairs = file.pairs.iter().enumerate().filter(|&(index, _)| takes_part[index]);
    let entries = pairs.map(|(index, pair)| {
        let label = fold_name(&pair.id);
        let is_in_label = |&person: &usize| label.contains(&fold_name(&file.people[person].name));
        Entry {
            number: number(index),
            label: pair.id.clone(),
            label_has_names: pair.members.iter().any(is_in_label),
            direction: pair.direction,
            members: pair.members.iter().filter_map(|&person| guests[person]).collect(),
            team: pair.team.map(number),
            published: pair.published.clone(),
        }
    });
    entries.collect()
}

/// Each side's label, from entries that are in order of number.
pub(crate) fn labels(entries: &[Entry], numbers: BySide<Option<i32>>) -> [Option<&str>; 2] {
    numbers.0.map(|number| Some(entries[index_of(entries, number?)?].label.as_str()))
}

/// Where the entry of this number is among entries that are in order of number.
pub(crate) fn index_of(entries: &[Entry], number: i32) -> Option<usize> {
    entries.binary_search_by_key(&number, |entry| entry.number).ok()
}

/// The entry that has the people of one from an earlier file, or else its label.
pub(crate) fn same<'a>(entries: &'a [Entry], was: &Entry) -> Option<&'a Entry> {
    let has_people = |entry: &&Entry| {
        !was.members.is_empty() && was.members.iter().all(|member| entry.members.contains(member))
    };
    let has_label = |entry: &&Entry| (&entry.label, entry.direction) == (&was.label, was.direction);
    entries.iter().find(has_people).or_else(|| entries.iter().find(has_label))
}
