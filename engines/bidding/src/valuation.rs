//! Measuring a hand.

use gps_bridge::Suit;

use crate::Temper;
use crate::holdings::{ACE, Holdings, JACK, KING, QUEEN, TEN};

/// Both ends count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) least: i8,
    pub(crate) most: i8,
}

impl Range {
    pub(crate) const ANY: Self = Self { least: 0, most: 60 };

    pub(crate) fn exactly(number: i8) -> Self {
        Self { least: number, most: number }
    }

    pub(crate) fn from(least: i8) -> Self {
        Self { least, ..Self::ANY }
    }

    /// How far outside it a number is.
    pub(crate) fn miss(self, number: i8) -> i8 {
        (self.least - number).max(number - self.most).max(0)
    }

    pub(crate) fn contains(self, number: i8) -> bool {
        self.least <= number && number <= self.most
    }

    /// How far a number must move to be outside it. Nothing can fall below 0.
    pub(crate) fn margin(self, number: i8) -> i8 {
        let down = if self.least > 0 { number - self.least } else { Self::ANY.most };
        (down.min(self.most - number) + 1).max(0)
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    pub(crate) fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub(crate) fn both(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    pub(crate) fn either(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// What is left to find, when partner has so much of it. An open end stays open.
    pub(crate) fn less(self, partners: i8) -> Self {
        let most = if self.most == Self::ANY.most { self.most } else { self.most - partners };
        Self { least: (self.least - partners).max(0), most }
    }
}

/// Something about a hand that has a number. Yes is 1 and no is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Hcp,
    Points,
    NoTrumpPoints,
    Support(Suit),
    Length(Suit),
    Honours(Suit),
    Aces,
    SideKings(Suit),
    KeyCards(Suit),
    Queen(Suit),
    Control(Suit),
    Balanced,
    Shortest,
    RuleOfTwenty,
    RuleOfFifteen,
    Longest(Suit),
    AsLong(Suit, Suit),
    Stopper(Suit),
}

impl Measure {
    pub(crate) fn is_points(self) -> bool {
        matches!(self, Self::Hcp | Self::Points | Self::NoTrumpPoints | Self::Support(_))
    }
}

/// A measure that a call needs to be in a range.
pub(crate) type Need = (Measure, Range);

pub(crate) struct Valuation {
    hand: Holdings,
    lengths: [i8; 4],
    /// The lengths, from the shortest.
    shape: [i8; 4],
    honours: [i8; 4],
    hcp: i8,
    no_trump: i8,
    /// The hand's worth with each suit as trumps.
    support: [i8; 4],
}

impl Valuation {
    pub(crate) fn of(hand: Holdings) -> Self {
        let lengths = hand.0.map(|ranks| ranks.count_ones() as i8);
        let honours = hand.0.map(|ranks| (ranks >> TEN).count_ones() as i8);
        let mut shape = lengths;
        shape.sort_unstable();
        let [aces, queens, jacks, tens] =
            [ACE, QUEEN, JACK, TEN].map(|rank| hand.count(rank) as i8);
        let hcp = hand.high_card_points();
        // High-card points overrate queens and jacks beside aces and tens.
        let quality = (2 * (aces - queens) + tens - jacks + 3).div_euclid(4);
        let support = std::array::from_fn(|trumps| {
            let held = lengths[trumps];
            let shortness = |suit: usize| {
                let ruffs = (3 - lengths[suit]).max(0);
                let is_wasted = ruffs == 2 && (1 << JACK..1 << ACE).contains(&hand.0[suit]);
                ruffs + i8::from(ruffs >= 2 && held >= 4) - i8::from(is_wasted)
            };
            let side_suits = (0..4).filter(|&suit| suit != trumps);
            let ruffing = if held >= 3 { side_suits.map(shortness).sum() } else { 0 };
            let ruffing = ruffing - i8::from(held >= 5 && ruffing > 0);
            (hcp + quality + ruffing + (held - 5).max(0) + i8::from(honours[trumps] >= 3)).max(0)
        });
        let has_long_suit = (0..4).any(|suit| lengths[suit] >= 5 && honours[suit] >= 3);
        Self {
            hand,
            lengths,
            shape,
            honours,
            hcp,
            no_trump: hcp + i8::from(has_long_suit),
            support,
        }
    }

    pub(crate) fn with(self, temper: Temper) -> Self {
        let judge = |points: i8| (points + temper as i8).max(0);
        Self { no_trump: judge(self.no_trump), support: self.support.map(judge), ..self }
    }

    pub(crate) fn meets(&self, needs: &[Need]) -> bool {
        needs.iter().all(|&(measure, range)| range.contains(self.measure(measure)))
    }

    #[inline]
    pub(crate) fn measure(&self, measure: Measure) -> i8 {
        let [shortest, second_shortest, second_longest, longest] = self.shape;
        let has = |suit, rank| self.hand.has(suit, rank);
        match measure {
            Measure::Hcp => self.hcp,
            Measure::Points => self.hcp + (longest - 4).max(0) + (second_longest - 4).max(0),
            Measure::NoTrumpPoints => self.no_trump,
            Measure::Support(trumps) => self.support[trumps as usize],
            Measure::Length(suit) => self.length(suit),
            Measure::Honours(suit) => self.honours[suit as usize],
            Measure::Aces => self.hand.count(ACE) as i8,
            Measure::SideKings(trumps) => self.hand.count(KING) as i8 - i8::from(has(trumps, KING)),
            Measure::KeyCards(trumps) => self.hand.count(ACE) as i8 + i8::from(has(trumps, KING)),
            Measure::Queen(suit) => has(suit, QUEEN).into(),
            Measure::Control(suit) => {
                (self.length(suit) <= 1 || has(suit, ACE) || has(suit, KING)).into()
            }
            Measure::Balanced => (shortest >= 2 && second_shortest >= 3).into(),
            Measure::Shortest => shortest,
            Measure::RuleOfTwenty => (self.hcp + longest + second_longest >= 20).into(),
            Measure::RuleOfFifteen => (self.hcp + self.length(Suit::Spades) >= 15).into(),
            Measure::Longest(suit) => (self.length(suit) == longest).into(),
            Measure::AsLong(suit, other) => (self.length(suit) >= self.length(other)).into(),
            Measure::Stopper(suit) => {
                let is_guarded = |rank| self.length(suit) > (ACE - rank) as i8;
                (JACK..=ACE).any(|rank| has(suit, rank) && is_guarded(rank)).into()
            }
        }
    }

    pub(crate) fn length(&self, suit: Suit) -> i8 {
        self.lengths[suit as usize]
    }

    /// The tricks that are likely on the first two rounds of each suit.
    pub(crate) fn quick_tricks(&self) -> f32 {
        let in_suit = |suit| match [ACE, KING, QUEEN].map(|rank| self.hand.has(suit, rank)) {
            [true, true, _] => 2.0,
            [true, false, true] => 1.5,
            [true, false, false] | [false, true, true] => 1.0,
            [false, true, false] if self.length(suit) > 1 => 0.5,
            _ => 0.0,
        };
        Suit::ALL.into_iter().map(in_suit).sum()
    }

    /// High-card points, with those for long suits or those for short ones, whichever come to more.
    pub(crate) fn total_points(&self) -> i8 {
        let short: i8 = self.lengths.iter().map(|length| (5 - 2 * length).max(0)).sum();
        self.measure(Measure::Points).max(self.hcp + short)
    }
}
