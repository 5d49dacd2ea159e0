//! A quick estimate of a declarer's double-dummy tricks, from all four hands.
//!
//! The solver needs tens of milliseconds for a strain, which would leave a bidder a dozen deals to go by.
//! This small network needs microseconds, and says how sure it is. `gps-match fit` makes its weights from
//! random deals that the solver has solved.

mod features;

use std::sync::LazyLock;

pub use features::{FEATURES, Features, Role, force_out};
use gps_bridge::{BySeat, Deal, Seat, Strain};

use crate::holdings::Holdings;

/// How many units each of the two layers has.
pub const WIDTH: usize = 32;
/// The values of a layer's units, or the weights that lead from one value to all of them.
pub type Row = [f32; WIDTH];
/// How many rows of weights there are.
pub const ROWS: usize = 3 * (FEATURES + WIDTH) + 2 * 4;

static FITTED: LazyLock<Network> =
    LazyLock::new(|| Network(read_rows(include_bytes!("weights.bin"))));

/// The rows of weights. The first layer looks at one suit at a time, and the second adds up the four.
pub struct Network(pub Vec<Row>);

/// A logistic distribution. Rounded, and kept within 0 to 13, it is that of the tricks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Its middle.
    pub centre: f32,
    /// Its scale.
    pub spread: f32,
}

/// An estimate, with the values of the units on the way to it.
pub struct Working {
    /// The first layer, for each suit.
    pub suits: [Row; 4],
    /// The second layer.
    pub whole: Row,
    /// The outcome.
    pub estimate: Estimate,
}

impl Role {
    /// Where its rows begin, for the first layer and for the second.
    pub fn rows(self) -> [usize; 2] {
        let first = self as usize * (FEATURES + WIDTH);
        [first, first + FEATURES]
    }

    /// The rows of its kind of contract: the second layer's biases, the weights of the centre and of the
    /// logarithm of the spread, and the biases of those two.
    pub fn last_rows(self) -> [usize; 4] {
        std::array::from_fn(|row| ROWS - if self == Self::NoTrump { 4 } else { 8 } + row)
    }
}

impl AsMut<[Row]> for Network {
    fn as_mut(&mut self) -> &mut [Row] {
        &mut self.0
    }
}

impl Network {
    /// The one that the robot uses.
    pub fn fitted() -> &'static Self {
        &FITTED
    }

    /// Works out an estimate.
    pub fn work(&self, features: &Features) -> Working {
        let [biases, centre, spread, constants] = features[0].0.last_rows().map(|row| &self.0[row]);
        let mut whole = *biases;
        let suits = features.each_ref().map(|(role, numbers)| {
            let ([first, second], mut units) = (role.rows(), [0.0; WIDTH]);
            add_rows(&mut units, numbers, &self.0[first..]);
            let units = units.map(|unit| unit.max(0.0));
            add_rows(&mut whole, &units, &self.0[second..]);
            units
        });
        let whole = whole.map(|unit| unit.max(0.0));
        let (centre, spread) =
            (dot(&whole, centre) + constants[0], dot(&whole, spread) + constants[1]);
        Working { suits, whole, estimate: Estimate { centre, spread: spread.exp() } }
    }
}

impl Estimate {
    pub(crate) fn of(hands: &BySeat<Holdings>, strain: Strain, declarer: Seat) -> Self {
        FITTED.work(&features::of(hands, strain, declarer)).estimate
    }

    /// The tricks, with so many spreads of luck.
    pub fn tricks(self, luck: f32) -> u8 {
        (self.centre + luck * self.spread + 0.5).clamp(0.0, 13.0) as u8
    }
}

/// What a network is told of a deal.
pub fn describe(deal: &Deal, strain: Strain, declarer: Seat) -> Features {
    features::of(&BySeat(Seat::ALL.map(|seat| deal.hand(seat).into())), strain, declarer)
}

/// The rows in a file of weights.
pub fn read_rows<const N: usize>(bytes: &[u8]) -> Vec<[f32; N]> {
    Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes))
        .as_chunks()
        .0
        .to_vec()
}

/// Adds so much of each row.
#[inline]
pub fn add_rows(sum: &mut Row, amounts: &[f32], rows: &[Row]) {
    let mut total = *sum;
    for (amount, row) in amounts.iter().zip(rows) {
        total = std::array::from_fn(|unit| total[unit] + amount * row[unit]);
    }
    *sum = total;
}

/// The sum of the products of two rows.
#[inline]
pub fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
