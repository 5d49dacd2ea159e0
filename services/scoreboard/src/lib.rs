//! Ranks, for every game.
//!
//! Games publish standings through the views of the `scoreboard` schema. `ladders` follows them
//! into one `ranking` a ladder, in memory, and answers are read from there. Only the ladders of `clubs`
//! are read from the database.

mod api;
mod clubs;
mod ladders;
mod ranking;
mod store;

use gps_platform::{Link, PeopleCache, Platform, Result};
use gps_proto::limits;
use gps_proto::v1::scoreboards_server::ScoreboardsServer;

use crate::api::Api;
use crate::ladders::Ladders;

/// Starts the service, once every ladder is loaded.
pub async fn start(platform: Platform) -> Result<Link> {
    let ladders = Ladders::start(&platform).await?;
    let names = PeopleCache::start("scoreboard names", &platform);
    let api = ScoreboardsServer::new(Api { ladders: ladders.clone(), names, platform });
    let link = Link::local(api.max_decoding_message_size(limits::REQUEST_BYTES));
    Ok(link.versioned(move || Some(ladders.read().version)))
}
