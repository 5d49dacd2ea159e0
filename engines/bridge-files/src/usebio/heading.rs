//! What a USEBIO file says of the whole event.

use gps_bridge::Method;
use time::{Date, Month};

use super::tree::Element;
use crate::Record;
use crate::problem::{Problems, quoted};
use crate::text::short_text;

/// A record that has the heading and nothing else.
pub(super) fn read(event: &Element, problems: &mut Problems) -> Record {
    let title = event.find("EVENT_DESCRIPTION").or_else(|| event.find("TITLE"));
    let title = title.map(|(title, line)| short_text(title, line, problems)).unwrap_or_default();
    let dated = event.find("DATE").or_else(|| event.all("SESSION").find_map(|s| s.find("DATE")));
    let date = dated.and_then(|(text, line)| {
        let cause = || format!("{} is not a date such as 31/12/2026; it is left out", quoted(text));
        problems.or_warn(line, date(text).ok_or_else(cause))
    });
    if let Some((kind, line)) = event.find("EVENT_TYPE")
        && ["TEAM", "INDIVIDUAL", "KO"].iter().any(|word| kind.to_ascii_uppercase().contains(word))
    {
        problems.warn(
            line,
            format_args!("{} is not an event for pairs, so nobody is ranked", quoted(kind)),
        );
    }
    Record { title, date, scoring: method(event), ..Record::default() }
}

/// A plain `IMPS` stands beside both kinds, so the more exact words are looked for first.
fn method(event: &Element) -> Option<Method> {
    let stated = ["BOARD_SCORING_METHOD", "EVENT_TYPE", "SCORING_METHOD"]
        .map(|name| event.get(name).unwrap_or("").to_ascii_uppercase());
    let words = [
        ("BUTLER", Method::Butler),
        ("CROSS", Method::CrossImps),
        ("XIMP", Method::CrossImps),
        ("MATCH", Method::Matchpoints),
        ("MP", Method::Matchpoints),
        ("IMP", Method::CrossImps),
    ];
    let says = |word: &str| {
        stated.iter().any(|text| text.split(['_', ' ']).any(|part| part.starts_with(word)))
    };
    words.into_iter().find(|(word, _)| says(word)).map(|(_, method)| method)
}

/// The standard has the day first. Programs also put the year first, or name the month.
fn date(text: &str) -> Option<Date> {
    let mut parts = text.split(['/', '-', '.', ' ', ',']).filter(|part| !part.is_empty());
    let first = parts.next()?;
    let [first, second, third] = match first.len() {
        8 if first.bytes().all(|byte| byte.is_ascii_digit()) => {
            [&first[..4], &first[4..6], &first[6..]]
        }
        _ => [first, parts.next()?, parts.next()?.split('T').next()?],
    };
    let [year, month, day] = match (first.parse::<u32>(), second.parse::<u32>()) {
        (Ok(_), _) if first.len() == 4 => [first, second, third],
        (Err(_), _) | (_, Ok(13..)) => [third, first, second],
        _ => [third, second, first],
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year @ 70..) => 1900 + year,
        (2, year) => 2000 + year,
        (4, year) => year,
        _ => return None,
    };
    let named = |n: &Month| {
        n.to_string().get(..3).zip(month.get(..3)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    let month = match month.parse::<u8>() {
        Ok(number) => Month::try_from(number).ok()?,
        Err(_) => (0..12).map(|n| Month::January.nth_next(n)).find(named)?,
    };
    Date::from_calendar_date(year, month, day.parse().ok()?).ok()
}
