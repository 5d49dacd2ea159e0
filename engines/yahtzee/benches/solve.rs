//! Races a full solve against the yatzy-solver crate: the same rules, precision and cores.

use std::num::NonZeroUsize;
use std::time::Instant;

use gps_yahtzee::{Rules, Solver};
use yatzy_solver::{JokerRule, State, Variant};

fn timed(solve: impl Fn() -> f64) -> (f64, f64) {
    let start = Instant::now();
    let expected = solve();
    (start.elapsed().as_secs_f64(), expected)
}

/// The middle of three runs.
fn median(solve: impl Fn() -> f64) -> (f64, f64) {
    let mut runs = [(); 3].map(|()| timed(&solve));
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs[1]
}

fn main() {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let (ours, expected) = median(|| Solver::solve(Rules::Forced, cores).expected_score());
    let (alone, _) = median(|| Solver::solve(Rules::Forced, NonZeroUsize::MIN).expected_score());
    let (theirs, their_expected) = median(|| {
        let variant = Variant::american_with(Some(JokerRule::Forced));
        yatzy_solver::Solver::build(&variant).state_value(&State::new())
    });
    println!("gps-yahtzee, 1 thread    {alone:7.3} s");
    println!("gps-yahtzee, {cores} threads   {ours:7.3} s  {expected:.9}");
    println!("yatzy-solver, {cores} threads  {theirs:7.3} s  {their_expected:.9}");
    println!("{:.1} times as fast", theirs / ours);
    assert!((expected - their_expected).abs() < 1e-9, "the solvers disagree");
    assert!(theirs >= 10.0 * ours, "a solve should be ten times as fast as the rival's");
}
