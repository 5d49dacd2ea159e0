//! The people and pairs of an event, each listed once.

use std::collections::HashMap;

use gps_bridge::Side;

use crate::{Pair, Person};

#[derive(Default)]
pub(crate) struct Register {
    pub(crate) people: Vec<Person>,
    pub(crate) pairs: Vec<Pair>,
    by_identity: HashMap<String, usize>,
    by_members: HashMap<Vec<usize>, usize>,
}

impl Register {
    /// The person's place in the list, which is new if they are.
    pub(crate) fn person(&mut self, person: Person) -> usize {
        *self.by_identity.entry(person.identity()).or_insert_with(|| {
            self.people.push(person);
            self.people.len() - 1
        })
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
        self.by_members.get(&in_order(members)).copied()
    }

    /// The pair of these people, in a file that gives it no id.
    pub(crate) fn pair_by_names(&mut self, members: Vec<usize>) -> Option<usize> {
        if members.is_empty() {
            return None;
        }
        self.pair_of(&members).or_else(|| {
            let names: Vec<&str> =
                members.iter().map(|&member| self.people[member].name.as_str()).collect();
            Some(self.add_pair(names.join(" & "), None, members))
        })
    }
}

fn in_order(members: &[usize]) -> Vec<usize> {
    let mut members = members.to_vec();
    members.sort_unstable();
    members
}
