//! Warnings of elements that are not read and seem to hold results.

use std::collections::HashSet;

use quick_xml::events::BytesStart;

use crate::problem::{Problems, quoted};
use crate::{limits, score};

#[rustfmt::skip]
const RESULT_WORDS: [&str; 14] = [
    "SCORE", "RESULT", "RESULTS", "TRAVELLER", "CONTRACT", "DECLARER", "PENALTY", "FINE", "RANK",
    "RANKING", "DEAL", "AUCTION", "BIDDING", "PLAY",
];
/// Beside these, such a word is a setting or an analysis.
#[rustfmt::skip]
const OTHER_WORDS: [&str; 12] = [
    "PAR", "OPTIMUM", "MAKEABLE", "DUMMY", "METHOD", "TYPE", "FLAG", "URL", "MAX", "AVERAGE", "ID",
    "STATUS",
];

#[derive(Default)]
pub(super) struct Unread {
    /// The name of the unknown element that has just begun, and its line.
    begun: String,
    line: usize,
    /// The name of the unknown element that known ones now stand in.
    around: String,
    /// Each name gets one warning.
    named: HashSet<String>,
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(['_', '-']).any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
}

fn is_like_a_result(name: &str) -> bool {
    has_word(name, &RESULT_WORDS) && !has_word(name, &OTHER_WORDS)
}

impl Unread {
    pub(super) fn begin(&mut self, tag: &BytesStart, line: usize, problems: &mut Problems) {
        self.begun.clear();
        self.begun.push_str(tag.local_name().as_ref());
        self.line = line;
        let mut attributes = tag.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        if attributes.any(|attribute| is_like_a_result(attribute.key.as_ref()))
            && !has_word(&self.begun, &OTHER_WORDS)
        {
            self.warn(self.begun.clone(), line, problems);
        }
    }

    pub(super) fn begin_known(
        &mut self,
        name: &str,
        parent: &str,
        line: usize,
        problems: &mut Problems,
    ) {
        if !self.begun.is_empty() {
            self.around = std::mem::take(&mut self.begun);
        }
        if parent != "TRAVELLER_LINE"
            && matches!(name, "SCORE" | "CONTRACT")
            && !has_word(&self.around, &OTHER_WORDS)
        {
            match self.around.is_empty() {
                false => self.warn(self.around.clone(), line, problems),
                true if self.is_new(name) => problems.warn(
                    line,
                    format_args!("each {name} that is in no TRAVELLER_LINE is left out"),
                ),
                true => {}
            }
        }
    }

    pub(super) fn text(&mut self, text: &str, problems: &mut Problems) {
        if self.begun.is_empty() {
            return;
        }
        let text = text.trim();
        if !text.is_empty() {
            let name = std::mem::take(&mut self.begun);
            if is_like_a_result(&name) && score::figure(text) != Some(0.0) {
                self.warn(name, self.line, problems);
            }
        }
    }

    pub(super) fn end(&mut self, name: &str) {
        self.begun.clear();
        if self.around == name {
            self.around.clear();
        }
    }

    fn is_new(&mut self, name: &str) -> bool {
        self.named.len() <= limits::WARNINGS && self.named.insert(name.to_owned())
    }

    fn warn(&mut self, mut name: String, line: usize, problems: &mut Problems) {
        name.truncate(name.floor_char_boundary(limits::NAME_CHARS));
        if self.is_new(&name) {
            let cause = "is not known, and seems to hold results; each is left out";
            problems.warn(line, format_args!("the element {} {cause}", quoted(&name)));
        }
    }
}
