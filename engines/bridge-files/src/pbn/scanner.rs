//! PBN's syntax: tags, words, strings and comments.

use std::borrow::Cow;

use crate::problem::{Problems, quoted};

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

    pub(super) fn next(&mut self, problems: &mut Problems) -> Option<Item<'a>> {
        loop {
            let rest = self.rest_of_line.trim_start_matches(is_space);
            self.rest_of_line = "";
            match rest.bytes().next() {
                None => {
                    let line = self.next_line()?;
                    if line.trim_start_matches(is_space).is_empty() {
                        return Some(Item::BlankLine);
                    }
                    if !line.trim_start_matches('\u{feff}').starts_with('%') {
                        self.rest_of_line = line;
                    }
                }
                Some(b';') => {}
                Some(b'{') => self.skip_comment(rest, problems),
                Some(b'[') => return Some(self.tag(rest, problems)),
                Some(b'"') => {
                    let inside = &rest[1..];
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

    fn next_line(&mut self) -> Option<&'a str> {
        if self.later_lines.is_empty() {
            return None;
        }
        let (line, later) = self.later_lines.split_once('\n').unwrap_or((self.later_lines, ""));
        self.later_lines = later;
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
        let Some((name, value, rest)) = split_tag(text) else {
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
        Item::Tag(name, unescape(value))
    }
}

/// A tag's name, its value and the text after it. A quote that no `]` follows is part of the value.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, inside) = text[1..].split_once('"')?;
    let name = name.trim();
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return None;
    }
    unescaped_quotes(inside).find_map(|end| {
        Some((name, &inside[..end], inside[end + 1..].trim_start().strip_prefix(']')?))
    })
}

fn unescaped_quotes(text: &str) -> impl Iterator<Item = usize> {
    let mut escaped = false;
    text.bytes().enumerate().filter_map(move |(place, byte)| {
        let is_quote = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        is_quote.then_some(place)
    })
}

/// Only `\"` and `\\` are escapes: the backslash in a column's `Rank\2R` stands for itself.
fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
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
