//! Finding which pair a traveller means by an id.
//!
//! Ids are often unique in an event. But a Mitchell movement numbers North-South and East-West
//! apart, and each section may count from 1, and no tag says so: it shows in ids that repeat.

use std::collections::{HashMap, HashSet};

use gps_bridge::Side;

use crate::Line;
use crate::problem::{Problems, quoted};
use crate::register::Register;
use crate::roster::{self, Entry, Roster};
use crate::row::Row;
use crate::text::short_text;

/// A pair's id, with its section and direction where the id alone is not unique.
type Key = (Option<String>, Option<Side>, String);

pub(crate) struct Seating {
    pub(crate) register: Register,
    by_section: bool,
    by_direction: bool,
    two_winners: bool,
    has_roster: bool,
    pairs: HashMap<Key, usize>,
}

/// An id's uses: the id, the section, and the direction.
type Use<'a> = (String, Option<&'a str>, Option<Side>);

impl Seating {
    pub(crate) fn new(roster: Roster, travellers: &[&[Row]], problems: &mut Problems) -> Self {
        let listed: Vec<Use> = roster
            .entries
            .iter()
            .map(|entry| (plain(&entry.id), entry.section.as_deref(), entry.direction))
            .collect();
        let boards: Vec<Vec<Use>> =
            travellers.iter().map(|lines| uses(lines)).filter(|uses| !uses.is_empty()).collect();
        // One mistyped traveller must not change how all the others are read.
        let on_most_boards = |test: &dyn Fn(&[Use]) -> bool| {
            2 * boards.iter().filter(|uses| test(uses)).count() > boards.len()
        };

        let in_two_sections = |uses: &[Use]| {
            takes_two_values(uses.iter().filter_map(|(id, section, _)| Some((id, (*section)?))))
        };
        let by_section = in_two_sections(&listed) || on_most_boards(&in_two_sections);
        let on_both_sides = |uses: &[Use]| {
            takes_two_values(uses.iter().filter_map(|(id, section, side)| {
                Some(((id, section.filter(|_| by_section)), (*side)?))
            }))
        };
        let by_direction = on_both_sides(&listed) || on_most_boards(&on_both_sides);
        let two_winners = roster.two_winners.unwrap_or_else(|| {
            by_direction
                || ranks_each_direction(&roster.entries)
                    && !on_both_sides(&[listed.clone(), boards.concat()].concat())
        });

        let has_roster = !roster.entries.is_empty();
        let mut seating = Self {
            register: Register::default(),
            by_section,
            by_direction,
            two_winners,
            has_roster,
            pairs: HashMap::new(),
        };
        roster.entries.into_iter().for_each(|entry| seating.enter(entry, problems));
        seating
    }

    fn key(&self, id: &str, section: Option<&str>, side: Option<Side>) -> Key {
        (
            section.filter(|_| self.by_section).map(plain),
            side.filter(|_| self.by_direction),
            plain(id),
        )
    }

    fn add(&mut self, key: Key, id: &str, side: Option<Side>, members: Vec<usize>) -> usize {
        let section = key.0.as_deref().filter(|_| !id.starts_with('?'));
        let id = section.map_or_else(|| id.to_owned(), |section| format!("{section}-{id}"));
        let pair = self.register.add_pair(id, side.filter(|_| self.two_winners), members);
        self.pairs.insert(key, pair);
        pair
    }

    fn enter(&mut self, entry: Entry, problems: &mut Problems) {
        let key = self.key(&entry.id, entry.section.as_deref(), entry.direction);
        if let Some(&pair) = self.pairs.get(&key) {
            problems.warn(
                entry.at.0,
                format_args!("two pairs have the id {}; neither is ranked", quoted(&entry.id)),
            );
            self.register.pairs[pair].members.clear();
            return;
        }
        let members =
            entry.members.into_iter().map(|person| self.register.person(person)).collect();
        self.add(key, &entry.id, entry.direction, members);
    }

    /// The line with its pairs and players filled in.
    pub(crate) fn seat(&mut self, row: Row, problems: &mut Problems) -> Line {
        let (mut line, at) = (row.line, row.at.0);
        for side in Side::ALL {
            let names = row.names[side].as_deref();
            line.pairs[side] = match row.ids[side].as_deref() {
                Some(id) => {
                    let id = short_text(id, at, problems);
                    let section =
                        row.section.as_deref().map(|section| short_text(section, at, problems));
                    Some(self.pair(&id, section.as_deref(), side, names, at, problems))
                }
                None => {
                    let members = self.members(names, at, problems);
                    self.register.pair_by_names(members)
                }
            };
            let members =
                line.pairs[side].map_or(&[][..], |pair| &self.register.pairs[pair].members);
            for (seat, &member) in side.seats().into_iter().zip(members) {
                line.players[seat] = Some(member);
            }
        }
        line
    }

    fn pair(
        &mut self,
        id: &str,
        section: Option<&str>,
        side: Side,
        names: Option<&str>,
        at: usize,
        problems: &mut Problems,
    ) -> usize {
        let key = self.key(id, section, Some(side));
        if let Some(&pair) = self.pairs.get(&key) {
            let direction = &mut self.register.pairs[pair].direction;
            *direction = direction.or(Some(side).filter(|_| self.two_winners));
            return pair;
        }
        let members =
            if id.starts_with('?') { Vec::new() } else { self.members(names, at, problems) };
        if self.has_roster && members.is_empty() && !id.starts_with('?') {
            problems.warn(
                at,
                format_args!(
                    "pair {} is not in the list of pairs, so it is not ranked",
                    quoted(id)
                ),
            );
        }
        self.add(key, id, Some(side), members)
    }

    fn members(&mut self, names: Option<&str>, at: usize, problems: &mut Problems) -> Vec<usize> {
        let people =
            names.map(|names| roster::partners(names, [None; 2], at, problems)).unwrap_or_default();
        people.into_iter().map(|person| self.register.person(person)).collect()
    }
}

/// An id as it is compared: `07` is `7`, and `a` is `A`.
pub(crate) fn plain(id: &str) -> String {
    id.trim_start_matches('0').to_uppercase()
}

fn uses(lines: &[Row]) -> Vec<Use<'_>> {
    let sides = lines.iter().flat_map(|row| Side::ALL.map(|side| (row, side)));
    let known = sides.filter_map(|(row, side)| {
        let id = row.ids[side].as_deref().filter(|id| !id.starts_with('?'))?;
        Some((plain(id), row.section.as_deref(), Some(side)))
    });
    known.collect()
}

/// Whether some key comes with two different values.
fn takes_two_values<K: std::hash::Hash + Eq, V: PartialEq + Copy>(
    mut entries: impl Iterator<Item = (K, V)>,
) -> bool {
    let mut first = HashMap::new();
    entries.any(|(key, value)| *first.entry(key).or_insert(value) != value)
}

/// Whether the file has a winner in each direction and a second too, so that it is no mere tie.
fn ranks_each_direction(entries: &[Entry]) -> bool {
    let winners: HashSet<Side> = entries
        .iter()
        .filter(|entry| entry.rank == Some(1))
        .filter_map(|entry| entry.direction)
        .collect();
    winners.len() == 2 && entries.iter().any(|entry| entry.rank == Some(2))
}
