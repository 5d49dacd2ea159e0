//! Suits, ranks and cards.

use std::fmt;
use std::str::FromStr;

use crate::notation::ParseError;

/// A suit. Suits are ordered as in the auction, clubs lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// `C`
    Clubs,
    /// `D`
    Diamonds,
    /// `H`
    Hearts,
    /// `S`
    Spades,
}

impl Suit {
    /// The suits in the order that a hand is written, spades first.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// The suit's symbol, such as `♠`.
    pub fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }

    fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    /// Splits a suit, as a letter or a symbol, off the front of `text`.
    pub(crate) fn split_from(text: &str) -> Option<(Self, &str)> {
        let mut chars = text.chars();
        let first = chars.next()?.to_ascii_uppercase();
        let suit =
            Self::ALL.into_iter().find(|suit| first == suit.letter() || first == suit.symbol())?;
        Some((suit, chars.as_str()))
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A card's rank, written `2` to `9`, `T`, `J`, `Q`, `K` or `A`. `10` is read as `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

const RANK_LETTERS: &[u8; 13] = b"23456789TJQKA";

impl Rank {
    /// The rank's number: 2 for the two, up to 14 for the ace.
    pub fn value(self) -> u8 {
        self.0 + 2
    }

    /// Splits a rank off the front of `text`.
    pub(crate) fn split_from(text: &str) -> Option<(Self, &str)> {
        if let Some(rest) = text.strip_prefix("10") {
            return Some((Self(8), rest));
        }
        let letter = text.bytes().next()?.to_ascii_uppercase();
        let index = RANK_LETTERS.iter().position(|&known| known == letter)?;
        Some((Self(index as u8), &text[1..]))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(RANK_LETTERS[usize::from(self.0)]).fmt(f)
    }
}

/// A card, written suit first: `SA`, `HT`, `C2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// Its suit.
    pub suit: Suit,
    /// Its rank.
    pub rank: Rank,
}

impl Card {
    /// All 52 cards, from the two of clubs up to the ace of spades.
    pub fn pack() -> [Self; 52] {
        std::array::from_fn(|index| Self::from_index(index as u8))
    }

    pub(crate) fn index(self) -> u8 {
        self.suit as u8 * 13 + self.rank.0
    }

    pub(crate) fn from_index(index: u8) -> Self {
        Self { suit: Suit::ALL[3 - usize::from(index / 13)], rank: Rank(index % 13) }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.suit, self.rank)
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some((suit, rest)) = Suit::split_from(text)
            && let Some((rank, "")) = Rank::split_from(rest)
        {
            return Ok(Self { suit, rank });
        }
        Err(ParseError::new(text, "a card (such as SA, HT or C2)"))
    }
}
