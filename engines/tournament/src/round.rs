//! Who meets whom in one round.

/// The meetings of a round. Entries are known by their places in a list, from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// From the first table on: who sits North-South, and who East-West. For teams, each is a
    /// match, with the home team first.
    pub tables: Vec<[usize; 2]>,
    /// Whoever has no opponent, in an odd field.
    pub sits_out: Option<usize>,
}

impl Round {
    /// A round with these meetings.
    pub fn new(tables: Vec<[usize; 2]>, sits_out: Option<usize>) -> Self {
        Self { tables, sits_out }
    }
}
