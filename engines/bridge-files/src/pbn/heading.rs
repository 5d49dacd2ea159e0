//! What a game says of its event: the title, date, session and scoring method.

use gps_bridge::Method;
use time::Date;

use super::game::{Game, Name};
use super::table::Table;
use crate::Record;
use crate::problem::{Problems, quoted};
use crate::text::{date, short_text};

/// Tags that are only carried from a file to its copy.
const CARRIED: [(&str, Name); 4] = [
    ("Site", Name::Site),
    ("HomeTeam", Name::HomeTeam),
    ("Room", Name::Room),
    ("VisitTeam", Name::VisitTeam),
];

/// Most games repeat the heading of the one before, whose faults need no second warning.
#[derive(Default)]
pub(super) struct Headings {
    title: Last<String>,
    session: Last<String>,
    date: Last<Option<Date>>,
    implied_method: Option<Method>,
}

#[derive(Default)]
struct Last<T>(String, T);

impl<T: Clone + Default> Last<T> {
    fn read(&mut self, value: Option<(&str, usize)>, read: impl FnOnce(&str, usize) -> T) -> T {
        let Some((text, line)) = value else { return T::default() };
        if text != self.0 {
            *self = Self(text.to_owned(), read(text, line));
        }
        self.1.clone()
    }
}

impl Headings {
    /// A record that has the game's heading and nothing else.
    pub(super) fn read(&mut self, game: &Game, problems: &mut Problems) -> Record {
        let first_of = |names: &[Name]| names.iter().find_map(|&name| game.value(name));
        let mut short = |text: &str, line| short_text(text, line, problems);
        let title = self.title.read(game.value(Name::Event), &mut short);
        let session =
            self.session.read(first_of(&[Name::Session, Name::Stage, Name::Round]), &mut short);
        let carried = CARRIED.into_iter().filter_map(|(tag, name)| {
            game.value(name).map(|(text, line)| (tag, short(text, line)))
        });
        let carried = carried.collect();
        let date = self.date.read(first_of(&[Name::Date, Name::EventDate]), |text, line| {
            let date = date(text);
            if date.is_none() && !text.contains('?') {
                let cause = "is not a date such as 2026.12.31; it is left out";
                problems.warn(line, format_args!("{} {cause}", quoted(text)));
            }
            date
        });
        self.implied_method = self
            .implied_method
            .or_else(|| implied_method(&Table::new(game.tag(Name::ScoreTable)?)));
        let scoring = game.value(Name::Scoring).and_then(|(text, _)| stated_method(text));
        Record { title, session, date, scoring, carried, ..Record::default() }
    }

    /// Lets the travellers' columns say what the Scoring tags do not.
    pub(super) fn finish(self, records: &mut [Record]) {
        let is_stated = records.iter().any(|record| record.scoring.is_some());
        for record in records {
            record.scoring = match (record.scoring, self.implied_method) {
                // Butler is a kind of IMP scoring, so a column of datums makes "IMP" more exact.
                (Some(Method::CrossImps), Some(Method::Butler)) => Some(Method::Butler),
                (stated, implied) => stated.or(implied.filter(|_| !is_stated)),
            };
        }
    }
}

fn stated_method(text: &str) -> Option<Method> {
    let text = text.to_ascii_lowercase();
    if text.contains("butler") || text.contains("datum") {
        Some(Method::Butler)
    } else if text.contains("imp") || text.starts_with("cavendish") {
        Some(Method::CrossImps)
    } else {
        ["mp", "match", "bam"]
            .iter()
            .any(|start| text.starts_with(start))
            .then_some(Method::Matchpoints)
    }
}

fn implied_method(table: &Table) -> Option<Method> {
    let columns = [
        ("ButlerDatum", Method::Butler),
        ("IMP_NS", Method::CrossImps),
        ("IMP_EW", Method::CrossImps),
        ("MP_NS", Method::Matchpoints),
        ("MP_EW", Method::Matchpoints),
        ("Percentage_NS", Method::Matchpoints),
        ("Percentage_EW", Method::Matchpoints),
    ];
    columns.into_iter().find(|(name, _)| table.column(name).is_some()).map(|(_, method)| method)
}
