//! What all the parsers share.

use std::fmt::Display;
use std::str::FromStr;

/// Text that is not in bridge notation. Whether a move is legal is another question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {expected}")]
pub struct ParseError {
    found: String,
    expected: &'static str,
}

impl ParseError {
    #[cold]
    pub(crate) fn new(found: &str, expected: &'static str) -> Self {
        let end = found.char_indices().nth(80).map_or(found.len(), |(end, _)| end);
        Self { found: found[..end].to_owned(), expected }
    }
}

/// The value that `text` spells, in any letter case.
#[inline]
pub(crate) fn spelled<T: Copy>(text: &str, spellings: &[(&str, T)]) -> Option<T> {
    let mut all = spellings.iter();
    all.find(|(spelling, _)| text.eq_ignore_ascii_case(spelling)).map(|&(_, value)| value)
}

/// Reads calls or cards that have white space between them.
pub fn parse_list<T: FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    text.split_whitespace().map(str::parse).collect()
}

/// Writes calls or cards with a space between them: the inverse of [`parse_list`].
pub fn join_list<T: Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}
