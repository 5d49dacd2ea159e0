//! Skirmish: its language and its battles.
//!
//! `language` compiles programs, which it gets from `files`. A [`Fleet`] is ships with their places
//! and programs, and a [`Battle`] is a function of two fleets and a seed: it uses only the integers
//! of `geometry` and the generator of `chance`.

mod battle;
mod chance;
mod fault;
mod files;
mod fleet;
mod geometry;
mod language;
pub mod limits;
pub mod samples;

pub use battle::{
    Battle, Cause, Loss, Missile, Outcome, Running, Ship, ShipId, Side, Slot, Terms, Victory,
};
pub use fault::Fault;
pub use files::{FLEET_FILE, File, Folder};
pub use fleet::Fleet;
pub use geometry::{HEIGHT, SHIP_RADIUS, WIDTH};
pub use language::check;

/// The number of the rule set. Stored battles are fought again to be replayed, so whatever would
/// change the course of one, or refuse a fleet that was once accepted, needs a new rule set beside
/// this one.
pub const RULE_SET: i32 = 1;
