//! The people of the lobby: who is here, talk, private messages, friends and reports.
//!
//! `talk`, `contacts` and `reports` make the changes. `room` keeps what is the same for everyone in
//! memory, `view` is what one person may be shown of it, and `watching` sends them what changes.

mod api;
mod contacts;
mod reports;
mod room;
mod store;
mod talk;
mod view;
mod watching;

use std::time::Duration;

use gps_platform::{Link, Platform};
use gps_proto::limits;
use gps_proto::v1::lobby_server::LobbyServer;

use crate::api::Api;
use crate::room::Room;

pub fn start(platform: Platform) -> Link {
    let db = platform.db.clone();
    let drop_old = move || store::drop_old(db.clone());
    platform.feed.follow("old talk", &[], Duration::from_secs(60), drop_old);
    let api = Api { room: Room::start(&platform), platform };
    Link::local(LobbyServer::new(api).max_decoding_message_size(limits::REQUEST_BYTES))
}
