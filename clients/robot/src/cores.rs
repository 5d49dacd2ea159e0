//! Sharing work among the machine's cores.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result};
use gps_bridge_robot::Solver;
use gps_console::progress;

/// Does the work for each item, with a solver on each core and a progress bar. The order is kept.
pub(crate) fn map<I: Sync, T: Send>(
    what: &str,
    items: &[I],
    work: impl Fn(&I, &mut Solver) -> T + Sync,
) -> Result<Vec<T>> {
    let (bar, next) = (progress(what, items.len() as u64), AtomicUsize::new(0));
    let share = || {
        let (solver, mut done) = (&mut Solver::new(), Vec::new());
        while let place = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(place)
        {
            done.push((place, work(item, solver)));
            bar.inc(1);
        }
        done
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    thread::scope(|scope| {
        let start =
            |_| thread::Builder::new().stack_size(Solver::STACK_BYTES).spawn_scoped(scope, share);
        let threads: Vec<_> =
            (0..cores).map(start).collect::<Result<_, _>>().context("cannot start a thread")?;
        let shares = threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        let mut done: Vec<_> = shares.flatten().collect();
        done.sort_unstable_by_key(|&(place, _)| place);
        Ok(done.into_iter().map(|(_, answer)| answer).collect())
    })
}
