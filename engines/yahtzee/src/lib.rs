//! Yahtzee: its rules, its logs and an exact solver, with no I/O, clock or random state.
//!
//! A value that exists is valid: a [`Game`] holds only legal moves, and a [`Log`] only rolls that
//! could follow each other. The caller rolls the dice.
//!
//! ```
//! use gps_yahtzee::{Category, Game, Keep, Move, Rules, Solver};
//!
//! let mut game = Game::new(Rules::Forced);
//! game.roll(Keep::NONE, "2 3 4 5 5".parse()?)?;
//! let solver = Solver::shared(Rules::Forced);
//! assert_eq!(solver.best_move(&game), Some(Move::Keep("2 3 4 5".parse()?)));
//!
//! let keep: Keep = "2 3 4 5".parse()?;
//! game.roll(keep, keep.roll(|| 6)?)?;
//! assert_eq!(game.score(Category::LargeStraight)?, 40);
//! assert_eq!(solver.review(&game).given_away(), 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod card;
mod category;
mod chance;
mod dice;
mod game;
mod handfuls;
mod log;
mod notation;
mod rules;
mod solver;
mod turn;

pub use card::Card;
pub use category::Category;
pub use chance::chance;
pub use dice::{Dice, InvalidDice, Keep};
pub use game::{Game, IllegalMove, Move};
pub use log::{Entry, Fault, Location, Log, LogError, Reader};
pub use notation::ParseError;
pub use rules::Rules;
pub use solver::{Advice, Choice, Review, Solver};
pub use turn::{Rolls, Turn};
