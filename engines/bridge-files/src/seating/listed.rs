//! Making a file's list of pairs fit to be believed.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};

use super::WHOLE_EVENT;
use crate::person::{is_no_number, is_nobody};
use crate::problem::{Problems, quoted};
use crate::roster::Entry;
use crate::sessions::Sessions;
use crate::{Person, fold_name};

/// An entry, and the session that it holds from, counted from 1.
pub(crate) struct Listed {
    pub(super) session: usize,
    pub(super) entry: Entry,
}

/// The entries in order of session, without the names and numbers that are placeholders.
pub(crate) fn listed(
    entries: Vec<Entry>,
    sessions: &Sessions,
    problems: &mut Problems,
) -> Vec<Listed> {
    let has_sessions = sessions.list.len() > 1 && entries.iter().any(|own| own.session.is_some());
    let place = |entry: Entry| match has_sessions && entry.session.is_none() {
        true => Listed { session: WHOLE_EVENT, entry },
        false => Listed { session: sessions.of_entry(&entry) + 1, entry },
    };
    let mut listed = Vec::from_iter(entries.into_iter().map(place));
    listed.sort_by_key(|own| own.session);
    for Listed { entry, .. } in &mut listed {
        entry.members.retain(|person| !is_nobody(&person.name));
    }
    let shared = shared_numbers(&listed, problems);
    for person in listed.iter_mut().flat_map(|own| &mut own.entry.members) {
        let is_shared = !shared.is_empty() && shared.contains(&person.identity());
        if is_shared || person.member_number.as_deref().is_none_or(is_no_number) {
            (person.member_number, person.issuer) = (None, None);
        }
    }
    listed
}

/// The identities whose number goes with two people's names, each of which gets a warning.
fn shared_numbers(listed: &[Listed], problems: &mut Problems) -> HashSet<String> {
    let mut holders: HashMap<String, (&Person, usize)> = HashMap::new();
    let mut shared = HashSet::new();
    for Listed { session, entry } in listed {
        for person in &entry.members {
            let Some(number) = &person.member_number else { continue };
            let mut holder = match holders.entry(person.identity()) {
                Occupied(holder) => holder,
                Vacant(free) => {
                    free.insert((person, *session));
                    continue;
                }
            };
            let (first, last_session) = holder.insert((holder.get().0, *session));
            let is_one = match last_session == *session {
                true => fold_name(&first.name) == fold_name(&person.name),
                false => first.has_name_like(person),
            };
            if !is_one && shared.insert(holder.key().clone()) {
                let [number, one, other] = [number, &first.name, &person.name].map(|t| quoted(t));
                let cause = format!("{one} and {other} both have the member number {number}");
                problems.warn(entry.at.0, format_args!("{cause}; it is left out as a placeholder"));
            }
        }
    }
    shared
}

/// Whether the list gives one id to pairs of different sections.
pub(crate) fn sections_share_ids(listed: &[Listed]) -> bool {
    let mut sections = HashMap::new();
    listed.iter().any(|Listed { session, entry }| {
        let section = entry.section.as_ref();
        section.is_some() && *sections.entry((session, &entry.id)).or_insert(section) != section
    })
}
