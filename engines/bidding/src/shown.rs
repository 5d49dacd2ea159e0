//! What a partner counts on after a player's calls, with what follows from the calls that were not made.

use gps_bridge::Suit;

use crate::valuation::{Measure, Need, Range};

/// Points of every kind share one scale here, as they do when players add up their two hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shown {
    pub(crate) points: Range,
    pub(crate) lengths: [Range; 4],
    pub(crate) aces: Range,
    pub(crate) is_balanced: bool,
    pub(crate) stoppers: [bool; 4],
}

impl Default for Shown {
    fn default() -> Self {
        Self {
            points: Range { least: 0, most: 37 },
            lengths: [Range { least: 0, most: 13 }; 4],
            aces: Range { least: 0, most: 4 },
            is_balanced: false,
            stoppers: [false; 4],
        }
    }
}

impl Shown {
    pub(crate) fn length(&self, suit: Suit) -> i8 {
        self.lengths[suit as usize].least
    }

    /// What is known once a hand also meets these needs.
    pub(crate) fn and(mut self, needs: &[Need]) -> Self {
        for &(measure, range) in needs {
            match measure {
                Measure::Balanced if range.least == 1 => {
                    self.is_balanced = true;
                    self.lengths =
                        self.lengths.map(|known| known.both(Range { least: 2, most: 5 }));
                }
                Measure::Stopper(suit) if range.least == 1 => self.stoppers[suit as usize] = true,
                _ => self.range(measure).into_iter().for_each(|known| *known = known.both(range)),
            }
        }
        self
    }

    /// What is known once a hand fails these needs. That is news only if just one is in question.
    pub(crate) fn and_not(mut self, needs: &[Need]) -> Self {
        let mut open = needs.iter().filter(|&&need| !self.settles(need));
        if let (Some(&(measure, range)), None) = (open.next(), open.next())
            && let Some(known) = self.range(measure)
        {
            if range.contains(known.least) {
                known.least = range.most + 1;
            } else if range.contains(known.most) {
                known.most = range.least - 1;
            }
        }
        self
    }

    /// What is known of a hand that is one of these two.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            points: self.points.either(other.points),
            lengths: std::array::from_fn(|suit| self.lengths[suit].either(other.lengths[suit])),
            aces: self.aces.either(other.aces),
            is_balanced: self.is_balanced && other.is_balanced,
            stoppers: std::array::from_fn(|suit| self.stoppers[suit] && other.stoppers[suit]),
        }
    }

    pub(crate) fn is_possible(&self) -> bool {
        let ranges = [self.points, self.aces].into_iter().chain(self.lengths);
        let cards: i8 = self.lengths.iter().map(|length| length.least).sum();
        cards <= 13 && !ranges.into_iter().any(Range::is_empty)
    }

    fn settles(mut self, (measure, range): Need) -> bool {
        match measure {
            Measure::Balanced => self.is_balanced && range.least == 1,
            Measure::Stopper(suit) => self.stoppers[suit as usize] && range.least == 1,
            _ => self.range(measure).is_some_and(|known| range.covers(*known)),
        }
    }

    fn range(&mut self, measure: Measure) -> Option<&mut Range> {
        match measure {
            _ if measure.is_points() => Some(&mut self.points),
            Measure::Length(suit) => Some(&mut self.lengths[suit as usize]),
            Measure::Aces => Some(&mut self.aces),
            _ => None,
        }
    }
}
