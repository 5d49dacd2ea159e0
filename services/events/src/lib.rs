//! Bridge events with their entries and rankings, guests, and organisers' ladders.
//!
//! An event is rows: its sessions, its `entries` and teams, and results that name their entries.
//! `import` fills them from an `upload`: `enrolling` finds its people among the guests, and
//! `travellers` hands its boards and results to the duplicate service, which keeps and scores them. In
//! a correction, `matching` decides which of those keep their ids. `loading` makes an event of the
//! rows again, for its `ranking`, a `download`, or to add its `hands`. A director makes `corrections`
//! to single lines. `guests` merges, renames and erases people, and `naming` takes a name out of an
//! event. `ladders` are the organisers' own, and `scores` is what a season counts of an event. A
//! tournament hands over its event, once it has been `played`.

mod api;
mod corrections;
mod download;
mod enrolling;
mod entries;
mod fingerprint;
pub mod guests;
mod hands;
mod import;
pub mod ladders;
mod loading;
mod matching;
mod moving;
mod naming;
mod official;
mod played;
mod ranking;
mod scores;
mod store;
mod travellers;
mod upgrade;
mod upload;

use gps_platform::{Link, Platform};
use gps_proto::limits;
use gps_proto::v1::duplicate_server::DuplicateServer;
pub use moving::{move_into, rescore};
pub use official::Official;
pub use played::{Played, add_sit_outs, publish_played};
pub use ranking::preview as rank;
pub use scores::{Score, scores};
pub use upgrade::finish_upgrade;

use crate::api::Api;

/// Serves the whole `duplicate` role: this crate's methods together with the duplicate service's.
pub fn start(platform: Platform, duplicate: gps_duplicate::Service) -> Link {
    let feed = platform.feed.clone();
    let api = DuplicateServer::new(Api::new(platform, duplicate.api));
    let routes = duplicate.routes.add_service(api.max_decoding_message_size(limits::REQUEST_BYTES));
    Link::local(routes).announcing_profiles(feed)
}
