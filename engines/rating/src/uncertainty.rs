//! How sure a fit is of each strength.

use nalgebra::{DMatrix, DVector};

use crate::constants::{LUCK, NEWCOMER};
use crate::evidence::NOBODY;
use crate::fit::{Fit, FitError};
use crate::groups::Groups;

/// Up to these sizes, inverting the fit's matrix takes no more than a second or two.
const EXACT_PLAYERS: usize = 1000;
const EXACT_ROWS: usize = 100_000;
/// Each round carries the doubt about a partner one partnership further.
const ROUNDS: usize = 8;

pub(crate) struct Estimate {
    /// By player.
    pub(crate) variances: Vec<f64>,
    /// Between the two of each partnership. It nears −1 for those who play only together.
    pub(crate) correlations: Vec<f64>,
}

/// The variances that follow from who partnered whom, were the opponents' strength known. Each
/// partnership tells a player as much as its boards allow, given what else is known of the partner.
/// This is Gaussian belief propagation, and takes time in proportion to the nights.
pub(crate) fn by_partnerships(fit: &Fit, partnerships: &[[u32; 2]]) -> Estimate {
    let mut precisions = vec![0.0; partnerships.len()];
    for &(night, fade) in &fit.nights {
        for (stretch, rows) in night.compared() {
            let a_board = fade / (4.0 * LUCK * LUCK * stretch);
            for row in rows {
                for pair in row.pairs {
                    let partnership = night.pairs[pair as usize].partnership as usize;
                    precisions[partnership] += a_board * f64::from(row.weight);
                }
            }
        }
    }
    let mut told = vec![[0.0; 2]; partnerships.len()];
    let mut known = vec![1.0 / NEWCOMER; fit.weights.len()];
    let otherwise = |known: &[f64], players: [u32; 2], told: [f64; 2]| {
        [0, 1].map(|own| {
            known.get(players[own] as usize).map_or(1.0 / NEWCOMER, |all| all - told[own])
        })
    };
    for _ in 0..ROUNDS {
        let mut next = vec![1.0 / NEWCOMER; known.len()];
        for ((&players, told), &own) in partnerships.iter().zip(&mut told).zip(&precisions) {
            let [one, other] = otherwise(&known, players, *told);
            *told = match players[0] == players[1] {
                true => [2.0 * own; 2],
                false => [other, one].map(|partner| own * partner / (own + partner)),
            };
            for (player, told) in players.into_iter().zip(*told).filter(|&(who, _)| who != NOBODY) {
                next[player as usize] += told;
            }
        }
        known = next;
    }
    let correlations =
        partnerships.iter().zip(told).zip(precisions).map(|((&players, told), own)| {
            let [one, other] = otherwise(&known, players, told);
            if players[0] == players[1] { 1.0 } else { -own / ((one + own) * (other + own)).sqrt() }
        });
    let correlations = correlations.collect();
    Estimate { variances: known.into_iter().map(f64::recip).collect(), correlations }
}

/// The variance of each strength about its group's average, or `None` if the fit is too large.
/// Unlike the estimate, it has the doubt about how two fields compare that share few players.
pub(crate) fn exactly(fit: &Fit, groups: &Groups) -> Result<Option<Vec<f64>>, FitError> {
    let players = fit.weights.len();

    if players > EXACT_PLAYERS || fit.rows() > EXACT_ROWS {
        return Ok(None);
    }
    let column = |own| fit.times(&DVector::from_fn(players, |row, _| f64::from(row == own)));
    let matrix = DMatrix::from_columns(&Vec::from_iter((0..players).map(column)));
    let covariances = matrix.cholesky().ok_or(FitError { players })?.inverse();
    let with_average = &covariances * DVector::from_column_slice(&groups.shares);
    let of_averages = groups.means(with_average.as_slice());
    let variance = |(own, &leader): (usize, &usize)| {
        (covariances[(own, own)] - 2.0 * with_average[own] + of_averages[leader]).max(0.0)
    };
    Ok(Some(groups.leaders.iter().enumerate().map(variance).collect()))
}
