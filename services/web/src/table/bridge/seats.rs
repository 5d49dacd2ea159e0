//! The four seats, with their players and their cards.

use gps_bridge::{Hand, Seat, Suit};
use gps_table::bridge::{Bridge, Move};
use gps_views::table::{BridgeView, Sitter, Stage};
use maud::{Markup, html};

use super::cards::{face, rank, sign, spoken};
use super::position;
use crate::live::Part;
use crate::table::frame::{button, person};
use crate::table::stay::Stay;

/// The colours alternate. A phone gives each two suits a row.
const ROWS: [[Suit; 2]; 2] = [[Suit::Spades, Suit::Hearts], [Suit::Clubs, Suit::Diamonds]];

/// The visitor's own comes last, as it does on the screen.
pub(super) fn all(stay: &Stay<Bridge>, game: &BridgeView) -> Vec<Part> {
    let seats = [2, 1, 3, 0].map(|turns| game.viewpoint().after(turns));
    Vec::from(seats.map(|seat| (position(game, seat), place(stay, game, seat))))
}

fn place(stay: &Stay<Bridge>, game: &BridgeView, seat: Seat) -> Markup {
    let (own, position) = (&game.seats[seat], position(game, seat));
    let dealt = stay.table.game.board.as_ref().and_then(|board| board.hands[seat]);
    let is_over = game.board.as_ref().is_some_and(|board| matches!(board.stage, Stage::Ended(_)));
    let is_listed = is_over || matches!(position, "left" | "right") && !own.is_playable;
    html! {
        div.place.turn[own.is_on_turn].playable[own.is_playable] id=(position) role="group" aria-label=(seat.name()) {
            (plate(game, seat))
            @match own.cards {
                Some(held) if is_listed => { (list(held)) }
                Some(held) => { (fan(game, seat, dealt.unwrap_or(held), held)) }
                None => {}
            }
            @if own.may_take || own.may_seat_robot {
                p.choices {
                    @if own.may_take { (button("sit", seat, "Sit here")) }
                    @if own.may_seat_robot { (button("robot", seat, "Seat a robot")) }
                }
            }
        }
    }
}

pub(super) fn name(game: &BridgeView, seat: Seat) -> Markup {
    html! {
        @match &game.seats[seat].sitter {
            Sitter::Player { .. } if game.seat == Some(seat) => { "You" }
            Sitter::Player { is_robot: true, .. } => { "Robot" }
            Sitter::Player { name, is_away, is_bot, .. } => {
                (person(name))
                @if *is_away { em { " away" } } @else if *is_bot { em { " bot" } }
            }
            Sitter::ReservedFor(name) => { em { "for " bdi { (name) } } }
            Sitter::Empty => { em { "free" } }
        }
    }
}

fn plate(game: &BridgeView, seat: Seat) -> Markup {
    let declarer = game.board.as_ref().and_then(|board| board.contract).map(|(_, seat)| seat);
    html! {
        p.plate {
            b.compass.vul[game.seats[seat].is_vulnerable] aria-hidden="true" { (seat) }
            span { (name(game, seat)) }
            @if declarer == Some(seat) { small { "declarer" } }
            @if declarer == Some(seat.after(2)) { small { "dummy" } }
        }
    }
}

/// Each card keeps its place for the whole hand, so none moves under a finger.
fn fan(game: &BridgeView, seat: Seat, dealt: Hand, held: Hand) -> Markup {
    let is_legal =
        |card| game.seats[seat].is_playable && game.actions.moves.contains(&Move::Card(card));
    html! {
        div.fan { @for suits in ROWS {
            div { @for card in suits.into_iter().flat_map(|suit| dealt.holding(suit).cards()) {
                @if !held.contains(card) {
                    span.gap {}
                } @else if is_legal(card) {
                    button.face id={ "card-" (card) } data-suit=(card.suit) form="moves" name="move" value=(card) data-verb="Play" aria-label=(spoken(Move::Card(card))) { (rank(card)) }
                } @else { (face(card)) }
            } }
        } }
    }
}

/// A hand as it is printed, a suit to a line.
fn list(held: Hand) -> Markup {
    html! {
        div.suits { @for suit in Suit::ALL {
            p {
                (sign(suit)) span.unseen { (suit.name()) ": " }
                span data-suit=(suit) {
                    @if held.holding(suit).is_empty() { "–" }
                    @for card in held.holding(suit).cards() { (rank(card)) " " }
                }
            }
        } }
    }
}
