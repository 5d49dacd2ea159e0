//! A board that was not finished in time.

use gps_bridge::{BySide, Play, Side};

/// How many cards the search for a different result may try.
const PATIENCE: u32 = 300_000;

/// The tricks that a side ends with, if every legal way of playing the rest gives the same. A
/// position that is too long to search to its end is not clear.
pub fn clear_tricks(play: &Play, side: Side) -> Option<u8> {
    let (mut found, mut patience) = (None, PATIENCE);
    agrees(play, side, &mut found, &mut patience).then_some(found?)
}

fn agrees(play: &Play, side: Side, found: &mut Option<u8>, patience: &mut u32) -> bool {
    if play.is_over() {
        return *found.get_or_insert(play.tricks_won(side)) == play.tricks_won(side);
    }
    // Of cards that touch, any one stands for the rest.
    let legal = play.legal_cards();
    let mut different = legal.cards().filter(|card| {
        !legal.holding(card.suit).cards().any(|other| other.rank.value() == card.rank.value() + 1)
    });
    different.all(|card| {
        let mut next = play.clone();
        *patience = patience.saturating_sub(1);
        *patience > 0 && next.play(card).is_ok() && agrees(&next, side, found, patience)
    })
}

/// The side that was clearly the slow one, given the seconds that the table waited for each and
/// those that the round allows. It took half as long again as the other, and two fifths of the round.
pub fn slow_side(waited: BySide<f64>, allowed: f64) -> Option<Side> {
    let (ns, ew) = (Side::NorthSouth, Side::EastWest);
    let is_slow = |&(own, other): &(Side, Side)| {
        waited[own] >= 1.5 * waited[other] && waited[own] >= 0.4 * allowed
    };
    [(ns, ew), (ew, ns)].into_iter().find(is_slow).map(|(side, _)| side)
}
