//! What a player's calls have told the table.

use std::fmt;

use gps_bridge::Suit;

use super::valuation::{Measure, Need, Range};

/// Points of every kind share one scale here, as they do when players add up their two hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shown {
    pub(super) points: Range,
    pub(super) lengths: [Range; 4],
    pub(super) aces: Range,
    pub(super) kings: Range,
    pub(super) is_balanced: bool,
    pub(super) stoppers: [bool; 4],
}

impl Default for Shown {
    fn default() -> Self {
        Self {
            points: Range { least: 0, most: 37 },
            lengths: [Range { least: 0, most: 13 }; 4],
            aces: Range { least: 0, most: 4 },
            kings: Range { least: 0, most: 4 },
            is_balanced: false,
            stoppers: [false; 4],
        }
    }
}

impl Shown {
    pub(super) fn length(&self, suit: Suit) -> i8 {
        self.lengths[suit as usize].least
    }

    /// What is known once a hand also meets these needs.
    pub(super) fn and(mut self, needs: &[Need]) -> Self {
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
    pub(super) fn and_not(mut self, needs: &[Need]) -> Self {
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
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            points: self.points.either(other.points),
            lengths: std::array::from_fn(|suit| self.lengths[suit].either(other.lengths[suit])),
            aces: self.aces.either(other.aces),
            kings: self.kings.either(other.kings),
            is_balanced: self.is_balanced && other.is_balanced,
            stoppers: std::array::from_fn(|suit| self.stoppers[suit] && other.stoppers[suit]),
        }
    }

    pub(super) fn is_possible(&self) -> bool {
        let ranges = [self.points, self.aces, self.kings].into_iter().chain(self.lengths);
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
            Measure::Hcp | Measure::Points | Measure::NoTrumpPoints | Measure::Support(_) => {
                Some(&mut self.points)
            }
            Measure::Length(suit) => Some(&mut self.lengths[suit as usize]),
            Measure::Aces => Some(&mut self.aces),
            Measure::Kings => Some(&mut self.kings),
            _ => None,
        }
    }

    /// In words, what has been added to `before`: `15-17 points`, `balanced`, `5+ ♠`.
    pub(super) fn news(&self, before: &Self) -> Vec<String> {
        let mut news = Vec::new();
        if self.points != before.points {
            news.push(format!("{} points", Span(self.points, 37)));
        }
        if self.is_balanced && !before.is_balanced {
            news.push("balanced".to_owned());
        }
        for suit in Suit::ALL {
            if self.length(suit) > before.length(suit).max(2) {
                let length = Span(self.lengths[suit as usize], 13);
                news.push(format!("{length} {}", suit.symbol()));
            }
        }
        news
    }
}

/// A range, and the top of its scale.
struct Span(Range, i8);

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Range { least, most } if least == most => write!(f, "{least}"),
            Range { least, most } if most >= self.1 => write!(f, "{least}+"),
            Range { least, most } => write!(f, "{least}-{most}"),
        }
    }
}
