//! Runs bridge tournaments at the house's tables, under a director.
//!
//! `making` sets a `tournament` up, and `entering` fills its `field` with those whom `eligibility`
//! admits. From `starting` on it is a state machine with its deadlines stored, and each of its `steps`
//! is one transaction that any process may take. `drawing` says who meets whom, and `tables` leaves the
//! house its orders; the house reports each board with the table's own events. `settling` completes a
//! round, and `scoring` makes an event of the results and their `faults`, for the `standings` and at
//! the end for good. Until then no route can show a board. `seats` tells players where they sit, and
//! `solo` runs games with robots. `directing`, `ruling`, `substituting` and `progress` are the
//! director's.

mod api;
mod check;
mod directing;
mod drawing;
mod eligibility;
mod entering;
mod faults;
mod field;
mod making;
mod progress;
mod recurring;
mod ruling;
mod scoring;
mod seats;
mod settling;
mod solo;
mod standings;
mod starting;
mod steps;
mod store;
mod substituting;
mod tables;
mod tournament;

use std::time::Duration;

pub use check::check;
use gps_platform::{Link, Platform, Topic};
use gps_proto::limits;
use gps_proto::v1::tournaments_server::TournamentsServer;
use tonic::service::Routes;

use crate::api::Api;
use crate::seats::Seats;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether there is a solo game each day.
    pub daily_game: bool,
}

/// Starts the service.
pub fn start(platform: Platform, settings: Settings) -> Link {
    let (feed, second) = (&platform.feed, Duration::from_secs(1));
    let shared = platform.clone();
    feed.follow("tournaments", &[Topic::Tournaments], second, move || {
        steps::take_due(shared.clone())
    });
    let db = platform.db.clone();
    feed.follow("old tournaments", &[], 3600 * second, move || {
        store::results::forget_old(db.clone())
    });
    if settings.daily_game {
        let db = platform.db.clone();
        feed.follow("daily game", &[], 5 * second, move || making::daily_game(db.clone()));
    }
    let api = TournamentsServer::new(Api::new(Seats::start(&platform), platform));
    Link::local(Routes::new(api.max_decoding_message_size(limits::REQUEST_BYTES)))
}
