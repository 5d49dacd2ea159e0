//! The percentages, matchpoints and IMPs that a file prints beside a score, or in the place of one.

use gps_bridge::{BySide, Side, SideScore};

use super::entry::{Entries, Entry, award, imps, percent};
use crate::problem::quoted;
use crate::row::{Stated, Unit};

/// A number in ten-thousandths, and how many of those places are printed.
///
/// It may have a decimal comma, a caret before it, and a percent sign after it.
#[inline]
pub(crate) fn decimal(text: &str) -> Option<(i64, u8)> {
    let (sign, digits) = match text.as_bytes() {
        [b'^', b'-', rest @ ..] | [b'-', rest @ ..] => (-1, rest),
        // The minus sign and the en dash.
        [0xe2, 0x88, 0x92, rest @ ..] | [0xe2, 0x80, 0x93, rest @ ..] => (-1, rest),
        [b'^', b'+', rest @ ..] | [b'^' | b'+', rest @ ..] | rest => (1, rest),
    };
    let digits = digits.strip_suffix(b"%").map_or(digits, <[u8]>::trim_ascii_end);
    let (mut value, mut places, mut has_digit) = (0_i64, None::<u8>, false);
    for &byte in digits {
        match (byte, places) {
            (b'0'..=b'9', None | Some(..4)) if value < 1 << 40 => {
                value = value * 10 + i64::from(byte - b'0');
                (places, has_digit) = (places.map(|places| places + 1), true);
            }
            (b'0'..=b'9', Some(4)) => (value, places) = (value + i64::from(byte >= b'5'), Some(5)),
            (b'0'..=b'9', Some(5)) => {}
            (b'.' | b',', None) => places = Some(0),
            _ => return None,
        }
    }
    let places = places.unwrap_or(0).min(4);
    has_digit.then(|| (sign * value * [10_000, 1_000, 100, 10, 1][usize::from(places)], places))
}

/// A number as [`decimal`] reads it.
pub(crate) fn figure(text: &str) -> Option<f64> {
    decimal(text).map(|(value, _)| value as f64 / 1e4)
}

/// What a board's other lines show of the units that its points are in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scale {
    /// The matchpoints that the two sides share.
    pub(crate) top: Option<f64>,
    /// How many comparisons the IMPs are the sum of, where they are no mean.
    pub(crate) comparisons: Option<f64>,
}

/// The points that are printed for one result.
#[derive(Clone, Copy)]
pub(crate) struct Printed<'a> {
    pub(crate) unit: Unit,
    pub(crate) cells: BySide<Option<&'a str>>,
}

impl<'a> Printed<'a> {
    /// The percentages, or else the matchpoints, or else the IMPs.
    #[inline]
    pub(crate) fn first_of(
        percentages: BySide<Option<&'a str>>,
        matchpoints: BySide<Option<&'a str>>,
        imps: BySide<Option<&'a str>>,
    ) -> Option<Self> {
        let filled = |unit, cells: BySide<Option<&'a str>>| {
            cells.0.iter().any(Option::is_some).then_some(Self { unit, cells })
        };
        filled(Unit::Percent, percentages)
            .or_else(|| filled(Unit::Matchpoints, matchpoints))
            .or_else(|| filled(Unit::Imps, imps))
    }

    #[inline]
    pub(crate) fn stated(self) -> Option<Stated> {
        let mut most = 0;
        let mut read = |side| {
            let (value, places) = decimal(self.cells[side]?)?;
            most = places.max(most);
            i32::try_from(value).ok()
        };
        let points = BySide([read(Side::NorthSouth), read(Side::EastWest)]);
        (points != BySide::default()).then_some(Stated { unit: self.unit, points, places: most })
    }

    /// Whether a side's points have the caret with which PBN marks them as artificial.
    #[inline]
    pub(crate) fn is_marked(self, side: Side) -> bool {
        self.cells[side].is_some_and(|cell| cell.starts_with('^'))
    }

    /// A side's points as the score that the director gave it.
    pub(crate) fn award(self, side: Side, scale: Scale) -> Result<Option<SideScore>, String> {
        let Some(cell) = self.cells[side] else { return Ok(None) };
        let Some((value, places)) = decimal(cell) else {
            let award = award(&cell.trim_start_matches('^').to_ascii_uppercase());
            return award.map(Some).ok_or_else(|| format!("{} is not a number", quoted(cell)));
        };
        let value = value as f64 / 1e4;
        let award = match self.unit {
            _ if cell.ends_with('%') => percent(value),
            Unit::Percent => percent(value),
            Unit::Imps => imps(value / scale.comparisons.unwrap_or(1.0)),
            Unit::Matchpoints => {
                let shared = || Some(figure(self.cells.0[0]?)? + figure(self.cells.0[1]?)?);
                let top = scale.top.or_else(shared).filter(|&top| top > 0.0).ok_or_else(|| {
                    format!("{} matchpoints are awarded, but the top is unknown", quoted(cell))
                })?;
                // 60% of a top of 7 is printed as 4.2, but 60% of 6.67 as 4.0.
                let error = if places == 0 { 1e-9 } else { 0.5 / 10_f64.powi(places.into()) };
                let is_printed_so = |share: &f64| (share * top / 100.0 - value).abs() <= error;
                percent(
                    [50.0, 60.0, 40.0]
                        .into_iter()
                        .find(is_printed_so)
                        .unwrap_or(100.0 * value / top),
                )
            }
        };
        award.map(Some).ok_or_else(|| format!("{} is not a possible award", quoted(cell)))
    }

    /// The awards of a line that has no score. Programs give both sides 0 for a board not played.
    pub(crate) fn awards(self, scale: Scale) -> Result<Entries, String> {
        let is_nothing = |side| {
            !self.is_marked(side) && self.cells[side].is_none_or(|cell| figure(cell) == Some(0.0))
        };
        if self.unit != Unit::Imps && Side::ALL.into_iter().all(is_nothing) {
            return Ok(Entries::default());
        }
        let entry =
            |side| Ok::<_, String>(self.award(side, scale)?.map(Box::new).map(Entry::Given));
        Ok(BySide([entry(Side::NorthSouth)?, entry(Side::EastWest)?]))
    }
}
