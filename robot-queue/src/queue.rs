//! The queue's threads.
//!
//! Seats and background jobs have separate threads, for two reasons: a seat must not wait for a long
//! analysis that has begun, and a thread that has lowered its priority cannot raise it again. A
//! thread starts when a job needs it and ends when it has been idle, which frees its solver.

use std::cell::LazyCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use gps_bridge_robot::Solver;
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use crate::waiting::{Priority, Ticket, Waiting};

/// A thread's solver. It takes no memory until a job uses it.
pub type LazySolver = LazyCell<Solver>;

type Job = Box<dyn FnOnce(&mut LazySolver) + Send>;

/// Why a job gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the robots' queue is at its limit of {0} jobs; try again shortly")]
    Full(usize),
    #[error("cannot start a thread for the robots: {0}")]
    NoThread(#[from] std::io::Error),
    #[error("a job in the robots' queue panicked")]
    Panicked,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// How many seats think at once. Background jobs have one more thread.
    pub seat_threads: usize,
    /// How many jobs of one priority may wait.
    pub waiting: usize,
    /// A thread ends when it has had no job for this long.
    pub idle: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seat_threads: cores.min(4), waiting: 4096, idle: Duration::from_secs(60) }
    }
}

/// Clones share one queue.
#[derive(Clone)]
pub struct Queue(Arc<Shared>);

struct Shared {
    limits: Limits,
    state: Mutex<State>,
    /// Signalled when a job arrives, and when one stops waiting.
    changed: Condvar,
}

struct State {
    waiting: Waiting<Job>,
    /// By [`Pool`].
    threads: [Threads; 2],
}

#[derive(Clone, Copy, Default)]
struct Threads {
    alive: usize,
    busy: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pool {
    Seats,
    Background,
}

impl Queue {
    pub fn new(limits: Limits) -> Self {
        let state = Mutex::new(State { waiting: Waiting::new(), threads: Default::default() });
        Self(Arc::new(Shared { limits, state, changed: Condvar::new() }))
    }

    /// The one queue that all of a process's tables and background jobs share.
    pub fn shared() -> Self {
        static SHARED: LazyLock<Queue> = LazyLock::new(|| Queue::new(Limits::default()));
        SHARED.clone()
    }

    /// Queues a job at once, without waiting to be polled. Dropping the future removes the job if it
    /// has not begun. If it has, the function that the job is given returns true from then on.
    pub fn run<T, F>(
        &self,
        priority: Priority,
        job: F,
    ) -> impl Future<Output = Result<T, Failure>> + Send + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut LazySolver, &dyn Fn() -> bool) -> T + Send + 'static,
    {
        let ((sender, answer), queued_at) = (oneshot::channel(), Instant::now());
        let job = move |solver: &mut LazySolver| {
            metrics::histogram!("gps_robot_queue_wait_seconds", "priority" => priority.name())
                .record(queued_at.elapsed());
            let outcome = job(solver, &|| sender.is_closed());
            let _ = sender.send(outcome);
        };
        let queued = self.push(priority, Box::new(job));
        async move {
            let _queued = queued?;
            answer.await.map_err(|_| Failure::Panicked)
        }
    }

    fn push(&self, priority: Priority, job: Job) -> Result<RemoveOnDrop, Failure> {
        let Shared { limits, state, changed } = &*self.0;
        let mut state = state.lock();
        let ahead = state.waiting.count(priority);
        if ahead >= limits.waiting {
            return Err(Failure::Full(limits.waiting));
        }
        let (pool, name, most) = match priority {
            Priority::Seat => (Pool::Seats, "robot", limits.seat_threads),
            _ => (Pool::Background, "solver", 1),
        };
        let threads = &mut state.threads[pool as usize];
        if threads.alive < most && threads.alive - threads.busy <= ahead {
            let shared = self.0.clone();
            let thread = std::thread::Builder::new().name(name.to_owned());
            thread.stack_size(Solver::STACK_BYTES).spawn(move || shared.work(pool))?;
            threads.alive += 1;
        }
        let ticket = state.waiting.push(priority, job);
        changed.notify_all();
        Ok(RemoveOnDrop(self.0.clone(), ticket))
    }

    #[cfg(test)]
    pub(crate) fn threads_alive(&self) -> usize {
        self.0.state.lock().threads.iter().map(|threads| threads.alive).sum()
    }
}

struct RemoveOnDrop(Arc<Shared>, Ticket);

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        let removed = self.0.state.lock().waiting.remove(self.1);
        if removed.is_some() {
            self.0.changed.notify_all();
        }
    }
}

impl Shared {
    fn work(&self, pool: Pool) {
        // Only Linux keeps a niceness for each thread. Elsewhere this would lower the whole process.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(if pool == Pool::Background { 19 } else { 5 });
        let mut solver = LazySolver::new(Solver::new);
        while let Some(job) = self.next_job(pool) {
            if catch_unwind(AssertUnwindSafe(|| job(&mut solver))).is_err() {
                // The panic may have left it in the middle of a search.
                solver = LazySolver::new(Solver::new);
            }
            self.state.lock().threads[pool as usize].busy -= 1;
        }
    }

    /// Waits for a job. With `None` the thread is no longer counted, and must end.
    fn next_job(&self, pool: Pool) -> Option<Job> {
        let idle_until = Instant::now() + self.limits.idle;
        let mut state = self.state.lock();
        loop {
            let job = match pool {
                Pool::Seats => state.waiting.next_seat(),
                Pool::Background => state.waiting.next_background(),
            };
            if job.is_some() {
                state.threads[pool as usize].busy += 1;
                return job;
            }
            if Instant::now() < idle_until {
                self.changed.wait_until(&mut state, idle_until);
            } else {
                state.threads[pool as usize].alive -= 1;
                return None;
            }
        }
    }
}
