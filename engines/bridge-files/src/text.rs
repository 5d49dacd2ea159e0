//! From a file's bytes to text, and from a file's text to names.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use time::{Date, Month};
use unicode_normalization::UnicodeNormalization;

use crate::limits;
use crate::problem::{Problems, quoted};

/// A file's encoding, and the length of its byte-order mark. UTF-8 stands for Latin-1 too.
fn encoding(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [_, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, _, 0, _, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// A file with more lines at its end, saved as the rest of it is.
pub(crate) fn append(file: &[u8], lines: &str) -> Vec<u8> {
    let open_line = if decode(file).ends_with('\n') { "" } else { "\n" };
    let line_end = if file.contains(&b'\r') { "\r\n" } else { "\n" };
    let lines = format!("{open_line}{lines}").replace('\n', line_end);
    let units = |bytes: fn(u16) -> [u8; 2]| lines.encode_utf16().flat_map(bytes).collect();
    let bytes: Vec<u8> = match (encoding(file).0, WINDOWS_1252.encode(&lines)) {
        (encoding, _) if encoding == UTF_16LE => units(u16::to_le_bytes),
        (encoding, _) if encoding == UTF_16BE => units(u16::to_be_bytes),
        (_, (latin, _, false)) if str::from_utf8(file).is_err() => latin.into_owned(),
        _ => lines.as_bytes().to_vec(),
    };
    [file, &bytes].concat()
}

/// The text of a file, however it was saved, with `\n` ending each line.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = encoding(bytes);
    let bytes = &bytes[mark..];
    let text = if encoding != UTF_8 {
        encoding.decode_without_bom_handling(bytes).0
    } else if let Ok(text) = str::from_utf8(bytes) {
        Cow::Borrowed(text)
    } else {
        // Line by line, so that one Latin-1 name pasted into a UTF-8 file spoils no other.
        Cow::Owned(
            bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).map(decode_line).collect(),
        )
    };
    if text.contains('\r') {
        Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        text
    }
}

/// Windows-1252 agrees with Latin-1 on every printable character, and has a few more.
fn decode_line(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
}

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
    if text.split(' ').all(|word| !word.is_empty() && word.bytes().all(|b| b.is_ascii_graphic())) {
        return text.to_owned();
    }
    let words = text
        .split_whitespace()
        .map(|word| word.chars().filter(|&c| !is_unprintable(c)).nfc().collect());
    words.filter(|word: &String| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Text that is fit to store and show as a name, a title or an id.
pub(crate) fn short_text(text: &str, line: usize, problems: &mut Problems) -> String {
    cut(text, limits::NAME_CHARS, line, problems)
}

/// Tidy text of at most so many characters.
pub(crate) fn cut(text: &str, most: usize, line: usize, problems: &mut Problems) -> String {
    let mut text = tidy(text);
    if let Some((end, _)) = text.char_indices().nth(most) {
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
    tidy(name).to_lowercase()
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
