//! The pairs that a file lists, and the ways in which it writes their names.

mod partners;

use std::collections::HashMap;

use gps_bridge::Side;

pub(crate) use self::partners::{names_two, partners};
use crate::problem::{At, Problems};
use crate::text::short_text;
use crate::{Club, Kind, Person, Published, Record, teams};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roster {
    pub(crate) entries: Vec<Entry>,
    /// Whether North-South and East-West are ranked apart, if the file says.
    pub(crate) two_winners: Option<bool>,
    /// Who is ranked, if the file says.
    pub(crate) kind: Option<Kind>,
    pub(crate) club: Option<Club>,
    pub(crate) teams: teams::Listed,
    /// The title, date, session and scoring of a file that has no games.
    pub(crate) heading: Option<Box<Record>>,
    /// The latest entry with each id, since some programs repeat the list in every game.
    latest: HashMap<Id, usize>,
}

/// A session, a section, a direction and an id.
type Id = (Option<String>, Option<String>, Option<Side>, String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) at: At,
    pub(crate) id: String,
    pub(crate) section: Option<String>,
    /// Where the pair sat at first, or throughout.
    pub(crate) direction: Option<Side>,
    /// The [`Record::session`] that the id holds in, if the file lists each session's pairs.
    pub(crate) session: Option<String>,
    pub(crate) published: Published,
    pub(crate) members: Vec<Person>,
}

impl Roster {
    pub(crate) fn add(&mut self, entry: Entry) {
        let id = (entry.session.clone(), entry.section.clone(), entry.direction, entry.id.clone());
        let identities = |entry: &Entry| Vec::from_iter(entry.members.iter().map(Person::identity));
        let latest = self.latest.entry(id).or_insert(self.entries.len());
        let is_repeated = self.entries.get(*latest).is_some_and(|earlier| {
            earlier.published == entry.published && identities(earlier) == identities(&entry)
        });
        if !is_repeated {
            *latest = self.entries.len();
            self.entries.push(entry);
        }
    }

    /// Each pair's names, or `None` where several pairs have the id.
    pub(crate) fn names_by_id(&self) -> HashMap<&str, Option<String>> {
        let mut by_id = HashMap::new();
        for Entry { id, members, .. } in self.entries.iter().filter(|e| !e.members.is_empty()) {
            let names: Vec<_> = members.iter().map(|person| person.name.as_str()).collect();
            let names = names.join(" & ");
            by_id
                .entry(id.as_str())
                .and_modify(|known: &mut Option<String>| _ = known.take_if(|known| *known != names))
                .or_insert(Some(names));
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

/// `None` where the name is blank. Gathering drops the names and numbers that are placeholders.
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
    is_known(&name)
        .then(|| Person { member_number: member_number.filter(is_known), ..Person::named(name) })
}
