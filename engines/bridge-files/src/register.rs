//! The people and pairs of an event, each listed once.

use std::collections::HashMap;

use gps_bridge::Side;

use crate::{Pair, Person, fold_name};

#[derive(Default)]
pub(crate) struct Register {
    pub(crate) people: Vec<Person>,
    pub(crate) pairs: Vec<Pair>,
    /// Each person's name [as a traveller lists it](as_listed).
    pub(crate) listed_names: Vec<String>,
    /// People without a member number, by each exact spelling, which saves folding it again.
    by_spelling: HashMap<String, usize>,
    by_identity: HashMap<String, usize>,
    by_members: HashMap<Vec<usize>, usize>,
}

impl Register {
    /// The person's place in the list, which is new if they are.
    pub(crate) fn person(&mut self, person: Person) -> usize {
        *self.by_identity.entry(person.identity()).or_insert_with(|| {
            self.listed_names.push(as_listed(&person.name));
            self.people.push(person);
            self.people.len() - 1
        })
    }

    /// The place of someone of whom only the name is known.
    pub(crate) fn named(&mut self, name: String) -> usize {
        if let Some(&place) = self.by_spelling.get(&name) {
            return place;
        }
        let place = self.person(Person { name: name.clone(), member_number: None });
        self.by_spelling.insert(name, place);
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
            self.by_members.entry(in_order(&members)).or_insert(place);
        }
        self.pairs.push(Pair { id, direction, members });
        place
    }

    /// The pair of just these people, whichever way round they sit.
    pub(crate) fn pair_of(&self, members: &[usize]) -> Option<usize> {
        match *members {
            [a, b] => self.by_members.get(&[a.min(b), a.max(b)][..]).copied(),
            _ => self.by_members.get(&in_order(members)).copied(),
        }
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
}

/// A name as it compares with one in a traveller's cell, which cannot hold a semicolon.
pub(crate) fn as_listed(name: &str) -> String {
    let name = fold_name(name);
    if name.contains(';') { name.replace(';', ",") } else { name }
}

fn in_order(members: &[usize]) -> Vec<usize> {
    let mut members = members.to_vec();
    members.sort_unstable();
    members
}
