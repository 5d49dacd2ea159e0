//! PBN's syntax: tags, words, strings and comments.

use std::borrow::Cow;

use memchr::memchr2;

use super::tags::{
    is_space, split_plain_tag, split_tag, starts_with_tag, unescape, unescaped_quotes,
};
use crate::limits;
use crate::problem::{Problems, quoted};

/// A tag's four tokens may each have a line, with a blank one after it.
const LINES_A_TAG: usize = 8;

pub(super) enum Item<'a> {
    /// `[Name "value"]`
    Tag(Cow<'a, str>, Cow<'a, str>),
    /// A line that starts like a tag but is none.
    BrokenTag,
    /// A word, or a string without its quotes.
    Word(Cow<'a, str>),
    BlankLine,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    /// What is left of the current line.
    rest_of_line: &'a str,
    /// The lines after it.
    later_lines: &'a str,
    /// The line up to which a search for `}` has failed, so that no line is searched twice.
    unclosed_until: usize,
    seen_tag: bool,
    pub(super) line: usize,
}

/// The bytes that are sure to be part of a word: ASCII that shows, and opens no comment, tag or string.
const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        table[byte as usize] = !matches!(byte, b';' | b'{' | b'[' | b'"');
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
        Self { rest_of_line: "", later_lines: text, unclosed_until: 0, seen_tag: false, line: 0 }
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
                    if rest.starts_with("#include") {
                        let cause = "opens no other file; give that file too";
                        problems.warn(self.line, format_args!("{} {cause}", quoted(rest)));
                    } else if !is_escaped {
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
                        .find(|c| is_space(c) || matches!(c, ';' | '{' | '[' | '"'))
                        .unwrap_or(rest.len());
                    self.rest_of_line = &rest[end..];
                    return Some(Item::Word(Cow::Borrowed(&rest[..end])));
                }
            }
        }
    }

    /// Passes on up to so many words that come next, with their lines, until there is anything but plain
    /// ASCII words and spaces. It is a short cut for [`Scanner::next`] through most of a file.
    pub(super) fn plain_words(&mut self, mut room: usize, mut add: impl FnMut(&'a str, usize)) {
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
                if room == 0 || bytes.get(end).is_some_and(|&byte| byte != b' ') {
                    self.rest_of_line = &text[start..];
                    return;
                }
                add(&text[start..end], line);
                (start, room) = (end + 1, room - 1);
            }
            let first = self.later_lines.bytes().find(|&byte| byte != b' ');
            if !first.is_some_and(|byte| {
                !b"%#".contains(&byte) && (byte == b'"' || IN_WORD[usize::from(byte)])
            }) {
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

    fn skip_comment(&mut self, first: &'a str, problems: &mut Problems) {
        let (mut ahead, mut text) = (*self, first);
        let (mut hides_a_tag, mut hides_a_board) = (false, false);
        let after = loop {
            let (inside, after) = text.split_once('}').unzip();
            // Comments do not nest, so one that opens after a tag shows that this one never closed.
            if hides_a_tag && inside.unwrap_or(text).contains('{') {
                self.unclosed_until = ahead.line;
                break None;
            }
            if after.is_some() || self.line < self.unclosed_until {
                break after;
            }
            hides_a_tag = hides_a_tag || starts_with_tag(text);
            hides_a_board |= text.starts_with("[Board ");
            let Some(next) = ahead.next_line() else {
                self.unclosed_until = usize::MAX;
                break None;
            };
            text = next;
        };
        let Some(rest_of_line) = after else {
            return problems
                .warn(self.line, "a } is missing; the comment is taken to end with its line");
        };
        if hides_a_board {
            let cause = format!("the comment from here to line {} hides a board", ahead.line);
            problems.warn(self.line, format_args!("{cause}; is a }} missing?"));
        }
        *self = Self { rest_of_line, ..ahead };
    }

    /// A tag that goes on over the next lines. Mail may break one even inside its value.
    #[cold]
    fn long_tag(&mut self, first: &str) -> Option<Item<'a>> {
        let mut ahead = *self;
        let fits = |line: &&str| line.len() <= 2 * limits::TAG_BYTES;
        let mut joined = Some(first.trim_end()).filter(fits)?.to_owned();
        for _ in 1..LINES_A_TAG {
            let line = ahead.next_line().filter(fits)?.trim();
            if line.starts_with('[') {
                return None;
            }
            joined.extend([" ", line]);
            if let Some((name, value, rest)) = split_tag(&joined) {
                let rest_of_line = line.get(line.len().checked_sub(rest.len())?..)?;
                *self = Self { rest_of_line, seen_tag: true, ..ahead };
                return Some(Item::Tag(
                    name.to_owned().into(),
                    unescape(value).into_owned().into(),
                ));
            }
        }
        None
    }

    fn tag(&mut self, text: &'a str, problems: &mut Problems) -> Item<'a> {
        let unescaped = |(name, value, rest)| (name, unescape(value), rest);
        let Some((name, value, rest)) =
            split_plain_tag(text).or_else(|| split_tag(text).map(unescaped))
        else {
            if let Some(tag) = self.long_tag(text) {
                return tag;
            }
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
        Item::Tag(name.into(), value)
    }
}
