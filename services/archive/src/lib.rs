//! Keeps Yahtzee games, and ranks their players.
//!
//! An `upload` is checked into a `spool` and then stored whole. A `filter` chooses games to list,
//! sum up or download. `reviewer` takes the games that the house reports, archives them and
//! publishes the ladder.

mod api;
mod check;
mod filter;
mod reviewer;
mod spool;
mod store;
mod upload;

use std::time::Duration;

pub use check::check;
use gps_platform::{Link, Platform};
use gps_proto::limits;
use gps_proto::v1::archive_server::ArchiveServer;

use crate::api::Api;

/// Starts the service, with its reviewer.
pub fn start(platform: Platform) -> Link {
    let shared = platform.clone();
    let review = move || reviewer::review_waiting(shared.clone());
    platform.feed.follow("reviewer", &[], Duration::from_millis(250), review);
    let api = ArchiveServer::new(Api::new(platform));
    Link::local(api.max_decoding_message_size(limits::REQUEST_BYTES))
}
