//! From a file's bytes to text and back.
//!
//! A byte-order mark settles the encoding, or else the file's declaration. With neither, a line is
//! UTF-8 if it is valid as that, and otherwise PBN's own Latin-1.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::{memchr, memchr_iter};

use super::find_in_any_case;
use crate::problem::{Problems, quoted};

/// A declaration stands at the top of its file, after a mail's headers at most.
const HEAD_BYTES: usize = 8 << 10;

/// The label in an XML declaration or in PBN's `%Content-type`, and its line.
fn declared(bytes: &[u8]) -> Option<(String, usize)> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    head.split('\n').zip(1..).find_map(|(line, number)| {
        let label = line.split('\r').find_map(|line| {
            let after = |text, word: &str| Some(find_in_any_case(text, word)? + word.len());
            let (rest, name) = match line.strip_prefix('%') {
                Some(comment) => (&comment[after(comment, "content-type")?..], "charset"),
                None => (line.trim_start().strip_prefix("<?xml")?.split("?>").next()?, "encoding"),
            };
            let value = rest[after(rest, name)?..].trim_start().strip_prefix('=')?;
            value.split(['"', '\'', ' ', ';']).find(|label| !label.is_empty())
        })?;
        Some((label.to_owned(), number))
    })
}

/// The text, the encoding that was used, and whether any bytes were not of it.
fn decoded<'a>(bytes: &'a [u8], label: Option<&str>) -> (Cow<'a, str>, &'static Encoding, bool) {
    let declared = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    match declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes) {
        // Release 21ea3d4 saved games in UTF-8 at the end of Latin-1 files.
        (_, _, true) if declared.is_none() && Encoding::for_bom(bytes).is_none() => {
            let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
            let text =
                |line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Cow::from);
            (lines.map(text).collect::<String>().into(), WINDOWS_1252, false)
        }
        decoded => decoded,
    }
}

/// The text of a file, however it was saved, with `\n` ending each line.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let label = declared(bytes).map(|(label, _)| label);
    with_line_feeds(decoded(bytes, label.as_deref()).0)
}

/// The text of a file, whose lines may still end with `\r\n` or `\r`. Most files need no copy.
pub(crate) fn decode_only<'a>(bytes: &'a [u8], problems: &mut Problems) -> Cow<'a, str> {
    let declared = declared(bytes);
    let (text, used, is_damaged) = decoded(bytes, declared.as_ref().map(|(label, _)| &label[..]));
    let used = used.name();
    if let Some((label, line)) = declared
        && Encoding::for_label_no_replacement(label.as_bytes()).is_none()
    {
        let cause = format!("{} is not a known encoding", quoted(&label));
        problems.warn(line, format_args!("{cause}; the file is read as {used}"));
    }
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("");
        let cause =
            format!("the file says that it is {used}, but has bytes that are not, from here on");
        problems.warn(
            1 + before.matches('\n').count(),
            format_args!("{cause}; each is read as \u{fffd}"),
        );
    }
    text
}

/// A file with more lines at its end, saved as the rest of it is. If its encoding has no place for
/// some character of theirs, it becomes UTF-8 with a byte-order mark.
pub(crate) fn append(file: &[u8], lines: &str) -> Vec<u8> {
    let label = declared(file).map(|(label, _)| label);
    let (text, encoding, _) = decoded(file, label.as_deref());
    let open_line = if text.ends_with(['\n', '\r']) { "" } else { "\n" };
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let lines = format!("{open_line}{lines}").replace('\n', line_end);
    // The library writes no UTF-16.
    let units = |bytes: fn(u16) -> [u8; 2]| lines.encode_utf16().flat_map(bytes).collect();
    let added: Vec<u8> = match encoding.encode(&lines) {
        _ if encoding == UTF_16LE => units(u16::to_le_bytes),
        _ if encoding == UTF_16BE => units(u16::to_be_bytes),
        (bytes, _, false) => bytes.into_owned(),
        (_, _, true) => return format!("\u{feff}{text}{lines}").into_bytes(),
    };
    [file, &added].concat()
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
