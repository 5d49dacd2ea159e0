//! The open tables, and who is at them.
//!
//! `seating` lets people come and go, `silence` removes those who are no longer heard from, and
//! `lobby` keeps a copy in memory, which is watched whole or by its `pages`.

mod address;
mod api;
mod lobby;
mod pages;
mod seating;
mod silence;
mod store;
mod tickets;

use gps_platform::{Link, Platform, Result};
use gps_proto::inner::house_client::HouseClient;
use gps_proto::limits;
use gps_proto::v1::directory_server::DirectoryServer;

use crate::api::Api;
use crate::lobby::Lobby;

/// Starts the service. What is asked about a house table, it passes on to `house`.
pub async fn start(platform: Platform, house: Link) -> Result<Link> {
    let lobby = Lobby::start(&platform).await?;
    silence::start(&platform);
    let api = Api { platform, lobby: lobby.clone(), house: HouseClient::new(house) };
    let api = DirectoryServer::new(api).max_decoding_message_size(limits::REQUEST_BYTES);
    Ok(Link::local(api).versioned(move || lobby.version()))
}
