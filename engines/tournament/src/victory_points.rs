//! The World Bridge Federation's continuous scale of victory points.

use std::collections::HashMap;

use gps_bridge::Points;

/// What a win is worth above a draw at most, in hundredths of a victory point.
const MOST: i64 = 1_000;
/// From this many boards on, every IMP is worth the least step of 0.01.
const LONGEST: u32 = 16_000;

/// The WBF's scale, which shares 20 victory points between the teams. It works out the scale for
/// each length of match once, so one value should serve a whole event.
#[derive(Clone, Debug, Default)]
pub struct VictoryPoints {
    by_boards: HashMap<u32, Scale>,
}

impl VictoryPoints {
    /// What a team gets for sitting out a round of a Swiss event.
    pub fn for_bye() -> Points {
        Points::whole(12)
    }

    /// What a team gets that is ahead by this margin, or behind if it is negative. A margin is
    /// rounded to whole IMPs, halves away from zero.
    pub fn of(&mut self, boards: u32, margin: Points) -> Points {
        let boards = boards.clamp(1, LONGEST);
        let scale = self.by_boards.entry(boards).or_insert_with(|| Scale::new(boards));
        let margin = margin.to_f64().round() as i64;
        let hundredths = MOST + margin.signum() * scale.above_draw(margin.abs());
        Points::from_units(hundredths * (Points::UNIT / 100))
    }
}

/// The WBF rounds its formula to 0.01, and then raises values until no step up the scale is larger
/// than the one before it. The lowest such scale is the least of some straight lines: for each whole
/// step, the lowest line of that slope that no rounded value is above.
#[derive(Clone, Debug)]
struct Scale {
    /// By slope, where each line starts.
    starts: Vec<i64>,
}

impl Scale {
    fn new(boards: u32) -> Self {
        let blitz = 15.0 * f64::from(boards).sqrt();
        let ratio = ((5_f64.sqrt() - 1.0) / 2.0).powi(3);
        let rounded = |margin: i64| {
            let share = (1.0 - ratio.powf(margin as f64 / blitz)) / (1.0 - ratio);
            (MOST as f64 * share.min(1.0)).round() as i64
        };
        // No sloping line touches a value past these.
        let values = Vec::from_iter((0..=MOST.min(blitz.ceil() as i64)).map(rounded));
        let start = |slope: i64| {
            let gaps = (0..).zip(&values).map(|(margin, value)| value - slope * margin);
            gaps.fold(0, i64::max)
        };
        let sloping = (1..=values[1] + 1).map(start);
        Self { starts: std::iter::once(MOST).chain(sloping).collect() }
    }

    fn above_draw(&self, margin: i64) -> i64 {
        (0..).zip(&self.starts).map(|(slope, start)| start + slope * margin).fold(MOST, i64::min)
    }
}
