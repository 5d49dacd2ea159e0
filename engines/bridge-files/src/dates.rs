//! The ways in which files write a date.

use time::{Date, Month};

/// The first letters of each month in English, and in the other languages of scoring programs.
const MONTHS: [&[&str]; 12] = [
    &["jan"],
    &["feb", "fév", "fev"],
    &["mar", "mär", "maa", "mrt"],
    &["apr", "avr"],
    &["may", "mai", "maj", "mei"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aoû"],
    &["sep"],
    &["oct", "okt"],
    &["nov"],
    &["dec", "dez", "déc", "des"],
];

/// USEBIO has the day first. Programs also put the year first, or name the month, and may put the
/// day of the week before the date and a time after it.
pub(crate) fn read(text: &str) -> Option<Date> {
    let parts = text.split(['/', '-', '.', ' ', ',', '\u{a0}']).filter(|part| !part.is_empty());
    let is_word = |part: &&str| part.chars().all(char::is_alphabetic);
    let mut parts = parts.filter(|part| !is_word(part) || month_named(part).is_some());
    let first = parts.next()?;
    let digits = first.bytes().take_while(u8::is_ascii_digit).count();
    let [first, second, third] = match digits {
        8 | 12 | 14 => [&first[..4], &first[4..6], &first[6..8]],
        _ => [first, parts.next()?, parts.next()?.split('T').next()?],
    };
    let [year, month, day] = match (number(first), number(second)) {
        (Some(1000..), _) => [first, second, third],
        (None, _) | (_, Some(13..)) => [third, first, second],
        _ => [third, second, first],
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year @ 70..) => 1900 + year,
        (2, year) => 2000 + year,
        (4, year) => year,
        _ => return None,
    };
    let month = month.parse().ok().or_else(|| month_named(month))?;
    Date::from_calendar_date(year, Month::try_from(month).ok()?, number(day)?.try_into().ok()?).ok()
}

/// `19`, or `19th`.
fn number(text: &str) -> Option<u32> {
    let endings = ["st", "nd", "rd", "th", "ST", "ND", "RD", "TH"];
    endings.iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text).parse().ok()
}

fn month_named(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    let place = MONTHS.iter().position(|starts| starts.iter().any(|start| name.starts_with(start)));
    // Mardi is Tuesday.
    place.filter(|_| name != "mardi").map(|place| place as u8 + 1)
}
