//! What a game says of its event: the title, date, session and scoring method.

use gps_bridge::Method;
use time::Date;

use super::game::{Game, Name};
use super::method;
use super::table::Table;
use crate::problem::{Problems, quoted};
use crate::text::short_text;
use crate::{Record, dates};

/// Tags that are only carried from a file to its copy.
const CARRIED: [(&str, Name); 14] = [
    ("Competition", Name::Competition),
    ("PairEW", Name::PairEW),
    ("PairNS", Name::PairNS),
    ("Round", Name::Round),
    ("ScoreIMP", Name::ScoreIMP),
    ("ScoreTableRow", Name::ScoreTableRow),
    ("Section", Name::Section),
    ("Table", Name::Table),
    ("Site", Name::Site),
    ("HomeCarryOver", Name::HomeCarryOver),
    ("VisitCarryOver", Name::VisitCarryOver),
    ("HomeTeam", Name::HomeTeam),
    ("Room", Name::Room),
    ("VisitTeam", Name::VisitTeam),
];

/// Most games repeat the heading of the one before, whose faults need no second warning.
pub(super) struct Headings {
    title: Last<String>,
    session: Last<String>,
    date: Last<Option<Date>>,
    scoring: Last<Option<Method>>,
    plain_butler: Method,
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
    pub(super) fn new(text: &str) -> Self {
        let (title, session, date, scoring, implied_method) = Default::default();
        Self {
            title,
            session,
            date,
            scoring,
            plain_butler: method::plain_butler(text),
            implied_method,
        }
    }

    /// A record that has the game's heading and nothing else.
    pub(super) fn read(
        &mut self,
        game: &Game,
        traveller: Option<&Table>,
        problems: &mut Problems,
    ) -> Record {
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
            let date = dates::read(text);
            if let Some(date) = date.filter(|_| text.split('.').map(str::len).eq([2; 3])) {
                problems.warn(line, format_args!("the date {} is taken as {date}", quoted(text)));
            }
            if date.is_none() && !text.contains('?') {
                let cause = "is not a date such as 2026.12.31; it is left out";
                problems.warn(line, format_args!("{} {cause}", quoted(text)));
            }
            date
        });
        self.implied_method = self.implied_method.or_else(|| method::implied(traveller?));
        let scoring = self.scoring.read(game.value(Name::Scoring), |text, line| {
            method::stated(text, self.plain_butler, line, problems)
        });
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
