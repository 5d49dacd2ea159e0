//! Measuring a hand.

use gps_bridge::Suit;

use crate::Temper;
use crate::holdings::{ACE, Holdings, JACK, KING, QUEEN, TEN};

/// Both ends count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) least: i8,
    pub(super) most: i8,
}

impl Range {
    pub(super) const ANY: Self = Self { least: 0, most: 60 };

    pub(super) fn exactly(number: i8) -> Self {
        Self { least: number, most: number }
    }

    pub(super) fn from(least: i8) -> Self {
        Self { least, ..Self::ANY }
    }

    /// How far outside it a number is.
    pub(super) fn miss(self, number: i8) -> i8 {
        (self.least - number).max(number - self.most).max(0)
    }

    pub(super) fn contains(self, number: i8) -> bool {
        self.miss(number) == 0
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    pub(super) fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub(super) fn both(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    pub(super) fn either(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// What is left to find, when partner has so much of it. An open end stays open.
    pub(super) fn less(self, partners: i8) -> Self {
        let most = if self.most == Self::ANY.most { self.most } else { self.most - partners };
        Self { least: (self.least - partners).max(0), most }
    }
}

/// Something about a hand that has a number. Yes is 1 and no is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Hcp,
    Points,
    NoTrumpPoints,
    Support(Suit),
    Length(Suit),
    Honours(Suit),
    Aces,
    Kings,
    Balanced,
    RuleOfTwenty,
    Longest(Suit),
    Stopper(Suit),
}

/// A measure that a call needs to be in a range.
pub(super) type Need = (Measure, Range);

pub(super) struct Valuation {
    hand: Holdings,
    lengths: [i8; 4],
    /// The lengths, from the shortest.
    shape: [i8; 4],
    hcp: i8,
    /// High-card points overrate queens and jacks beside aces and tens.
    quality: i8,
    temper: i8,
}

impl Valuation {
    pub(super) fn of(hand: Holdings) -> Self {
        let lengths = hand.0.map(|ranks| ranks.count_ones() as i8);
        let mut shape = lengths;
        shape.sort_unstable();
        let [aces, kings, queens, jacks, tens] =
            [ACE, KING, QUEEN, JACK, TEN].map(|rank| hand.count(rank) as i8);
        let hcp = 4 * aces + 3 * kings + 2 * queens + jacks;
        Self {
            hand,
            lengths,
            shape,
            hcp,
            quality: (2 * (aces - queens) + tens - jacks + 3).div_euclid(4),
            temper: 0,
        }
    }

    pub(super) fn with(self, temper: Temper) -> Self {
        Self { temper: temper as i8, ..self }
    }

    pub(super) fn meets(&self, needs: &[Need]) -> bool {
        needs.iter().all(|&(measure, range)| range.contains(self.measure(measure)))
    }

    pub(super) fn measure(&self, measure: Measure) -> i8 {
        let [shortest, second_shortest, second_longest, longest] = self.shape;
        match measure {
            Measure::Hcp => self.hcp,
            Measure::Points => self.hcp + (longest - 4).max(0) + (second_longest - 4).max(0),
            Measure::NoTrumpPoints => {
                (self.hcp + i8::from(self.has_long_suit()) + self.temper).max(0)
            }
            Measure::Support(trumps) => (self.support(trumps) + self.temper).max(0),
            Measure::Length(suit) => self.length(suit),
            Measure::Honours(suit) => (self.hand.0[suit as usize] >> TEN).count_ones() as i8,
            Measure::Aces => self.hand.count(ACE) as i8,
            Measure::Kings => self.hand.count(KING) as i8,
            Measure::Balanced => (shortest >= 2 && second_shortest >= 3).into(),
            Measure::RuleOfTwenty => (self.hcp + longest + second_longest >= 20).into(),
            Measure::Longest(suit) => (self.length(suit) == longest).into(),
            Measure::Stopper(suit) => {
                let is_guarded = |rank| self.length(suit) > (ACE - rank) as i8;
                (JACK..=ACE).any(|rank| self.hand.has(suit, rank) && is_guarded(rank)).into()
            }
        }
    }

    pub(super) fn length(&self, suit: Suit) -> i8 {
        self.lengths[suit as usize]
    }

    fn has_long_suit(&self) -> bool {
        let is_good = |suit| self.length(suit) >= 5 && self.measure(Measure::Honours(suit)) >= 3;
        Suit::ALL.into_iter().any(is_good)
    }

    /// The hand's worth with these trumps.
    fn support(&self, trumps: Suit) -> i8 {
        let held = self.length(trumps);
        let shortness = |suit| {
            let ruffs = (3 - self.length(suit)).max(0);
            let is_wasted = ruffs == 2 && (JACK..ACE).any(|rank| self.hand.has(suit, rank));
            ruffs + i8::from(ruffs >= 2 && held >= 4) - i8::from(is_wasted)
        };
        let side_suits = Suit::ALL.into_iter().filter(|&suit| suit != trumps);
        let ruffing = if held >= 3 { side_suits.map(shortness).sum() } else { 0 };
        let ruffing = ruffing - i8::from(held >= 5 && ruffing > 0);
        let good_trumps = i8::from(self.measure(Measure::Honours(trumps)) >= 3);
        self.hcp + self.quality + ruffing + (held - 5).max(0) + good_trumps
    }
}
