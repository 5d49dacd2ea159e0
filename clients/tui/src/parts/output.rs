//! What the client has told the user: the talk, a page of text, and the bell.

use crate::message::OutputMessage;
use crate::talk::Talk;

/// Text that covers the table until it is closed.
pub(crate) struct Page {
    pub(crate) title: &'static str,
    pub(crate) lines: Vec<String>,
    /// The first row that shows. Drawing keeps it within the text.
    pub(crate) top: usize,
}

#[derive(Default)]
pub(crate) struct Output {
    pub(crate) talk: Talk,
    pub(crate) page: Option<Page>,
    /// The main loop clears these two as it acts on them.
    pub(crate) is_ringing: bool,
    pub(crate) needs_redraw: bool,
}

impl Output {
    pub(crate) fn update(&mut self, message: OutputMessage) {
        match message {
            OutputMessage::Say(tone, text) => self.talk.add(tone, &text),
            OutputMessage::ClearTalk => self.talk.clear(),
            OutputMessage::KeepOnlyErrors => self.talk.keep_only_errors(),
            OutputMessage::ShowPage { title, lines } => {
                self.page = Some(Page { title, lines, top: 0 });
            }
            OutputMessage::ReplacePage { old, new } => {
                if let Some(page) = self.page.as_mut().filter(|page| page.lines == old) {
                    page.lines = new;
                }
            }
            OutputMessage::ShowTalk => {
                let lines = self.talk.lines().map(|(_, text)| text.clone()).collect();
                self.page = Some(Page { title: "Talk", lines, top: usize::MAX });
            }
            OutputMessage::Scroll(rows) => {
                if let Some(page) = &mut self.page {
                    page.top = page.top.saturating_add_signed(rows);
                }
            }
            OutputMessage::ClosePage => self.page = None,
            OutputMessage::Ring => self.is_ringing = true,
            OutputMessage::Redraw => self.needs_redraw = true,
        }
    }
}
