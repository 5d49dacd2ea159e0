//! Rules of thumb. They settle ties, and choose the card when there is no time to solve.

use std::cmp::Reverse;

use gps_bridge::{Card, Hand, Strain};

use super::Scene;
use super::leads::{appeal, standard_lead};
use super::signals::Signal;
use crate::trick::{beats, winner};
use gps_bidding::holdings::{ACE, Holdings, TEN};

/// The cards worth thinking about, with the habitual one first. Of equal cards there is only one.
pub(super) fn candidates(scene: &Scene) -> Vec<Card> {
    let played = scene.play.cards();
    let (finished, trick) = played.split_at(played.len() / 4 * 4);
    let legal = scene.play.legal_cards();
    let gone: Holdings = finished.iter().copied().collect::<Hand>().into();
    let mut cards: Vec<Card> = legal.cards().collect();
    let hand = Holdings::from(scene.play.hand(scene.play.turn()).unwrap_or_default());
    let is_standard =
        |card: Card| standard_lead(hand, card.suit, scene.strain()) == Some(card.rank.value());

    if played.is_empty() {
        cards.retain(|&card| is_standard(card));
    }
    if !trick.is_empty() {
        // A signal takes the place of the lowest card of its suit.
        let signals = |card: Card| {
            let signal =
                Signal::at(scene.play, played.len(), scene.play.turn(), card.suit, scene.strain());
            scene.is_defending()
                && signal.and_then(|signal| signal.rank(hand, card.suit)) == Some(card.rank.value())
        };
        cards.sort_by_key(|&card| {
            let lowest = legal
                .holding(card.suit)
                .cards()
                .min_by_key(|card| card.rank)
                .filter(|_| signals(card));
            let liking = following(scene, hand, trick, card)
                .max(lowest.map_or(i32::MIN, |low| following(scene, hand, trick, low)));
            (Reverse(liking), !signals(card), card.rank)
        });
    } else if scene.is_defending() {
        let liking = |card: Card| (is_standard(card), appeal(hand, card.suit, scene.strain()));
        cards.sort_by_key(|&card| (Reverse(liking(card)), card.rank));
    } else {
        cards.sort_by_key(|&card| (Reverse(declarer_leading(scene, gone, card)), card.rank));
    }

    let mut distinct: Vec<Card> = Vec::new();
    for card in cards {
        if !distinct.iter().any(|&other| are_equal(card, other, hand.with(gone))) {
            distinct.push(card);
        }
    }
    distinct
}

/// Whether no other player can still play a card between these two.
pub(super) fn are_equal(one: Card, other: Card, accounted: Holdings) -> bool {
    let (low, high) = (one.rank.min(other.rank).value(), one.rank.max(other.rank).value());
    one.suit == other.suit && (low..high).all(|rank| accounted.has(one.suit, rank))
}

/// Second hand low, third hand high, win cheaply, ruff what partner is not winning, and discard
/// from length.
fn following(scene: &Scene, hand: Holdings, trick: &[Card], card: Card) -> i32 {
    let best = winner(trick, scene.strain());
    let is_partners = best + 2 == trick.len();
    let wins = beats(card, trick[best], scene.strain());
    let rank = i32::from(card.rank.value());
    if card.suit == trick[0].suit {
        let is_third_hand = trick.len() == 2 && (!is_partners || trick[best].rank.value() < 10);
        // Touching cards count as their highest, so that the lowest of them is played.
        let run = (card.rank.value()..=ACE).take_while(|&rank| hand.has(card.suit, rank)).count();
        return match trick.len() {
            2 if wins && is_third_hand => rank + run as i32,
            3 if wins && !is_partners => 1,
            _ => 0,
        };
    }
    match Strain::Suit(card.suit) == scene.strain() {
        true if wins && !is_partners => 100,
        true => -100,
        false => 2 * i32::from(hand.length(card.suit)) - rank - guard(hand, card),
    }
}

/// How much a discard would weaken an honour, such as a queen with just two cards beside it.
fn guard(hand: Holdings, card: Card) -> i32 {
    let top = hand.ranks(card.suit).next().unwrap_or(ACE);
    let is_needed = (TEN..ACE).contains(&top) && hand.length(card.suit) == ACE - top + 1;
    8 * i32::from(is_needed)
}

/// Draw trumps, cash winners, and otherwise lead low in the longest suit of the two hands.
fn declarer_leading(scene: &Scene, gone: Holdings, card: Card) -> i32 {
    let ours = scene.declarer.side().seats().map(|seat| scene.play.hand(seat).unwrap_or_default());
    let ours = Holdings::from(ours[0]).with(ours[1].into());
    let accounted = ours.with(gone);
    let is_winner = (card.rank.value()..=ACE).all(|rank| accounted.has(card.suit, rank));
    let length = i32::from(ours.length(card.suit));
    match Strain::Suit(card.suit) == scene.strain() {
        true if accounted.length(card.suit) == 13 => -1,
        true if is_winner => 40,
        _ if is_winner => 20 + length,
        _ => length,
    }
}
