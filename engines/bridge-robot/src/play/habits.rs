//! Rules of thumb. They settle ties, and choose the card when there is no time to solve.

use std::cmp::Reverse;

use gps_bidding::holdings::{ACE, Holdings, JACK, QUEEN, TEN};
use gps_bridge::{BySeat, Card, Strain};

use super::Scene;
use super::leads::{appeal, standard_lead};
use super::turn::Turn;
use crate::analysis::position;
use crate::trick::{beats, winner};

/// The tricks by which another card must be better than the habitual one.
const HABIT: f32 = 0.01;
/// The same for a card that is played by agreement. A defender's tells partner something.
const DEFENDERS_AGREEMENT: f32 = 0.03;
const DECLARERS_AGREEMENT: f32 = 0.005;

/// The cards worth thinking about, with the habitual one first, and the tricks by which each is preferred. Of
/// equal cards there is only one.
pub(super) fn candidates(scene: &Scene) -> (Vec<Card>, Vec<f32>) {
    let (turn, hands) =
        (Turn::at(scene, scene.play.cards().len()), position(scene.play, scene.strain()).hands);
    let mut usual = turn.usual_cards(hands[turn.seat]);
    usual.sort_by_key(|&card| Reverse(liking(&turn, &hands, card)));
    let (mut cards, accounted) = (Vec::new(), hands[turn.seat].with(turn.gone));
    for card in usual.iter().copied().chain(scene.play.legal_cards().cards()) {
        if !cards.iter().any(|&other| are_equal(card, other, accounted)) {
            cards.push(card);
        }
    }
    let agreement = if scene.is_defending() { DEFENDERS_AGREEMENT } else { DECLARERS_AGREEMENT };
    let preferences = cards.iter().map(|card| {
        HABIT * f32::from(*card == cards[0]) + agreement * f32::from(usual.contains(card))
    });
    let preferences = preferences.collect();
    (cards, preferences)
}

/// The habitual card has the greatest.
pub(super) fn liking(turn: &Turn, hands: &BySeat<Holdings>, card: Card) -> (i32, Reverse<u8>) {
    let (hand, strain) = (hands[turn.seat], turn.strain);
    let liking = if !turn.trick.is_empty() {
        following(strain, hand, turn.trick, card)
    } else if turn.seat.side() == turn.declarer.side() {
        declarer_leading(strain, hand.with(hands[turn.seat.after(2)]), turn.gone, card)
    } else {
        defender_leading(turn, hand, card)
    };
    (liking, Reverse(card.rank.value()))
}

/// Whether no other player can still play a card between these two.
pub(super) fn are_equal(one: Card, other: Card, accounted: Holdings) -> bool {
    let (low, high) = (one.rank.min(other.rank).value(), one.rank.max(other.rank).value());
    one.suit == other.suit && (low..high).all(|rank| accounted.has(one.suit, rank))
}

/// Second hand low, third hand high, win cheaply, ruff what partner is not winning, and discard
/// from length.
fn following(strain: Strain, hand: Holdings, trick: &[Card], card: Card) -> i32 {
    let best = winner(trick, strain);
    let is_partners = best + 2 == trick.len();
    let wins = beats(card, trick[best], strain);
    let rank = i32::from(card.rank.value());
    if card.suit == trick[0].suit {
        let is_third_hand = trick.len() == 2 && (!is_partners || trick[best].rank.value() < 10);
        // Touching cards count as their highest, so that the lowest of them is played.
        let run = (card.rank.value()..=ACE).take_while(|&rank| hand.has(card.suit, rank)).count();
        return match trick.len() {
            2 if wins && is_third_hand => rank + run as i32,
            // The queen under partner's ace promises the jack.
            2 if is_partners && trick[best].rank.value() == ACE => {
                i32::from(card.rank.value() == QUEEN && hand.has(card.suit, JACK))
            }
            3 if wins && !is_partners => 1,
            _ => 0,
        };
    }
    match Strain::Suit(card.suit) == strain {
        true if wins && !is_partners => 100,
        true => -100,
        false => {
            // A signal takes the place of the lowest card of its suit.
            let lowest = hand.ranks(card.suit).last().filter(|_| rank < 10).map_or(rank, i32::from);
            2 * i32::from(hand.length(card.suit)) - lowest - guard(hand, card)
        }
    }
}

/// How much a discard would weaken an honour, such as a queen with just two cards beside it.
fn guard(hand: Holdings, card: Card) -> i32 {
    let top = hand.ranks(card.suit).next().unwrap_or(ACE);
    let is_needed = (TEN..ACE).contains(&top) && hand.length(card.suit) == ACE - top + 1;
    8 * i32::from(is_needed)
}

/// The standard card of the most appealing suit, and against no trump a return of partner's.
fn defender_leading(turn: &Turn, hand: Holdings, card: Card) -> i32 {
    let (standard, rank) = (standard_lead(hand, card.suit, turn.strain), card.rank.value());
    // Whichever spot card the agreements call for stands for the standard one.
    let is_standard = standard.is_some_and(|standard| standard == rank || standard.max(rank) < TEN);
    let is_return = turn.strain == Strain::NoTrump && turn.partners_suit == Some(card.suit);
    100 * i32::from(is_standard) + 6 * i32::from(is_return) + appeal(hand, card.suit, turn.strain)
}

/// Draw trumps, cash winners, and otherwise lead low in the longest suit of the two hands.
fn declarer_leading(strain: Strain, ours: Holdings, gone: Holdings, card: Card) -> i32 {
    let accounted = ours.with(gone);
    let is_winner = (card.rank.value()..=ACE).all(|rank| accounted.has(card.suit, rank));
    let length = i32::from(ours.length(card.suit));
    match Strain::Suit(card.suit) == strain {
        true if accounted.length(card.suit) == 13 => -1,
        true if is_winner => 40,
        _ if is_winner => 20 + length,
        _ => length,
    }
}
