//! What teams are ranked by.

use std::fmt;
use std::str::FromStr;

use crate::problem::quoted;

/// What teams are ranked by. It prints as its name, and parses back in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TeamScoring {
    /// `vp`: each match's IMPs, turned into victory points.
    #[default]
    VictoryPoints,
    /// `imps`: IMPs won less IMPs lost.
    Imps,
    /// `point-a-board`: 2 for a board won and 1 for a tie.
    PointABoard,
    /// `knockout`: how far a team went. Its total is the matches that it won.
    Knockout,
}

const NAMES: [(&str, TeamScoring); 4] = [
    ("vp", TeamScoring::VictoryPoints),
    ("imps", TeamScoring::Imps),
    ("point-a-board", TeamScoring::PointABoard),
    ("knockout", TeamScoring::Knockout),
];

impl fmt::Display for TeamScoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].0)
    }
}

impl FromStr for TeamScoring {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(_, scoring)| scoring).ok_or_else(|| {
            let names = "vp, imps, point-a-board or knockout";
            format!("{} is not a way to rank teams ({names})", quoted(text))
        })
    }
}

/// Whether a file's word for its scoring means point-a-board, which America calls board-a-match.
pub(crate) fn is_point_a_board(scoring: &str) -> bool {
    ["bam", "pab", "point-a-b", "point a b", "point_a_b", "board-a-m", "board a m", "board_a_m"]
        .iter()
        .any(|start| scoring.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
}
