//! Playing a layout out as people would, with each player seeing only their own hand and dummy.
//!
//! To the solver, a line that leaves declarer a guess is as good as one that leaves the defenders a guess, since
//! nobody ever guesses wrong. Here they do.

use std::collections::HashMap;

use gps_bidding::holdings::Holdings;
use gps_bridge::{BySeat, Card, Seat};

use super::Scene;
use super::habits::are_equal;
use crate::analysis::position;
use crate::risk::{Features, Sight, as_seen};
use crate::trick::{Voids, winner};

/// What a trick in the playouts counts for, beside one double dummy. Their players err more than good ones do.
const TRUST: f32 = 0.5;
/// The most layouts that are played out.
const MOST_PLAYED: usize = 240;

/// The best of these cards, each of which comes with the tricks that it is expected to lose double dummy.
pub(super) fn best(
    scene: &Scene,
    layouts: &[BySeat<Holdings>],
    cards: &[(Card, f32)],
) -> Option<Card> {
    let played = &layouts[..layouts.len().min(MOST_PLAYED)];
    let loss = |&(card, double_dummy): &(Card, f32)| {
        let mut known = HashMap::new();
        let tricks =
            |&hands| *known.entry(hands).or_insert_with(|| tricks_after(scene, hands, card));
        let mean = played.iter().map(tricks).map(f32::from).sum::<f32>() / played.len() as f32;
        (card, double_dummy - TRUST * mean)
    };
    cards.iter().map(loss).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(card, _)| card)
}

/// The tricks that the side to play takes from here on, if it plays this card.
fn tricks_after(scene: &Scene, mut hands: BySeat<Holdings>, first: Card) -> u8 {
    let mut trick = position(scene.play, scene.strain()).trick.to_vec();
    let (mut seat, mut next, mut won) = (scene.play.turn(), Some(first), 0);
    let mut voids = Voids::before(scene.play, scene.play.cards().len());
    while let Some(card) = next {
        hands[seat].toggle(card);
        trick.push(card);
        voids.note(seat, trick[0], card);
        seat = seat.after(1);
        if trick.len() == 4 {
            seat = seat.after(winner(&trick, scene.strain()));
            won += u8::from(seat.side() == scene.play.turn().side());
            trick.clear();
        }
        next = likeliest(scene, hands, &voids, seat, &trick);
    }
    won
}

/// The card that looks safest to a player who cannot see through the backs of the cards.
fn likeliest(
    scene: &Scene,
    hands: BySeat<Holdings>,
    voids: &Voids,
    seat: Seat,
    trick: &[Card],
) -> Option<Card> {
    let led = trick.first().map(|card| card.suit).filter(|&suit| hands[seat].length(suit) > 0);
    let mut accounted =
        (1..4).fold(Holdings([u16::MAX; 4]), |all, turns| all.without(hands[seat.after(turns)]));
    trick.iter().for_each(|&card| accounted.toggle(card));
    let mut cards =
        Vec::from_iter(hands[seat].cards().filter(|card| led.is_none_or(|led| led == card.suit)));
    cards.dedup_by(|one, other| are_equal(*one, *other, accounted));
    if cards.len() < 2 {
        return cards.pop();
    }
    let seen = as_seen(hands, seat, scene.declarer, voids);
    let features = Features::new(&seen, scene.strain(), (seat, scene.declarer), trick, &cards);
    let risks = Sight::OwnAndDummy.network().risks(&features).into_iter().zip(cards);
    risks.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, card)| card)
}
