//! One stay at a table, with no screen, network or clock of its own. Events and the time go in, and
//! effects come out.
//!
//! `state` is the session itself and `game` its copy of the table. `purpose` says what it sends on
//! arrival, `ranked` follows ranked results with the help of `vouching`, and `set` keeps the cards
//! picked at Set.

mod game;
mod purpose;
mod ranked;
mod set;
mod state;
#[cfg(test)]
mod tests;
mod vouching;

pub(crate) use purpose::Purpose;
pub(crate) use ranked::{OwnResult, sat_north_south};
pub(crate) use set::{Pick, SetPlay};
pub(crate) use state::{Hosting, Session, SessionEffect};
