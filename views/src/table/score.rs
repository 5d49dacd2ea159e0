//! A bridge table's running score.

use gps_bridge::{BySide, Method};
use gps_table::bridge::{Bridge, Ending, Scoring};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The table plays ranked boards, whose points come from the service.
    Ranked(Method),
    /// The table has gone back to its own boards, but a ranked one is still on it.
    Suspended,
    Rubber {
        above: BySide<i32>,
        below: BySide<i32>,
        total: BySide<f64>,
    },
    Imps(BySide<f64>),
    MeanPercent(BySide<f64>),
    Points(BySide<f64>),
}

impl Score {
    pub(super) fn of(game: &Bridge) -> Self {
        let sheet = game.sheet;
        let shown = game.board.as_ref().filter(|board| board.ending != Some(Ending::Skipped));
        match (game.rules.duplicate, game.rules.scoring) {
            (Some(method), _) => Self::Ranked(method),
            _ if shown.is_some_and(|board| board.heading.ranked.is_some()) => Self::Suspended,
            (_, Scoring::Rubber | Scoring::Rubber1992) => {
                Self::Rubber { above: sheet.above, below: sheet.below, total: sheet.total }
            }
            (_, Scoring::Imp) => Self::Imps(sheet.total),
            (_, Scoring::Mp) => {
                let hands = f64::from(sheet.scored.max(1));
                Self::MeanPercent(BySide(sheet.total.0.map(|total| total / hands)))
            }
            (_, Scoring::Chicago | Scoring::Duplicate) => Self::Points(sheet.total),
        }
    }
}
