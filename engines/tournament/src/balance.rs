//! How evenly a movement compares its pairs, and switching tables to make that better.
//!
//! Two pairs are compared by +1 for each round in which they sit the same way, by −1 when they sit
//! opposite ways, and by the number of tables less one when they meet. The total is fixed, so the
//! least sum of squares is the most even.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Round;

/// About how many multiplications the search may make.
const EFFORT: usize = 8_000_000;
/// The least and the most times that it tries every table.
const SWEEPS: [usize; 2] = [4, 1500];

pub(crate) fn quality(pairs: usize, rounds: &[Round]) -> f64 {
    let seating = Seating::new(pairs, rounds);
    let (mut total, mut squares) = (0, 0);
    for one in 0..pairs {
        let mut compared = Vec::from_iter((0..one).map(|other| seating.agreement(one, other)));
        for &other in seating.opponents[one].iter().filter(|&&other| other < one) {
            compared[other] += seating.tables;
        }
        total += compared.iter().sum::<i64>();
        squares += compared.iter().map(|amount| amount * amount).sum::<i64>();
    }
    let count = (pairs * (pairs - 1) / 2) as i64;
    let (even, over) = (total.div_euclid(count), total.rem_euclid(count));
    let least = (count - over) * even * even + over * (even + 1) * (even + 1);
    if squares == 0 { 100.0 } else { 100.0 * least as f64 / squares as f64 }
}

/// Simulated annealing, which keeps the best seating that it has passed through.
pub(crate) fn improve(pairs: usize, rounds: &mut [Round]) {
    let tables = rounds.iter().enumerate();
    let tables = tables.flat_map(|(round, own)| own.tables.iter().map(move |&at| (round, at)));
    let tables = Vec::from_iter(tables);
    let mut seating = Seating::new(pairs, rounds);
    let sweeps = (EFFORT / (4 * tables.len() * rounds.len())).clamp(SWEEPS[0], SWEEPS[1]);
    let hottest = 8.0 * (rounds.len() as f64 + seating.tables as f64);
    let mut luck = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut cost, mut best) = (0, (0, seating.ways.clone()));
    for sweep in 1..=sweeps {
        let heat = hottest * (1.0 - sweep as f64 / sweeps as f64).powi(2);
        for &(round, table) in &tables {
            let change = seating.cost_of_switching(round, table);
            if change < 0 || luck.random::<f64>() < (-change as f64 / heat).exp() {
                seating.switch(round, table);
                cost += change;
            }
        }
        if cost < best.0 {
            best = (cost, seating.ways.clone());
        }
    }
    for (round, own) in rounds.iter_mut().enumerate() {
        let switched = own.tables.iter_mut().filter(|table| best.1[table[0]][round] < 0);
        switched.for_each(|table| table.reverse());
    }
}

struct Seating {
    tables: i64,
    /// By pair and round: 1 for North-South, −1 for East-West, and 0 for sitting out.
    ways: Vec<Vec<i64>>,
    opponents: Vec<Vec<usize>>,
    /// For two different rounds, how many more pairs sit the same way in both than opposite ways.
    /// Its squares add up to those of the pairs' agreements, less a constant, and it is far smaller.
    alike: Vec<Vec<i64>>,
}

impl Seating {
    fn new(pairs: usize, rounds: &[Round]) -> Self {
        let (mut ways, mut opponents) = (vec![vec![0; rounds.len()]; pairs], vec![vec![]; pairs]);
        for (round, own) in rounds.iter().enumerate() {
            for &[ns, ew] in &own.tables {
                (ways[ns][round], ways[ew][round]) = (1, -1);
                opponents[ns].push(ew);
                opponents[ew].push(ns);
            }
        }
        let alike = |one: usize, other: usize| match one == other {
            true => 0,
            false => ways.iter().map(|own| own[one] * own[other]).sum(),
        };
        let row = |one| (0..rounds.len()).map(|other| alike(one, other)).collect();
        let alike = (0..rounds.len()).map(row).collect();
        Self { tables: (pairs / 2) as i64, ways, opponents, alike }
    }

    /// How many more rounds two pairs sit the same way than opposite ways.
    fn agreement(&self, one: usize, other: usize) -> i64 {
        self.ways[one].iter().zip(&self.ways[other]).map(|(own, others)| own * others).sum()
    }

    /// What switching a table would add to `alike`, for its round and another.
    fn step(&self, round: usize, table: [usize; 2], other: usize) -> i64 {
        let [one, two] = table.map(|pair| self.ways[pair][round] * self.ways[pair][other]);
        if other == round { 0 } else { -2 * (one + two) }
    }

    /// What switching a table would add to the sum of squares.
    fn cost_of_switching(&self, round: usize, table: [usize; 2]) -> i64 {
        let squares = self.alike[round].iter().enumerate().map(|(other, alike)| {
            let step = self.step(round, table, other);
            step * (2 * alike + step)
        });
        let with_opponents = table.iter().map(|&pair| {
            let others = self.opponents[pair].iter().filter(|other| !table.contains(other));
            self.ways[pair][round] * others.map(|&other| self.ways[other][round]).sum::<i64>()
        });
        squares.sum::<i64>() - 4 * self.tables * with_opponents.sum::<i64>()
    }

    fn switch(&mut self, round: usize, table: [usize; 2]) {
        for other in 0..self.alike.len() {
            let step = self.step(round, table, other);
            self.alike[round][other] += step;
            self.alike[other][round] += step;
        }
        table.into_iter().for_each(|pair| self.ways[pair][round] *= -1);
    }
}
