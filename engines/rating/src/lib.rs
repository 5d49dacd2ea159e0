//! Results in, ratings and expectations out. docs/rating.md gives the method in full.
//!
//! Each [`Night`] is boiled down to its `evidence`, in which `repeats` of the same opponents count
//! for less. The `walk` goes through the days in order, foretelling each from a `fit` of those
//! before. `uncertainty` says how sure a fit is, and `groups` who can be compared at all.
//!
//! ```
//! use gps_rating::{Results, Season};
//!
//! let recap = b"date,player1,player2,percent\n2026-01-06,Ann,Bob,60\n2026-01-06,Cy,Di,40\n";
//! let events = gps_bridge_files::Event::read_all("recap.csv", recap)?;
//! let season = Season::of(events, time::Date::MIN);
//! let ratings = Results::from_iter(&season.nights).rate(None, &mut |_| {})?;
//! let ann = ratings.players.iter().find(|own| season.name(own.player) == "Ann").unwrap();
//! assert!(ann.rating > 50.0 && ann.provisional.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

pub mod constants;
mod evidence;
mod files;
mod fit;
mod groups;
mod night;
mod ratings;
mod repeats;
mod results;
mod uncertainty;
mod walk;

pub use files::{Heading, Season};
pub use fit::FitError;
pub use night::{Board, Line, Night, Ranked};
pub use ratings::{Figures, Member, PairNight, Provisional, RatedNight, Rating, Ratings};
pub use results::Results;
