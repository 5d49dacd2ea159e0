//! The service's answers as lines of text, for both of its terminal clients.

pub mod analysis;
pub mod boards;
mod columns;
pub mod lobby;
pub mod ranks;
pub mod record;
pub mod scorecard;

use std::fmt::Display;

pub use columns::columns;
use gps_bridge_files::is_unprintable;

/// The service refuses such characters, but a client cannot know that it speaks to this service.
pub fn printable(line: &str) -> String {
    // Without an early exit, many bytes are tested at once.
    let is_plain = line.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    if is_plain { line.to_owned() } else { line.replace(is_unprintable, "\u{fffd}") }
}

/// `1 board`, or `2 boards`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The value, or a dash for one that is not known.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}
