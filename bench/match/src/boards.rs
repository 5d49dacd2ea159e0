//! Seeded boards, their double-dummy tricks, and sharing them among the cores.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use anyhow::Result;
use gps_bridge::{BySeat, Deal, Method, Seat, Strain, Vulnerability, join_list, parse_list};
use gps_bridge_robot::{Board, STRAINS, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::journal::Journal;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Which deals
    #[arg(long, default_value_t = 1, value_name = "S")]
    seed: u32,
    /// How many of them
    #[arg(long, default_value_t = 2000, value_name = "N")]
    boards: u32,
    /// Where solved deals are kept
    #[arg(long, default_value = "target/match", value_name = "FOLDER")]
    cache: PathBuf,
    /// How many threads; by default, one for each core
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

impl Options {
    /// Where one kind of the solver's answers for these deals is kept.
    pub(crate) fn journal(&self, kind: &str) -> Result<Journal> {
        Journal::open(Some(&self.cache.join(format!("{kind}-{}.txt", self.seed))))
    }
}

pub(crate) struct Boards<'a> {
    options: &'a Options,
    solved: Journal,
}

impl<'a> Boards<'a> {
    pub(crate) fn open(options: &'a Options) -> Result<Self> {
        Ok(Self { options, solved: options.journal("tricks")? })
    }

    pub(crate) fn board(&self, number: u32) -> Board {
        let seed = u64::from(self.options.seed) << 32 | u64::from(number);
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let deal = Deal::shuffled(|pack| pack.shuffle(random));
        Board::new(
            deal,
            Seat::dealer_of(number),
            Vulnerability::of_board(number),
            Method::CrossImps,
        )
    }

    /// Each declarer's tricks. A strain is solved when it is first asked for.
    pub(crate) fn tricks(
        &self,
        number: u32,
        strain: Strain,
        solver: &mut Solver,
    ) -> Result<BySeat<u8>> {
        let place = STRAINS.iter().position(|&one| one == strain).unwrap_or(0) as u32;
        let solve = || Ok(join_list(&solver.declare(&self.board(number).deal, strain).0));
        let tricks: Vec<u8> = parse_list(&self.solved.line(10 * number + place, solve)?)?;
        Ok(BySeat(tricks[..].try_into()?))
    }

    /// Does the work for each board's number, in order. Each thread has a solver and its own `S`.
    pub(crate) fn map<S, T: Send>(
        &self,
        start: impl Fn() -> Result<S> + Sync,
        work: impl Fn(u32, &mut S, &mut Solver) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicU32::new(1);
        let share = || -> Result<Vec<(u32, T)>> {
            let (mut own, mut solver, mut done) = (start()?, Solver::new(), Vec::new());
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number <= self.options.boards
            {
                done.push((number, work(number, &mut own, &mut solver)?));
            }
            Ok(done)
        };
        let count = self.options.threads.map_or_else(thread::available_parallelism, Ok)?;
        thread::scope(|scope| {
            let spawn = |_| {
                thread::Builder::new().stack_size(Solver::STACK_BYTES).spawn_scoped(scope, share)
            };
            let mut done = Vec::new();
            for thread in (0..count.get()).map(spawn).collect::<Result<Vec<_>, _>>()? {
                done.extend(thread.join().expect("no thread panics")?);
            }
            done.sort_unstable_by_key(|&(number, _)| number);
            Ok(done.into_iter().map(|(_, answer)| answer).collect())
        })
    }
}
