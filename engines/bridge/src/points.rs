//! IMPs and percentages as integers, so that sums do not depend on their order.

use std::ops::{Add, Neg, Sub};

/// A side's IMPs or percentage on one board, in units of 1/720,720,000.
///
/// Every number up to 16 divides the unit, so cross-IMPs and matchpoints are exact on a board of
/// up to 17 results. On larger boards they are rounded to the nearest unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i64);

impl Points {
    /// How many units make one IMP or one percent.
    pub const UNIT: i64 = 720_720_000;

    /// So many whole IMPs or percent.
    pub fn whole(points: i32) -> Self {
        Self(i64::from(points) * Self::UNIT)
    }

    /// The nearest to so many IMPs or percent.
    pub fn from_f64(points: f64) -> Self {
        Self((points * Self::UNIT as f64).round() as i64)
    }

    /// So many units.
    pub fn from_units(units: i64) -> Self {
        Self(units)
    }

    /// The value in units.
    pub fn units(self) -> i64 {
        self.0
    }

    /// The value in IMPs or percent.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::UNIT as f64
    }

    pub(crate) fn ratio(numerator: i128, denominator: i128) -> Self {
        Self(divide_rounding(numerator * i128::from(Self::UNIT), denominator))
    }

    pub(crate) fn scaled(self, times: i64, over: i64) -> Self {
        Self(divide_rounding(i128::from(self.0) * i128::from(times), over.into()))
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The sum of someone's points over some boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    /// The sum, in the units of [`Points`].
    pub units: i64,
    /// How many boards it covers.
    pub boards: i32,
}

impl Total {
    /// Counts one more board.
    pub fn add(&mut self, points: Points) {
        self.units += points.units();
        self.boards += 1;
    }

    /// The mean a board, or 0 with no boards.
    pub fn mean(self) -> f64 {
        self.units as f64 / (f64::from(self.boards.max(1)) * Points::UNIT as f64)
    }

    /// The mean a board to the nearest unit, or 0 with no boards.
    pub fn mean_points(self) -> Points {
        Points(divide_rounding(self.units.into(), self.boards.max(1).into()))
    }

    /// The mean in ten-thousandths, halves away from zero. Totals with equal keys share a rank.
    pub fn sort_key(self) -> i64 {
        divide_rounding(
            self.units.into(),
            i128::from(self.boards.max(1)) * i128::from(Points::UNIT / 10_000),
        )
    }
}

/// The nearest whole quotient, halves away from zero. The denominator is positive.
pub(crate) fn divide_rounding(numerator: i128, denominator: i128) -> i64 {
    (numerator.signum() * ((2 * numerator.abs() + denominator) / (2 * denominator))) as i64
}
