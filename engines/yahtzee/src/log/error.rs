//! Why a log is refused, and where.

use std::fmt;

use crate::{IllegalMove, ParseError, Rules};

/// Where in a file a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// An offset in a binary log, from 0.
    Byte(u64),
    /// A line of a text log, from 1.
    Line(u64),
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Byte(offset) => write!(out, "byte {offset}"),
            Self::Line(line) => write!(out, "line {line}"),
        }
    }
}

/// A log that is cut off or impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, {location}: {fault}")]
pub struct LogError {
    /// Which game of the file, from 1.
    pub game: u64,
    /// Where in the file.
    pub location: Location,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The file ends within a game.
    #[error("the game is cut off")]
    CutOff,
    /// No roll has this id.
    #[error("{0} is no dice id: the highest is 251")]
    DiceId(u8),
    /// No order of the boxes has this number.
    #[error("{0} is no order of scoring: the highest is 6227020799")]
    Order(u64),
    /// The bits that fill a game's last byte are not zero.
    #[error("the padding after the game is not zero")]
    Padding,
    /// More follows what should be a single game.
    #[error("more follows the game")]
    Surplus,
    /// A line is longer than any log needs.
    #[error("the line is longer than {} bytes", super::text::MAX_LINE)]
    LongLine,
    /// A line is not in the text form.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// No rules allow the move.
    #[error(transparent)]
    Impossible(#[from] IllegalMove),
    /// The stated rules forbid the move, though others allow it.
    #[error("under the {rules} rules {why}; the game fits the {} rules", either(.fitting))]
    OtherRules {
        /// The rules that were stated.
        rules: Rules,
        /// What they forbid.
        why: IllegalMove,
        /// The rules that allow the whole game.
        fitting: Vec<Rules>,
    },
}

fn either(rules: &[Rules]) -> String {
    rules.iter().map(|rules| rules.name()).collect::<Vec<_>>().join(" or ")
}
