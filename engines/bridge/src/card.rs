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

/// The suit that each byte spells. Cards come in no order, so a branch for each would be slow.
const SUIT_OF_LETTER: [Option<Suit>; 256] = {
    let mut suits = [None; 256];
    let mut index = 0;
    while index < Suit::ALL.len() {
        let suit = Suit::ALL[index];
        suits[suit.letter() as usize] = Some(suit);
        suits[suit.letter().to_ascii_lowercase() as usize] = Some(suit);
        index += 1;
    }
    suits
};

impl Suit {
    /// The suits in the order that a hand is written, spades first.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// The suit's symbol, such as `♠`.
    pub fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// Such as `spades`.
    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }

    const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    /// Splits a suit, as a letter or a symbol, off the front of `text`.
    #[inline]
    pub(crate) fn split_from(text: &str) -> Option<(Self, &str)> {
        if let Some(suit) = SUIT_OF_LETTER[usize::from(text.bytes().next()?)] {
            return Some((suit, &text[1..]));
        }
        Self::ALL.into_iter().find_map(|suit| Some((suit, text.strip_prefix(suit.symbol())?)))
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

/// The rank that each byte spells. A search of the letters would take most of a deal's reading.
const RANK_OF_LETTER: [Option<Rank>; 256] = {
    let mut ranks = [None; 256];
    let mut index = 0;
    while index < RANK_LETTERS.len() {
        let (letter, rank) = (RANK_LETTERS[index], Some(Rank(index as u8)));
        ranks[letter as usize] = rank;
        ranks[letter.to_ascii_lowercase() as usize] = rank;
        index += 1;
    }
    ranks
};

impl Rank {
    /// The rank's number: 2 for the two, up to 14 for the ace.
    pub fn value(self) -> u8 {
        self.0 + 2
    }

    /// Splits a rank off the front of `text`.
    #[inline]
    pub(crate) fn split_from(text: &str) -> Option<(Self, &str)> {
        match RANK_OF_LETTER[usize::from(text.bytes().next()?)] {
            Some(rank) => Some((rank, &text[1..])),
            None => Some((Self(8), text.strip_prefix("10")?)),
        }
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

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some((suit, rest)) = Suit::split_from(text)
            && let Some((rank, "")) = Rank::split_from(rest)
        {
            return Ok(Self { suit, rank });
        }
        Err(ParseError::new(text, "a card (such as SA, HT or C2)"))
    }
}
