//! PBN's syntax: tags, words, strings and comments.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};

use crate::problem::{Problems, quoted};
use crate::text::trim;

pub(super) enum Item<'a> {
    /// `[Name "value"]`
    Tag(&'a str, Cow<'a, str>),
    /// A line that starts like a tag but is none.
    BrokenTag,
    /// A word, or a string without its quotes.
    Word(Cow<'a, str>),
    BlankLine,
}

pub(super) struct Scanner<'a> {
    /// What is left of the current line.
    rest_of_line: &'a str,
    /// The lines after it.
    later_lines: &'a str,
    /// Set once a search for `}` has failed, so that the file is searched only once.
    no_brace_closes: bool,
    seen_tag: bool,
    pub(super) line: usize,
}

/// White space, with the byte-order mark of a file that was appended and the DOS end-of-file mark.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}')
}

/// The bytes that are sure to be part of a word: ASCII that shows, and opens no comment or tag.
const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        table[byte as usize] = !matches!(byte, b';' | b'{' | b'[');
        byte += 1;
    }
    table
};

/// The text from its first character that is no space. Bytes are tried first, as they are quicker.
#[inline]
fn skip_spaces(text: &str) -> &str {
    let rest = &text[text.bytes().take_while(|&byte| byte == b' ').count()..];
    match rest.bytes().next() {
        None | Some(b'!'..=b'~') => rest,
        Some(_) => rest.trim_start_matches(is_space),
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            rest_of_line: "",
            later_lines: text,
            no_brace_closes: false,
            seen_tag: false,
            line: 0,
        }
    }

    #[inline]
    pub(super) fn next(&mut self, problems: &mut Problems) -> Option<Item<'a>> {
        loop {
            let rest = skip_spaces(self.rest_of_line);
            self.rest_of_line = "";
            match rest.bytes().next() {
                None => {
                    let line = self.next_line()?;
                    let rest = skip_spaces(line);
                    if rest.is_empty() {
                        return Some(Item::BlankLine);
                    }
                    let is_escaped = rest.starts_with('%')
                        && line.trim_start_matches('\u{feff}').starts_with('%');
                    if !is_escaped {
                        self.rest_of_line = rest;
                    }
                }
                Some(b';') => {}
                Some(b'{') => self.skip_comment(rest, problems),
                Some(b'[') => return Some(self.tag(rest, problems)),
                Some(b'"') => {
                    let inside = &rest[1..];
                    let mark = inside.bytes().position(|byte| matches!(byte, b'"' | b'\\'));
                    if let Some(end) = mark.filter(|&end| inside.as_bytes()[end] == b'"') {
                        self.rest_of_line = &inside[end + 1..];
                        return Some(Item::Word(Cow::Borrowed(&inside[..end])));
                    }
                    let end = unescaped_quotes(inside).next().unwrap_or(inside.len());
                    self.rest_of_line = inside.get(end + 1..).unwrap_or("");
                    return Some(Item::Word(unescape(&inside[..end])));
                }
                Some(_) => {
                    let end = rest
                        .find(|c| is_space(c) || matches!(c, ';' | '{' | '['))
                        .unwrap_or(rest.len());
                    self.rest_of_line = &rest[end..];
                    return Some(Item::Word(Cow::Borrowed(&rest[..end])));
                }
            }
        }
    }

    /// Passes on the words that come next, with their lines, until there is anything but plain
    /// ASCII words and spaces. It is a short cut for [`Scanner::next`] through most of a file.
    pub(super) fn plain_words(&mut self, mut add: impl FnMut(&'a str, usize)) {
        loop {
            let (text, line) = (self.rest_of_line, self.line);
            let bytes = text.as_bytes();
            let mut start = 0;
            while let Some(&first) = bytes.get(start) {
                if first == b' ' {
                    start += 1;
                    continue;
                }
                let mut end = start;
                while end < bytes.len() && IN_WORD[usize::from(bytes[end])] {
                    end += 1;
                }
                if first == b'"' || bytes.get(end).is_some_and(|&byte| byte != b' ') {
                    self.rest_of_line = &text[start..];
                    return;
                }
                add(&text[start..end], line);
                start = end + 1;
            }
            let first = self.later_lines.bytes().find(|&byte| byte != b' ');
            if !first.is_some_and(|byte| byte != b'%' && IN_WORD[usize::from(byte)]) {
                self.rest_of_line = "";
                return;
            }
            self.rest_of_line = self.next_line().unwrap_or("");
        }
    }

    #[inline]
    fn next_line(&mut self) -> Option<&'a str> {
        if self.later_lines.is_empty() {
            return None;
        }
        let text = self.later_lines;
        let end = memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, later) = text.split_at(end);
        self.later_lines = later.strip_prefix("\r\n").or(later.get(1..)).unwrap_or("");
        self.line += 1;
        Some(line)
    }

    fn skip_comment(&mut self, mut rest: &'a str, problems: &mut Problems) {
        if !rest.contains('}') && (self.no_brace_closes || !self.later_lines.contains('}')) {
            self.no_brace_closes = true;
            problems.warn(self.line, "a { has no }; the comment is taken to end with its line");
            return;
        }
        let first_line = self.line;
        let mut hides_a_board = false;
        while !rest.contains('}') {
            hides_a_board |= rest.starts_with("[Board ");
            rest = self.next_line().unwrap_or("}");
        }
        if hides_a_board {
            problems.warn(
                first_line,
                format_args!(
                    "the comment from here to line {} hides a board; is a }} missing?",
                    self.line
                ),
            );
        }
        self.rest_of_line = rest.split_once('}').map_or("", |(_, after)| after);
    }

    fn tag(&mut self, text: &'a str, problems: &mut Problems) -> Item<'a> {
        let unescaped = |(name, value, rest)| (name, unescape(value), rest);
        let Some((name, value, rest)) =
            split_plain_tag(text).or_else(|| split_tag(text).map(unescaped))
        else {
            // Mail headers and titles have brackets too, but seldom with quotes.
            if self.seen_tag || text.contains('"') {
                problems.warn(
                    self.line,
                    format_args!(
                        "{} is not a tag such as [Board \"1\"]; it is left out",
                        quoted(text)
                    ),
                );
            }
            return Item::BrokenTag;
        };
        self.seen_tag = true;
        self.rest_of_line = rest;
        Item::Tag(name, value)
    }
}

