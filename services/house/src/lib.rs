//! Runs tables on behalf of players.
//!
//! Each table is in one of the `shards`, which `leases` share out among the replicas, and `routing` takes
//! each call to its table's owner. `tables` holds those that this process owns, each with its `timer`,
//! and `table_store` keeps their events in Postgres. `duplicate` fetches ranked boards and delivers their
//! results, `robots` asks for robots' moves, `people` follows renames and bans, and `ratings` rates games
//! of Set. Players call `Tables`; the directory calls `api`; and `tournaments` leave their orders in the
//! database.

mod api;
mod duplicate;
mod leases;
mod people;
mod ratings;
mod robots;
mod routing;
mod shards;
mod store;
mod table_store;
mod tables;
mod timer;
mod tournaments;

use std::time::Duration;

use gps_platform::{Link, Platform, Topic};
use gps_proto::inner::house_server::HouseServer;
use gps_proto::limits;
use gps_proto::v1::tables_server::TablesServer;
pub use ratings::check;
pub use routing::to_owners;
use tonic::service::Routes;

use crate::duplicate::Duplicate;
use crate::leases::Leases;
use crate::robots::RobotsRole;
use crate::tables::Tables;

/// Starts the service. Its ranked boards come from `duplicate`, and its robots' moves from `robots`.
/// Other processes reach this one at the `host:port` that `address` gives.
pub fn start(
    platform: Platform,
    duplicate: Link,
    robots: Link,
    address: impl Fn() -> String + Send + Sync + 'static,
) -> Link {
    let duplicate = Duplicate::new(platform.clone(), duplicate);
    let robots = RobotsRole { auth: platform.auth.clone(), link: robots };
    let leases = Leases::start(&platform, address);
    let tables = Tables::new(platform.clone(), leases.clone(), duplicate, robots);

    let (feed, second) = (&platform.feed, Duration::from_secs(1));
    let shared = tables.clone();
    feed.follow("house tables", &[Topic::Shards], second, move || shared.clone().load_shards());
    // A shard comes with whatever its last holder left undone, so each job that works by shard follows them.
    let shared = tables.clone();
    feed.follow("outbox", &[Topic::Outbox, Topic::Shards], second, move || {
        duplicate::deliver_own(shared.clone())
    });
    let shared = tables.clone();
    feed.follow("orders", &[Topic::Orders, Topic::Shards], second, move || {
        tournaments::obey(shared.clone())
    });
    let shared = tables.clone();
    feed.follow("delays", &[Topic::Shards], second, move || {
        tournaments::note_delays(shared.clone())
    });
    let shared = tables.clone();
    feed.follow("house people", &[Topic::People], second, move || people::catch_up(shared.clone()));
    let db = platform.db.clone();
    feed.follow("closed tables", &[], 3600 * second, move || store::forget_closed(db.clone()));

    let play = TablesServer::new(gps_table_host::Api(tables.clone()));
    let play = play.max_decoding_message_size(limits::REQUEST_BYTES);
    let own = Link::local(Routes::new(play).add_service(HouseServer::new(api::Api(tables))));
    routing::among_replicas(leases, own)
}
