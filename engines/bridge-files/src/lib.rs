//! Reads bridge events from the files that scoring programs write, and ranks them.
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

mod event;
pub mod limits;
mod merge;
mod pbn;
mod problem;
mod register;
mod tally;
mod text;

pub use event::{Board, Event, Line, Pair, Person};
pub use problem::{ReadError, Warning};
pub use tally::{Standing, Tally};
pub use text::{check_line, decode, fold_name, is_unprintable};
