//! Between the table engine's types and the API's messages.
//!
//! What comes in is checked here, whether from a player, from a host or from storage: no text goes
//! further that is too long or could steer a terminal. Since stored events pass these checks, a
//! limit here may be raised, but never lowered.

mod bridge;
mod commands;
mod reading;
mod set;
mod writing;
mod yahtzee;

use std::fmt::Display;
use std::str::FromStr;

pub use bridge::{board, host_board, order, report, scoring_sent};
pub use commands::command;
use gps_bridge_files::check_line;
use gps_proto::limits;
use gps_proto::v1::table_command::Command as SentCommand;
use gps_proto::v1::table_event::Event as SentEvent;
use gps_proto::v1::{self, Hearers, TableCommand, TableView};
use gps_table::{Game, Refusal, Table, To};
pub use reading::read_event;
use tonic::Status;
pub use writing::{event, view};

/// A game's own commands, events and view, as messages.
pub trait Wire: Game {
    const GAME: v1::Game;

    /// A command that is not one of every table's. `None` if it is another game's.
    fn read_command(sent: &SentCommand, whole: &TableCommand) -> Result<Option<Self::Command>>;

    fn write_event(event: Self::Event) -> SentEvent;

    /// `None` if it is another game's.
    fn read_event(sent: &SentEvent) -> Result<Option<Self::Event>>;

    /// The game's part of what one person knows.
    fn view(sight: &Table<Self>) -> TableView;
}

/// No list in an event that this code makes is longer.
const ITEMS: usize = 256;

pub(crate) type Result<T> = std::result::Result<T, Status>;

const HEARERS: [(To, Hearers); 5] = [
    (To::Table, Hearers::Table),
    (To::Opponents, Hearers::Opponents),
    (To::Left, Hearers::Left),
    (To::Right, Hearers::Right),
    (To::Spectators, Hearers::Spectators),
];

fn to(hearers: Hearers) -> To {
    HEARERS.iter().find(|(_, theirs)| *theirs == hearers).map_or(To::Table, |(ours, _)| *ours)
}

pub fn status(refusal: Refusal) -> Status {
    let message = refusal.to_string();
    match refusal {
        Refusal::Invalid(_) => Status::invalid_argument(message),
        Refusal::NotNow(_) => Status::failed_precondition(message),
        Refusal::Forbidden(_) => Status::permission_denied(message),
        Refusal::Taken(_) => Status::already_exists(message),
        Refusal::PastLimit(_) => Status::resource_exhausted(message),
        Refusal::Closed => Status::not_found(message),
    }
}

/// One line that others will see, of so many characters at most.
pub fn line(what: &str, text: &str, most: usize) -> Result<String> {
    check_line(what, text, most).map(str::to_owned).map_err(Status::invalid_argument)
}

pub fn name(text: &str) -> Result<String> {
    gps_proto::check_name(text).map(str::to_owned).map_err(Status::invalid_argument)
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|cause: T::Err| Status::invalid_argument(cause.to_string()))
}

/// Empty text means no seat, as for an observer.
pub fn seat<T: FromStr<Err: Display>>(text: &str) -> Result<Option<T>> {
    Some(text).filter(|text| !text.is_empty()).map(parse).transpose()
}

pub(crate) fn words(text: &str) -> Result<String> {
    line("some text", text, limits::TALK_CHARS)
}

pub(crate) fn count<T: TryFrom<i32>>(number: i32) -> Result<T> {
    number.try_into().map_err(|_| Status::invalid_argument(format!("{number} is out of range")))
}

pub(crate) fn each<S, T>(items: &[S], read: impl Fn(&S) -> Result<T>) -> Result<Vec<T>> {
    if items.len() > ITEMS {
        return Err(Status::invalid_argument("a list is too long"));
    }
    items.iter().map(read).collect()
}

pub(crate) fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub(crate) fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}
