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
mod event;
mod file;
mod firsts;
mod ids;
mod json;
pub mod limits;
mod lin;
mod merge;
mod pbn;
mod problem;
pub mod readable;
mod reading;
mod record;
mod register;
mod roster;
mod row;
mod saving;
mod score;
mod seating;
mod tally;
mod text;
mod usebio;
mod who;

pub use event::{Board, Event, Line, Pair, Person};
pub use file::RecordFile;
pub use json::Json;
pub use problem::{ReadError, Warning};
pub use record::{Alert, Bidding, Record};
pub use tally::{Standing, Tally};
pub use text::{check_line, date, decode, fold_name, is_unprintable};
