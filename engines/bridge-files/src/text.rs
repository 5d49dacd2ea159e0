//! From a file's text to names.

mod encoding;

use time::{Date, Month};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

pub use self::encoding::decode;
pub(crate) use self::encoding::{append, decode_only, with_line_feeds};
use crate::limits;
use crate::problem::{Problems, quoted};

/// Whether a character could steer a terminal, hide itself, or reorder the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// One line that others will see, without the spaces around it; or a sentence about `what` that says
/// why it is too long or not safe to print.
pub fn check_line<'a>(what: &str, text: &'a str, most_chars: usize) -> Result<&'a str, String> {
    let text = text.trim();
    if text.chars().nth(most_chars).is_some() {
        return Err(format!("{what} is longer than the limit of {most_chars} characters"));
    }
    match text.chars().find(|&c| is_unprintable(c)).map(u32::from) {
        Some(c) => Err(format!("{what} holds the control character U+{c:04X}")),
        None => Ok(text),
    }
}

/// The text on one line, with single spaces, composed accents and nothing unprintable.
pub(crate) fn tidy(text: &str) -> String {
    let text = trim(text);
    if is_tidy(text) {
        return text.to_owned();
    }
    let words = text
        .split_whitespace()
        .map(|word| word.chars().filter(|&c| !is_unprintable(c)).nfc().collect());
    words.filter(|word: &String| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether trimmed text is sure to need no tidying, as is nearly all.
fn is_tidy(text: &str) -> bool {
    let is_plain = |c: char| c == ' ' || !c.is_whitespace() && !is_unprintable(c);
    let (mut is_ascii, mut has_gap, mut last) = (true, false, 0);
    for byte in text.bytes() {
        is_ascii &= matches!(byte, b' '..=b'~');
        has_gap |= byte == b' ' && last == b' ';
        last = byte;
    }
    !has_gap
        && (is_ascii
            || text.chars().all(is_plain) && is_nfc_quick(text.chars()) == IsNormalized::Yes)
}

/// [`str::trim`], without its cost for the many tags and cells that have nothing to lose.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match (text.as_bytes().first(), text.as_bytes().last()) {
        (Some(b'!'..=b'~'), Some(b'!'..=b'~')) => text,
        _ => text.trim(),
    }
}

/// Text that is fit to store and show as a name, a title or an id.
pub(crate) fn short_text(text: &str, line: usize, problems: &mut Problems) -> String {
    cut(text, limits::NAME_CHARS, line, problems)
}

/// Tidy text of at most so many characters.
pub(crate) fn cut(text: &str, most: usize, line: usize, problems: &mut Problems) -> String {
    let mut text = tidy(text);
    if text.len() > most
        && let Some((end, _)) = text.char_indices().nth(most)
    {
        let start = quoted(&text);
        problems.warn(line, format_args!("the text from {start} on is cut to {most} characters"));
        text.truncate(text[..end].trim_end().len());
    }
    text
}

/// The form in which names are compared: without regard to case, spacing or how accents are encoded.
///
/// ```
/// assert_eq!(gps_bridge_files::fold_name(" Åsa  BERG"), "åsa berg");
/// ```
pub fn fold_name(name: &str) -> String {
    let mut name = tidy(name);
    name.make_ascii_lowercase();
    if name.is_ascii() { name } else { name.to_lowercase() }
}

/// Where an ASCII word first stands in some text.
pub(crate) fn find_in_any_case(text: &str, word: &str) -> Option<usize> {
    text.as_bytes().windows(word.len()).position(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// A date such as `2026.12.31` or `2026-12-31`. The year must be first: 01.02.2026 has two meanings.
pub fn date(text: &str) -> Option<Date> {
    let mut parts = text.split(['.', '-', '/', ' ', 'T']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let month = Month::try_from(parts.next()?.parse::<u8>().ok()?).ok()?;
    Date::from_calendar_date(year, month, parts.next()?.parse().ok()?).ok()
}
