//! The Skirmish hill.
//!
//! The `referee` takes challengers in turn, queues their pairings, and decides who stays. Any number
//! of `worker`s fight those pairings, and `frames` fights a stored battle again to show it. All that
//! work runs on low-priority `threads`, so that it holds up no request.

mod api;
mod frames;
mod referee;
mod store;
mod threads;
mod worker;

use std::time::Duration;

use gps_platform::{Link, Platform, Topic};
use gps_proto::limits;
use gps_proto::v1::hill_server::HillServer;
pub use store::standings::check;
use tonic::service::Routes;

/// How many fleets the hill holds.
const SIZE: i32 = 20;
/// Two fleets fight at each seed from 1 to this, from both sides.
const SEEDS: i32 = 25;

/// Starts the service, with so many workers in this process.
pub fn start(platform: Platform, workers: u8) -> Link {
    let (feed, poll) = (&platform.feed, Duration::from_secs(2));
    let shared = platform.clone();
    let topics = &[Topic::Battles, Topic::People];
    feed.follow("hill referee", topics, poll, move || referee::catch_up(shared.clone()));
    for _ in 0..workers {
        let shared = platform.clone();
        feed.follow("hill worker", &[Topic::Battles], poll, move || worker::work(shared.clone()));
    }
    let api = HillServer::new(api::Api::new(platform));
    Link::local(Routes::new(api.max_decoding_message_size(limits::REQUEST_BYTES)))
}
