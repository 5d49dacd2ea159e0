//! The people and pairs of one file, each listed once.

use std::collections::{HashMap, HashSet};

use gps_bridge::Side;

use crate::person::{Index, is_nobody};
use crate::{Likeness, Pair, Person, fold_name, limits};

#[derive(Default)]
pub(crate) struct Register {
    pub(crate) people: Vec<Person>,
    pub(crate) pairs: Vec<Pair>,
    /// For each person, the first who has that name. It stands for the name.
    names: Vec<usize>,
    /// Whether someone may be listed in two pairs of a session, as a member of a team may.
    partners_change: bool,
    /// The first person with each name, [as a traveller lists it](as_listed).
    by_name: HashMap<String, usize>,
    /// The same by each exact spelling, which saves folding it again.
    by_spelling: HashMap<String, Option<usize>>,
    by_names: HashMap<Names, Vec<usize>>,
    /// It is needed only where someone can be listed twice.
    index: Option<Index>,
    /// The people and the pairs that each session lists.
    listed_people: HashSet<(usize, usize)>,
    listed_pairs: HashSet<(usize, usize)>,
}

/// A pair's [names](Register::names), the lesser first.
type Names = [Option<usize>; 2];

/// No more pairs with the same names are followed from one session to the next.
const MOST_ALIKE: usize = 32;

impl Register {
    pub(crate) fn new(sessions: usize, partners_change: bool) -> Self {
        let index = (sessions > 1 || partners_change).then(Index::default);
        Self { partners_change, index, ..Self::default() }
    }

    /// Adds someone who is nobody listed so far.
    pub(crate) fn add_person(&mut self, person: Person) -> usize {
        let place = self.people.len();
        self.names.push(*self.by_name.entry(as_listed(&person.name)).or_insert(place));
        self.people.push(person);
        place
    }

    /// The first person with a name, if there is one yet.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        match self.by_spelling.get(name) {
            Some(&place) => place,
            None => self.by_name.get(&as_listed(name)).copied(),
        }
    }

    /// The place of someone of whom only the name is known, unless it is nobody's.
    pub(crate) fn named(&mut self, name: &str) -> Option<usize> {
        if let Some(&place) = self.by_spelling.get(name) {
            return place;
        }
        let place = (!is_nobody(name))
            .then(|| self.find(name).unwrap_or_else(|| self.add_person(Person::named(name))));
        if self.by_spelling.len() < limits::ENTRIES {
            self.by_spelling.insert(name.to_owned(), place);
        }
        place
    }

    pub(crate) fn add_pair(
        &mut self,
        id: String,
        direction: Option<Side>,
        members: Vec<usize>,
    ) -> usize {
        let place = self.pairs.len();
        if !members.is_empty() {
            let alike = self.by_names.entry(self.names_of(&members)).or_default();
            alike.extend((alike.len() < MOST_ALIKE).then_some(place));
        }
        self.pairs.push(Pair { id, direction, members, ..Pair::default() });
        place
    }

    /// The pair that a session lists with these people: one from another session, or a new one.
    pub(crate) fn listed_pair(
        &mut self,
        session: usize,
        id: String,
        direction: Option<Side>,
        people: Vec<Person>,
    ) -> usize {
        let pair = self.follow(session, &id, &people).unwrap_or_else(|| {
            let mut members = Vec::with_capacity(people.len());
            for person in people {
                members.push(self.listed_person(session, person, members.first().copied()));
            }
            self.add_pair(id, direction, members)
        });
        if self.index.is_some() {
            self.listed_pairs.insert((session, pair));
            self.listed_people.extend(self.pairs[pair].members.iter().map(|&who| (session, who)));
        }
        pair
    }

    /// Whether a pair or a person can be listed more than once.
    pub(crate) fn follows_pairs(&self) -> bool {
        self.index.is_some()
    }

    pub(crate) fn is_listed(&self, session: usize, pair: usize) -> bool {
        self.listed_pairs.contains(&(session, pair))
    }

    /// A visitor is known again only by a partner, or else by the pair's id.
    fn follow(&self, session: usize, id: &str, people: &[Person]) -> Option<usize> {
        self.index.as_ref()?;
        let names = people.iter().map(|person| self.find(&person.name));
        let names = self.names_of(&names.collect::<Option<Vec<_>>>()?);
        let is_the_pair = |&pair: &usize| {
            let Pair { id: own_id, members, .. } = &self.pairs[pair];
            let is_member = |person: &Person| {
                members.iter().any(|&own| person.likeness(&self.people[own]) >= Likeness::Likely)
            };
            let mut known = people.iter().filter(|person| !person.is_visitor()).peekable();
            (known.peek().is_some() || own_id == id) && known.all(is_member)
        };
        let free = self.by_names.get(&names)?.iter().filter(|&&p| !self.is_listed(session, p));
        free.copied().find(is_the_pair)
    }

    fn listed_person(&mut self, session: usize, person: Person, partner: Option<usize>) -> usize {
        let Some(index) = &mut self.index else { return self.add_person(person) };
        let is_free = |who: usize| {
            // One list gives a person the same number each time.
            let is_again =
                || self.partners_change && self.people[who].identity() == person.identity();
            Some(who) != partner && (!self.listed_people.contains(&(session, who)) || is_again())
        };
        let alike = index.alike(&person, &self.people);
        match alike.iter().find(|&&(likeness, who)| likeness >= Likeness::Likely && is_free(who)) {
            Some(&(_, who)) => who,
            None => {
                index.add(&person, self.people.len());
                self.add_person(person)
            }
        }
    }

    /// The first pair with the names of these people, whichever way round they sit.
    pub(crate) fn pair_of(&self, members: &[usize]) -> Option<usize> {
        self.by_names.get(&self.names_of(members))?.first().copied()
    }

    /// The pair of these people, in a file that gives it no id.
    pub(crate) fn pair_by_names(&mut self, members: &[usize]) -> Option<usize> {
        if members.is_empty() {
            return None;
        }
        self.pair_of(members).or_else(|| {
            let names: Vec<&str> =
                members.iter().map(|&member| self.people[member].name.as_str()).collect();
            Some(self.add_pair(names.join(" & "), None, members.to_vec()))
        })
    }

    /// A pair's members in the two seats that have these people's names, if those are its names.
    pub(crate) fn in_seats(
        &self,
        members: [Option<usize>; 2],
        seats: [Option<usize>; 2],
    ) -> Option<[Option<usize>; 2]> {
        let names = |people: [Option<usize>; 2]| people.map(|who| Some(self.names[who?]));
        [members, [members[1], members[0]]].into_iter().find(|&own| names(own) == names(seats))
    }

    pub(crate) fn members(&self, pair: usize) -> [Option<usize>; 2] {
        [0, 1].map(|place| self.pairs[pair].members.get(place).copied())
    }

    fn names_of(&self, members: &[usize]) -> Names {
        let [a, b] = [0, 1].map(|place| Some(self.names[*members.get(place)?]));
        [a.min(b), a.max(b)]
    }
}

/// A name as it compares with one in a traveller's cell, which cannot hold a semicolon.
fn as_listed(name: &str) -> String {
    let name = fold_name(name);
    if name.contains(';') { name.replace(';', ",") } else { name }
}
