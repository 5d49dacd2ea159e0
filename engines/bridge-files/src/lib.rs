//! Reads PBN, LIN and USEBIO files, ranks their results, and writes PBN, LIN, text and JSON.
//!
//! A [`RecordFile`] is a file game by game, to convert, replay or add to. An [`Event`] is the same
//! file board by board, with its people and pairs, to merge and tally.
//!
//! ```
//! use gps_bridge::Method;
//! use gps_bridge_files::Event;
//!
//! let file = br#"
//! [Board "1"]
//! [ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]
//! 1 2 4S N 10
//! 3 4 4S N 9
//! "#;
//! let event = Event::read("club.pbn", file)?;
//! let tally = event.tally(Method::Matchpoints);
//! assert_eq!(event.pairs[tally.ranking[0].pair].id, "1");
//! # Ok::<(), gps_bridge_files::ReadError>(())
//! ```

#![warn(missing_docs)]

mod boards;
mod dates;
mod event;
mod file;
mod firsts;
mod ids;
mod json;
pub mod limits;
mod lin;
mod merge;
mod pbn;
mod person;
mod problem;
mod published;
pub mod readable;
mod reading;
mod recap;
mod record;
mod register;
mod roster;
mod row;
mod saving;
mod score;
mod seating;
mod sessions;
pub mod spreadsheet;
mod tally;
mod teams;
mod text;
mod usebio;
mod who;
mod writing;

pub use event::{Board, Club, Event, Kind, Line, Pair, Session};
pub use file::RecordFile;
pub use json::Json;
pub use person::{Likeness, Person};
pub use problem::{ReadError, Warning};
pub use published::Published;
pub use record::{Alert, Bidding, Record};
pub use tally::{Standing, Tally};
pub use teams::{
    Match, MatchBoard, MatchCard, MatchTable, Team, TeamScoring, TeamStanding, TeamTally,
};
pub use text::{check_line, date, decode, fold_name, is_unprintable};
