//! Finding which pair a traveller means by an id.
//!
//! Ids are often unique in an event. But a Mitchell movement numbers North-South and East-West
//! apart, and each section may count from 1, and no tag says so: it shows in ids that repeat.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySide, Side};

use crate::Line;
use crate::firsts::Firsts;
use crate::ids::{Ids, Spelling, plain};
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
    /// The pair that each spelling of an id has meant on each side.
    by_spelling: Vec<BySide<Option<usize>>>,
    /// The pair that each cell of names has meant.
    by_names: HashMap<String, Option<usize>>,
}

/// How a line of a traveller spells each side's id, as places in [`Ids::spellings`].
pub(crate) type Spelled = BySide<Option<u32>>;

/// An id's use, and the direction.
type Use = (Spelling, Option<Side>);

impl Seating {
    /// It comes with what [`Seating::seat`] needs for each line of each traveller.
    pub(crate) fn new(
        roster: Roster,
        travellers: &[&[Row]],
        problems: &mut Problems,
    ) -> (Self, Vec<Vec<Spelled>>) {
        let mut ids = Ids::default();
        let listed = roster.entries.iter().map(|entry| {
            let place = ids.place(&entry.id, entry.section.as_deref());
            (ids.spellings[place as usize], entry.direction)
        });
        let listed: Vec<Use> = listed.collect();
        let spelled: Vec<_> = travellers.iter().map(|rows| spell(rows, &mut ids)).collect();
        let spellings = ids.spellings;

        let mut firsts = Firsts::default();
        // Whether some key has two values, in the list or on most boards: one mistyped traveller
        // must not change how all the others are read.
        let mut repeats = |entry: &dyn Fn(Use) -> Option<(usize, usize)>| {
            let boards = || spelled.iter().filter(|lines| uses(lines, &spellings).next().is_some());
            firsts.takes_two_values(listed.iter().copied().filter_map(entry)) || {
                let repeating = boards().filter(|lines| {
                    firsts.takes_two_values(uses(lines, &spellings).filter_map(entry))
                });
                2 * repeating.count() > boards().count()
            }
        };
        let by_section = spellings.iter().any(|spelling| spelling.section.is_some())
            && repeats(&|(spelling, _)| Some((spelling.id, spelling.section?)));
        let with_side = |(spelling, side): Use| {
            Some((if by_section { spelling.id_in_section } else { spelling.id }, side? as usize))
        };
        let by_direction = repeats(&with_side);
        let two_winners = roster.two_winners.unwrap_or_else(|| {
            let played = spelled.iter().flat_map(|lines| uses(lines, &spellings));
            by_direction
                || ranks_each_direction(&roster.entries)
                    && !firsts
                        .takes_two_values(listed.into_iter().chain(played).filter_map(with_side))
        });

        let has_roster = !roster.entries.is_empty();
        let mut seating = Self {
            register: Register::default(),
            by_section,
            by_direction,
            two_winners,
            has_roster,
            pairs: HashMap::new(),
            by_spelling: vec![BySide::default(); spellings.len()],
            by_names: HashMap::new(),
        };
        roster.entries.into_iter().for_each(|entry| seating.enter(entry, problems));
        (seating, spelled)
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
    pub(crate) fn seat(&mut self, row: &Row, spelled: Spelled, problems: &mut Problems) -> Line {
        let mut line = row.result.line();
        for side in Side::ALL {
            line.pairs[side] = match spelled[side] {
                Some(spelling) => self.pair_by_id(row, side, spelling as usize, problems),
                None => self.pair_by_names(row, side, problems),
            };
            let members =
                line.pairs[side].map_or(&[][..], |pair| &self.register.pairs[pair].members);
            for (seat, &member) in side.seats().into_iter().zip(members) {
                line.players[seat] = Some(member);
            }
        }
        line
    }

    /// A spelling is remembered unless it gets a warning, which each of its lines must get too.
    fn pair_by_id(
        &mut self,
        row: &Row,
        side: Side,
        spelling: usize,
        problems: &mut Problems,
    ) -> Option<usize> {
        if let Some(pair) = self.by_spelling[spelling][side] {
            return Some(pair);
        }
        let (at, warnings) = (row.at.0, problems.count());
        let id = short_text(row.who.id(side)?, at, problems);
        let section = row.who.section().map(|section| short_text(section, at, problems));
        let is_sound = problems.count() == warnings;
        let pair = self.pair(&id, section.as_deref(), side, row.who.names(side), at, problems);
        self.by_spelling[spelling][side] = is_sound.then_some(pair);
        Some(pair)
    }

    /// Names too are remembered unless they get a warning.
    fn pair_by_names(&mut self, row: &Row, side: Side, problems: &mut Problems) -> Option<usize> {
        let names = row.who.names(side)?;
        if let Some(&pair) = self.by_names.get(names) {
            return pair;
        }
        let warnings = problems.count();
        let members = self.members(Some(names), row.at.0, problems);
        let pair = self.register.pair_by_names(&members);
        if problems.count() == warnings {
            self.by_names.insert(names.to_owned(), pair);
        }
        pair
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

fn spell<'a>(rows: &'a [Row], ids: &mut Ids<'a>) -> Vec<Spelled> {
    let spell = |Row { who, .. }: &'a Row| {
        let section = who.section();
        let mut place = |side| Some(ids.place(who.id(side)?, section));
        BySide([place(Side::NorthSouth), place(Side::EastWest)])
    };
    rows.iter().map(spell).collect()
}

/// The uses of known ids in one traveller.
fn uses(lines: &[Spelled], spellings: &[Spelling]) -> impl Iterator<Item = Use> {
    let sides =
        lines.iter().flat_map(|&BySide([ns, ew])| [(ns, Side::NorthSouth), (ew, Side::EastWest)]);
    sides.filter_map(|(place, side)| {
        let spelling = spellings[place? as usize];
        (!spelling.is_unknown).then_some((spelling, Some(side)))
    })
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
