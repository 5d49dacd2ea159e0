//! From a file's bytes to text, and from a file's text to names.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::{memchr, memchr_iter};
use time::{Date, Month};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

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
    with_line_feeds(decode_only(bytes))
}

/// The text of a file, whose lines may still end with `\r\n` or `\r`. Most files need no copy.
pub(crate) fn decode_only(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = encoding(bytes);
    let bytes = &bytes[mark..];
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(bytes).0;
    }
    str::from_utf8(bytes).map_or_else(|_| decode_mixed(bytes).into(), Cow::Borrowed)
}

pub(crate) fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let mut fed = String::with_capacity(text.len());
    let mut start = 0;
    for end in memchr_iter(b'\r', text.as_bytes()) {
        fed.push_str(&text[start..end]);
        start = end + 1;
        if !text[start..].starts_with('\n') {
            fed.push('\n');
        }
    }
    fed.push_str(&text[start..]);
    Cow::Owned(fed)
}

/// Line by line, so that one Latin-1 name pasted into a UTF-8 file spoils no other.
fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() + bytes.len() / 16);
    let mut rest = bytes;
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    while !rest.is_empty() {
        let valid = Encoding::utf8_valid_up_to(rest);
        // The lines before the first fault are taken together, and then the line that has it.
        let sound = rest[..valid].iter().rposition(is_line_end).map_or(0, |end| end + 1);
        let faulty =
            rest[valid..].iter().position(is_line_end).map_or(rest.len(), |end| valid + end);
        text.push_str(&decode_line(&rest[..sound]));
        text.push_str(&decode_line(&rest[sound..faulty]));
        rest = &rest[faulty..];
    }
    text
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
