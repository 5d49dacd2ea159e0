//! Checks of what callers send.

use std::fmt::Display;
use std::str::FromStr;

use gps_bridge_files::{check_line, date};
use gps_proto::limits;
use time::Date;

use crate::{Error, Result};

/// The start of a caller's text, in quotes and safe to print.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(100).collect::<String>())
}

pub fn within(what: &str, text: &str, most: usize) -> Result<()> {
    match text.chars().nth(most) {
        None => Ok(()),
        Some(_) => {
            Err(Error::Invalid(format!("{what} is longer than the limit of {most} characters")))
        }
    }
}

/// One line of text that others will see, without the spaces around it.
pub fn line<'a>(what: &str, text: &'a str, most: usize) -> Result<&'a str> {
    check_line(what, text, most).map_err(Error::Invalid)
}

/// A number in plain digits.
pub fn number(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The id of a table, board, play or event. Ids are opaque, so a malformed one is just unknown.
pub fn id<Id: From<i64>>(what: &str, text: &str) -> Result<Id> {
    number(text)
        .map(Id::from)
        .ok_or_else(|| Error::NotFound(format!("there is no {what} {}", quoted(text))))
}

/// A value in bridge notation, from the field of this name.
pub fn parse<T: FromStr<Err: Display>>(field: impl Display, text: &str) -> Result<T> {
    text.parse().map_err(|cause| Error::Invalid(format!("{field}: {cause}")))
}

/// The first and last days of a range, each as `YYYY-MM-DD` or empty.
pub fn days(first: &str, last: &str) -> Result<[Option<Date>; 2]> {
    let day = |text: &str| {
        let cause = || Error::Invalid(format!("{} is not a day such as 2026-12-31", quoted(text)));
        Some(text)
            .filter(|text| !text.is_empty())
            .map(|text| date(text).ok_or_else(cause))
            .transpose()
    };
    match [day(first)?, day(last)?] {
        [Some(first), Some(last)] if last < first => {
            Err(Error::Invalid(format!("the last day, {last}, is before the first, {first}")))
        }
        days => Ok(days),
    }
}

/// The id that someone chooses for a club or a ladder, in small letters.
pub fn chosen_id(what: &str, text: &str, example: &str) -> Result<String> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    match is_plain && !text.starts_with('-') && limits::NAME_CHARS.contains(&text.len()) {
        true => Ok(text.to_ascii_lowercase()),
        false => Err(Error::Invalid(format!(
            "{what}'s id is 2 to 24 letters, digits or -, such as {example}"
        ))),
    }
}

/// An e-mail address, or nothing. This only catches typing mistakes.
pub fn email(text: &str) -> Result<&str> {
    let text = line("the e-mail address", text, limits::LINE_CHARS)?;
    let has_parts = text.rsplit_once('@').is_some_and(|(to, at)| !to.is_empty() && !at.is_empty());
    if text.is_empty() || has_parts && !text.contains(char::is_whitespace) {
        return Ok(text);
    }
    Err(Error::Invalid(format!("{} is not an e-mail address", quoted(text))))
}