/// A short cut for [`split_tag`], for a tag with one space after its name and no backslash.
fn split_plain_tag(text: &str) -> Option<(&str, Cow<'_, str>, &str)> {
    let end = 1 + text[1..].bytes().position(|byte| !byte.is_ascii_alphabetic())?;
    let inside = text[end..].strip_prefix(" \"").filter(|_| end > 1)?;
    let (value, after) = inside.split_at(memchr2(b'"', b'\\', inside.as_bytes())?);
    Some((&text[1..end], Cow::Borrowed(value), after.strip_prefix("\"]")?))
}

/// A tag's name, its value and the text after it. A quote that no `]` follows is part of the value.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let quote = text.bytes().position(|byte| byte == b'"')?;
    let (name, inside) = (trim(text[1..quote].trim_ascii_end()), &text[quote + 1..]);
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return None;
    }
    unescaped_quotes(inside).find_map(|end| {
        Some((name, &inside[..end], inside[end + 1..].trim_start().strip_prefix(']')?))
    })
}

fn unescaped_quotes(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    // A quote is escaped by an odd number of backslashes before it.
    let is_escaped = move |place: usize| {
        bytes[..place].iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 1
    };
    memchr_iter(b'"', bytes).filter(move |&place| !is_escaped(place))
}

/// Only `\"` and `\\` are escapes: the backslash in a column's `Rank\2R` stands for itself.
fn unescape(text: &str) -> Cow<'_, str> {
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
