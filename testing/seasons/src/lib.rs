//! Simulated `clubs` whose true skill is known, the `baselines` that the rating is measured against,
//! and the `trial` that walks them all through a season.

pub mod baselines;
pub mod clubs;
pub mod trial;
