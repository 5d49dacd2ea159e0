//! A table as a pure state machine: an input goes in, and numbered events come out, each with its
//! audience.
//!
//! A [`Table`] is what someone knows. Whoever runs the table [records](Table::record) every event
//! and [decides](Table::decide) on inputs; each person there [learns](Table::learn) only the events
//! that are for them, and draws the table from those. So secrecy lies in the audiences alone.
//!
//! `room` is who is there, `door` lets them come, sit and go, `robots` fills seats, and `talk` carries
//! their words. The rest belongs to a [`Game`]: [`bridge`], [`set`] or [`yahtzee`].

mod bare;
pub mod bridge;
mod door;
mod game;
mod lineup;
mod message;
mod place;
mod robots;
mod room;
pub mod set;
mod step;
mod table;
mod talk;
pub mod yahtzee;

pub use bare::Bare;
pub use game::Game;
pub use message::{Command, Entry, Event, Input, Nonsense, Refusal, To};
pub use place::Place;
pub use room::{Id, OBSERVERS, Occupant, Reservation, Room, Terms};
pub use step::{Moment, Step};
pub use table::Table;
