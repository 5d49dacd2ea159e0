//! The service's answers as lines of text, for both of its terminal clients.

pub mod analysis;
pub mod boards;
pub mod clubs;
mod columns;
pub mod events;
pub mod lobby;
pub mod people;
pub mod ranking;
pub mod ranks;
pub mod scorecard;
pub mod teams;
pub mod tournaments;

use std::fmt::Display;

pub use columns::columns;
use gps_bridge_files::is_unprintable;
pub use gps_views::words::count;

/// The service refuses such characters, but a client cannot know that it speaks to this service.
pub fn printable(line: &str) -> String {
    // Without an early exit, many bytes are tested at once.
    let is_plain = line.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    if is_plain { line.to_owned() } else { line.replace(is_unprintable, "\u{fffd}") }
}

/// The value, or a dash for one that is not known.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// Names with commas between, on lines that fit 80 columns. The first line starts with `lead`.
pub fn wrapped<'a>(lead: &str, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let (mut lines, mut names) = (vec![lead.to_owned()], names.peekable());
    while let Some(name) = names.next() {
        let item = format!(" {name}{}", if names.peek().is_some() { "," } else { "" });
        match lines.last_mut().filter(|line| line.chars().count() + item.chars().count() < 80) {
            Some(line) => *line += &item,
            None => lines.push(format!(" {item}")),
        }
    }
    lines
}
