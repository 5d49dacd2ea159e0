//! Who is winning a trick.

use gps_bridge::{Card, Strain};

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
