//! Sending requests on 16 connections, each as soon as the last is answered, and timing them.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::stream::{FuturesUnordered, TryStreamExt};
use gps_testing::Caller;
use serde::Serialize;
use tonic::Request;

use crate::grpc::Grpc;
use crate::http::Http;

pub(crate) const CONNECTIONS: usize = 16;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    Rest,
    Grpc,
}

pub(crate) enum Client {
    Rest(Http),
    Grpc(Grpc),
}

impl Protocol {
    pub(crate) async fn connect(self, url: &str) -> Result<Client> {
        Ok(match self {
            Self::Rest => Client::Rest(Http::connect(url).await?),
            Self::Grpc => Client::Grpc(Grpc::connect(url).await?),
        })
    }
}

/// A player's authorization header.
pub(crate) fn bearer(player: &Caller) -> String {
    format!("Bearer {}", player.access_token.as_deref().unwrap_or_default())
}

/// A player's cookie. Its access token lasts for the whole run, so it needs no real refresh token.
pub(crate) fn cookie(player: &Caller) -> String {
    format!("gps_login={}~unused", player.access_token.as_deref().unwrap_or_default())
}

pub(crate) fn signed<T>(player: &Caller, message: T) -> Result<Request<T>> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("authorization", bearer(player).parse()?);
    Ok(request)
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Timing {
    pub(crate) count: usize,
    pub(crate) per_second: f64,
    pub(crate) p50_ms: f64,
    pub(crate) p99_ms: f64,
    pub(crate) worst_ms: f64,
}

impl Timing {
    pub(crate) fn of(mut waits: Vec<Duration>, whole: Duration) -> Self {
        waits.sort_unstable();
        let count = waits.len();
        let at = |percent: usize| waits[(count * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
        let per_second = count as f64 / whole.as_secs_f64();
        Self { count, per_second, p50_ms: at(50), p99_ms: at(99), worst_ms: at(100) }
    }
}

/// Each connection does its share of the jobs, in order, until they or the time run out.
pub(crate) async fn drive<Jobs: IntoIterator>(
    url: &str,
    protocol: Protocol,
    time: Duration,
    share: impl Fn(usize) -> Jobs,
    ask: impl AsyncFn(&mut Client, Jobs::Item) -> Result<()>,
) -> Result<Timing> {
    let mut clients = Vec::new();
    for connection in 0..CONNECTIONS {
        clients.push((protocol.connect(url).await?, share(connection)));
    }
    let start = Instant::now();
    let work = async |(mut client, jobs): (Client, Jobs)| {
        let mut waits = Vec::new();
        for job in jobs {
            let sent = Instant::now();
            ask(&mut client, job).await?;
            waits.push(sent.elapsed());
            if sent - start >= time {
                break;
            }
        }
        anyhow::Ok(waits)
    };
    let waits = FuturesUnordered::from_iter(clients.into_iter().map(work)).try_concat().await?;
    Ok(Timing::of(waits, start.elapsed()))
}

/// Work that is not timed, 16 pieces at once. The answers are in order.
pub(crate) async fn for_each<T, U>(
    items: impl IntoIterator<Item = T>,
    work: impl AsyncFn(T) -> Result<U>,
) -> Result<Vec<U>> {
    let works = futures_util::stream::iter(items.into_iter().map(|item| Ok(work(item))));
    works.try_buffered(CONNECTIONS).try_collect().await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_least_wait_that_covers_so_many() {
        let waits = (1..=200).rev().map(Duration::from_secs).collect();
        let timing = Timing::of(waits, Duration::from_secs(4));
        let found = (timing.per_second, timing.p50_ms, timing.p99_ms, timing.worst_ms);
        assert_eq!(found, (50.0, 100e3, 198e3, 200e3));
    }
}
