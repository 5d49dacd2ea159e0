//! The input line, and its history.

const CHARS: usize = 600;
const HISTORY: usize = 200;

#[derive(Default)]
pub(crate) struct Line {
    text: String,
    /// In bytes.
    cursor: usize,
    /// The client put it there, so typing replaces it.
    is_suggested: bool,
    /// It was sent and refused. Typing replaces it, unless the user has begun to correct it.
    is_refused: bool,
    history: Vec<String>,
    /// How far back in the history the text is from.
    recalled: usize,
}

impl Line {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    pub(crate) fn is_suggested(&self) -> bool {
        self.is_suggested
    }

    /// Whether the user has typed nothing.
    pub(crate) fn is_untouched(&self) -> bool {
        self.text.is_empty() || self.is_suggested
    }

    pub(crate) fn set(&mut self, text: &str) {
        (self.text, self.cursor, self.is_suggested) = (text.to_owned(), text.len(), false);
        self.is_refused = false;
    }

    pub(crate) fn suggest(&mut self, text: &str) {
        self.set(text);
        self.is_suggested = true;
    }

    pub(crate) fn mark_refused(&mut self, is_refused: bool) {
        self.is_refused = is_refused;
    }

    pub(crate) fn clear(&mut self) {
        self.set("");
        self.recalled = 0;
    }

    pub(crate) fn insert(&mut self, c: char) {
        if self.is_refused || self.is_suggested && c != '!' {
            self.clear();
        }
        self.is_suggested = false;
        if self.text.chars().count() < CHARS && !gps_bridge_files::is_unprintable(c) {
            self.text.insert(self.cursor, c);
            self.cursor += c.len_utf8();
        }
    }

    /// Erases the character before the cursor, or with `forward` the one under it, if there is one.
    pub(crate) fn erase(&mut self, forward: bool) {
        self.is_refused = false;
        if self.is_suggested {
            self.clear();
        } else if forward && self.cursor < self.text.len() || self.step(false) {
            self.text.remove(self.cursor);
        }
    }

    /// Moves the cursor, unless it is at that end.
    pub(crate) fn step(&mut self, right: bool) -> bool {
        self.is_refused = false;
        let (before, after) = self.text.split_at(self.cursor);
        let passed = if right { after.chars().next() } else { before.chars().next_back() };
        let length = passed.map_or(0, char::len_utf8);
        self.cursor = if right { self.cursor + length } else { self.cursor - length };
        length > 0
    }

    pub(crate) fn remember(&mut self, text: &str) {
        self.history.retain(|earlier| earlier != text);
        self.history.insert(0, text.to_owned());
        self.history.truncate(HISTORY);
    }

    pub(crate) fn recall(&mut self, older: bool) {
        let recalled = if older { self.recalled + 1 } else { self.recalled.saturating_sub(1) };
        self.recalled = recalled.min(self.history.len());
        let text = self.recalled.checked_sub(1).map(|place| self.history[place].clone());
        self.set(&text.unwrap_or_default());
    }
}
