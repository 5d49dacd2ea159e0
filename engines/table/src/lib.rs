//! A table as a pure state machine: an input goes in, and numbered events come out, each with its
//! audience.
//!
//! A [`Table`] is what someone knows. Whoever runs the table [records](Table::record) every event
//! and [decides](Table::decide) on inputs; each person there [learns](Table::learn) only the events
//! that are for them, and draws the table from those. So secrecy lies in the audiences alone.
//!
//! `room` is who is there, `seating` lets them come, sit and go, `robots` fills seats, and `talk` carries
//! their words. The rest belongs to a [`Game`]: [`bridge`], [`set`] or [`yahtzee`].

mod any_seat;
mod bare;
pub mod bridge;
mod game;
mod lineup;
mod message;
mod robots;
mod room;
mod seating;
pub mod set;
mod step;
mod table;
mod talk;
pub mod yahtzee;

pub use any_seat::AnySeat;
pub use bare::Bare;
pub use game::{Game, Progress};
pub use gps_ids::PlayerId;
pub use message::{Command, Entry, Event, Input, InvalidEvent, Refusal, To};
pub use room::{OBSERVERS, Occupant, Reservation, Room, Terms};
pub use step::{Moment, Step};
pub use table::Table;
