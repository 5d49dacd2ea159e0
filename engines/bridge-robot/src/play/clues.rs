//! What the calls and cards so far say about a hidden hand.
//!
//! Only showing out of a suit is proof. The rest is *doubt*: a hand with a doubt of 1 is e times
//! less likely than one with none. So a player who bids or plays in some other way misleads the
//! robot a little, but never leaves it without a layout.

use gps_bridge::{BySeat, Card, Seat, Strain, Suit};

use super::Scene;
use super::leads::standard_lead;
use super::signals::Signal;
use crate::trick::{beats, winner};
use gps_bidding::Reading;
use gps_bidding::holdings::{ACE, Holdings, JACK, TEN};
use gps_bidding::layouts::Evidence;

/// Partner may not be able to spare the right card, or may not signal at all.
const FALSE_SIGNAL: f32 = 1.5;

pub(super) struct Clues {
    reading: Reading,
    strain: Strain,
    opening_lead: Option<(Seat, Card)>,
    played: BySeat<Holdings>,
    voids: BySeat<[bool; 4]>,
    /// Cards that a seat would probably have played by now, and the doubt that it holds each.
    denied: BySeat<Vec<(Suit, u8, f32)>>,
    /// Partner's signals, each with the cards that had left that hand before it.
    signals: BySeat<Vec<(Signal, Card, Holdings)>>,
}

impl Clues {
    pub(super) fn new(scene: &Scene) -> Self {
        let (cards, players) = (scene.play.cards(), scene.play.players());
        let mut clues = Self {
            reading: Reading::of(scene.view.setting(), scene.view.calls),
            strain: scene.strain(),
            opening_lead: players.first().copied().zip(cards.first().copied()),
            played: BySeat::default(),
            voids: BySeat::default(),
            denied: BySeat::default(),
            signals: BySeat::default(),
        };
        for (at, (&card, &seat)) in cards.iter().zip(players).enumerate() {
            let is_partner =
                seat.side() != scene.declarer.side() && seat == scene.view.seat.after(2);
            let signal = Signal::at(scene.play, at, seat, card.suit, clues.strain);
            if let Some(signal) = signal.filter(|_| is_partner && card.rank.value() < TEN) {
                let trick = &cards[at / 4 * 4..at];
                if !beats(card, trick[winner(trick, clues.strain)], clues.strain) {
                    clues.signals[seat].push((signal, card, clues.played[seat]));
                }
            }
            clues.played[seat].toggle(card);
            match &cards[at / 4 * 4..at] {
                [] => {}
                [led, ..] if led.suit != card.suit => clues.voids[seat][led.suit as usize] = true,
                trick => clues.note_following(seat, trick, card),
            }
        }
        clues
    }

    fn lead_doubt(&self, seat: Seat, dealt: Holdings) -> f32 {
        let Some((_, card)) = self.opening_lead.filter(|&(leader, _)| leader == seat) else {
            return 0.0;
        };
        let led = card.rank.value();
        let standard = standard_lead(dealt, card.suit, self.strain).unwrap_or(led);
        let wrong_card = match led.max(standard) {
            _ if led == standard => 0.0,
            TEN.. => 2.5,
            _ => 1.0,
        };
        // An honour is led from a sequence far more often than from a doubleton.
        let is_bare = (TEN..ACE).contains(&led) && !dealt.has(card.suit, led - 1);
        let is_short = self.strain == Strain::NoTrump && dealt.length(card.suit) < 4;
        wrong_card + f32::from(is_bare) + f32::from(is_short)
    }

    fn note_following(&mut self, seat: Seat, trick: &[Card], card: Card) {
        let best = winner(trick, self.strain);
        let (winning, rank) = (trick[best], card.rank.value());
        let to_beat = if winning.suit == card.suit { winning.rank.value() } else { ACE };
        let is_theirs = best + 2 != trick.len();
        let wins = beats(card, winning, self.strain);
        for other in 2..=ACE {
            let doubt = match trick.len() {
                // A card that touches it would have done as well.
                _ if rank >= TEN && other.abs_diff(rank) == 1 => continue,
                // Nobody throws an honour under a higher card, or wins more dearly than needed.
                _ if !wins && rank >= TEN && other < rank => 2.0,
                3 if wins && other > to_beat && other < rank => 1.5,
                // Fourth hand wins if it can, and third hand plays high. An ace may be held up.
                2 | 3 if !wins && is_theirs && other > to_beat && other == ACE => 0.7,
                3 if !wins && is_theirs && other > to_beat => 1.8,
                2 if !wins && is_theirs && other > to_beat && to_beat < JACK => 1.2,
                _ => continue,
            };
            self.denied[seat].push((card.suit, other, doubt));
        }
    }
}

impl Evidence for Clues {
    fn may_hold(&self, seat: Seat, card: Card) -> bool {
        !self.voids[seat][card.suit as usize]
    }

    /// The doubt that these are the cards that a seat has left.
    fn doubt(&self, seat: Seat, left: Holdings) -> f32 {
        let dealt = left.with(self.played[seat]);
        let denied = self.denied[seat].iter().filter(|&&(suit, rank, _)| left.has(suit, rank));
        let from_play = denied.map(|&(_, _, doubt)| doubt).sum::<f32>();
        let untrue = self.signals[seat]
            .iter()
            .filter(|&&(signal, card, gone)| !signal.fits(dealt.without(gone), card));
        let from_signals = FALSE_SIGNAL * untrue.count() as f32;
        self.reading.doubt(seat, dealt) + self.lead_doubt(seat, dealt) + from_play + from_signals
    }
}
