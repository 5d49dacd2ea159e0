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
/// The lowest card that partner will take for a high one.
const PLAINLY_HIGH: u8 = 6;

/// What a spot card says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Signal {
    Nothing,
    /// The length and strength of a suit that has not been played.
    Lead,
    /// On leading a suit back: the higher of two, or else what was the fourth highest.
    Return,
    /// A high one shows this honour or better, or on partner's ace a doubleton that could ruff.
    Attitude {
        honour: u8,
        is_on_ace: bool,
    },
    /// A high one shows an even number, counting from now.
    Count,
}

/// The agreements for one suit, at one turn. Each set of ranks has the bits of [`Holdings`].
#[derive(Clone, Copy)]
pub(super) struct Carding {
    suit: Suit,
    strain: Strain,
    /// The ranks that went in earlier tricks.
    gone: u16,
    /// Those that can only be played low.
    spots: u16,
    /// Those of which a defender plays the top of a sequence: all that are led, or that cannot win the trick.
    from_the_top: u16,
    signal: Signal,
    is_lead: bool,
}

impl Carding {
    /// For the card at this place in the play, which may be the next.
    pub(super) fn at(scene: &Scene, place: usize, suit: Suit) -> Self {
        let (seat, strain) = (scene.player(place), scene.strain());
        let (finished, trick) = scene.play.cards()[..place].split_at(place / 4 * 4);
        let of_suit = finished.iter().filter(|card| card.suit == suit);
        let gone = of_suit.fold(0_u16, |gone, card| gone | 1 << card.rank.value());
        let best = (!trick.is_empty()).then(|| trick[winner(trick, strain)]);
        let losers: u16 = match best {
            Some(best) if best.suit == suit => (1 << best.rank.value()) - 1,
            Some(_) if strain == Strain::Suit(suit) => 0,
            _ => u16::MAX,
        };
        let over = |rank: u8| u32::from(ACE - rank) - (gone >> rank >> 1).count_ones();
        let low = (2..TEN).filter(|&rank| over(rank) >= OVER_A_SPOT);
        let low = low.fold(0, |low, rank| low | 1 << rank);
        // After second hand, a card that beats the best so far is played to win.
        let is_contested = trick.len() > 1 && best.is_some_and(|best| best.suit == suit);
        let is_defender = seat.side() != scene.declarer.side();
        Self {
            suit,
            strain,
            gone,
            spots: if is_contested { low & losers } else { low },
            from_the_top: if is_defender { losers } else { 0 },
            signal: if is_defender { signal(scene, place, seat, suit) } else { Signal::Nothing },
            is_lead: trick.is_empty(),
        }
    }

    pub(super) fn is_spot(&self, rank: u8) -> bool {
        self.spots >> rank & 1 == 1
    }

    /// The ranks in a hand that would do the same job as this one: all its spot cards, or the honours that touch.
    pub(super) fn alike(&self, hand: Holdings, rank: u8) -> u16 {
        let held = hand.0[self.suit as usize];
        if self.wants_a_ruff(hand) && held >> QUEEN == 0 {
            return held;
        }
        let (mut spots, mut honours) = (held & self.spots, held & !self.spots);
        while honours != 0 {
            let top = honours.ilog2();
            let under = (!(held | self.gone) & ((1 << top) - 1)).ilog2();
            let run = held & ((2 << top) - (2 << under));
            // Spot cards that touch an honour belong to its sequence, unless they are needed for a signal.
            let is_whole = self.from_the_top >> top & 1 == 1 && (self.is_lead || spots & !run == 0);
            let run = if is_whole { run } else { run & !self.spots };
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
            return if self.from_the_top >> highest & 1 == 1 { highest } else { lowest };
        }
        let led = |rank: Option<u8>| rank.filter(|&rank| alike >> rank & 1 == 1).unwrap_or(lowest);
        let second = (alike ^ 1 << highest).checked_ilog2().unwrap_or(0) as u8;
        match self.signal {
            Signal::Lead => led(standard_lead(hand, self.suit, self.strain)),
            Signal::Return if hand.length(self.suit) == 2 => highest,
            Signal::Return => led(hand.ranks(self.suit).nth(2)),
            _ if !self.is_high(hand) => lowest,
            // The highest may yet take a trick, so it is kept if the next is plain enough.
            _ if second > lowest && second >= PLAINLY_HIGH => second,
            _ => highest,
        }
    }

    /// Whether this hand calls for a high spot card as a signal.
    pub(super) fn is_high(&self, hand: Holdings) -> bool {
        match self.signal {
            Signal::Nothing | Signal::Lead | Signal::Return => false,
            Signal::Attitude { honour, .. } => {
                hand.0[self.suit as usize] >> honour != 0 || self.wants_a_ruff(hand)
            }
            Signal::Count => hand.length(self.suit).is_multiple_of(2),
        }
    }

    fn wants_a_ruff(&self, hand: Holdings) -> bool {
        matches!(self.signal, Signal::Attitude { is_on_ace: true, .. })
            && hand.length(self.suit) == 2
            && matches!(self.strain, Strain::Suit(trumps) if hand.length(trumps) > 0)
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
        return Signal::Attitude { honour: KING, is_on_ace: false };
    }
    if led.suit != suit || players[start].side() != seat.side() {
        return Signal::Count;
    }
    let honour = match led.rank.value() {
        KING => JACK,
        QUEEN => TEN,
        _ => QUEEN,
    };
    Signal::Attitude { honour, is_on_ace: led.rank.value() == ACE }
}
