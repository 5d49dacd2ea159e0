//! The rules of duplicate bridge, with no I/O, clock or random state.
//!
//! A value that exists is valid: a [`Deal`] has thirteen cards in each hand, and an [`Auction`] or
//! a [`Play`] holds only legal moves. Every type prints in the notation of the service's API and
//! parses it back in any letter case.
//!
//! ```
//! use gps_bridge::{Call, Deal, Outcome, Seat, Vulnerability};
//!
//! let deal: Deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432".parse()?;
//! let calls: Vec<Call> = gps_bridge::parse_list("7S X Pass Pass Pass")?;
//! let outcome = Outcome::replay(&deal, Seat::North, &calls, &[], Some(13))?;
//! assert_eq!(outcome.score_ns(Vulnerability::None), 1770);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod auction;
mod call;
mod card;
mod comparison;
mod contract;
mod deal;
mod hand;
mod imp;
mod notation;
mod outcome;
mod play;
mod points;
mod results;
mod ruling;
mod seat;
mod vulnerability;

pub use auction::{Auction, IllegalCall};
pub use call::{Bid, Call, Strain};
pub use card::{Card, Rank, Suit};
pub use comparison::{Award, Comparison, Method, Score};
pub use contract::{Contract, Doubling};
pub use deal::{Deal, InvalidDeal};
pub use hand::Hand;
pub use imp::imps;
pub use notation::{ParseError, join_list, parse_list};
pub use outcome::{Outcome, ReplayError, Tricks};
pub use play::{IllegalCard, Irregularity, Play};
pub use points::{Points, Total};
pub use ruling::{Figure, Ruling, SideScore};
pub use seat::{BySeat, BySide, Seat, Side};
pub use vulnerability::Vulnerability;
