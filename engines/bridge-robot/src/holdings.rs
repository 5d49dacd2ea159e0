//! A hand as four sets of ranks, which is quick to value and is what the solver takes.

use gps_bridge::{Card, Hand, Suit};

pub(crate) const ACE: u8 = 14;
pub(crate) const KING: u8 = 13;
pub(crate) const QUEEN: u8 = 12;
pub(crate) const JACK: u8 = 11;
pub(crate) const TEN: u8 = 10;

/// For each suit from clubs up, a bit for each rank: bit 2 is the two and bit 14 the ace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Holdings(pub(crate) [u16; 4]);

impl Holdings {
    pub(crate) fn length(self, suit: Suit) -> u8 {
        self.0[suit as usize].count_ones() as u8
    }

    pub(crate) fn has(self, suit: Suit, rank: u8) -> bool {
        self.0[suit as usize] >> rank & 1 == 1
    }

    /// How many suits it holds this rank in.
    pub(crate) fn count(self, rank: u8) -> u8 {
        self.0.iter().map(|ranks| (ranks >> rank & 1) as u8).sum()
    }

    /// Adds the card if it is missing, and takes it out if it is there.
    pub(crate) fn toggle(&mut self, card: Card) {
        self.0[card.suit as usize] ^= 1 << card.rank.value();
    }

    /// Its ranks in a suit, from the highest.
    pub(crate) fn ranks(self, suit: Suit) -> impl Iterator<Item = u8> {
        (2..=ACE).rev().filter(move |&rank| self.has(suit, rank))
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|suit| self.0[suit] | other.0[suit]))
    }
}

impl From<Hand> for Holdings {
    fn from(hand: Hand) -> Self {
        let mut holdings = Self::default();
        hand.cards().for_each(|card| holdings.toggle(card));
        holdings
    }
}
