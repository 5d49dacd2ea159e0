//! Seating the lines of a board, from a traveller's ids and names or from a game's.

use gps_bridge::{BySeat, BySide, Seat, Side};

use super::{Seating, Spelled};
use crate::person::is_nobody;
use crate::problem::{Problems, quoted};
use crate::roster::{self, names_two};
use crate::row::Row;
use crate::text::short_text;
use crate::who::Who;
use crate::{Line, Person, Record, limits};

/// What a game's PairNS and PairEW tags say: each is an id or the partners' names.
pub(crate) fn game_ids(record: &Record) -> Option<Who> {
    let tags = ["PairNS", "PairEW"].map(|name| record.tag(name));
    let those = |are_names| BySide(tags.map(|tag| tag.filter(|tag| names_two(tag) == are_names)));
    (tags != [None; 2]).then(|| Who::new(record.tag("Section"), those(false), those(true)))
}

impl Seating {
    /// The line with its pairs and players filled in.
    #[inline]
    pub(crate) fn seat(&mut self, row: &Row, spelled: Spelled, problems: &mut Problems) -> Line {
        let mut line = row.line();
        if self.is_individual {
            line.players = self.players(row, problems);
            return line;
        }
        for side in Side::ALL {
            line.pairs[side] = match spelled[side] {
                Some(spelling) => self.pair_by_id(row, side, spelling as usize, problems),
                None => self.pair_by_names(row.who.names(side), row.at.0, problems),
            };
            let members =
                line.pairs[side].map_or(&[][..], |pair| &self.register.pairs[pair].members);
            for (seat, &member) in side.seats().into_iter().zip(members) {
                line.players[seat] = Some(member);
            }
        }
        line
    }

    /// Fills in who played a game that is on no traveller.
    pub(crate) fn seat_game(
        &mut self,
        line: &mut Line,
        record: &Record,
        who: Option<&Who>,
        problems: &mut Problems,
    ) {
        let at = record.at.0;
        for side in Side::ALL {
            let names = side.seats().map(|seat| record.players[seat].as_deref());
            let (pair, players) = match who {
                _ if self.is_individual => (None, names.map(|name| self.player_named(name?))),
                None => self.pair_in_seats(names),
                Some(who) => self.pair_of_game(who, side, names, at, problems),
            };
            line.pairs[side] = pair;
            side.seats().into_iter().zip(players).for_each(|(seat, who)| line.players[seat] = who);
        }
    }

    /// The pairs that a game's tags mean, as far as they are known already.
    pub(crate) fn known_pairs(&self, who: &Who, at: usize) -> BySide<Option<usize>> {
        let by_names = |names| {
            let people = roster::partners(names, [None; 2], at, &mut Problems::new(""));
            let members = people.iter().filter_map(|person| self.register.find(&person.name));
            self.register.pair_of(&Vec::from_iter(members))
        };
        BySide(Side::ALL.map(|side| {
            let id = who.id(side).or(who.names(side))?;
            self.meant(&self.key(id, who.section(), Some(side)))
                .or_else(|| {
                    self.meant(&self.key(&format!("{id}{side}"), who.section(), Some(side)))
                })
                .or_else(|| by_names(who.names(side)?))
        }))
    }

    fn pair_in_seats(&mut self, names: [Option<&str>; 2]) -> (Option<usize>, [Option<usize>; 2]) {
        let seats = names.map(|name| self.register.named(name?));
        let pair = match seats {
            [Some(one), Some(other)] => self.register.pair_by_names(&[one, other]),
            [one, other] => self.register.pair_by_names(one.or(other).as_slice()),
        };
        let members = pair.and_then(|p| self.register.in_seats(self.register.members(p), seats));
        (pair, members.unwrap_or(seats))
    }

    fn pair_of_game(
        &mut self,
        who: &Who,
        side: Side,
        names: [Option<&str>; 2],
        at: usize,
        problems: &mut Problems,
    ) -> (Option<usize>, [Option<usize>; 2]) {
        let names = names.map(|name| name.filter(|name| !is_nobody(name)));
        let is_named = names != [None; 2];
        let known = self.known_pairs(who, at)[side];
        let pair = match who.id(side) {
            _ if known.is_some_and(|pair| pair < self.listed) => known,
            Some(id) => {
                let people = names.iter().flatten().map(|&name| Person::named(name)).collect();
                Some(self.pair(id, who.section(), side, people, at, problems))
            }
            None if is_named => None,
            None => self.pair_by_names(who.names(side), at, problems),
        };
        let Some(pair) = pair else { return self.pair_in_seats(names) };
        let members = self.register.members(pair);
        let seats = names.map(|name| self.register.find(name?));
        match self.register.in_seats(members, seats).filter(|_| is_named) {
            Some(seats) => (Some(pair), seats),
            // With no list to go by, an id is weaker evidence than the names.
            None if is_named && (pair >= self.listed || members == [None; 2]) => {
                self.pair_in_seats(names)
            }
            None => (Some(pair), members),
        }
    }

