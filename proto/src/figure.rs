//! Points and averages as people read them, the same on a page as in a terminal.

use crate::v1::{Ladder, Scoring};

impl Ladder {
    /// An average on this ladder, such as `+3.01`, `59.58%`, `12.40` or a rating of `1516`.
    pub fn figure(&self, average: f64) -> String {
        match self.unit.as_str() {
            "IMPs" => figure(average, false),
            "%" => figure(average, true),
            "rating" | "slams" => format!("{:.0}", average.round()),
            _ => figure(average, false).trim_start_matches('+').to_owned(),
        }
    }

    /// Whether a [`figure`](Self::figure) shows its unit, by a sign or a `%`.
    pub fn figure_shows_unit(&self) -> bool {
        matches!(self.unit.as_str(), "IMPs" | "%")
    }

    /// What a standing's `played` counts: `board`, `night`, `game` or `battle`.
    pub fn counts(&self) -> &'static str {
        match self.id.as_str() {
            _ if self.by_nights => "night",
            "skirmish" => "battle",
            _ if self.figure_shows_unit() => "board",
            _ => "game",
        }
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
    let hundredths = (value * 100.0 + 1e-9_f64.copysign(value)).round();
    // A tally prints millions of figures, and writing a float takes far longer than its digits.
    if (1.0..100_000.0).contains(&hundredths.abs()) {
        let (size, mut text) = (hundredths.abs() as u32, String::with_capacity(8));
        if hundredths < 0.0 || !is_percent {
            text.push(if hundredths < 0.0 { '-' } else { '+' });
        }
        for place in [10_000, 1000, 100, 10, 1] {
            if place == 10 {
                text.push('.');
            }
            if size >= place || place <= 100 {
                text.push(char::from(b'0' + (size / place % 10) as u8));
            }
        }
        text.extend(is_percent.then_some('%'));
        return text;
    }
    let value = hundredths / 100.0;
    match value {
        _ if is_percent => format!("{value:.2}%"),
        0.0 => "0.00".to_owned(),
        _ => format!("{value:+.2}"),
    }
}
