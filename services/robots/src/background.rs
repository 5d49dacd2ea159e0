//! Feeding the queue with the work that waits in the database.

use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt};
use gps_bridge_robot::Solver;
use gps_platform::{Error, Platform, Result};
use gps_robot_queue::{Priority, Queue};

use crate::store::Origin;
use crate::{Settings, analysis, field};

const POLL: Duration = Duration::from_secs(1);

/// A piece of work that is already in the queue. Awaiting it stores its answer.
pub(crate) type Queued = BoxFuture<'static, Result<()>>;

/// Queues `solve` at once, and gives its answer to `store`.
pub(crate) fn enqueue<T, F>(
    priority: Priority,
    solve: impl FnOnce(&mut Solver) -> T + Send + 'static,
    store: impl FnOnce(T) -> F + Send + 'static,
) -> Queued
where
    T: Send + 'static,
    F: Future<Output = Result<()>> + Send,
{
    let answer = Queue::shared().run(priority, |solver, _| solve(solver));
    async move { store(answer.await.map_err(Error::internal)?).await }.boxed()
}

/// Starts the robot field and the analysis, as far as the settings ask for them.
pub fn start_background(platform: &Platform, settings: Settings) {
    if settings.field_tables > 0 {
        follow(platform, "robot field", move |platform| {
            field::claim(platform, settings.field_tables)
        });
    }
    if settings.analysis {
        for (deals, results, origin) in [
            ("analysis of live deals", "review of live results", Origin::Live),
            ("analysis of imported deals", "review of imported results", Origin::Imported),
        ] {
            follow(platform, deals, move |platform| analysis::claim_deal(platform.db, origin));
            follow(platform, results, move |platform| analysis::claim_review(platform.db, origin));
        }
    }
}

fn follow<F>(
    platform: &Platform,
    job: &'static str,
    claim: impl Fn(Platform) -> F + Copy + Send + Sync + 'static,
) where
    F: Future<Output = Result<Option<Queued>>> + Send + 'static,
{
    let shared = platform.clone();
    platform.feed.follow(job, &[], POLL, move || drain(shared.clone(), claim));
}

/// Works until nothing is left to claim. The next piece is queued before the last is awaited, or else
/// the thread would begin less urgent work each time that this loop is at the database.
async fn drain<F>(platform: Platform, claim: impl Fn(Platform) -> F) -> Result<()>
where
    F: Future<Output = Result<Option<Queued>>>,
{
    let mut current = claim(platform.clone()).await?;
    while let Some(piece) = current {
        let next = claim(platform.clone()).await;
        // A piece that fails must not take the other with it, since that one stays claimed.
        if let Err(cause) = piece.await {
            if let Ok(Some(next)) = next {
                next.await?;
            }
            return Err(cause);
        }
        current = match next? {
            // Storing a table of the field makes its board due again.
            None => claim(platform.clone()).await?,
            next => next,
        };
    }
    Ok(())
}
