//! Finding which pair, or which player, a file means by an id.

mod lines;
mod listed;
mod numbering;

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySide, Side};

pub(crate) use self::lines::game_ids;
use self::lines::unnamed;
use self::listed::Listed;
pub(crate) use self::listed::{listed, sections_share_ids};
pub(crate) use self::numbering::{Numbering, Spelled};
use crate::ids::plain;
use crate::problem::{Problems, quoted};
use crate::register::Register;
use crate::{Kind, Person, Published, ReadError, limits};

/// What [`limits::ENTRIES`] counts.
pub(crate) const ENTRIES: &str = "pairs or players";

/// The session of a list that stands for the whole event, beside those of the sessions.
const WHOLE_EVENT: usize = 0;

/// A pair's id, with its section and direction where the id alone is not unique.
type Key = (Option<String>, Option<Side>, String);

pub(crate) struct Seating {
    pub(crate) register: Register,
    /// The session that is being listed or seated, counted from 1.
    session: usize,
    is_individual: bool,
    numbering: Numbering,
    /// Whether a pair has changed direction between sessions, so that there is one winner.
    has_switched: bool,
    /// How many of the pairs are in the file's list. They come first.
    listed: usize,
    /// The pair that each key means from some session on, in order of session.
    pairs: HashMap<Key, Vec<(usize, usize)>>,
    entries: usize,
    /// The session in which each id that is shown was first given.
    shown: HashMap<(String, Option<Side>), usize>,
    /// The session in which each spelling of an id was last used on each side, and its pair there.
    by_spelling: Vec<BySide<Option<(usize, usize)>>>,
    /// The pair that each cell of names has meant.
    by_names: HashMap<String, Option<usize>>,
}

/// What a file says of its event as a whole.
pub(crate) struct Terms {
    pub(crate) kind: Kind,
    pub(crate) two_winners: Option<bool>,
    pub(crate) sessions: usize,
    pub(crate) has_results: bool,
}

impl Seating {
    pub(crate) fn new(
        mut entries: Vec<Listed>,
        mut numbering: Numbering,
        terms: &Terms,
        problems: &mut Problems,
    ) -> Self {
        let is_individual = terms.kind == Kind::Individual;
        numbering.by_direction &= !is_individual;
        numbering.two_winners =
            terms.two_winners.unwrap_or(numbering.two_winners && !is_individual);
        if is_individual && entries.iter().all(|own| own.entry.members.is_empty()) {
            entries.iter_mut().for_each(|own| own.entry.members = vec![unnamed(&own.entry.id)]);
        }
        let is_one_list = entries.windows(2).all(|two| two[0].session == two[1].session);
        let is_for_all = is_one_list || entries[0].session == WHOLE_EVENT;
        let partners_change =
            terms.kind == Kind::Teams || terms.sessions > 1 && is_for_all && !is_individual;
        let mut seating = Self {
            register: Register::new(terms.sessions, partners_change),
            session: 0,
            is_individual,
            by_spelling: vec![BySide::default(); numbering.spellings],
            numbering,
            has_switched: false,
            listed: 0,
            pairs: HashMap::new(),
            entries: 0,
            shown: HashMap::new(),
            by_names: HashMap::new(),
        };
        seating.enter_all(entries, terms.has_results, problems);
        seating.listed = seating.register.pairs.len();
        seating
    }

    /// Goes to the session with this place in [`Event::sessions`](crate::Event::sessions).
    pub(crate) fn go_to(&mut self, session: usize) {
        self.session = session + 1;
    }

    /// Refuses a file that has come to too many pairs.
    pub(crate) fn check(&self, problems: &Problems) -> Result<(), ReadError> {
        problems.limit(self.entries.max(self.register.pairs.len()), limits::ENTRIES, ENTRIES)?;
        problems.limit(self.register.people.len().div_ceil(2), limits::ENTRIES, ENTRIES)
    }

    pub(crate) fn finish(mut self) -> Register {
        if self.has_switched {
            self.register.pairs.iter_mut().for_each(|pair| pair.direction = None);
        }
        self.register
    }

