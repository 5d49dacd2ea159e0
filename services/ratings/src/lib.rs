//! The service's rating, and each club's.
//!
//! A rating is a pure function of the results, so any change to them has it worked out afresh. `fitting`
//! does that in the background: `store` makes nights of the stored results, the engine rates them,
//! and `store` writes what has changed, with each player's `history`. `recount` proves what is stored.
//! `player` and `event` make the answers about one of each.

mod api;
mod event;
mod fitting;
mod history;
mod player;
mod recount;
mod store;

use std::time::Duration;

use gps_ids::ClubId;
use gps_platform::{Link, Platform};
use gps_proto::limits;
use gps_proto::v1::ratings_server::RatingsServer;
pub use recount::{Recount, recount};

const POLL: Duration = Duration::from_secs(1);

/// Starts the service. Clubs have a job of their own, so that they do not wait for the largest fit.
pub fn start(platform: Platform) -> Link {
    // Nothing waits for these jobs, as it would if they followed a topic.
    let shared = platform.clone();
    platform.feed.follow("rating", &[], POLL, move || fitting::of_service(shared.clone()));
    let shared = platform.clone();
    platform.feed.follow("club ratings", &[], POLL, move || fitting::of_clubs(shared.clone()));
    let api = RatingsServer::new(api::Api(platform));
    Link::local(api.max_decoding_message_size(limits::REQUEST_BYTES))
}

/// Whose rating it is: a club's, or with none the service's.
#[derive(Clone)]
struct Scope(Option<ClubId>);

impl Scope {
    fn club(&self) -> Option<&str> {
        self.0.as_ref().map(|club| club.0.as_str())
    }

    fn ladder(&self) -> String {
        self.club().map_or_else(|| "rating".to_owned(), |club| format!("{club}.rating"))
    }
}
