//! Which card is played of several that would do the same job: standard leads and signals.
//!
//! The robot chooses its own cards by these agreements, and reads everyone else's by them.

use gps_bidding::holdings::{ACE, Holdings, JACK, KING, QUEEN, TEN};
use gps_bridge::{Seat, Strain, Suit};

use super::Scene;
use super::leads::standard_lead;
use crate::trick::winner;

/// A card under the ten is a spot card until fewer than so many are left over it.
const OVER_A_SPOT: u32 = 3;

/// What a spot card says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Signal {
    Nothing,
    /// The length and strength of a suit that has not been played.
    Lead,
    /// A high one is led back from the last two cards of a suit.
    Return,
    /// A high one shows this honour or better, or with `may_ruff` a doubleton.
    Attitude {
        honour: u8,
        may_ruff: bool,
    },
    /// A high one shows an even number, counting from now.
    Count,
}

/// The agreements for one suit, at one turn. Each set of ranks has the bits of [`Holdings`].
#[derive(Clone, Copy)]
pub(super) struct Carding {
    suit: Suit,
    strain: Strain,
    /// The ranks that went in earlier tricks, and those that can only be played low.
    gone: u16,
    spots: u16,
    signal: Signal,
    /// Of touching honours a defender leads the highest. Everyone else plays the lowest.
    leads_top: bool,
}

impl Carding {
    /// For the card at this place in the play, which may be the next.
    pub(super) fn at(scene: &Scene, place: usize, suit: Suit) -> Self {
        let (seat, strain) = (scene.player(place), scene.strain());
        let (finished, trick) = scene.play.cards()[..place].split_at(place / 4 * 4);
        let of_suit = finished.iter().filter(|card| card.suit == suit);
        let gone = of_suit.fold(0_u16, |gone, card| gone | 1 << card.rank.value());
        // After second hand, a card that beats the best so far is played to win.
        let best = (trick.len() > 1).then(|| trick[winner(trick, strain)]);
        let limit = best.filter(|best| best.suit == suit).map_or(TEN, |best| best.rank.value());
        let over = |rank: u8| u32::from(ACE - rank) - (gone >> rank >> 1).count_ones();
        let spots = (2..limit.min(TEN)).filter(|&rank| over(rank) >= OVER_A_SPOT);
        let is_defender = seat.side() != scene.declarer.side();
        Self {
            suit,
            strain,
            gone,
            spots: spots.fold(0, |spots, rank| spots | 1 << rank),
            signal: if is_defender { signal(scene, place, seat, suit) } else { Signal::Nothing },
            leads_top: is_defender && trick.is_empty(),
        }
    }

    pub(super) fn is_spot(&self, rank: u8) -> bool {
        self.spots >> rank & 1 == 1
    }

    /// The ranks in a hand that would do the same job as this one: all its spot cards, or the honours that touch.
    pub(super) fn alike(&self, hand: Holdings, rank: u8) -> u16 {
        let held = hand.0[self.suit as usize];
        let (mut spots, mut honours) = (held & self.spots, held & !self.spots);
        while honours != 0 {
            let top = honours.ilog2();
            let under = (!(held | self.gone) & ((1 << top) - 1)).ilog2();
            let run = held & ((2 << top) - (2 << under));
            // Spot cards that touch an honour are led as a sequence, but still signal.
            let run = if self.leads_top { run } else { run & !self.spots };
            if run >> rank & 1 == 1 {
                return run;
            }
            (spots, honours) = (spots & !run, honours & !run);
        }
        spots
    }

    /// The one of those that is played by agreement.
    pub(super) fn usual(&self, hand: Holdings, alike: u16) -> u8 {
        let (highest, lowest) = (alike.ilog2() as u8, alike.trailing_zeros() as u8);
        if !self.is_spot(highest) {
            return if self.leads_top { highest } else { lowest };
        }
        if self.signal == Signal::Lead {
            let standard = standard_lead(hand, self.suit, self.strain);
            return standard.filter(|&rank| alike >> rank & 1 == 1).unwrap_or(lowest);
        }
        match alike.count_ones() {
            _ if !self.is_high(hand) => lowest,
            ..=2 => highest,
            // The highest may yet take a trick.
            _ => (alike ^ 1 << highest).ilog2() as u8,
        }
    }

    /// Whether this hand calls for a high spot card.
    pub(super) fn is_high(&self, hand: Holdings) -> bool {
        let length = hand.length(self.suit);
        match self.signal {
            Signal::Nothing | Signal::Lead => false,
            Signal::Return => length == 2,
            Signal::Attitude { honour, may_ruff } => {
                hand.0[self.suit as usize] >> honour != 0 || may_ruff && length == 2
            }
            Signal::Count => length.is_multiple_of(2),
        }
    }
}

/// What a defender's spot card of this suit would say, at this place in the play.
fn signal(scene: &Scene, place: usize, seat: Seat, suit: Suit) -> Signal {
    let (cards, players, strain) = (scene.play.cards(), scene.play.players(), scene.strain());
    let own = || (0..place).filter(|&at| players[at] == seat);
    let mut earlier = own().filter(|&at| cards[at].suit == suit);
    let (start, is_trumps) = (place / 4 * 4, strain == Strain::Suit(suit));
    match (earlier.next(), earlier.next()) {
        (None, _) if start == place => return Signal::Lead,
        _ if is_trumps => return Signal::Nothing,
        (None, _) => {}
        // The second card gives the count, unless the first did.
        (Some(first), None) => {
            let has_counted = cards[first].rank.value() < TEN
                && matches!(signal(scene, first, seat, suit), Signal::Count | Signal::Lead);
            return match start == place {
                _ if has_counted => Signal::Nothing,
                true => Signal::Return,
                false => Signal::Count,
            };
        }
        _ => return Signal::Nothing,
    }
    let led = cards[start];
    let is_discard = |at: usize| {
        cards[at].suit != cards[at / 4 * 4].suit && strain != Strain::Suit(cards[at].suit)
    };
    if led.suit != suit && !own().any(is_discard) {
        return Signal::Attitude { honour: KING, may_ruff: false };
    }
    if led.suit != suit || players[start].side() != seat.side() {
        return Signal::Count;
    }
    let honour = match led.rank.value() {
        KING => JACK,
        QUEEN => TEN,
        _ => QUEEN,
    };
    Signal::Attitude { honour, may_ruff: strain != Strain::NoTrump && led.rank.value() >= KING }
}
