//! Finding a file's people and pairs among those of earlier files.

use std::collections::{HashMap, HashSet};

use gps_bridge::Side;

use super::twins::{Twin, Twins};
use crate::ids::plain;
use crate::person::Index;
use crate::problem::{Problems, quoted};
use crate::{Event, Likeness, Line, Pair, Person, fold_name};

pub(super) struct Entrants {
    /// Each merged pair's [`bare_id`] in its own file.
    pub(super) ids: Vec<Option<String>>,
    shown_ids: HashSet<String>,
    index: Index,
    by_members: HashMap<Vec<usize>, usize>,
}

/// A file's people or pairs, each with the earlier one that it is. No two are the same one.
struct Links {
    places: Vec<Option<usize>>,
    taken: HashSet<usize>,
}

impl Links {
    fn new(count: usize) -> Self {
        Self { places: vec![None; count], taken: HashSet::new() }
    }

    fn link(&mut self, own: usize, earlier: usize) -> bool {
        let is_free = self.places.get(own) == Some(&None) && self.taken.insert(earlier);
        if is_free {
            self.places[own] = Some(earlier);
        }
        is_free
    }
}

/// A pair's id as two programs would both write it, if it has one.
pub(super) fn bare_id(pair: &Pair, people: &[Person]) -> Option<String> {
    let id = plain(&pair.id);
    let bare = id.strip_suffix("NS").or(id.strip_suffix("EW")).filter(|id| !id.is_empty());
    (!id.starts_with('?') && !pair.is_known_by_names(people))
        .then(|| bare.unwrap_or(&id).to_owned())
}

impl Entrants {
    pub(super) fn new(first: &Event) -> Self {
        let (ids, shown_ids, index, by_members) = Default::default();
        let mut entrants = Self { ids, shown_ids, index, by_members };
        first.people.iter().zip(0..).for_each(|(person, place)| entrants.index.add(person, place));
        for (place, pair) in first.pairs.iter().enumerate() {
            entrants.ids.push(bare_id(pair, &first.people));
            entrants.shown_ids.insert(pair.id.clone());
            entrants.index_members(&pair.members, place);
        }
        entrants
    }

    fn index_members(&mut self, members: &[usize], place: usize) {
        if !members.is_empty() {
            self.by_members.entry(in_order(members)).or_insert(place);
        }
    }

    /// Adds an event's people and pairs, and returns the new place of each.
    pub(super) fn enrol(
        &mut self,
        merged: &mut Event,
        event: &Event,
        twins: &Twins,
        file: usize,
        problems: &mut Problems,
    ) -> (Vec<usize>, Vec<usize>) {
        let (mut people, mut pairs) =
            (Links::new(event.people.len()), Links::new(event.pairs.len()));
        for twin in twins.lines.iter().chain(&twins.by_names) {
            link_twin(twin, merged, event, &mut people, &mut pairs);
        }
        if twins.share_ids {
            self.link_nameless(merged, event, &mut pairs);
        }
        self.link_people(merged, event, &mut people, problems);
        let people = self.add_people(merged, event, people);
        let first_new = merged.pairs.len();
        let mut places = Vec::with_capacity(event.pairs.len());
        for (own, pair) in event.pairs.iter().enumerate() {
            let members =
                Vec::from_iter(pair.members.iter().filter_map(|&m| people.get(m).copied()));
            let same = self.by_members.get(&in_order(&members)).filter(|&&same| same < first_new);
            let place = pairs.places[own].or(same.copied()).unwrap_or_else(|| {
                let clashes = self.shown_ids.contains(&pair.id) && !pair.id.starts_with('?');
                let id = if clashes { format!("{file}:{}", pair.id) } else { pair.id.clone() };
                merged.pairs.push(Pair { id, direction: pair.direction, ..Pair::default() });
                self.ids.push(bare_id(pair, &event.people));
                merged.pairs.len() - 1
            });
            if merged.pairs[place].members.is_empty() {
                self.index_members(&members, place);
                merged.pairs[place].members = members;
            }
            places.push(place);
        }
        self.shown_ids.extend(merged.pairs[first_new..].iter().map(|pair| pair.id.clone()));
        (people, places)
    }

