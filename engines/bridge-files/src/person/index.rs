//! Finding those whom a person may be, among many.

use std::collections::HashMap;

use super::names::Name;
use crate::{Likeness, Person, fold_name};

/// People's places in a list, by member number and by name.
#[derive(Default)]
pub(crate) struct Index(HashMap<String, Vec<usize>>);

/// No more are kept under one key, so that a search is short however many share a name.
const MOST_ALIKE: usize = 32;

impl Index {
    pub(crate) fn add(&mut self, person: &Person, place: usize) {
        for key in keys(person) {
            let places = self.0.entry(key).or_default();
            if places.len() < MOST_ALIKE && !places.contains(&place) {
                places.push(place);
            }
        }
    }

    /// Those who have some likeness to a person: the likeliest first, and then the earliest.
    pub(crate) fn alike(&self, person: &Person, people: &[Person]) -> Vec<(Likeness, usize)> {
        let places = keys(person).filter_map(|key| self.0.get(&key)).flatten();
        let alike = places.map(|&place| (person.likeness(&people[place]), place));
        let mut alike = Vec::from_iter(alike.filter(|alike| alike.0 > Likeness::Different));
        alike.sort_by_key(|&(likeness, place)| (std::cmp::Reverse(likeness), place));
        alike.dedup();
        alike
    }
}

fn keys(person: &Person) -> impl Iterator<Item = String> {
    let number = person.member_number.as_deref().map(|number| format!("#{}", fold_name(number)));
    let name = Some(Name::new(&person.name).key()).filter(|key| !key.is_empty());
    number.into_iter().chain([name.unwrap_or_else(|| fold_name(&person.name))])
}
