//! What the calls, the lead and the signals say about a hidden hand.
//!
//! Only showing out of a suit is proof. The rest is *doubt*: a hand with a doubt of 1 is e times
//! less likely than one with none. So a player who bids or plays in some other way misleads the
//! robot a little, but never leaves it without a layout.

use gps_bidding::Reading;
use gps_bidding::holdings::{ACE, Holdings, TEN};
use gps_bidding::layouts::Evidence;
use gps_bridge::{BySeat, Card, Seat, Strain};

use super::Scene;
use super::carding::Carding;
use super::leads::standard_lead;
use crate::trick::Voids;

/// People, and the robot's own search, often depart from the rules by which calls are read.
const TRUST_IN_CALLS: f32 = 0.8;

/// How someone picks among cards that would do the same job. The rest of the time it is at random.
#[derive(Clone, Copy)]
struct Manner {
    /// The share of times that it is the very card that the robot would play.
    usual: f32,
    /// That it is any card that gives the right signal.
    signal: f32,
    lowest: f32,
}

/// Partner may not be able to spare the right card.
const PARTNER: Manner = Manner { usual: 0.8, signal: 0.12, lowest: 0.02 };
/// A defender may also mean to mislead declarer.
const OPPONENT: Manner = Manner { usual: 0.65, signal: 0.15, lowest: 0.05 };
const DECLARER: Manner = Manner { usual: 0.0, signal: 0.0, lowest: 0.7 };
/// An opponent's pick of touching honours. Restricted choice follows from it.
const ANY: Manner = Manner { usual: 0.0, signal: 0.0, lowest: 0.0 };

/// How a defender who never signals follows suit and discards, and how often partner or an opponent is one.
const SILENT: Manner = Manner { usual: 0.0, signal: 0.0, lowest: 0.9 };
const SILENT_PARTNERS: f32 = 0.05;
const SILENT_OPPONENTS: f32 = 0.2;

pub(super) struct Clues {
    reading: Reading,
    strain: Strain,
    opening_lead: Option<(Seat, Card)>,
    played: BySeat<Holdings>,
    voids: Voids,
    picks: BySeat<Vec<Pick>>,
    /// The chance that a hidden defender never signals.
    silence: f32,
}

/// A card that was played from a hidden hand.
struct Pick {
    rank: u8,
    carding: Carding,
    /// That of a player who signals, and that of one who does not.
    manners: [Manner; 2],
    /// The cards that had left that hand before it.
    gone: Holdings,
}

impl Clues {
    pub(super) fn new(scene: &Scene) -> Self {
        let (cards, players) = (scene.play.cards(), scene.play.players());
        let (mut played, mut picks) = (BySeat::<Holdings>::default(), BySeat::<Vec<_>>::default());
        for (at, (&card, &seat)) in cards.iter().zip(players).enumerate() {
            if at > 0 && scene.play.hand(seat).is_none() {
                let (rank, carding) = (card.rank.value(), Carding::at(scene, at, card.suit));
                let manner = match seat == scene.declarer {
                    true if carding.is_spot(rank) => DECLARER,
                    false if scene.view.seat.side() == seat.side() => PARTNER,
                    // The leader and third hand play their honours for partner to read.
                    false if carding.is_spot(rank) || at % 2 == 0 => OPPONENT,
                    _ => ANY,
                };
                let is_signal = seat != scene.declarer && at % 4 > 0 && carding.is_spot(rank);
                let manners = [manner, if is_signal { SILENT } else { manner }];
                picks[seat].push(Pick { rank, carding, manners, gone: played[seat] });
            }
            played[seat].toggle(card);
        }
        Self {
            reading: Reading::of(scene.view.setting(), scene.view.calls),
            strain: scene.strain(),
            opening_lead: players.first().copied().zip(cards.first().copied()),
            played,
            voids: Voids::before(scene.play, cards.len()),
            picks,
            silence: if scene.is_defending() { SILENT_PARTNERS } else { SILENT_OPPONENTS },
        }
    }

    pub(super) fn without_signals(self) -> Self {
        Self { picks: BySeat::default(), ..self }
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
}

impl Pick {
    /// For each manner, the chance that it was the one picked, of the cards in this hand that would have done its job.
    fn chances(&self, dealt: Holdings) -> [f32; 2] {
        let Self { rank, carding, manners, gone } = *self;
        let hand = dealt.without(gone);
        let alike = carding.alike(hand, rank);
        let count = alike.count_ones() as f32;
        if count < 2.0 {
            return [1.0; 2];
        }
        let is_lowest = f32::from(alike.trailing_zeros() == rank.into());
        let is_usual = f32::from(carding.usual(hand, alike) == rank);
        let as_a_signal = match carding.is_spot(rank) && carding.is_high(hand) {
            true => (1.0 - is_lowest) / (count - 1.0),
            false => is_usual,
        };
        manners.map(|Manner { usual, signal, lowest }| {
            let at_random = (1.0 - usual - signal - lowest) / count;
            usual * is_usual + signal * as_a_signal + lowest * is_lowest + at_random
        })
    }
}

impl Evidence for Clues {
    fn may_hold(&self, seat: Seat, card: Card) -> bool {
        !self.voids.0[seat].has(card.suit, card.rank.value())
    }

    /// The doubt that these are the cards that a seat has left.
    fn doubt(&self, seat: Seat, left: Holdings) -> f32 {
        let dealt = left.with(self.played[seat]);
        let chances = self.picks[seat].iter().map(|pick| pick.chances(dealt));
        let [signalling, silent] = chances.fold([1.0 - self.silence, self.silence], |all, one| {
            [all[0] * one[0], all[1] * one[1]]
        });
        TRUST_IN_CALLS * self.reading.doubt(seat, dealt) + self.lead_doubt(seat, dealt)
            - (signalling + silent).ln()
    }
}
