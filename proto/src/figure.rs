//! Points and averages as people read them, the same on a page as in a terminal.

use crate::v1::{Ladder, Scoring};

impl Ladder {
    /// An average on this ladder, such as `+3.01` or `59.58%`.
    pub fn figure(&self, average: f64) -> String {
        figure(average, self.unit == "%")
    }
}

impl Scoring {
    /// Points by this method, such as `+3.01` or `59.58%`.
    ///
    /// ```
    /// use gps_proto::v1::Scoring;
    ///
    /// assert_eq!(Scoring::Mp.figure(53.125), "53.13%");
    /// assert_eq!(Scoring::Imp.figure(1.005), "+1.01");
    /// assert_eq!(Scoring::Imp.figure(-0.001), "0.00");
    /// ```
    pub fn figure(self, points: f64) -> String {
        figure(points, self == Self::Mp)
    }
}

fn figure(value: f64, is_percent: bool) -> String {
    // Halves go away from zero, also where the nearest float is a hair short of the half.
    let value = (value * 100.0 + 1e-9_f64.copysign(value)).round() / 100.0;
    match value {
        _ if is_percent => format!("{value:.2}%"),
        0.0 => "0.00".to_owned(),
        _ => format!("{value:+.2}"),
    }
}
