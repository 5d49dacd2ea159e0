//! The parts of the client. Each owns its state, is given a message and whatever it must read of
//! the others, and answers with effects.

mod files;
mod input;
mod lobby;
mod login;
mod output;
mod people;
mod tables;
mod tournament;

pub(crate) use files::Files;
pub(crate) use input::Input;
pub(crate) use lobby::Lobby;
pub(crate) use login::Login;
pub(crate) use output::{Output, Page};
pub(crate) use people::People;
pub(crate) use tables::Tables;
pub(crate) use tournament::Tournament;
