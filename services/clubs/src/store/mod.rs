//! The SQL of the `clubs` schema.
//!
//! Locks are taken in one order: the events' lock, the scorer's, the seasons', and a club's row.

pub(crate) mod calendar;
pub(crate) mod claims;
pub(crate) mod clubs;
pub(crate) mod log;
pub(crate) mod members;
pub(crate) mod seasons;
