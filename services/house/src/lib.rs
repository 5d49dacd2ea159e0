//! Runs tables on behalf of players.
//!
//! `keeper` stores each table's events in Postgres, so any replica can take any command. `tables`
//! holds those that this process has loaded, `leases` picks one replica to drive each one's timers,
//! `outbox` delivers bridge results, and `ratings` rates games of Set. Players call `Tables`; the directory calls `api`.

mod api;
mod keeper;
mod leases;
mod outbox;
mod ratings;
mod store;
mod tables;

use std::sync::Arc;
use std::time::Duration;

use gps_platform::{Link, Platform, Topic};
use gps_proto::inner::house_server::HouseServer;
use gps_proto::limits;
use gps_proto::v1::tables_server::TablesServer;
use tonic::service::Routes;

use crate::outbox::Duplicate;
use crate::tables::Tables;

/// Starts the service. Its ranked boards come from `duplicate`.
pub fn start(platform: Platform, duplicate: Link) -> Link {
    let duplicate = Duplicate::new(platform.clone(), duplicate);
    let tables = Arc::new(Tables::new(platform.clone(), duplicate.clone()));

    let (feed, second) = (&platform.feed, Duration::from_secs(1));
    feed.follow("outbox", &[Topic::Outbox], second, move || duplicate.clone().deliver(None));
    let shared = tables.clone();
    feed.follow("house events", &[Topic::House], second, move || shared.clone().catch_up());
    let (shared, holder) = (tables.clone(), rand::random());
    feed.follow("house timers", &[Topic::People], second, move || {
        leases::drive(shared.clone(), holder)
    });
    let db = platform.db.clone();
    feed.follow("closed tables", &[], 3600 * second, move || store::forget_closed(db.clone()));

    let play = TablesServer::new(gps_table_host::Api(tables.clone()));
    let play = play.max_decoding_message_size(limits::REQUEST_BYTES);
    Link::local(Routes::new(play).add_service(HouseServer::new(api::Api(tables))))
}
