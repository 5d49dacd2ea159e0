//! What is rated: the results of one event on one day.

use gps_bridge::{BySeat, BySide, Method, Points, Ruling, Score, Side};
use gps_ids::PlayerId;
use time::Date;

/// One event's play on one day. It has boards, or else a ranking.
///
/// An id that [is a robot's](PlayerId::is_robot) stands for one version of a program, which may
/// have any number of seats. A seat with no id is taken to be as good as the night's average.
#[derive(Clone, Debug)]
pub struct Night {
    /// The caller's own number for it, which comes back with its figures.
    pub id: i64,
    /// The day of play.
    pub day: Date,
    /// Whether its players were one field, as in any event. If not, as with a day's ranked boards, only
    /// sitting at one table links them.
    pub is_one_field: bool,
    /// Its travellers.
    pub boards: Vec<Board>,
    /// Its pairs' figures, where there are no travellers.
    pub ranking: Vec<Ranked>,
}

/// A traveller.
#[derive(Clone, Debug)]
pub struct Board {
    /// How its results are compared.
    pub method: Method,
    /// How many tables played the fullest board of its session, or 0 if it stands alone.
    pub field: u32,
    /// Its results.
    pub lines: Vec<Line>,
}

/// A line of a traveller.
#[derive(Clone, Debug)]
pub struct Line {
    /// Who sat where.
    pub players: BySeat<Option<PlayerId>>,
    /// The score that stands, or with a ruling the nearest to it.
    pub score: Score,
    /// A ruling that `score` cannot hold.
    pub ruling: Option<Box<Ruling>>,
    /// How many tables had this line. The players sat at one of them.
    pub tables: u32,
    /// Whether each side left before the end. It then gets at most average-minus.
    pub deserted: BySide<bool>,
}

/// A pair in a ranking that has no boards.
#[derive(Clone, Debug)]
pub struct Ranked {
    /// In an individual there is one.
    pub players: [Option<PlayerId>; 2],
    /// The half that it was ranked in, in an event with two winners.
    pub direction: Option<Side>,
    /// What `figure` is in.
    pub method: Method,
    /// Its percentage, or its IMPs a board.
    pub figure: Points,
    /// How many boards it played.
    pub boards: Option<u32>,
}

impl Night {
    /// An event that has travellers.
    pub fn of_boards(id: i64, day: Date, boards: Vec<Board>) -> Self {
        Self { id, day, is_one_field: true, boards, ranking: Vec::new() }
    }

    /// An event that has only its ranking.
    pub fn of_ranking(id: i64, day: Date, ranking: Vec<Ranked>) -> Self {
        Self { id, day, is_one_field: true, boards: Vec::new(), ranking }
    }
}

impl Line {
    /// A line of one table that was played out, with no ruling.
    pub fn new(players: BySeat<Option<PlayerId>>, score: Score) -> Self {
        Self { players, score, ruling: None, tables: 1, deserted: BySide::default() }
    }
}
