//! Double-dummy analysis, and a robot that bids and plays, with no I/O, clock or global random
//! state.
//!
//! A [`Solver`] analyses: [`Solver::makeable`] a deal, and [`Solver::review`] a played hand.
//!
//! The robot keeps nothing between moves. It is given a [`View`], which holds only what one seat
//! may see, so it can take over any hand at any turn: [`choose_call`], [`choose_card`] and
//! [`accepts_claim`]. The same view, effort and seed always give the same move.

#![warn(missing_docs)]

mod analysis;
mod autoplay;
mod bidding;
mod play;
pub mod risk;
mod solver;
mod trick;
mod view;

pub use analysis::{Makeable, Par, Review, STRAINS, Slip};
pub use autoplay::{Board, bid_out, bid_out_by_rules, play_out};
pub use bidding::{call_by_rules, choose_call};
pub use gps_bidding::{Explained, Setting, System, Temper, explain, explain_next};
pub use play::{Claim, Effort, Thinking, accepts_claim, choose_card, claims_the_rest};
pub use solver::Solver;
pub use view::View;
