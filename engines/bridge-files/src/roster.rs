//! The pairs that a file lists, and the ways in which it writes their names.

use std::collections::{HashMap, HashSet};

use gps_bridge::Side;

use crate::Person;
use crate::problem::{At, Problems, quoted};
use crate::text::{short_text, tidy};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roster {
    pub(crate) entries: Vec<Entry>,
    /// Whether North-South and East-West are ranked apart, if the file says.
    pub(crate) two_winners: Option<bool>,
    /// Some programs repeat the list in every game.
    listed: HashSet<(Option<String>, String, Vec<String>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) at: At,
    pub(crate) id: String,
    pub(crate) section: Option<String>,
    /// Where the pair sat at first, or throughout.
    pub(crate) direction: Option<Side>,
    pub(crate) rank: Option<u32>,
    pub(crate) members: Vec<Person>,
}

impl Roster {
    pub(crate) fn add(&mut self, entry: Entry) {
        let people = entry.members.iter().map(Person::identity).collect();
        if self.listed.insert((entry.section.clone(), entry.id.clone(), people)) {
            self.entries.push(entry);
        }
    }

    /// Each pair's names, or `None` where several pairs have the id.
    pub(crate) fn names_by_id(&self) -> HashMap<&str, Option<String>> {
        let mut by_id = HashMap::new();
        for Entry { id, members, .. } in self.entries.iter().filter(|e| !e.members.is_empty()) {
            let names: Vec<_> = members.iter().map(|person| person.name.as_str()).collect();
            by_id
                .entry(id.as_str())
                .and_modify(|names| *names = None)
                .or_insert(Some(names.join(" & ")));
        }
        by_id
    }
}

/// The cell that names a pair. Its one semicolon stands between the partners.
pub(crate) fn names_cell(names: [Option<&str>; 2]) -> Option<String> {
    (names != [None; 2]).then(|| names.map(|name| name.unwrap_or("").replace(';', ",")).join(";"))
}

/// `N-S` or `E-W`, also where East is Ost, Øst or Öst.
pub(crate) fn side(direction: &str) -> Option<Side> {
    match direction.to_uppercase().chars().next()? {
        'N' => Some(Side::NorthSouth),
        'E' | 'O' | 'Ø' | 'Ö' => Some(Side::EastWest),
        _ => None,
    }
}

/// The people in a cell that names a pair.
pub(crate) fn partners(
    names: &str,
    numbers: [Option<&str>; 2],
    line: usize,
    problems: &mut Problems,
) -> Vec<Person> {
    let padded = format!(" {} ", tidy(names));
    let split = [";", " - ", " – ", " & ", "/", " + ", " and "]
        .iter()
        .find_map(|between| padded.split_once(between));
    let (first, second) = split.unwrap_or((&padded, ""));
    let people: Vec<Person> = [first, second]
        .iter()
        .zip(numbers)
        .filter_map(|(name, number)| person(name, number, line, problems))
        .collect();
    if split.is_none() && !people.is_empty() {
        problems.warn(
            line,
            format_args!("{} is taken as one name; put a semicolon between two", quoted(names)),
        );
    }
    people
}

pub(crate) fn person(
    name: &str,
    member_number: Option<&str>,
    line: usize,
    problems: &mut Problems,
) -> Option<Person> {
    let name = short_text(name, line, problems);
    let member_number = member_number
        .map(|number| short_text(number, line, problems).trim_start_matches('0').to_owned());
    let is_known = |text: &String| text.chars().any(|c| !matches!(c, '?' | '-' | ' '));
    is_known(&name).then(|| Person { name, member_number: member_number.filter(is_known) })
}
