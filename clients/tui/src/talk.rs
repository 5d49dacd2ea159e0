//! The lines of talk and news under the table.

use std::collections::VecDeque;

use gps_views::table;

const KEPT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Speech,
    /// Speech that is not for the whole table.
    Private,
    News,
    Urgent,
    Error,
}

impl From<table::Tone> for Tone {
    fn from(tone: table::Tone) -> Self {
        match tone {
            table::Tone::Speech => Self::Speech,
            table::Tone::Private => Self::Private,
            table::Tone::News => Self::News,
            table::Tone::Urgent => Self::Urgent,
        }
    }
}

#[derive(Default)]
pub(crate) struct Talk(VecDeque<(Tone, String)>);

impl Talk {
    pub(crate) fn add(&mut self, tone: Tone, text: &str) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(KEPT));
        // Only speech starts with a name, so a player cannot forge a line of news.
        let mark = match tone {
            Tone::Speech | Tone::Private => "",
            Tone::News | Tone::Urgent => "* ",
            Tone::Error => "! ",
        };
        self.0.push_back((tone, mark.to_owned() + &gps_text::printable(text)));
    }

    /// Oldest first.
    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = &(Tone, String)> {
        self.0.iter()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn keep_only_errors(&mut self) {
        self.0.retain(|(tone, _)| *tone == Tone::Error);
    }
}
