//! The four hands of a board.

use std::fmt;
use std::str::FromStr;

use crate::{BySeat, Card, Hand, ParseError, Seat, Side};

/// The whole pack in four hands of thirteen.
///
/// It is written as in PBN: a seat, a colon, and the hands clockwise from that seat. It prints
/// from North. One hand may be given as `-`, since the other three settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal(BySeat<Hand>);

/// Why some cards are not a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidDeal {
    /// The text is not in the notation.
    #[error(transparent)]
    Notation(#[from] ParseError),
    /// Two seats have this card.
    #[error("{}{} is in two hands", .0.suit.symbol(), .0.rank)]
    CardTwice(Card),
    /// This seat has so many cards.
    #[error("{} has {} cards, not 13", .0.name(), .1)]
    HandSize(Seat, usize),
    /// Two or more hands are given as `-`.
    #[error("more than one hand is unknown")]
    HandsUnknown,
}

impl Deal {
    /// Checks that the hands share out the whole pack evenly.
    pub fn new(hands: BySeat<Hand>) -> Result<Self, InvalidDeal> {
        let mut dealt = Hand::default();
        for hand in hands.0 {
            if let Some(card) = hand.intersection(dealt).cards().next() {
                return Err(InvalidDeal::CardTwice(card));
            }
            dealt = dealt.union(hand);
        }
        match Seat::ALL.into_iter().find(|&seat| hands[seat].len() != 13) {
            Some(seat) => Err(InvalidDeal::HandSize(seat, hands[seat].len())),
            None => Ok(Self(hands)),
        }
    }

    /// Deals a pack that `shuffle` has put in order, thirteen cards at a time from North.
    ///
    /// # Panics
    /// If `shuffle` does more than reorder the cards.
    pub fn shuffled(shuffle: impl FnOnce(&mut [Card])) -> Self {
        let mut pack = Card::pack();
        shuffle(&mut pack);
        let hands = std::array::from_fn(|seat| pack[seat * 13..][..13].iter().copied().collect());
        Self::new(BySeat(hands)).expect("a shuffle keeps every card")
    }

    /// The cards dealt to a seat.
    pub fn hand(&self, seat: Seat) -> Hand {
        self.0[seat]
    }

    /// The high-card points that a side holds, out of 40.
    pub fn high_card_points(&self, side: Side) -> u8 {
        side.seats().into_iter().map(|seat| self.0[seat].high_card_points()).sum()
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [north, east, south, west] = self.0.0;
        write!(f, "N:{north} {east} {south} {west}")
    }
}

impl FromStr for Deal {
    type Err = InvalidDeal;

    fn from_str(text: &str) -> Result<Self, InvalidDeal> {
        let malformed = || ParseError::new(text, "a deal (a seat, a colon and four hands)");
        let (first, rest) = text.split_once(':').ok_or_else(malformed)?;
        let first: Seat = first.trim().parse()?;
        let mut written = rest.split_whitespace();
        let mut hands = BySeat::<Hand>::default();
        let mut unknown = None;
        for seat in (0..4).map(|turn| first.after(turn)) {
            match written.next().ok_or_else(malformed)? {
                "-" if unknown.is_some() => return Err(InvalidDeal::HandsUnknown),
                "-" => unknown = Some(seat),
                hand => hands[seat] = hand.parse()?,
            }
        }
        if written.next().is_some() {
            return Err(malformed().into());
        }
        if let Some(seat) = unknown {
            let dealt: Hand = hands.0.into_iter().flat_map(Hand::cards).collect();
            hands[seat] = Card::pack().into_iter().filter(|&card| !dealt.contains(card)).collect();
        }
        Self::new(hands)
    }
}
