//! Between the engine's types and the API's messages.
//!
//! What comes in is checked here, whether from a player or from a host: no text goes further that
//! is too long or could steer a terminal.

mod commands;
mod reading;
mod writing;

use std::fmt::Display;
use std::str::FromStr;

pub(crate) use commands::command;
use gps_bridge::{Call, Card, Seat};
use gps_bridge_files::check_line;
use gps_proto::v1::{BridgeScoring, Hearers};
use gps_table::bridge::{Move, Scoring};
use gps_table::{Refusal, To};
pub use reading::{board, read_event};
use tonic::Status;
pub use writing::{event, report, scoring as scoring_sent, view};

const HEARERS: [(To, Hearers); 5] = [
    (To::Table, Hearers::Table),
    (To::Opponents, Hearers::Opponents),
    (To::Left, Hearers::Left),
    (To::Right, Hearers::Right),
    (To::Spectators, Hearers::Spectators),
];

const SCORINGS: [(Scoring, BridgeScoring); 6] = [
    (Scoring::Rubber, BridgeScoring::Rubber),
    (Scoring::Rubber1992, BridgeScoring::Rubber1992),
    (Scoring::Chicago, BridgeScoring::Chicago),
    (Scoring::Duplicate, BridgeScoring::Duplicate),
    (Scoring::Imp, BridgeScoring::Imp),
    (Scoring::Mp, BridgeScoring::Mp),
];

fn to(hearers: Hearers) -> To {
    HEARERS.iter().find(|(_, theirs)| *theirs == hearers).map_or(To::Table, |(ours, _)| *ours)
}

fn scoring(number: i32) -> Result<Scoring, Status> {
    let found = SCORINGS.iter().find(|(_, theirs)| *theirs as i32 == number);
    found
        .map(|(ours, _)| *ours)
        .ok_or_else(|| Status::invalid_argument("the scoring is not one that a table has"))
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

pub(crate) fn not_here() -> Status {
    Status::permission_denied("you are not at this table; join it")
}

/// One line that others will see, of so many characters at most.
pub fn line(what: &str, text: &str, most: usize) -> Result<String, Status> {
    check_line(what, text, most).map(str::to_owned).map_err(Status::invalid_argument)
}

pub fn name(text: &str) -> Result<String, Status> {
    gps_proto::check_name(text).map(str::to_owned).map_err(Status::invalid_argument)
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Status> {
    text.parse().map_err(|cause: T::Err| Status::invalid_argument(cause.to_string()))
}

/// Empty text is an observer's place.
pub fn seat(text: &str) -> Result<Option<Seat>, Status> {
    Some(text).filter(|text| !text.is_empty()).map(parse).transpose()
}

fn call_or_card(text: &str) -> Result<Move, Status> {
    let chosen =
        text.parse::<Call>().map(Move::Call).or_else(|_| text.parse::<Card>().map(Move::Card));
    chosen.map_err(|_| {
        let start: String = text.chars().take(20).collect();
        Status::invalid_argument(format!(
            "{start:?} is neither a call, such as 1C or Pass, nor a card, such as SA"
        ))
    })
}
