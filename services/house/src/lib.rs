//! Runs tables on behalf of players.
//!
//! `table_store` keeps each table's events in Postgres, so any replica can take any command. `tables`
//! holds those that this process has loaded, and `leases` picks one replica to drive each one's
//! timers. `duplicate` fetches ranked boards and delivers their results, `robots` asks for robots'
//! moves, and `ratings` rates games of Set. Players call `Tables`; the directory calls `api`; and
//! `tournaments` leave their orders in the database.

mod api;
mod duplicate;
mod leases;
mod ratings;
mod robots;
mod store;
mod table_store;
mod tables;
mod tournaments;

use std::sync::Arc;
use std::time::Duration;

use gps_ids::ReplicaId;
use gps_platform::{Link, Platform, Topic};
use gps_proto::inner::house_server::HouseServer;
use gps_proto::limits;
use gps_proto::v1::tables_server::TablesServer;
pub use ratings::check;
use tonic::service::Routes;

use crate::duplicate::Duplicate;
use crate::robots::RobotsRole;
use crate::tables::Tables;

/// Starts the service. Its ranked boards come from `duplicate`, and its robots' moves from `robots`.
pub fn start(platform: Platform, duplicate: Link, robots: Link) -> Link {
    let duplicate = Duplicate::new(platform.clone(), duplicate);
    let robots = RobotsRole { auth: platform.auth.clone(), link: robots };
    let tables = Arc::new(Tables::new(platform.clone(), duplicate.clone(), robots));

    let (feed, second) = (&platform.feed, Duration::from_secs(1));
    feed.follow("outbox", &[Topic::Outbox], second, move || duplicate.clone().deliver(None));
    let shared = tables.clone();
    feed.follow("house events", &[Topic::House], second, move || shared.clone().catch_up());
    let (shared, holder) = (tables.clone(), ReplicaId(rand::random()));
    feed.follow("house timers", &[Topic::People], second, move || {
        leases::drive(shared.clone(), holder)
    });
    let shared = tables.clone();
    feed.follow("orders", &[Topic::Orders], second, move || tournaments::obey(shared.clone()));
    let db = platform.db.clone();
    feed.follow("closed tables", &[], 3600 * second, move || store::forget_closed(db.clone()));

    let play = TablesServer::new(gps_table_host::Api(tables.clone()));
    let play = play.max_decoding_message_size(limits::REQUEST_BYTES);
    Link::local(Routes::new(play).add_service(HouseServer::new(api::Api(tables))))
}