    /// A spelling is remembered unless it gets a warning, which each of its lines must get too.
    #[inline]
    fn pair_by_id(
        &mut self,
        row: &Row,
        side: Side,
        spelling: usize,
        problems: &mut Problems,
    ) -> Option<usize> {
        if let Some((session, pair)) = self.by_spelling[spelling][side]
            && session == self.session
        {
            return Some(pair);
        }
        let (at, warnings) = (row.at.0, problems.count());
        let id = short_text(row.who.id(side)?, at, problems);
        let section = row.who.section().map(|section| short_text(section, at, problems));
        let is_sound = problems.count() == warnings;
        let known = self.meant(&self.key(&id, section.as_deref(), Some(side)));
        // Without a list, each session's travellers say who has an id.
        let names = row.who.names(side).filter(|_| {
            known.is_none_or(|pair| pair >= self.listed && self.register.follows_pairs())
        });
        let people = people(names.filter(|_| !id.starts_with('?')), at, problems);
        let pair = self.pair(&id, section.as_deref(), side, people, at, problems);
        self.by_spelling[spelling][side] = is_sound.then_some((self.session, pair));
        Some(pair)
    }

    /// Names too are remembered unless they get a warning.
    fn pair_by_names(
        &mut self,
        names: Option<&str>,
        at: usize,
        problems: &mut Problems,
    ) -> Option<usize> {
        let names = names?;
        if let Some(&pair) = self.by_names.get(names) {
            return pair;
        }
        let warnings = problems.count();
        let people = people(Some(names), at, problems);
        let members = people.iter().filter_map(|person| self.register.named(&person.name));
        let members = Vec::from_iter(members);
        let pair = self.register.pair_by_names(&members);
        if problems.count() == warnings && self.by_names.len() < limits::ENTRIES {
            self.by_names.insert(names.to_owned(), pair);
        }
        pair
    }

    fn pair(
        &mut self,
        id: &str,
        section: Option<&str>,
        side: Side,
        people: Vec<Person>,
        at: usize,
        problems: &mut Problems,
    ) -> usize {
        let key = self.key(id, section, Some(side));
        let known = if people.is_empty() { self.meant(&key) } else { self.given(&key) };
        if let Some(pair) = known {
            let direction = &mut self.register.pairs[pair].direction;
            *direction = direction.or(Some(side).filter(|_| self.numbering.two_winners));
            return pair;
        }
        if self.listed > 0 && people.is_empty() && !id.starts_with('?') {
            let cause = "is not in the list of pairs, so it is not ranked";
            problems.warn(at, format_args!("pair {} {cause}", quoted(id)));
        }
        self.add(key, id, Some(side), people)
    }

    /// Who sat where in an individual.
    fn players(&mut self, row: &Row, problems: &mut Problems) -> BySeat<Option<usize>> {
        let mut players = BySeat::default();
        for side in Side::ALL {
            let mut people = people(row.who.names(side), row.at.0, problems).into_iter();
            for seat in side.seats() {
                players[seat] = self.player(row, seat, people.next(), problems);
            }
        }
        players
    }

    fn player(
        &mut self,
        row: &Row,
        seat: Seat,
        person: Option<Person>,
        problems: &mut Problems,
    ) -> Option<usize> {
        let id = row.extra.as_ref().and_then(|extra| extra.player_ids[seat].as_deref());
        let Some(id) = id.filter(|id| !id.starts_with('?')) else {
            return self.player_named(&person?.name);
        };
        let id = short_text(id, row.at.0, problems);
        let key = self.key(&id, row.who.section(), None);
        let entry = self.meant(&key).unwrap_or_else(|| {
            if self.listed > 0 && person.is_none() {
                let cause = "is not in the list of players, and is not ranked";
                problems.warn(row.at.0, format_args!("player {} {cause}", quoted(&id)));
            }
            let person = person.or_else(|| (self.listed == 0).then(|| unnamed(&id)));
            self.add(key, &id, None, Vec::from_iter(person))
        });
        self.register.members(entry)[0]
    }

    fn player_named(&mut self, name: &str) -> Option<usize> {
        let player = self.register.named(name)?;
        self.register.pair_by_names(&[player]);
        Some(player)
    }
}

/// A stand-in for a player who has only an id. It is a visitor, and so is nobody in another file.
pub(super) fn unnamed(id: &str) -> Person {
    Person::named(format!("Unnamed {id}").chars().take(limits::NAME_CHARS).collect::<String>())
}

fn people(names: Option<&str>, at: usize, problems: &mut Problems) -> Vec<Person> {
    let mut people =
        names.map(|names| roster::partners(names, [None; 2], at, problems)).unwrap_or_default();
    people.retain(|person| !is_nobody(&person.name));
    people
}