    /// Where two files number their pairs alike, a pair that one does not name has the other's id.
    fn link_nameless(&self, merged: &Event, event: &Event, pairs: &mut Links) {
        let mut by_id: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, id) in self.ids.iter().enumerate().filter(|(p, _)| !pairs.taken.contains(p)) {
            id.iter().for_each(|id| by_id.entry(id).or_default().push(place));
        }
        for (own, pair) in event.pairs.iter().enumerate() {
            let id = bare_id(pair, &event.people);
            let alike = id.and_then(|id| by_id.get(id.as_str())).filter(|alike| alike.len() <= 2);
            let fits = |&&place: &&usize| {
                let Pair { members, direction, .. } = &merged.pairs[place];
                (members.is_empty() || pair.members.is_empty())
                    && direction.zip(pair.direction).is_none_or(|(a, b)| a == b)
            };
            let mut alike = alike.into_iter().flatten().filter(fits);
            if let (Some(&place), None) = (alike.next(), alike.next()) {
                pairs.link(own, place);
            }
        }
    }

    /// Someone who could be either of two people, or whom two could be, is known by a partner.
    fn link_people(
        &self,
        merged: &Event,
        event: &Event,
        people: &mut Links,
        problems: &mut Problems,
    ) {
        let alike =
            event.people.iter().enumerate().filter(|&(own, _)| people.places[own].is_none());
        let alike = alike.map(|(own, person)| {
            let mut alike = self.index.alike(person, &merged.people);
            alike.retain(|(_, earlier)| !people.taken.contains(earlier));
            let best = alike.first().map(|best| best.0);
            alike.retain(|&(likeness, _)| Some(likeness) == best);
            (own, alike)
        });
        let alike: HashMap<usize, Vec<(Likeness, usize)>> = alike.collect();
        let likely = |own: usize| {
            alike.get(&own).into_iter().flatten().copied().filter(|one| one.0 >= Likeness::Likely)
        };
        let mut claims: HashMap<(Likeness, usize), usize> = HashMap::new();
        alike
            .keys()
            .flat_map(|&own| likely(own))
            .for_each(|one| *claims.entry(one).or_default() += 1);
        for likeness in [Likeness::Same, Likeness::Likely] {
            for own in 0..event.people.len() {
                if let Some(&[only]) = alike.get(&own).map(Vec::as_slice)
                    && only.0 == likeness
                    && claims[&only] == 1
                {
                    people.link(own, only.1);
                }
            }
        }
        for pair in &event.pairs {
            let &[one, other] = &pair.members[..] else { continue };
            for (own, partner) in [(one, other), (other, one)] {
                let Some(&Some(partner)) = people.places.get(partner) else { continue };
                let are_pair = |&(_, earlier): &(Likeness, usize)| {
                    self.by_members.contains_key(&in_order(&[earlier, partner]))
                };
                likely(own).filter(are_pair).any(|(_, earlier)| people.link(own, earlier));
            }
        }
        for (own, person) in event.people.iter().enumerate() {
            let Some(&(likeness, first)) = alike.get(&own).and_then(|alike| alike.first()) else {
                continue;
            };
            let (earlier, verdict) = match people.places[own] {
                Some(_) if likeness == Likeness::Same => continue,
                Some(earlier) => (earlier, "is taken to be"),
                None => (first, "is kept apart from"),
            };
            let (one, other) = (described(person), described(&merged.people[earlier]));
            problems.warn(1, format_args!("{one} {verdict} {other} of an earlier file"));
        }
    }

    fn add_people(&mut self, merged: &mut Event, event: &Event, links: Links) -> Vec<usize> {
        let add = |(person, earlier): (&Person, Option<usize>)| {
            let place = earlier.unwrap_or_else(|| {
                merged.people.push(person.clone());
                merged.people.len() - 1
            });
            let own = &mut merged.people[place];
            if own.member_number.is_none() {
                (own.member_number, own.issuer) =
                    (person.member_number.clone(), person.issuer.clone());
            }
            self.index.add(own, place);
            place
        };
        event.people.iter().zip(links.places).map(add).collect()
    }
}

/// Whoever has one seat at one table in both files is one person, whatever their numbers.
fn link_twin(twin: &Twin, merged: &Event, event: &Event, people: &mut Links, pairs: &mut Links) {
    let own: &Line = &event.boards[twin.own.0].lines[twin.own.1];
    let earlier = &merged.boards[twin.earlier.0].lines[twin.earlier.1];
    for side in Side::ALL {
        if let Some((own, earlier)) = own.pairs[side].zip(earlier.pairs[side])
            && earlier < merged.pairs.len()
            && !pairs.link(own, earlier)
        {
            continue;
        }
        let seated = |line: &Line, event: &Event| {
            let players = side.seats().into_iter().filter_map(|seat| line.players[seat]);
            Vec::from_iter(players.filter(|&who| who < event.people.len()))
        };
        let (ones, others) = (seated(own, event), seated(earlier, merged));
        let is_same: fn(&Person, &Person) -> bool = |a, b| fold_name(&a.name) == fold_name(&b.name);
        for agree in [is_same, Person::has_name_like] {
            for (&one, &other) in ones.iter().flat_map(|one| others.iter().map(move |o| (one, o))) {
                if people.places[one].is_none() && agree(&event.people[one], &merged.people[other])
                {
                    people.link(one, other);
                }
            }
        }
    }
}

fn described(person: &Person) -> String {
    match &person.member_number {
        Some(number) => format!("{} (number {number})", quoted(&person.name)),
        None => quoted(&person.name),
    }
}

fn in_order(members: &[usize]) -> Vec<usize> {
    let mut members = members.to_vec();
    members.sort_unstable();
    members
}
