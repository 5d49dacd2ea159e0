//! Events for teams: who met whom, and at which tables.
//!
//! A reader gives the teams and matches that a file lists (`listed`), and each result's `origin`.
//! To `gather` them, `tables` finds the two tables of each board, `players` tells whose they are
//! where the file does not, and `fixtures` finds the match. `tally` then needs only the [`Event`].

mod cards;
mod directory;
mod figures;
mod fixtures;
mod gather;
mod listed;
mod members;
mod merge;
mod notes;
mod origin;
mod players;
mod scoring;
mod tables;
mod tally;

use gps_bridge::{Points, Side};

pub use self::cards::{MatchBoard, MatchCard};
pub(crate) use self::gather::gather;
pub(crate) use self::listed::{Listed, ListedMatch, ListedTeam, gross};
pub(crate) use self::merge::merge;
pub(crate) use self::origin::{Origin, Words, names_teams, room, round};
pub use self::scoring::TeamScoring;
pub(crate) use self::scoring::is_point_a_board;
pub use self::tally::{TeamStanding, TeamTally};
#[cfg(doc)]
use crate::Event;
use crate::Published;

/// A team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Team {
    /// The file's id for the team, or its name where the file has no ids.
    pub id: String,
    /// It may be empty.
    pub name: String,
    /// Its players, as places in [`Event::people`].
    pub members: Vec<usize>,
    /// What the file's own ranking says of it. The figure is kept only if it is not the sum of
    /// the team's matches.
    pub published: Published,
}

/// A match between two teams. Each pair of values has the home team's first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// From 1.
    pub round: Option<u32>,
    /// Places in [`Event::teams`]. The home team sits North-South in the open room.
    pub teams: [usize; 2],
    /// How many boards the file says that it had.
    pub boards: Option<u32>,
    /// The IMPs, or the points at point-a-board, that the file gives, unless the boards give the same.
    pub imps: Option<[Points; 2]>,
    /// The victory points that the file gives, unless they follow from the IMPs by the WBF's scale.
    pub victory_points: Option<[Points; 2]>,
    /// IMPs that were brought in from earlier boards.
    pub carry_over: [Points; 2],
}

/// One of a match's two tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MatchTable {
    /// The match's place in [`Event::matches`].
    pub of_match: u32,
    /// Where the home team sits: North-South in the open room, and East-West in the closed one.
    pub home: Side,
}

impl MatchTable {
    /// The table of a match at which the home team sits this way.
    pub fn new(of_match: u32, home: Side) -> Self {
        Self { of_match, home }
    }
}

impl Team {
    /// What a sentence calls it.
    fn called(&self) -> String {
        if self.name.is_empty() { format!("team {}", self.id) } else { self.name.clone() }
    }
}
