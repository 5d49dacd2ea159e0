//! Who is winning a trick.

use gps_bidding::holdings::Holdings;
use gps_bridge::{BySeat, Card, Play, Seat, Strain};

/// Whether a card takes the lead in a trick from the one that is winning it.
pub(crate) fn beats(card: Card, winning: Card, strain: Strain) -> bool {
    if card.suit == winning.suit {
        card.rank > winning.rank
    } else {
        Strain::Suit(card.suit) == strain
    }
}

/// The place in a trick of the card that is winning it.
pub(crate) fn winner(trick: &[Card], strain: Strain) -> usize {
    (1..trick.len())
        .fold(0, |best, at| if beats(trick[at], trick[best], strain) { at } else { best })
}

/// For each seat, every card of the suits in which it has shown out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Voids(pub(crate) BySeat<Holdings>);

impl Voids {
    /// Those that were known before the card at this place in the play.
    pub(crate) fn before(play: &Play, place: usize) -> Self {
        let (mut voids, cards) = (Self::default(), play.cards());
        (0..place).for_each(|at| voids.note(play.players()[at], cards[at / 4 * 4], cards[at]));
        voids
    }

    pub(crate) fn note(&mut self, seat: Seat, led: Card, played: Card) {
        if played.suit != led.suit {
            self.0[seat].0[led.suit as usize] = u16::MAX;
        }
    }
}
