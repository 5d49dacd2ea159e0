//! Holding back what is not part of a game, while the process or its database cannot keep up.
//!
//! Each period in which it is behind halves how many such requests the next may take, and each other
//! period raises that by a little. One that has found no turn soon is refused, with nothing done.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use gps_platform::{Error, Result};
use sqlx::PgPool;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};

const PERIOD: Duration = Duration::from_millis(50);
/// A task that waits this long for its turn shows that the process is behind.
const LATE: Duration = Duration::from_millis(10);
/// Requests in a period that always pass.
const LEAST: usize = 20;
/// How long a request waits for a turn.
const PATIENCE: Duration = Duration::from_millis(500);

/// Play itself, and the ways to a seat. Passwords have a queue of their own.
pub(super) fn comes_first(path: &str) -> bool {
    const STARTS: [&str; 17] = [
        "/tables/",
        "/tournaments/",
        "/login",
        "/v1/tables/",
        "/v1/plays/",
        "/v1/tournaments/",
        "/v1/tokens",
        "/gps.v1.Tables/",
        "/gps.v1.Tournaments/",
        "/gps.v1.Directory/Join",
        "/gps.v1.Directory/Heartbeat",
        "/gps.v1.Directory/Leave",
        "/gps.v1.Duplicate/Deal",
        "/gps.v1.Duplicate/Report",
        "/gps.v1.Duplicate/Abandon",
        "/gps.v1.Players/LogIn",
        "/gps.v1.Players/Refresh",
    ];
    STARTS.iter().any(|start| path.starts_with(start))
}

pub(super) struct Gate {
    is_closing: AtomicBool,
    /// The requests that have come in this period, of any kind.
    come: AtomicUsize,
    turns: Semaphore,
}

impl Gate {
    fn open() -> Self {
        Self { is_closing: false.into(), come: 0.into(), turns: Semaphore::new(0) }
    }

    pub(super) fn start(db: PgPool) -> Arc<Self> {
        let gate = Arc::new(Self::open());
        let shared = gate.clone();
        tokio::spawn(async move {
            let (mut allowance, mut was_behind) = (None, false);
            loop {
                let start = Instant::now();
                sleep(PERIOD).await;
                // A task that a timer wakes may go ahead of the queue.
                tokio::task::yield_now().await;
                let is_pool_full =
                    db.num_idle() == 0 && db.size() >= db.options().get_max_connections();
                let is_behind = start.elapsed() > PERIOD + LATE || is_pool_full;
                // One late period may be only the machine's doing.
                allowance = shared
                    .adjust(allowance, std::mem::replace(&mut was_behind, is_behind) && is_behind);
            }
        });
        gate
    }

    /// Begins a period, and gives its allowance. With `None` there is no limit.
    fn adjust(&self, allowance: Option<usize>, is_behind: bool) -> Option<usize> {
        let (come, unused) = (self.come.swap(0, Relaxed), self.turns.forget_permits(usize::MAX));
        let next = match allowance {
            _ if is_behind => Some((allowance.unwrap_or(come) / 2).max(LEAST)),
            Some(last) if unused <= last / 2 => Some(last + LEAST / 4),
            _ => None,
        };
        self.turns.add_permits(next.unwrap_or(0));
        if self.is_closing.swap(next.is_some(), Relaxed) != next.is_some() {
            metrics::gauge!("gps_overloaded").set(u8::from(next.is_some()));
        }
        next
    }

    /// Counts a request, and says whether it may have to wait for a turn.
    pub(super) fn is_closing(&self) -> bool {
        self.come.fetch_add(1, Relaxed);
        self.is_closing.load(Relaxed)
    }

    pub(super) async fn pass(&self) -> Result<()> {
        match timeout(PATIENCE, self.turns.acquire()).await {
            Ok(Ok(turn)) => turn.forget(),
            _ if !self.is_closing.load(Relaxed) => {}
            _ => {
                let cause = "the service is very busy, and games come first; try again shortly";
                return Err(Error::Overloaded(cause.to_owned()));
            }
        }
        Ok(())
    }
}
