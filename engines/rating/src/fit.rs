//! The strengths that best explain some nights, by weighted least squares.
//!
//! The sum of squares has three parts: each row's miss, each player's distance from the nights that
//! they played in, and their distance from average. Its matrix is never stored. Conjugate gradients
//! need only its product with a vector, which is one pass over the nights.

use nalgebra::DVector;

use crate::constants::{HALF_LIFE_DAYS, LUCK, NEWCOMER, SPREAD, WIDE_SPREAD};
use crate::evidence::{Evidence, Row};

/// The hardest fits that have been seen take a few hundred.
const MOST_STEPS: usize = 5000;
/// With more rows each step takes long, so the fit stops a place or two sooner.
const LARGE: usize = 500_000;
/// Nothing fades to less, so that every player has some weight to divide by.
const FAINTEST: f64 = 1e-9;

/// The fit found no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the fit of {players} players' ratings did not settle")]
pub struct FitError {
    pub(crate) players: usize,
}

/// The equations for some nights, which are in order of day.
pub(crate) struct Fit<'a> {
    /// Each with how much it has faded by the last.
    pub(crate) nights: Vec<(&'a Evidence, f64)>,
    /// Each player's boards, faded and discounted.
    pub(crate) weights: Vec<f64>,
}

impl<'a> Fit<'a> {
    /// The nights name only the first so many players.
    pub(crate) fn new(nights: &'a [Evidence], players: usize) -> Self {
        let faded = |night: &'a Evidence| {
            let age = (nights[nights.len() - 1].day - night.day).whole_days();
            (night, (-age as f64 / HALF_LIFE_DAYS).exp2().max(FAINTEST))
        };
        let nights = Vec::from_iter(nights.iter().map(faded));
        let mut weights = vec![0.0; players];
        for (night, fade) in &nights {
            night.named().iter().for_each(|own| weights[own.player as usize] += fade * own.weight);
        }
        Self { nights, weights }
    }

    pub(crate) fn rows(&self) -> usize {
        self.nights.iter().map(|(night, _)| night.rows.len()).sum()
    }

    /// Improves `strengths` until no equation is out by more than the tolerance.
    pub(crate) fn solve(&self, strengths: &mut [f64], tolerance: f64) -> Result<(), FitError> {
        let players = self.weights.len();
        let tolerance = if self.rows() > LARGE { 30.0 * tolerance } else { tolerance };
        let diagonal = self.weights.iter().map(|own| own / (4.0 * LUCK * LUCK) + 1.0 / NEWCOMER);
        let diagonal = DVector::from_iterator(players, diagonal);
        let mut answer = DVector::from_column_slice(strengths);
        let mut residual = -self.slope(&answer, 1.0);
        let mut direction = residual.component_div(&diagonal);
        let mut size = residual.dot(&direction);
        for _ in 0..MOST_STEPS {
            if !size.is_finite() {
                break;
            } else if residual.amax() <= tolerance {
                strengths.copy_from_slice(answer.as_slice());
                return Ok(());
            }
            let product = self.times(&direction);
            let step = size / direction.dot(&product);
            answer.axpy(step, &direction, 1.0);
            residual.axpy(-step, &product, 1.0);
            let scaled = residual.component_div(&diagonal);
            let before = std::mem::replace(&mut size, residual.dot(&scaled));
            direction.axpy(1.0, &scaled, size / before);
        }
        Err(FitError { players })
    }

    /// The product of the equations' matrix and a vector.
    pub(crate) fn times(&self, strengths: &DVector<f64>) -> DVector<f64> {
        self.slope(strengths, 0.0)
    }

    /// Half the gradient of the sum of squares, with every score multiplied by `scores`.
    fn slope(&self, strengths: &DVector<f64>, scores: f64) -> DVector<f64> {
        let strengths = strengths.as_slice();
        let mut slope = Vec::from_iter(strengths.iter().map(|own| own / WIDE_SPREAD.powi(2)));
        // The mean level of each player's nights, until it is divided by their weight.
        let mut company = vec![0.0; strengths.len()];
        let (mut of_pairs, mut misses) = (Vec::new(), Vec::new());
        let mut of_levels = Vec::with_capacity(self.nights.len());
        for &(night, fade) in &self.nights {
            let level = night.strengths(strengths, &mut of_pairs);
            misses.clear();
            misses.resize(of_pairs.len(), 0.0);
            night.compared().for_each(|(_, rows)| add_misses(rows, &of_pairs, scores, &mut misses));
            let mut of_level = 0.0;
            for (pair, miss) in night.pairs.iter().zip(&misses) {
                for player in night.players(pair) {
                    *slope.get_mut(player as usize).unwrap_or(&mut of_level) +=
                        miss * fade / (2.0 * LUCK * LUCK);
                }
            }
            of_levels.push(of_level);
            for member in night.named() {
                company[member.player as usize] += fade * member.weight * level;
            }
        }
        // From here on, `company` is each player's pull on the levels of their nights.
        for (player, company) in company.iter_mut().enumerate() {
            let weight = self.weights[player].max(f64::MIN_POSITIVE.sqrt());
            let pull = (strengths[player] - *company / weight) / SPREAD.powi(2);
            slope[player] += pull;
            *company = pull / weight;
        }
        for (&(night, fade), of_level) in self.nights.iter().zip(of_levels) {
            let pulls = night.named().iter().map(|own| own.weight * company[own.player as usize]);
            let of_level = of_level - fade * pulls.sum::<f64>();
            night.named().iter().for_each(|own| slope[own.player as usize] += own.share * of_level);
        }
        DVector::from_vec(slope)
    }
}

/// Adds to each pair how far its rows miss. What all rows miss by is the level of the comparison,
/// and says nothing of any one.
fn add_misses(rows: &[Row], of_pairs: &[f64], scores: f64, misses: &mut [f64]) {
    let miss = |row: &Row| {
        let [ns, ew] = row.pairs;
        of_pairs[ns as usize] - of_pairs[ew as usize] - scores * f64::from(row.score)
    };
    let (mut sum, mut weight) = (0.0, 0.0);
    for row in rows {
        sum += f64::from(row.weight) * miss(row);
        weight += f64::from(row.weight);
    }
    let shared = sum / weight;
    for row in rows {
        let own = f64::from(row.weight) * (miss(row) - shared);
        misses[row.pairs[0] as usize] += own;
        misses[row.pairs[1] as usize] -= own;
    }
}
