//! Fitting rows of weights to examples, with Adam, and saving them.

use std::path::Path;

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

pub(crate) struct Descent {
    pub(crate) passes: usize,
    pub(crate) batch: usize,
    /// The rate falls from this to nothing.
    pub(crate) first_rate: f32,
    pub(crate) decay: f32,
}

impl Descent {
    /// `add_slopes` adds the slopes of one example's loss.
    pub(crate) fn fit<N: AsMut<[[f32; WIDTH]]>, E, const WIDTH: usize>(
        &self,
        network: &mut N,
        examples: &[E],
        random: &mut Xoshiro256PlusPlus,
        add_slopes: impl Fn(&N, &E, &mut [[f32; WIDTH]]),
    ) {
        let rows = network.as_mut().len();
        let (mut order, mut slopes) = (Vec::from_iter(examples), vec![[0.0; WIDTH]; rows]);
        let (mut means, mut squares) = (vec![0.0_f32; rows * WIDTH], vec![0.0_f32; rows * WIDTH]);
        let (mut step, steps) = (0, self.passes * examples.len().div_ceil(self.batch));
        for _ in 0..self.passes {
            order.shuffle(random);
            for batch in order.chunks(self.batch) {
                slopes.fill([0.0; WIDTH]);
                batch.iter().for_each(|example| add_slopes(network, example, &mut slopes));
                step += 1;
                let rate = self.first_rate
                    * (1.0 - step as f32 / steps as f32)
                    * (step as f32 / 200.0).min(1.0);
                let weights =
                    network.as_mut().as_flattened_mut().iter_mut().zip(slopes.as_flattened());
                for ((weight, slope), (mean, square)) in
                    weights.zip(means.iter_mut().zip(&mut squares))
                {
                    // The small terms keep the moments of an unused weight from becoming subnormal, and slow.
                    *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                    *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
                    *weight -= rate * (*mean / square.sqrt() + self.decay * *weight) + 1e-12;
                }
            }
        }
    }
}

pub(crate) fn save<const WIDTH: usize>(rows: &[[f32; WIDTH]], path: &Path) -> Result<()> {
    let bytes = Vec::from_iter(rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
