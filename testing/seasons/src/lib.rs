//! Simulated `clubs` whose true skill is known, the `baselines` that the rating is measured against,
//! and the `trial` that walks them all through a season. `files` writes a night for the programs to read.

pub mod baselines;
pub mod clubs;
pub mod files;
pub mod trial;
