//! What each format of tournament is.

use crate::v1::tournament::Format;

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] =
        [Self::Pairs, Self::SwissPairs, Self::Teams, Self::SwissTeams, Self::Solo];

    /// How many players an entry has.
    pub fn players(self) -> usize {
        match self {
            Self::Solo => 1,
            Self::Teams | Self::SwissTeams => 4,
            _ => 2,
        }
    }
}
