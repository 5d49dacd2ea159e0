//! What a file says of the whole event: its title, date, session and scoring method.

use gps_bridge::Method;
use time::{Date, Month};

use super::game::{Game, Name};
use super::roster::short_text;
use super::table::Table;
use crate::Event;
use crate::problem::{Problems, quoted};

/// Each part comes from the first game that gives it.
#[derive(Default)]
pub(super) struct Heading {
    title: Option<String>,
    session: Option<String>,
    date: Option<Option<Date>>,
    stated_method: Option<Method>,
    implied_method: Option<Method>,
    methods_differ: bool,
}

impl Heading {
    pub(super) fn read(&mut self, game: &Game, problems: &mut Problems) {
        let first_of = |names: &[Name]| names.iter().find_map(|&name| game.value(name));
        if self.title.is_none() {
            self.title =
                game.value(Name::Event).map(|(title, line)| short_text(title, line, problems));
        }
        if self.session.is_none() {
            let session = first_of(&[Name::Session, Name::Stage, Name::Round]);
            self.session = session.map(|(session, line)| short_text(session, line, problems));
        }
        if self.date.is_none()
            && let Some((text, line)) = first_of(&[Name::Date, Name::EventDate])
        {
            let date = date(text);
            if date.is_none() && !text.contains('?') {
                problems.warn(
                    line,
                    format_args!(
                        "{} is not a date such as 2026.12.31; the event has no date",
                        quoted(text)
                    ),
                );
            }
            self.date = Some(date);
        }
        if let Some((text, line)) = game.value(Name::Scoring)
            && let Some(method) = stated_method(text)
        {
            let first = *self.stated_method.get_or_insert(method);
            if first != method && !std::mem::replace(&mut self.methods_differ, true) {
                problems.warn(
                    line,
                    format_args!(
                        "the scoring changes from {first} to {method}; an event has one method"
                    ),
                );
            }
        }
        self.implied_method = self
            .implied_method
            .or_else(|| implied_method(&Table::new(game.tag(Name::ScoreTable)?)));
    }

    pub(super) fn finish(self) -> Event {
        // Butler is a kind of IMP scoring, so a column of datums makes a plain "IMP" more exact.
        let method = match (self.stated_method, self.implied_method) {
            (Some(Method::CrossImps), Some(Method::Butler)) => Some(Method::Butler),
            (stated, implied) => stated.or(implied),
        };
        let (title, session) = (self.title.unwrap_or_default(), self.session.unwrap_or_default());
        Event { title, session, date: self.date.flatten(), method, ..Event::default() }
    }
}

/// Only year-first dates are read: 01.02.2026 has two meanings.
fn date(text: &str) -> Option<Date> {
    let mut parts = text.split(['.', '-', '/', ' ', 'T']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let month = Month::try_from(parts.next()?.parse::<u8>().ok()?).ok()?;
    Date::from_calendar_date(year, month, parts.next()?.parse().ok()?).ok()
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