    fn enter_all(&mut self, entries: Vec<Listed>, has_results: bool, problems: &mut Problems) {
        // What is said of each pair by the list for the whole event, and by the sessions' lists.
        let mut said: Vec<[Vec<Published>; 2]> = Vec::new();
        let mut last_said = HashMap::new();
        let mut unranked = HashSet::new();
        for Listed { session, entry } in entries {
            self.session = session;
            let key = self.key(&entry.id, entry.section.as_deref(), entry.direction);
            let pair = match self.given(&key) {
                None => self.add(key, &entry.id, entry.direction, entry.members),
                Some(pair) if self.has_members(pair, &entry.members) => pair,
                Some(pair) => {
                    if unranked.insert(pair) {
                        let id = quoted(&entry.id);
                        let cause = format_args!("two pairs have the id {id}; neither is ranked");
                        problems.warn(entry.at.0, cause);
                    }
                    continue;
                }
            };
            said.resize_with(self.register.pairs.len(), Default::default);
            if entry.published != Published::default() {
                let said = &mut said[pair][usize::from(session != WHOLE_EVENT)];
                // A list that one session repeats with other figures is a running total.
                if last_said.insert(pair, session) == Some(session) {
                    said.pop();
                }
                said.push(entry.published);
            }
        }
        unranked.into_iter().for_each(|pair| self.register.pairs[pair].members.clear());
        let lists = usize::from(said.iter().all(|[whole, _]| whole.is_empty()));
        let differ = said.iter().any(|said| said[lists].windows(2).any(|two| two[0] != two[1]));
        for (pair, mut said) in self.register.pairs.iter_mut().zip(said) {
            pair.published = match differ {
                false => said[lists].pop().unwrap_or_default(),
                true => Published::over_sessions(&said[lists]),
            };
            // A session's figure may be its own or a running total, so it is no check on ours.
            if differ && has_results {
                (pair.published.figure, pair.published.boards) = (None, None);
            }
        }
    }

    /// Whether a pair that is listed again has the same people, or is not named this time.
    fn has_members(&self, pair: usize, people: &[Person]) -> bool {
        let members = &self.register.pairs[pair].members;
        let is_member = |person: &Person| {
            members.iter().any(|&own| self.register.people[own].identity() == person.identity())
        };
        people.is_empty() || people.len() == members.len() && people.iter().all(is_member)
    }

    fn key(&self, id: &str, section: Option<&str>, side: Option<Side>) -> Key {
        (
            section.filter(|_| self.numbering.by_section).map(plain),
            side.filter(|_| self.numbering.by_direction),
            plain(id),
        )
    }

    /// The pair that this session has given a key to.
    fn given(&self, key: &Key) -> Option<usize> {
        let given = self.pairs.get(key)?;
        let place = given.binary_search_by_key(&self.session, |&(session, _)| session).ok()?;
        Some(given[place].1)
    }

    /// The pair that a key means in this session: an id holds until a session gives it or its pair
    /// to another.
    fn meant(&self, key: &Key) -> Option<usize> {
        let given = self.pairs.get(key)?;
        let up_to = given.partition_point(|&(session, _)| session <= self.session);
        let (session, pair) = given[up_to.saturating_sub(1)];
        (session == self.session || !self.register.is_listed(self.session, pair)).then_some(pair)
    }

    /// Gives a key to the pair of these people for this session.
    fn add(&mut self, key: Key, id: &str, side: Option<Side>, people: Vec<Person>) -> usize {
        let section = key.0.as_deref().filter(|_| !id.starts_with('?'));
        let id = section.map_or_else(|| id.to_owned(), |section| format!("{section}-{id}"));
        let direction = side.filter(|_| self.numbering.two_winners);
        let (session, new) = (self.session, self.register.pairs.len());
        let is_free = |&pair: &usize| people.is_empty() && !self.register.is_listed(session, pair);
        let pair = self.meant(&key).filter(is_free);
        let pair =
            pair.unwrap_or_else(|| self.register.listed_pair(session, id, direction, people));
        let follows_pairs = self.register.follows_pairs();
        let own = &mut self.register.pairs[pair];
        if pair < new {
            self.has_switched |= own.direction.zip(direction).is_some_and(|(a, b)| a != b);
        } else if follows_pairs
            && *self.shown.entry((own.id.clone(), key.1)).or_insert(session) != session
            && !own.id.starts_with('?')
        {
            own.id = format!("{}:{}", session, own.id);
        }
        let given = self.pairs.entry(key).or_default();
        match given.binary_search_by_key(&session, |&(session, _)| session) {
            Ok(place) => given[place].1 = pair,
            Err(place) => given.insert(place, (session, pair)),
        }
        self.entries += 1;
        pair
    }
}
