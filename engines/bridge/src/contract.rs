//! Contracts and what they score.

use std::fmt;
use std::str::FromStr;

use crate::{Bid, ParseError, Strain, Suit, Tricks};

/// Whether a contract is doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doubling {
    /// Not doubled.
    Undoubled,
    /// `X`
    Doubled,
    /// `XX`
    Redoubled,
}

/// The last bid of an auction, with any double: `3NT`, `4SX`, `2HXX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    /// The last bid.
    pub bid: Bid,
    /// Whether it is doubled.
    pub doubling: Doubling,
}

impl Contract {
    /// How many tricks declarer needs.
    pub fn tricks_needed(self) -> u8 {
        self.bid.level() + 6
    }

    /// Declarer's duplicate score, which is negative when the contract fails (Law 77).
    ///
    /// ```
    /// use gps_bridge::{Contract, Tricks};
    ///
    /// let contract: Contract = "4SX".parse().unwrap();
    /// assert_eq!(contract.score(Tricks::new(8).unwrap(), true), -500);
    /// ```
    pub fn score(self, tricks: Tricks, vulnerable: bool) -> i32 {
        match i32::from(tricks.count()) - i32::from(self.tricks_needed()) {
            overtricks @ 0.. => self.made(overtricks, vulnerable),
            short => -self.penalty(-short, vulnerable),
        }
    }

    /// What the tricks that were bid are worth when the contract is made. 100 is a game.
    pub fn trick_score(self) -> i32 {
        let first_trick_extra = if self.bid.strain() == Strain::NoTrump { 10 } else { 0 };
        (self.each_trick() * i32::from(self.bid.level()) + first_trick_extra) * self.factor()
    }

    /// The level, strain and doubling as they are written.
    pub(crate) fn parts(self) -> [&'static str; 3] {
        let level = ["1", "2", "3", "4", "5", "6", "7"][usize::from(self.bid.level()) - 1];
        [level, self.bid.strain().letters(), ["", "X", "XX"][self.doubling as usize]]
    }

    fn each_trick(self) -> i32 {
        match self.bid.strain() {
            Strain::Suit(Suit::Clubs | Suit::Diamonds) => 20,
            _ => 30,
        }
    }

    fn factor(self) -> i32 {
        1 << self.doubling as u8
    }

    fn made(self, overtricks: i32, vulnerable: bool) -> i32 {
        let either = |not_vulnerable, when_vulnerable| {
            if vulnerable { when_vulnerable } else { not_vulnerable }
        };
        let trick_score = self.trick_score();
        let game = if trick_score >= 100 { either(300, 500) } else { 50 };
        let slam = match self.bid.level() {
            6 => either(500, 750),
            7 => either(1000, 1500),
            _ => 0,
        };
        let (insult, each_overtrick) = match self.doubling {
            Doubling::Undoubled => (0, self.each_trick()),
            _ => (25 * self.factor(), either(50, 100) * self.factor()),
        };
        trick_score + game + slam + insult + overtricks * each_overtrick
    }

    fn penalty(self, undertricks: i32, vulnerable: bool) -> i32 {
        if self.doubling == Doubling::Undoubled {
            return undertricks * if vulnerable { 100 } else { 50 };
        }
        let doubled = match (vulnerable, undertricks) {
            (true, _) => 300 * undertricks - 100,
            (false, ..=3) => 200 * undertricks - 100,
            (false, _) => 300 * undertricks - 400,
        };
        doubled * self.factor() / 2
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().into_iter().try_for_each(|part| f.write_str(part))
    }
}

impl FromStr for Contract {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let malformed = || ParseError::new(text, "a contract (such as 3NT, 4SX or 2HXX)");
        let marks = text.bytes().rev().take_while(|byte| matches!(byte, b'X' | b'x')).count();
        let bid = &text[..text.len() - marks];
        let doubling = match marks {
            0 => Doubling::Undoubled,
            1 => Doubling::Doubled,
            2 => Doubling::Redoubled,
            _ => return Err(malformed()),
        };
        Ok(Self { bid: Bid::read(bid).ok_or_else(malformed)?, doubling })
    }
}
