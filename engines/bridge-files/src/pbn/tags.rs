//! The syntax of a tag, and of the strings in it.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2, memmem};

use crate::text::trim;

/// White space, with the byte-order mark of a file that was appended and the DOS end-of-file mark.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}')
}

/// A short cut for [`split_tag`], for a tag with one space after its name and no backslash.
pub(super) fn split_plain_tag(text: &str) -> Option<(&str, Cow<'_, str>, &str)> {
    let end = 1 + text[1..].bytes().position(|byte| !byte.is_ascii_alphabetic())?;
    let inside = text[end..].strip_prefix(" \"").filter(|_| end > 1)?;
    let (value, after) = inside.split_at(memchr2(b'"', b'\\', inside.as_bytes())?);
    Some((&text[1..end], Cow::Borrowed(value), after.strip_prefix("\"]")?))
}

/// A tag's name, its value and the text after it. A quote that no `]` follows is part of the value.
pub(super) fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let quote = text.bytes().position(|byte| byte == b'"')?;
    let (name, inside) = (trim(text[1..quote].trim_ascii_end()), &text[quote + 1..]);
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return None;
    }
    unescaped_quotes(inside).find_map(|end| {
        Some((name, &inside[..end], inside[end + 1..].trim_start().strip_prefix(']')?))
    })
}

pub(super) fn unescaped_quotes(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    // A quote is escaped by an odd number of backslashes before it.
    let is_escaped = move |place: usize| {
        bytes[..place].iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 1
    };
    memchr_iter(b'"', bytes).filter(move |&place| !is_escaped(place))
}

/// Only `\"` and `\\` are escapes: the backslash in a column's `Rank\2R` stands for itself.
pub(super) fn unescape(text: &str) -> Cow<'_, str> {
    let is_escape = |place: usize| matches!(text.as_bytes().get(place + 1), Some(b'"' | b'\\'));
    if !memchr_iter(b'\\', text.as_bytes()).any(is_escape) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(
        text.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\"),
    )
}

pub(crate) fn starts_with_tag(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    line.starts_with('[') && split_tag(line).is_some()
}

/// What a document has between `<PBN>` and `</PBN>`, with every line in its place.
pub(super) fn embedded(text: &str) -> Option<String> {
    let before = &text[..memmem::find(text.as_bytes(), b"<PBN>")?];
    if before.split(['\n', '\r']).any(starts_with_tag) {
        return None;
    }
    let line_ends = |text: &str| text.replace(|c| !matches!(c, '\n' | '\r'), "");
    let mut kept = line_ends(before);
    for part in text[before.len()..].split("<PBN>") {
        let (inside, outside) = part.split_once("</PBN>").unwrap_or((part, ""));
        kept.extend([inside, " ", &line_ends(outside)]);
    }
    kept.contains('[').then_some(kept)
}
