//! Running the engine on low-priority threads, so that it cannot slow a request.

use std::sync::Arc;

use gps_platform::{Error, Result};
use tokio::sync::Semaphore;

/// Calls that may be in one queue.
const WAITING: usize = 32;

/// Does the work on a thread that gives way to requests.
pub(crate) async fn run<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    gps_platform::low_priority::run("skirmish", 10, work).await
}

/// Work that callers ask for, done one piece at a time.
pub(crate) struct Queue {
    what: &'static str,
    waiting: Semaphore,
    turn: Arc<Semaphore>,
}

impl Queue {
    pub(crate) fn new(what: &'static str) -> Self {
        Self { what, waiting: Semaphore::new(WAITING), turn: Arc::new(Semaphore::new(1)) }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _permit = self.waiting.try_acquire().map_err(|_| {
            Error::Busy(format!("the limit of {WAITING} {} are waiting; try again", self.what))
        })?;
        let turn = self.turn.clone().acquire_owned().await.map_err(Error::internal)?;
        // The permit moves to the thread, since it runs on if the caller hangs up.
        run(move || {
            let _turn = turn;
            work()
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::time::timeout;

    use super::*;

    #[tokio::test]
    async fn a_caller_who_hangs_up_keeps_the_turn_and_a_full_queue_refuses() {
        let (queue, moment) = (Queue::new("jobs"), Duration::from_millis(1));
        let (release, held) = std::sync::mpsc::channel::<()>();
        timeout(moment, queue.run(move || Ok(held.recv()))).await.unwrap_err();

        let mut waiting = Vec::from_iter((0..WAITING).map(|n| Box::pin(queue.run(move || Ok(n)))));
        for call in &mut waiting {
            timeout(moment, call).await.unwrap_err();
        }
        assert!(matches!(queue.run(|| Ok(())).await, Err(Error::Busy(_))));
        drop(release);
        for (number, call) in waiting.into_iter().enumerate() {
            assert_eq!(call.await.unwrap(), number);
        }
    }
}
