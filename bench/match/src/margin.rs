//! The figures of a match: a mean with its standard error, and times.

use std::fmt;
use std::time::Duration;

pub(crate) struct Margin {
    mean: f64,
    error: f64,
}

impl Margin {
    pub(crate) fn of(values: impl IntoIterator<Item = i32>) -> Self {
        let values: Vec<f64> = values.into_iter().map(f64::from).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self { mean, error: (squares / (count - 1.0) / count).sqrt() }
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.3} ± {:.3}", self.mean, self.error)
    }
}

/// Says how long some moves took, if any were made in this run.
pub(crate) fn print_times(kind: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    if let Some(last) = times.len().checked_sub(1) {
        let (mean, high, most) = (
            times.iter().sum::<Duration>() / times.len() as u32,
            times[last * 95 / 100],
            times[last],
        );
        println!("A {kind} took {mean:.1?} on average, {high:.1?} at p95 and {most:.1?} at worst.");
    }
}
