//! What the table is told that a call promises.

use std::fmt;

use gps_bridge::Suit;

use crate::valuation::{Measure, Need, Range, Valuation};

/// The most points by which a robot's hand may differ from its promise. It never differs by a card.
pub(crate) const STRETCH: i8 = 2;

/// A promise of fewer points than this says nothing.
const TELLING: i8 = 4;

const ANY_POINTS: Range = Range { least: 0, most: 37 };
const ANY_LENGTH: Range = Range { least: 0, most: 13 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Promise {
    hcp: Range,
    /// The fewest points with those for distribution.
    total: i8,
    lengths: [Range; 4],
    is_balanced: bool,
}

impl Default for Promise {
    fn default() -> Self {
        Self { hcp: ANY_POINTS, total: 0, lengths: [ANY_LENGTH; 4], is_balanced: false }
    }
}

impl Promise {
    pub(crate) fn of(needs: &[Need]) -> Self {
        let mut promise = Self::default();
        for &(measure, range) in needs {
            match measure {
                Measure::Hcp | Measure::NoTrumpPoints => promise.hcp = promise.hcp.both(range),
                Measure::Points | Measure::Support(_) => {
                    promise.hcp.most = promise.hcp.most.min(range.most);
                    promise.total = promise.total.max(range.least);
                }
                Measure::Length(suit) => {
                    promise.lengths[suit as usize] = promise.lengths[suit as usize].both(range);
                }
                Measure::Balanced => promise.is_balanced = range.least == 1,
                _ => {}
            }
        }
        Self { total: promise.total.max(promise.hcp.least), ..promise }
    }

    pub(crate) fn length(&self, suit: Suit) -> i8 {
        self.lengths[suit as usize].least
    }

    /// What is true of a hand that keeps one of the two.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            hcp: self.hcp.either(other.hcp),
            total: self.total.min(other.total),
            lengths: std::array::from_fn(|suit| self.lengths[suit].either(other.lengths[suit])),
            is_balanced: self.is_balanced && other.is_balanced,
        }
    }

    /// What is true of a hand that keeps both. Where they cannot both be true, the later stands.
    pub(crate) fn then(self, later: Self) -> Self {
        let both = |one: Range, later: Range| {
            Some(one.both(later)).filter(|both| !both.is_empty()).unwrap_or(later)
        };
        let hcp = both(self.hcp, later.hcp);
        Self {
            hcp,
            total: self.total.max(later.total).min(hcp.most.max(later.total)),
            lengths: std::array::from_fn(|suit| both(self.lengths[suit], later.lengths[suit])),
            is_balanced: self.is_balanced || later.is_balanced,
        }
    }

    pub(crate) fn is_kept_by(&self, hand: &Valuation) -> bool {
        self.hcp.miss(hand.measure(Measure::Hcp)) <= STRETCH
            && hand.total_points() + STRETCH >= self.total
            && Suit::ALL.iter().all(|&suit| self.lengths[suit as usize].contains(hand.length(suit)))
            && (!self.is_balanced || hand.measure(Measure::Balanced) == 1)
    }

    /// Whether a hand that keeps it may well have what a rule needs.
    pub(crate) fn allows(&self, needs: &[Need]) -> bool {
        needs.iter().all(|&(measure, range)| match measure {
            Measure::Length(suit) => !self.lengths[suit as usize].both(range).is_empty(),
            Measure::Hcp | Measure::NoTrumpPoints => {
                range.least <= self.hcp.most + STRETCH && range.most + STRETCH >= self.hcp.least
            }
            Measure::Points | Measure::Support(_) => {
                range.least <= self.hcp.most + 3 * STRETCH && range.most + STRETCH >= self.hcp.least
            }
            _ => !range.is_empty(),
        })
    }

    /// In words, what has been added to `before`: `15-17 HCP`, `balanced`, `5+ ♠`.
    pub(crate) fn news(&self, before: &Self) -> Vec<String> {
        let mut news = Vec::new();
        let is_worth_saying = self.total >= TELLING || self.hcp.most < before.hcp.most;
        if is_worth_saying && self.total > self.hcp.least.max(before.total) {
            // An earlier limit in high cards is no limit on the total.
            let most =
                if self.hcp.most < before.hcp.most { self.hcp.most } else { ANY_POINTS.most };
            let most = if most < self.total { ANY_POINTS.most } else { most };
            news.push(format!(
                "{} total points",
                Span(Range { least: self.total, most }, ANY_POINTS)
            ));
        } else if is_worth_saying && self.hcp != before.hcp {
            news.push(format!("{} HCP", Span(self.hcp, ANY_POINTS)));
        }
        if self.is_balanced && !before.is_balanced {
            news.push("balanced".to_owned());
        }
        for suit in Suit::ALL {
            let [now, was] = [self, before].map(|promise| promise.lengths[suit as usize]);
            if now.least > was.least.max(1) || now.most < was.most.min(2) {
                news.push(format!("{} {}", Span(now, ANY_LENGTH), suit.symbol()));
            }
        }
        news
    }
}

/// A range, and its whole scale.
struct Span(Range, Range);

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Range { least, most } if least == most => write!(f, "{least}"),
            Range { least, most } if most >= self.1.most => write!(f, "{least}+"),
            Range { least, most } => write!(f, "{least}-{most}"),
        }
    }
}
