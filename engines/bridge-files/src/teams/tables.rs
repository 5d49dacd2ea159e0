//! Finding, among the results of a board, the two tables of each match.

use std::collections::HashMap;

use gps_bridge::{BySeat, Points, Side};

use super::directory::Directory;
use super::fixtures::{Fixtures, either_way};
use super::{Words, round};
use crate::{Event, Line, score};

/// A result, as places in the event's boards and in that board's lines.
pub(super) type Place = (usize, usize);

/// One board of one match, or until its other table is found, one result.
#[derive(Clone, Copy)]
pub(super) struct Played {
    /// The line of the file.
    pub(super) at: usize,
    /// The results in the open room and the closed one.
    pub(super) lines: [Option<Place>; 2],
    /// The team that sits North-South in the open room, and the other.
    pub(super) teams: Option<[usize; 2]>,
    pub(super) carry_over: [Points; 2],
    pub(super) listed: Option<usize>,
    pub(super) round: Option<u32>,
    /// A number for the session and section, and the table's own.
    pub(super) table: (usize, Option<u32>),
    pub(super) has_room: bool,
    /// The file leaves no doubt which team sat which way.
    pub(super) is_sure: bool,
    /// The file puts the same team North-South at both tables.
    pub(super) is_guessed: bool,
    /// The IMPs that the file gives, to whichever side.
    pub(super) imps: Option<f32>,
}

impl Played {
    pub(super) fn has_both(&self) -> bool {
        self.lines.iter().all(Option::is_some)
    }

    pub(super) fn first(&self) -> Place {
        self.lines[0].or(self.lines[1]).unwrap_or_default()
    }

    /// Calls each room by the other's name, which leaves everyone in their seats.
    fn turn(&mut self) {
        self.lines.reverse();
        self.teams.iter_mut().for_each(|teams| teams.reverse());
        self.carry_over.reverse();
    }

    fn is_open(&self) -> bool {
        self.lines[0].is_some()
    }

    /// The teams from North-South's, at the only table.
    fn seated(&self) -> Option<[usize; 2]> {
        self.teams.map(|[home, away]| if self.is_open() { [home, away] } else { [away, home] })
    }

    /// Joins the results of two tables. Where they disagree, the open room's words stand.
    fn with(self, other: Self) -> Self {
        let is_swapped = !self.is_open() && other.is_open() || !self.has_room && other.has_room;
        let (first, mut second) = if is_swapped { (other, self) } else { (self, other) };
        let is_guessed = first.is_open() == second.is_open()
            && first.teams.is_some()
            && first.seated() == second.seated();
        if first.is_open() == second.is_open() {
            second.turn();
        }
        let named = if first.teams.is_some() { first } else { second };
        Self {
            lines: [0, 1].map(|room| first.lines[room].or(second.lines[room])),
            // With both tables in one room, the names could be either way round.
            teams: named.teams.filter(|_| !(is_guessed && first.has_room && !first.is_sure)),
            carry_over: named.carry_over,
            round: first.round.into_iter().chain(second.round).min(),
            is_guessed,
            imps: first.imps.or(second.imps),
            ..first
        }
    }
}

/// What is known of an event before its lines are looked at.
pub(super) struct Finder<'a> {
    pub(super) event: &'a Event,
    pub(super) directory: &'a mut Directory,
    pub(super) fixtures: &'a Fixtures,
    /// Each pair's team, where the file lists it or gives the pair the team's number.
    pub(super) of_pair: &'a [Option<usize>],
    /// The file says that it is for teams.
    pub(super) is_stated: bool,
    /// No line says where it was played, so that is told by its pairs.
    pub(super) is_by_pairs: bool,
}

impl<'a> Finder<'a> {
    /// Every result that may belong to a match, joined to its other table where there is one.
    pub(super) fn find(mut self) -> Vec<Played> {
        let event = self.event;
        // The two tables may have played a board in different sessions.
        let mut firsts = HashMap::with_capacity(event.boards.len());
        let boards = event.boards.iter().enumerate();
        let mut boards = Vec::from_iter(boards.map(|(place, board)| {
            (*firsts.entry(board.deal.ok_or(board.number)).or_insert(place), place)
        }));
        boards.sort_unstable();
        let (mut found, mut alone, mut sections) = (Vec::new(), Vec::new(), HashMap::new());
        for same in boards.chunk_by(|a, b| a.0 == b.0) {
            if self.directory.is_too_long() {
                break;
            }
            for &(_, board) in same {
                for (place, line) in event.boards[board].lines.iter().enumerate() {
                    alone.extend(self.result(line, (board, place), &mut sections));
                }
            }
            self.join(&mut alone, &mut found);
            found.append(&mut alone);
        }
        found
    }

