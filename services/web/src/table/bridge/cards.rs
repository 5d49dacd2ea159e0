//! Cards and calls, as they are drawn and as they are spoken.

use gps_bridge::{Call, Card, Seat, Strain, Suit};
use gps_table::bridge::Move;
use gps_views::table::BridgeView;
use maud::{Markup, html};

use super::position;

pub(super) fn spoken(made: Move) -> String {
    match made {
        Move::Card(card) => {
            let ranks = ["ten", "jack", "queen", "king", "ace"];
            let named =
                card.rank.value().checked_sub(10).map(|place| ranks[usize::from(place)].to_owned());
            format!("{} of {}", named.unwrap_or_else(|| card.rank.to_string()), card.suit.name())
        }
        Move::Call(Call::Bid(bid)) => match bid.strain() {
            Strain::Suit(suit) if bid.level() == 1 => {
                format!("1 {}", suit.name().trim_end_matches('s'))
            }
            Strain::Suit(suit) => format!("{} {}", bid.level(), suit.name()),
            Strain::NoTrump => format!("{} no trump", bid.level()),
        },
        Move::Call(Call::Pass) => "Pass".to_owned(),
        Move::Call(Call::Double) => "Double".to_owned(),
        Move::Call(Call::Redouble) => "Redouble".to_owned(),
    }
}

pub(super) fn rank(card: Card) -> String {
    card.rank.to_string().replace('T', "10")
}

/// A suit's sign, which the style sheet draws.
pub(super) fn sign(suit: Suit) -> Markup {
    html! { i data-suit=(suit) {} }
}

/// To the eye alone.
pub(super) fn call(call: Call) -> Markup {
    html! {
        @match call {
            Call::Bid(bid) => {
                (bid.level()) @if let Strain::Suit(suit) = bid.strain() { (sign(suit)) } @else { small { "NT" } }
            }
            _ => { (call) }
        }
    }
}

/// A card that cannot be played.
pub(super) fn face(card: Card) -> Markup {
    html! { span.face id={ "card-" (card) } data-suit=(card.suit) role="img" aria-label=(spoken(Move::Card(card))) { (rank(card)) } }
}

pub(super) fn trick(game: &BridgeView, trick: &[(Seat, Card)]) -> Markup {
    html! {
        div.trick { @for &(seat, card) in trick {
            span class={ "face " (position(game, seat)) } data-suit=(card.suit) role="img" aria-label={ (seat.name()) ": " (spoken(Move::Card(card))) } { (rank(card)) }
        } }
    }
}
