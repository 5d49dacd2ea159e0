//! From a file's bytes to text, and from a file's text to names.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The text of a file, however it was saved, with `\n` ending each line.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [_, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, _, 0, _, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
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
    let words = text
        .split_whitespace()
        .map(|word| word.chars().filter(|&c| !is_unprintable(c)).nfc().collect());
    words.filter(|word: &String| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The form in which names are compared: without regard to case, spacing or how accents are encoded.
///
/// ```
/// assert_eq!(gps_bridge_files::fold_name(" Åsa  BERG"), "åsa berg");
/// ```
pub fn fold_name(name: &str) -> String {
    tidy(name).to_lowercase()
}
