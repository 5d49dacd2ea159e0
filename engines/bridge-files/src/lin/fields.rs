//! LIN's syntax: a two-letter key, a bar, a value and a bar.

use crate::problem::{Problems, quoted};

/// In lower case.
pub(super) type Key = [u8; 2];

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) key: Key,
    pub(super) value: &'a str,
    pub(super) line: usize,
}

impl Field<'_> {
    /// The value without white space, as mail may break a long line anywhere.
    pub(super) fn packed(&self) -> String {
        self.value.split_whitespace().collect()
    }
}

pub(super) struct Fields<'a> {
    rest: &'a str,
    line: usize,
    /// What stands before the first field is a title or a mail's header.
    has_begun: bool,
}

fn key(text: &str) -> Option<Key> {
    let mut letters = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}');
    let mut letter =
        || Some(letters.next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase() as u8);
    Some([letter()?, letter()?]).filter(|_| letters.next().is_none())
}

/// The key of a field that opens a game, if the text ends with one that is no part of a word.
fn opening_key(text: &str) -> Option<Key> {
    let last = text.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next()?;
    key(last).filter(|key| matches!(key, b"qx" | b"pn" | b"md" | b"vg" | b"st"))
}

impl<'a> Fields<'a> {
    pub(super) fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line, has_begun: false }
    }

    fn skip(&mut self, bytes: usize) {
        let (skipped, rest) = self.rest.split_at(bytes);
        self.line += skipped.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    pub(super) fn next(&mut self, problems: &mut Problems) -> Option<Field<'a>> {
        let key = loop {
            self.skip(self.rest.len() - self.rest.trim_start().len());
            let (text, line) = (self.rest.split_once('|')?.0, self.line);
            self.skip(text.len() + 1);
            if let Some(key) = key(text) {
                break key;
            }
            if self.has_begun && !text.is_empty() {
                let start = quoted(text.lines().next().unwrap_or(""));
                problems.warn(
                    line,
                    format_args!("the text from {start} on is not LIN; it is left out"),
                );
            }
            let on_last_line = text.rsplit_once('\n').and_then(|(_, last)| key(last));
            if let Some(key) = on_last_line.or_else(|| opening_key(text)) {
                break key;
            }
        };
        self.has_begun = true;
        // The last bar of a line or of the file may be missing.
        let (value, bar) = match self.rest.split_once('|') {
            None => (self.rest.lines().next().unwrap_or(""), 0),
            Some((value, _)) => match value.rsplit_once('\n') {
                Some((value, last)) if last.trim().len() == 2 && opening_key(last).is_some() => {
                    (value, 0)
                }
                _ => (value, 1),
            },
        };
        let field = Field { key, value: value.trim(), line: self.line };
        self.skip(value.len() + bar);
        Some(field)
    }
}
