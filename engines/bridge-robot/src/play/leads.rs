//! Standard leads: which card of a suit, and which suit when nothing else decides.

use gps_bridge::{Strain, Suit};

use gps_bidding::holdings::{ACE, Holdings, JACK, KING, QUEEN, TEN};

/// The rank that a defender leads from a suit, unless void in it.
pub(super) fn standard_lead(hand: Holdings, suit: Suit, strain: Strain) -> Option<u8> {
    let mut ranks = [0; 13];
    ranks.iter_mut().zip(hand.ranks(suit)).for_each(|(place, rank)| *place = rank);
    let length = usize::from(hand.length(suit));
    let is_no_trump = strain == Strain::NoTrump;
    let [top, second, third, fourth, ..] = ranks;
    let is_sequence = top >= TEN && second + 1 == top;
    let is_solid = third + 2 >= second;
    Some(match length {
        0 => return None,
        1 | 2 => top,
        _ if is_sequence && (is_solid || length == 3 || !is_no_trump && top >= QUEEN) => top,
        _ if top == ACE && !is_no_trump && strain != Strain::Suit(suit) => ACE,
        // An interior sequence, such as K J T or Q T 9.
        _ if (TEN..KING).contains(&second) && third + 1 == second && top > JACK => second,
        3 if top < TEN && is_no_trump => top,
        3 => third,
        _ if top < TEN && is_no_trump => second,
        _ => fourth,
    })
}

/// How much a defender likes to lead a suit, from the holding alone.
pub(super) fn appeal(hand: Holdings, suit: Suit, strain: Strain) -> i32 {
    let length = i32::from(hand.length(suit));
    let has = |rank| hand.has(suit, rank);
    let lead = standard_lead(hand, suit, strain).unwrap_or(0);
    let sequence = if lead >= TEN && has(lead - 1) && length > 2 { i32::from(lead) - 7 } else { 0 };
    match strain {
        Strain::NoTrump => 2 * length + sequence,
        Strain::Suit(trumps) if trumps == suit => -i32::from(has(KING) || has(QUEEN)) * 4,
        Strain::Suit(trumps) => {
            let singleton = length == 1 && hand.length(trumps) > 0 && !has(KING);
            let bare_ace = has(ACE) && !has(KING);
            1 + sequence + 5 * i32::from(singleton) - 4 * i32::from(bare_ace)
        }
    }
}
