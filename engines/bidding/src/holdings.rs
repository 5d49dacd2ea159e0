//! A hand as four sets of ranks, which is quick to value and is what the solver takes.

use std::sync::LazyLock;

use gps_bridge::{Card, Hand, Suit};

pub const ACE: u8 = 14;
pub const KING: u8 = 13;
pub const QUEEN: u8 = 12;
pub const JACK: u8 = 11;
pub const TEN: u8 = 10;

/// The suits in the order of their numbers, by which [`Holdings`] is indexed. `Suit::ALL` has the opposite order.
pub const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

/// For each suit from clubs up, a bit for each rank: bit 2 is the two and bit 14 the ace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holdings(pub [u16; 4]);

impl Holdings {
    pub fn length(self, suit: Suit) -> u8 {
        self.0[suit as usize].count_ones() as u8
    }

    pub fn has(self, suit: Suit, rank: u8) -> bool {
        self.0[suit as usize] >> rank & 1 == 1
    }

    /// How many suits it holds this rank in.
    pub fn count(self, rank: u8) -> u8 {
        self.0.iter().map(|ranks| (ranks >> rank & 1) as u8).sum()
    }

    pub fn high_card_points(self) -> i8 {
        self.0.into_iter().map(Self::points_of).sum()
    }

    /// The high-card points in one suit's ranks.
    pub fn points_of(ranks: u16) -> i8 {
        const BY_HONOURS: [i8; 16] = [0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10];
        BY_HONOURS[usize::from(ranks >> JACK & 15)]
    }

    /// Adds the card if it is missing, and takes it out if it is there.
    pub fn toggle(&mut self, card: Card) {
        self.0[card.suit as usize] ^= 1 << card.rank.value();
    }

    /// Its ranks in a suit, from the highest.
    pub fn ranks(self, suit: Suit) -> impl Iterator<Item = u8> {
        (2..=ACE).rev().filter(move |&rank| self.has(suit, rank))
    }

    pub fn cards(self) -> impl Iterator<Item = Card> {
        static PACK: LazyLock<[Card; 52]> = LazyLock::new(Card::pack);
        let mut left = self.0.iter().rev().fold(0, |all, &ranks| all << 13 | u64::from(ranks >> 2));
        std::iter::from_fn(move || {
            let card = PACK.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*card)
        })
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|suit| self.0[suit] & !other.0[suit]))
    }

    pub fn with(self, other: Self) -> Self {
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
