//! Clubs: their members, home pages, calendars, seasons and logs.
//!
//! `settings` makes and changes a club, and `home` is its front page, with its `calendar`. `members`
//! keeps its list, to which a `spreadsheet` may add many at once. People come in by `invitations`, and
//! get their old results by `claims`. `seasons` works the seasons out as events change, and `log`
//! lists and undoes what has been done. A club's events and guests are the events service's, and the
//! rules of who may see and do what are in `gps_platform::clubs`.

mod api;
mod calendar;
mod claims;
mod home;
mod invitations;
mod log;
mod members;
mod seasons;
mod settings;
mod spreadsheet;
mod store;

use std::time::Duration;

use gps_ids::{ClubId, PlayerId};
use gps_platform::{Change, Link, Platform, Result, Subject, Topic, Undo};
use gps_proto::limits;
use gps_proto::v1::ClubRole;
use gps_proto::v1::clubs_server::ClubsServer;
pub use seasons::recount;
use sqlx::PgConnection;

/// Someone who has a role in a club, and is acting there.
struct Actor {
    id: PlayerId,
    club: ClubId,
    role: ClubRole,
}

impl Actor {
    async fn log(
        &self,
        tx: &mut PgConnection,
        what: &'static str,
        subject: Subject<'_>,
        detail: &str,
        undo: Undo,
    ) -> Result<()> {
        Change { club: Some(&self.club), by: self.id, what, subject, detail, undo }.record(tx).await
    }
}

/// Starts the service, with the job that works out the seasons.
pub fn start(platform: Platform) -> Link {
    let shared = platform.clone();
    let round = move || seasons::catch_up(shared.clone());
    platform.feed.follow("seasons", &[Topic::Seasons], Duration::from_secs(1), round);
    let feed = platform.feed.clone();
    let api = ClubsServer::new(api::Api(platform)).max_decoding_message_size(limits::REQUEST_BYTES);
    Link::local(api).announcing_profiles(feed)
}
