//! Drawing. It decides nothing about a game: a table is drawn from its view.
//!
//! `screen` lays out a `scene`. At bridge, `compass` is the four hands and `panel` the auction and
//! traveller beside them. `set` and `yahtzee` are those games' tables, with `lineup` between games.
//! `status` is the lines around the table, and `look` adapts all that to the terminal.

mod compass;
mod lineup;
mod look;
mod panel;
mod scene;
mod screen;
mod set;
mod status;
mod text;
mod yahtzee;

pub(crate) use look::Look;
pub(crate) use scene::Scene;
pub(crate) use screen::screen;
