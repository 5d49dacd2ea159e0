//! How often one player or one address may call, and how many streams it may have open.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use gps_ids::PlayerId;
use gps_platform::Feed;
use parking_lot::Mutex;

use crate::options::Serve;

/// So many seconds' worth of requests may come at once.
const BURST: NonZero<u32> = NonZero::new(10).unwrap();

/// A player has an allowance of their own, so a club behind one address does not share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Who {
    Player(PlayerId),
    Address(IpAddr),
}

struct Allowance {
    whom: &'static str,
    rate: NonZero<u32>,
    requests: DefaultKeyedRateLimiter<Who>,
    streams: usize,
}

pub(super) struct Limits {
    player: Allowance,
    address: Allowance,
    streams: Mutex<HashMap<Who, usize>>,
}

impl Limits {
    pub(super) fn start(feed: &Feed, options: &Serve) -> Arc<Self> {
        let allowance = |whom, rate: NonZero<u32>, streams| {
            let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST));
            Allowance { whom, rate, requests: RateLimiter::keyed(quota), streams }
        };
        let limits = Arc::new(Self {
            player: allowance("one player", options.player_rate, 500),
            address: allowance("the visitors at one address", options.address_rate, 2500),
            streams: Mutex::default(),
        });
        let shared = limits.clone();
        feed.follow("rate limits", &[], Duration::from_secs(10), move || {
            for Allowance { requests, .. } in [&shared.player, &shared.address] {
                requests.retain_recent();
                requests.shrink_to_fit();
            }
            std::future::ready(Ok(()))
        });
        limits
    }

    pub(super) fn count_request(&self, who: Who) -> Result<(), String> {
        let Allowance { whom, rate, requests, .. } = self.of(who);
        let cause = |_| format!("the limit is {rate} requests a second for {whom}; slow down");
        requests.check_key(&who).map_err(cause)
    }

    pub(super) fn open_stream(self: &Arc<Self>, who: Who) -> Result<StreamPermit, String> {
        let Allowance { whom, streams: most, .. } = self.of(who);
        let mut streams = self.streams.lock();
        let open = streams.entry(who).or_default();
        if *open >= *most {
            return Err(format!("the limit is {most} open streams for {whom}; close one"));
        }
        *open += 1;
        Ok(StreamPermit(self.clone(), who))
    }

    fn of(&self, who: Who) -> &Allowance {
        match who {
            Who::Player(_) => &self.player,
            Who::Address(_) => &self.address,
        }
    }
}

/// One open stream.
pub(super) struct StreamPermit(Arc<Limits>, Who);

impl Drop for StreamPermit {
    fn drop(&mut self) {
        if let Entry::Occupied(mut open) = self.0.streams.lock().entry(self.1) {
            *open.get_mut() -= 1;
            if *open.get() == 0 {
                open.remove();
            }
        }
    }
}
