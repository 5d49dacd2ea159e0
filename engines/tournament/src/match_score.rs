//! Adding up the boards of a match.

use gps_bridge::Points;

use crate::Swing;

/// The score of a match so far. It is extended with the [`Swing`] of each board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchScore {
    boards: u32,
    won: [Points; 2],
    margins: [Points; 2],
}

impl MatchScore {
    /// A match of which only the totals are known.
    pub fn of_totals(boards: u32, won: [Points; 2]) -> Self {
        Self { boards, won, margins: [won[0] - won[1], won[1] - won[0]] }
    }

    /// The same match with IMPs that the teams brought in from earlier boards.
    pub fn with_carry_over(self, carry_over: [Points; 2]) -> Self {
        let lead = carry_over[0] - carry_over[1];
        Self { margins: [self.margins[0] + lead, self.margins[1] - lead], ..self }
    }

    /// How many boards count.
    pub fn boards(self) -> u32 {
        self.boards
    }

    /// The IMPs that each team won on these boards, or its points at point-a-board.
    pub fn won(self) -> [Points; 2] {
        self.won
    }

    /// How many IMPs each team is ahead by, with the carry-over. After a ruling both may be
    /// ahead, or both behind.
    pub fn margins(self) -> [Points; 2] {
        self.margins
    }
}

impl Extend<Swing> for MatchScore {
    fn extend<T: IntoIterator<Item = Swing>>(&mut self, swings: T) {
        for swing in swings {
            let (won, net) = (swing.won(), swing.net());
            self.boards = self.boards.saturating_add(1);
            self.won = [0, 1].map(|team| self.won[team] + won[team]);
            self.margins = [0, 1].map(|team| self.margins[team] + net[team]);
        }
    }
}
