//! A set of cards.

use std::fmt;
use std::str::FromStr;

use crate::notation::ParseError;
use crate::{Card, Rank, Suit};

/// A set of cards, written as spades, hearts, diamonds and clubs with dots between: `KJ6.A2..QT98`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

impl Hand {
    /// Whether the hand holds this card.
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 == 1
    }

    /// Adds a card, and says whether it is new to the hand.
    pub fn insert(&mut self, card: Card) -> bool {
        let new = !self.contains(card);
        self.0 |= 1 << card.index();
        new
    }

    /// Takes a card out, if it is there.
    pub fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.index());
    }

    /// How many cards it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no card.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its cards of one suit.
    pub fn holding(self, suit: Suit) -> Self {
        Self(self.0 & (0x1fff << (13 * suit as u8)))
    }

    /// Its cards, from the ace of spades down.
    pub fn cards(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let card = Card::from_index(self.0.checked_ilog2()? as u8);
            self.remove(card);
            Some(card)
        })
    }

    /// High-card points: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.
    pub fn high_card_points(self) -> u8 {
        // A suit's top four bits are its jack, queen, king and ace.
        const POINTS: [u8; 16] = [0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10];
        (0..4).map(|suit| POINTS[(self.0 >> (13 * suit + 9) & 0xf) as usize]).sum()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card.index()))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for suit in Suit::ALL {
            if suit != Suit::Spades {
                f.write_str(".")?;
            }
            self.holding(suit).cards().try_for_each(|card| write!(f, "{}", card.rank))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}

impl FromStr for Hand {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let malformed = || ParseError::new(text, "a hand (four suits, such as KJ6.A2..QT98)");
        let mut hand = Self::default();
        let mut rest = text;
        for suit in Suit::ALL {
            if suit != Suit::Spades {
                rest = rest.strip_prefix('.').ok_or_else(malformed)?;
            }
            while let Some((rank, after)) = Rank::split_from(rest) {
                if !hand.insert(Card { suit, rank }) {
                    return Err(ParseError::new(text, "a hand: it has a card twice"));
                }
                rest = after;
            }
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        if rest.is_empty() { Ok(hand) } else { Err(malformed()) }
    }
}
