//! Solving every position between turns, from the full card back to the empty one.
//!
//! A position is the open boxes, whether a further Yahtzee earns 100, and the upper sum up to 63.
//! Positions that differ only in that sum take the same steps, so they go side by side in a vector.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use crate::category::POINTS;
use crate::handfuls::{self, EMPTY, ROLLS, Values};
use crate::rules::{ALL_BOXES, UPPER_BONUS, UPPER_TARGET, YAHTZEE_BONUS};
use crate::{Category, Dice, Rules};

/// With eight, the values of all handfuls fit a first-level cache of 32 KiB.
const LANES: usize = 8;
const TARGET: usize = UPPER_TARGET as usize;

/// The points to come, for each upper sum. They include the upper bonus until it is earned.
pub(super) type Row = [f64; TARGET + 1];

pub(super) struct Table {
    /// A row is solved once, by one thread, and any thread that needs it sooner waits.
    rows: Vec<OnceLock<Box<Row>>>,
}

impl Table {
    pub(super) fn solve(rules: Rules, threads: NonZeroUsize) -> Self {
        let table = Self { rows: (0..2 << 13).map(|_| OnceLock::new()).collect() };
        let may_earn = |open: u16| rules != Rules::Plain && open & Category::Yahtzee.bit() == 0;
        let mut work: Vec<_> = (0..=ALL_BOXES)
            .flat_map(|open| [(open, false), (open, true)])
            .filter(|&(open, bonus)| !bonus || may_earn(open))
            .collect();
        // A row needs only rows with one box fewer, which this puts well ahead of it.
        work.sort_by_key(|(open, _)| open.count_ones());

        let (next, level) = (AtomicUsize::new(0), Level::new());
        let worker = || {
            while let Some(&(open, bonus)) = work.get(next.fetch_add(1, Ordering::Relaxed)) {
                let start = Start { table: &table, rules, open, bonus };
                let row = dispatch!(level, simd => start.solve(simd));
                table.rows[Self::index(open, bonus)].get_or_init(|| Box::new(row));
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads.get() {
                // If the system gives no more threads, those that there are do the work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        table
    }

    pub(super) fn row(&self, open: u16, bonus: bool) -> &Row {
        self.rows[Self::index(open, bonus)].wait()
    }

    fn index(open: u16, bonus: bool) -> usize {
        usize::from(open) * 2 + usize::from(bonus)
    }
}

/// The start of a turn, but for the upper sum.
pub(super) struct Start<'a> {
    pub(super) table: &'a Table,
    pub(super) rules: Rules,
    pub(super) open: u16,
    pub(super) bonus: bool,
}

impl Start<'_> {
    #[inline(always)]
    fn solve<S: Simd>(&self, simd: S) -> Row {
        let mut row = [0.0; _];
        if self.open == 0 {
            return row;
        }
        let (sums, count) = self.sums_that_matter();
        let mut values: Values<f64x8<S>> = [f64x8::splat(simd, 0.0); _];
        for (batch, sums) in sums[..count.next_multiple_of(LANES)].as_chunks().0.iter().enumerate()
        {
            self.score::<LANES, _>(
                &mut values,
                sums,
                #[inline(always)]
                |lanes| f64x8::from_slice(simd, &lanes),
                #[inline(always)]
                |a, b| a.max(b),
            );
            for _ in 0..2 {
                handfuls::average(&mut values);
                handfuls::choose(
                    &mut values,
                    #[inline(always)]
                    |a, b| a.max(b),
                );
            }
            handfuls::average(&mut values);
            let expected = values[EMPTY].as_slice();
            if batch == 0 {
                row.fill(expected[0]);
            }
            for (&sum, &value) in sums.iter().zip(expected) {
                row[sum] = value;
            }
        }
        row
    }

    /// The upper sums to solve, and how many they are. The first is 63, which also stands for every
    /// sum that is too low to reach 63: in neither is there a bonus to play for.
    fn sums_that_matter(&self) -> ([usize; TARGET + 1], usize) {
        let (mut reachable, mut most_to_come) = (1u64, 0);
        for face in 1..=6 {
            if self.open & (1 << (face - 1)) == 0 {
                reachable = (0..=5).fold(0, |sums, dice| sums | reachable << (dice * face));
            } else {
                most_to_come += 5 * face;
            }
        }
        let (mut sums, mut count) = ([TARGET; _], 1);
        for sum in TARGET.saturating_sub(most_to_come)..TARGET {
            if reachable >> sum & 1 == 1 {
                sums[count] = sum;
                count += 1;
            }
        }
        (sums, count)
    }

    /// Gives each roll the worth of its best box, for `N` upper sums at once.
    #[inline(always)]
    pub(super) fn score<const N: usize, T>(
        &self,
        values: &mut Values<T>,
        sums: &[usize; N],
        vector: impl Fn([f64; N]) -> T,
        max: impl Fn(T, T) -> T,
    ) where
        T: Copy + std::ops::Add<f64, Output = T>,
    {
        let nothing = vector([0.0; N]);
        values[..ROLLS].fill(nothing);
        let open = || Category::ALL.into_iter().filter(|category| self.open & category.bit() != 0);
        for category in open() {
            let rolls = values.iter_mut().zip(&POINTS[category as usize]);
            if category.is_upper() || category == Category::Yahtzee {
                // What follows depends on the points, which are a multiple of one step.
                let step = if category.is_upper() { category.number() } else { 50 };
                let mut worth = [nothing; 64];
                for points in (0..=(5 * u16::from(step)).min(50) as u8).step_by(step.into()) {
                    worth[usize::from(points)] = vector(self.worth(category, points, sums));
                }
                for (best, &points) in rolls {
                    *best = max(*best, worth[usize::from(points & 63)]);
                }
            } else {
                let after = vector(self.worth(category, 0, sums));
                for (best, &points) in rolls {
                    *best = max(*best, after + f64::from(points));
                }
            }
        }
        for dice in Dice::YAHTZEES {
            if self.rules.is_further_yahtzee(self.open, dice) {
                let mut best = nothing;
                for category in open() {
                    if let Some(points) = self.rules.points(self.open, dice, category) {
                        best = max(best, vector(self.worth(category, points, sums)));
                    }
                }
                values[dice.index()] = best + if self.bonus { YAHTZEE_BONUS.into() } else { 0.0 };
            }
        }
    }

    /// The points to come if `points` go in `category` now, the Yahtzee bonus aside.
    #[inline(always)]
    fn worth<const N: usize>(&self, category: Category, points: u8, sums: &[usize; N]) -> [f64; N] {
        let earns = category == Category::Yahtzee && points > 0 && self.rules != Rules::Plain;
        let row = self.table.row(self.open & !category.bit(), self.bonus || earns);
        let added = if category.is_upper() { usize::from(points) } else { 0 };
        let mut worth = [f64::from(points); N];
        for (worth, &sum) in worth.iter_mut().zip(sums) {
            let reached = (sum + added).min(TARGET);
            let bonus = if sum < TARGET && reached == TARGET { UPPER_BONUS.into() } else { 0.0 };
            *worth += row[reached] + bonus;
        }
        worth
    }
}
