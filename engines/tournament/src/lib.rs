//! Movements, Swiss pairing and the scoring of bridge teams, with no I/O, clock or random state.
//!
//! Each pair of values has the home team's first. The home team sits North-South in the open room.
//!
//! ```
//! use gps_bridge::{Ruling, Score};
//! use gps_tournament::{BoardScoring, MatchScore, Swing, VictoryPoints};
//!
//! let [open, closed] = [620, 170].map(|score| Ruling::from(Score::Real(score)));
//! let mut score = MatchScore::default();
//! score.extend(Swing::new(BoardScoring::Imps, Some(&open), Some(&closed)));
//! assert_eq!(score.won()[0].to_f64(), 10.0);
//!
//! let mut scale = VictoryPoints::default();
//! assert_eq!(score.margins().map(|margin| scale.of(8, margin).to_f64()), [13.78, 6.22]);
//! ```

#![warn(missing_docs)]

mod balance;
mod match_score;
mod movement;
mod ranking;
mod round;
mod swing;
mod swiss;
mod unfinished;
mod victory_points;

pub use match_score::MatchScore;
pub use movement::{Movement, MovementError, MovementKind};
pub use ranking::{Knockout, Place, Totals};
pub use round::Round;
pub use swing::{BoardScoring, Swing};
pub use swiss::swiss_round;
pub use unfinished::{clear_tricks, slow_side};
pub use victory_points::VictoryPoints;
