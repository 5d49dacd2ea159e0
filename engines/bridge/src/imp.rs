//! The IMP scale, and Mono-IMPs for a result with nothing to compare it with.

use crate::points::divide_rounding;
use crate::{Deal, Side, Vulnerability};

/// The differences at which each further IMP is won (Law 78B).
pub(crate) const STEPS: [i64; 24] = [
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750,
    2000, 2250, 2500, 3000, 3500, 4000,
];

/// The IMPs for each whole ten of difference, up to the last step.
const BY_TENS: [u8; 401] = {
    let mut scale = [0; 401];
    let (mut tens, mut won) = (0, 0);
    while tens < scale.len() {
        if STEPS[won] == 10 * tens as i64 {
            won += 1;
        }
        scale[tens] = won as u8;
        tens += 1;
    }
    scale
};

/// The IMPs for a difference in score.
///
/// ```
/// assert_eq!(gps_bridge::imps(620 - 170), 10);
/// assert_eq!(gps_bridge::imps(-10), 0);
/// ```
pub fn imps(difference: i32) -> i32 {
    let tens = (difference.unsigned_abs() as usize / 10).min(BY_TENS.len() - 1);
    difference.signum() * i32::from(BY_TENS[tens])
}

// Gary Greene's expected scores, for a side with 20 high-card points up to one with 37 or more.
const EXPECTED_VULNERABLE: [i32; 18] =
    [0, 50, 100, 150, 300, 450, 600, 650, 700, 750, 800, 950, 1100, 1400, 1500, 1650, 1850, 2100];
const EXPECTED_NOT_VULNERABLE: [i32; 18] =
    [0, 50, 100, 150, 200, 300, 400, 450, 500, 550, 600, 700, 800, 950, 1050, 1150, 1300, 1500];

/// North-South's Mono-IMPs, in halves: their score against what the high cards predict.
pub(crate) fn mono_imp_halves(score_ns: i32, deal: &Deal, vulnerability: Vulnerability) -> i64 {
    let stronger = if deal.high_card_points(Side::NorthSouth) >= 20 {
        Side::NorthSouth
    } else {
        Side::EastWest
    };
    let table = if vulnerability.includes(stronger) {
        EXPECTED_VULNERABLE
    } else {
        EXPECTED_NOT_VULNERABLE
    };
    let expected = table[usize::from(deal.high_card_points(stronger).min(37) - 20)];
    let difference = i128::from(score_ns) - i128::from(stronger.signed(expected));
    // One IMP for each 50 points up to 600, and one for each 100 beyond.
    let near = difference.clamp(-600, 600);
    divide_rounding(2 * near + (difference - near), 50)
}
