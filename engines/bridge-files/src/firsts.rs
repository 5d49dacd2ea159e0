//! Finding the ids or pairs that repeat on a board.

/// The first value that came with each numbered key. It is used again for each board, and
/// clearing it takes no time however many keys there are.
#[derive(Default)]
pub(crate) struct Firsts {
    /// By key: the round in which it was last seen, counted from 1, and its value.
    seen: Vec<(usize, usize)>,
    cleared: usize,
}

impl Firsts {
    pub(crate) fn clear(&mut self) {
        self.cleared += 1;
    }

    /// The key's first value if it has one. Otherwise this becomes it.
    #[inline]
    pub(crate) fn earlier(&mut self, key: usize, value: usize) -> Option<usize> {
        if key >= self.seen.len() {
            self.seen.resize(key + 1, (0, 0));
        }
        let (round, first) = self.seen[key];
        if round > self.cleared {
            return Some(first);
        }
        self.seen[key] = (self.cleared + 1, value);
        None
    }

    /// Whether some key comes with two different values.
    pub(crate) fn takes_two_values(
        &mut self,
        mut entries: impl Iterator<Item = (usize, usize)>,
    ) -> bool {
        self.clear();
        entries.any(|(key, value)| self.earlier(key, value).is_some_and(|first| first != value))
    }
}
