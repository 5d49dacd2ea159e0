//! Bids and the other calls.

use std::fmt;
use std::str::FromStr;

use crate::Suit;
use crate::notation::{ParseError, spelled};

/// What a bid names. Strains are ordered as in the auction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strain {
    /// This suit as trumps.
    Suit(Suit),
    /// `NT`, also read as `N`
    NoTrump,
}

impl Strain {
    pub(crate) fn letters(self) -> &'static str {
        match self {
            Self::Suit(suit) => ["C", "D", "H", "S"][suit as usize],
            Self::NoTrump => "NT",
        }
    }
}

impl fmt::Display for Strain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}

/// A level and a strain, from `1C` to `7NT`. Bids are ordered as in the auction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid {
    level: u8,
    strain: Strain,
}

impl Bid {
    /// The bid, if the level is from 1 to 7.
    pub fn new(level: u8, strain: Strain) -> Option<Self> {
        (1..=7).contains(&level).then_some(Self { level, strain })
    }

    /// The number of tricks beyond six that it undertakes to win.
    pub fn level(self) -> u8 {
        self.level
    }

    /// Its strain.
    pub fn strain(self) -> Strain {
        self.strain
    }

    #[inline]
    pub(crate) fn read(text: &str) -> Option<Self> {
        let (level, strain) = text.split_at_checked(1)?;
        let strain = match Suit::split_from(strain) {
            Some((suit, "")) => Strain::Suit(suit),
            _ => spelled(strain, &[("NT", Strain::NoTrump), ("N", Strain::NoTrump)])?,
        };
        Self::new(level.as_bytes()[0].wrapping_sub(b'0'), strain)
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.level, self.strain)
    }
}

/// One turn of the auction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// `Pass`, also read as `P`
    Pass,
    /// `X`
    Double,
    /// `XX`
    Redouble,
    /// `1C` to `7NT`
    Bid(Bid),
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("Pass"),
            Self::Double => f.write_str("X"),
            Self::Redouble => f.write_str("XX"),
            Self::Bid(bid) => bid.fmt(f),
        }
    }
}

impl FromStr for Call {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let words =
            [("Pass", Self::Pass), ("P", Self::Pass), ("X", Self::Double), ("XX", Self::Redouble)];
        spelled(text, &words)
            .or_else(|| Bid::read(text).map(Self::Bid))
            .ok_or_else(|| ParseError::new(text, "a call (such as 1C, 3NT, Pass, X or XX)"))
    }
}
