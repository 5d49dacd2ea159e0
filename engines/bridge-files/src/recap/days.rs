//! Dates as a spreadsheet rewrites them: with the day or the month first, or as a count of days.

use time::Date;

use crate::dates;
use crate::problem::{Problems, quoted};

/// The Julian day from which spreadsheets count, 30 December 1899.
const DAY_ZERO: i32 = 2_415_019;
/// From 1927 to 2118. A year by itself is less.
const COUNTS: std::ops::Range<i32> = 10_000..80_000;

/// What a file's dates show of their order, which is the same throughout a file.
#[derive(Default)]
pub(super) struct Order {
    /// How many dates can only have the day first, and how many the month.
    votes: [usize; 2],
    /// The first date that has two meanings, and its line.
    doubtful: Option<(String, usize)>,
}

/// The day and month in the order written, and the rest, where they are numbers before the year.
fn parts(text: &str) -> Option<(u8, u8, &str)> {
    let mut parts = text.splitn(3, ['/', '-', '.']).map(str::trim);
    let mut number = || parts.next().filter(|part| part.len() <= 2)?.parse().ok();
    Some((number()?, number()?, parts.next()?))
}

impl Order {
    pub(super) fn note(&mut self, text: &str, line: usize) {
        match parts(text) {
            Some((13..=31, ..=12, _)) => self.votes[0] += 1,
            Some((..=12, 13..=31, _)) => self.votes[1] += 1,
            // Those who write dots put the day first.
            Some((first @ 1..=12, second @ 1..=12, _))
                if first != second && !text.contains('.') =>
            {
                self.doubtful.get_or_insert_with(|| (text.to_owned(), line));
            }
            _ => {}
        }
    }

    fn is_month_first(&self) -> bool {
        self.votes[1] > self.votes[0]
    }

    /// Warns unless the dates that have one meaning settle those that have two.
    pub(super) fn check(&self, problems: &mut Problems) {
        let cause = match self.votes {
            [0, 0] => "no date shows whether the day or the month is first",
            [0, _] | [_, 0] => return,
            _ => "some dates have the day first and some the month",
        };
        if let Some((text, line)) = &self.doubtful {
            let first = if self.is_month_first() { "month" } else { "day" };
            let taken = format!("{} is read with the {first} first", quoted(text));
            problems.warn(*line, format_args!("{cause}; {taken}, so write dates as 2026-12-31"));
        }
    }

    pub(super) fn read(&self, text: &str) -> Option<Date> {
        if let Some(days) = text.parse().ok().filter(|days| COUNTS.contains(days)) {
            return Date::from_julian_day(DAY_ZERO + days).ok();
        }
        match parts(text) {
            Some((month @ ..=12, day, year)) if self.is_month_first() => {
                dates::read(&format!("{day}/{month}/{year}"))
            }
            _ => dates::read(text),
        }
    }
}
