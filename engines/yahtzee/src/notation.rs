//! What all the parsers share.

/// Text that is not in Yahtzee notation. Whether a move is legal is another question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {expected}")]
pub struct ParseError {
    found: String,
    expected: &'static str,
}

impl ParseError {
    pub(crate) fn new(found: &str, expected: &'static str) -> Self {
        let found = found.trim().chars().take(80).collect();
        Self { found, expected }
    }
}

/// Whether a character only stands between dice or words.
pub(crate) fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | ':' | '-' | '_' | '[' | ']')
}

/// Whether `text` is `word`, which is in lower case, whatever its own case and gaps.
pub(crate) fn spells(text: &str, word: &str) -> bool {
    let letters = text.chars().filter(|&character| !is_gap(character));
    letters.map(|letter| letter.to_ascii_lowercase()).eq(word.chars().filter(|&c| c != ' '))
}