    fn result(
        &mut self,
        line: &'a Line,
        place: Place,
        sections: &mut HashMap<(usize, Option<&'a str>), usize>,
    ) -> Option<Played> {
        let words = line.origin.as_deref().map(|origin| origin.words());
        let words = words.or(self.is_by_pairs.then(Words::default))?;
        let both = |[one, other]: [Option<usize>; 2]| Some([one?, other?]).filter(|_| one != other);
        let named =
            both(words.teams.map(|word| Some(self.directory.team_in(words.section, word?))));
        let listed = self.fixtures.named(&words, named);
        let named = named.or(listed.map(|listed| self.fixtures.matches[listed].teams));
        let by_pairs = both(line.pairs.0.map(|pair| self.of_pair[pair?])).filter(|&teams| {
            words.room.is_none() && named.is_none_or(|named| either_way(named) == either_way(teams))
        });
        let is_open = match by_pairs.zip(named) {
            Some((seated, named)) => seated == named,
            None => words.room != Some(Side::EastWest),
        };
        let (section, next) = ((self.event.boards[place.0].session, words.section), sections.len());
        let figure = |text: Option<&str>| score::figure(text?);
        Some(Played {
            at: words.at.max(1),
            lines: if is_open { [Some(place), None] } else { [None, Some(place)] },
            teams: named.or(by_pairs),
            carry_over: words.carry_over.map(|text| Points::from_f64(figure(text).unwrap_or(0.0))),
            listed,
            round: words.round.and_then(round),
            table: (*sections.entry(section).or_insert(next), words.table.and_then(round)),
            has_room: words.room.is_some(),
            is_sure: by_pairs.is_some() || listed.is_some() && words.room.is_some(),
            is_guessed: false,
            imps: words.imps.and_then(|text| Some(text.split(' ').find_map(score::figure)? as f32)),
        })
    }

    /// Moves the results that have another table from `alone` to `found`, the surest first.
    fn join(&self, alone: &mut Vec<Played>, found: &mut Vec<Played>) {
        let teams = |result: &Played| Some((either_way(result.teams?), result.listed));
        let way = |result: &Played| result.seated().map(|[ns, ew]| ns < ew);
        let when = |result: &Played| (result.round, result.table.0);
        let room = |result: &Played| result.has_room.then_some(result.is_open());
        let always = |_: &Played, _: &Played| true;
        let one_is_nameless = |a: &Played, b: &Played| a.teams.and(b.teams).is_none();
        let are_two_tables = |a: &Played, b: &Played| {
            let [ours, theirs] = [a, b].map(|result| {
                let (board, line) = result.first();
                self.event.boards[board].lines[line].players
            });
            !a.is_sure
                && (a.is_open() != b.is_open()
                    || ours != theirs
                    || ours == BySeat::default() && !a.has_room)
        };
        join_by(alone, found, |r| Some(((teams(r)?, when(r)), way(r))), always);
        join_by(alone, found, |r| Some((teams(r)?, way(r))), always);
        join_by(alone, found, |r| Some(((teams(r)?, when(r)), None)), are_two_tables);
        join_by(alone, found, |r| Some(((when(r), r.table), Some(room(r)?))), one_is_nameless);
        join_by(alone, found, |r| Some((when(r), Some(room(r)?))), one_is_nameless);
        if self.is_stated && alone.len() == 2 && !self.is_by_pairs {
            let fits = |a: &_, b: &_| one_is_nameless(a, b) && are_two_tables(a, b);
            join_by(alone, found, |r| (!r.has_room).then_some((when(r), None)), fits);
        }
    }
}

/// Joins results that have the same key, in the file's order: one of each half, where they are
/// told into halves, and otherwise the two if there are no more.
fn join_by<K: Ord + Copy>(
    alone: &mut Vec<Played>,
    found: &mut Vec<Played>,
    key: impl Fn(&Played) -> Option<(K, Option<bool>)>,
    fits: impl Fn(&Played, &Played) -> bool,
) {
    if alone.len() < 2 {
        return;
    }
    let keyed = alone.iter().enumerate().filter_map(|(place, result)| Some((key(result)?, place)));
    let mut keyed = Vec::from_iter(keyed);
    keyed.sort_unstable();
    let mut joined = Vec::new();
    for same in keyed.chunk_by(|a, b| a.0.0 == b.0.0) {
        let places = |half| same.iter().filter(move |own| own.0.1 == half).map(|own| own.1);
        let only_two = places(None).zip(places(None).skip(1)).filter(|_| same.len() == 2);
        let twos = places(Some(true)).zip(places(Some(false))).chain(only_two);
        joined.extend(twos.map(|(a, b)| (a.min(b), a.max(b))));
    }
    joined.sort_unstable();
    for (a, b) in joined {
        if fits(&alone[a], &alone[b]) {
            found.push(alone[a].with(alone[b]));
            (alone[a].lines, alone[b].lines) = Default::default();
        }
    }
    alone.retain(|result| result.lines != [None; 2]);
}
