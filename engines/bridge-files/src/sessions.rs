//! Finding the sessions of a file.
//!
//! A file has several if it names several, or if a board's number comes again on another day with
//! other cards. A round is no session.

use std::collections::HashMap;

use time::Date;

use crate::problem::Problems;
use crate::roster::Entry;
use crate::{ReadError, Record, Session, limits};

#[derive(Default)]
pub(crate) struct Sessions {
    /// It is empty unless there are several.
    pub(crate) list: Vec<Session>,
    /// The place of each record's session, unless the list is empty.
    of_records: Vec<usize>,
    /// For each session, the first that has its name. Only their dates tell those apart.
    namesakes: Vec<usize>,
    by_name: HashMap<String, usize>,
    /// The lines of the file at which the session changes, in order.
    starts: Vec<(usize, usize)>,
}

impl Sessions {
    pub(crate) fn find(
        records: &[Record],
        entries: &[Entry],
        problems: &Problems,
    ) -> Result<Self, ReadError> {
        let are_named = !records.iter().all(names_a_round);
        let mut sessions = Self::split(records, are_named, days_repeat_boards(records));
        // Boards from years of play have a date each, and are still one event.
        if sessions.list.len() > limits::SESSIONS {
            sessions = Self::split(records, are_named, false);
        }
        // A session may have a list of pairs and no boards.
        let mut listed = entries.iter().filter_map(|entry| entry.session.as_deref());
        let (all, first) = (listed.clone(), listed.next());
        let is_unsplit = sessions.list.is_empty() && records.iter().all(|own| name(own).is_none());
        if (are_named || is_unsplit) && listed.any(|name| Some(name) != first) {
            for name in all {
                if !sessions.by_name.contains_key(name) {
                    sessions.add(name, None);
                }
            }
        }
        problems.limit(sessions.list.len(), limits::SESSIONS, "sessions")?;
        Ok(if sessions.list.len() > 1 { sessions } else { Self::default() })
    }

    /// A game that gives no session or no date has that of the game before.
    fn split(records: &[Record], are_named: bool, by_date: bool) -> Self {
        let mut sessions = Self::default();
        if !are_named && !by_date {
            return sessions;
        }
        let name_of = |record| name(record).filter(|_| are_named);
        let mut name = records.iter().find_map(name_of).unwrap_or("");
        let mut date = records.iter().find_map(|record| record.date);
        let mut places = HashMap::new();
        for record in records {
            (name, date) = (name_of(record).unwrap_or(name), record.date.or(date));
            let key = (name, date.filter(|_| by_date));
            let place = *places.entry(key).or_insert_with(|| sessions.add(name, date));
            if sessions.of_records.last() != Some(&place) {
                sessions.starts.push((record.at.0, place));
            }
            sessions.of_records.push(place);
        }
        sessions.starts.sort_unstable();
        sessions
    }

    fn add(&mut self, name: &str, date: Option<Date>) -> usize {
        let place = self.list.len();
        self.namesakes.push(*self.by_name.entry(name.to_owned()).or_insert(place));
        self.list.push(Session { name: name.to_owned(), date });
        place
    }

    pub(crate) fn of_record(&self, place: usize) -> usize {
        self.of_records.get(place).copied().unwrap_or(0)
    }

    /// The session that an entry names, or else that in whose games it stands.
    pub(crate) fn of_entry(&self, entry: &Entry) -> usize {
        let before = self.starts.partition_point(|&(line, _)| line <= entry.at.0);
        let around = before.checked_sub(1).map_or(0, |start| self.starts[start].1);
        let named = entry.session.as_ref().and_then(|name| self.by_name.get(name));
        named.copied().filter(|&named| named != self.first_namesake(around)).unwrap_or(around)
    }

    /// The first session with the name of this one.
    pub(crate) fn first_namesake(&self, session: usize) -> usize {
        self.namesakes.get(session).copied().unwrap_or(0)
    }
}

fn name(record: &Record) -> Option<&str> {
    Some(record.session.as_str()).filter(|name| !name.is_empty())
}

/// Tables play a board in different rounds, and are compared all the same.
fn names_a_round(record: &Record) -> bool {
    let is_round = |name: &str| name.get(..5).is_some_and(|w| w.eq_ignore_ascii_case("round"));
    name(record).is_none_or(|name| {
        record.tag("Round") == Some(name) || is_round(name) && !record.has_traveller()
    })
}

/// Whether a number stands for two boards on two days. A deal that is mailed round is one board,
/// whenever it is played.
fn days_repeat_boards(records: &[Record]) -> bool {
    let mut dates = records.iter().filter_map(|record| record.date);
    let first = dates.next();
    if dates.all(|date| Some(date) == first) {
        return false;
    }
    let mut firsts: HashMap<_, &Record> = HashMap::new();
    let mut date = first;
    let mut dates = HashMap::new();
    records.iter().any(|record| {
        date = record.date.or(date);
        let Some(number) = record.number.filter(|_| !record.is_unplayed()) else { return false };
        let key = (name(record).filter(|_| !names_a_round(record)), number);
        let first = *firsts.entry(key).or_insert(record);
        let are_two = match (first.deal, record.deal) {
            (Some(one), Some(other)) if one != other => true,
            _ if first.has_traveller() && record.has_traveller() => {
                first.traveller != record.traveller
            }
            (one, other) => one.is_none() && other.is_none(),
        };
        *dates.entry(key).or_insert(date) != date && are_two
    })
}
