//! What the hidden hands' choices of card say about them: a hand is the likelier, the more sense those cards
//! make from it to someone who sees only that hand and dummy. Restricted choice follows, since equal cards share
//! their chance of being played.

use std::collections::HashMap;

use gps_bidding::holdings::{Holdings, TEN};
use gps_bridge::{BySeat, Seat};

use super::Scene;
use super::signals::Signal;
use crate::risk::{Features, Sight, as_seen};

/// A card is e to this power less likely to be played for each trick that it risks.
const CARE: f32 = 8.0;
/// Someone who follows suit or discards is e to this power likelier to play their lowest spot card, but for a signal.
const LOWEST: f32 = 1.0;
/// The share of cards that are taken to be played for no reason.
const AT_RANDOM: f32 = 0.1;
/// One player's choices have causes in common, so each counts for less than it would alone.
const TRUST: f32 = 0.75;

pub(super) struct Inference<'a> {
    scene: &'a Scene<'a>,
    /// For each hidden hand, where its player chose a card, and the cards that were played from there on.
    choices: BySeat<Vec<(usize, BySeat<Holdings>)>>,
    known: HashMap<(Seat, Holdings), f32>,
}

impl<'a> Inference<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        let (cards, players) = (scene.play.cards(), scene.play.players());
        let (mut choices, mut since) = (BySeat::<Vec<_>>::default(), BySeat::<Holdings>::default());
        // The opening lead was made with no sight of dummy.
        for at in (1..cards.len()).rev() {
            since[players[at]].toggle(cards[at]);
            let chooser =
                if players[at] == scene.declarer.after(2) { scene.declarer } else { players[at] };
            if scene.play.hand(chooser).is_none() {
                choices[chooser].push((at, since));
            }
        }
        Self { scene, choices, known: HashMap::new() }
    }

    pub(super) fn doubt(&mut self, layout: &BySeat<Holdings>) -> f32 {
        let of_seat = |seat: Seat| {
            let key = (seat, layout[seat]);
            let doubt = self.known.get(&key).copied().unwrap_or_else(|| {
                self.choices[seat]
                    .iter()
                    .map(|(at, since)| -self.chance(layout, *at, since).ln())
                    .sum()
            });
            self.known.insert(key, doubt);
            doubt
        };
        TRUST * Seat::ALL.map(of_seat).iter().sum::<f32>()
    }

    /// How likely a card was to be played, if this is what is left.
    fn chance(&self, layout: &BySeat<Holdings>, at: usize, since: &BySeat<Holdings>) -> f32 {
        let Scene { play, declarer, .. } = *self.scene;
        let (card, seat, trick) =
            (play.cards()[at], play.players()[at], &play.cards()[at / 4 * 4..at]);
        let hands = BySeat(Seat::ALL.map(|seat| layout[seat].with(since[seat])));
        let follows = trick.first().is_some_and(|led| led.suit == card.suit);
        let legal =
            Vec::from_iter(hands[seat].cards().filter(|other| !follows || other.suit == card.suit));
        if legal.len() < 2 {
            return 1.0;
        }
        let (seen, strain) = (as_seen(hands, seat, declarer), self.scene.strain());
        let features = Features::new(&seen, strain, (seat, declarer), trick, &legal);
        let risks = Sight::OwnAndDummy.network().risks(&features);
        let is_partner = seat.side() != declarer.side() && seat == self.scene.view.seat.after(2);
        let is_signal = is_partner && Signal::at(play, at, seat, card.suit, strain).is_some();
        let plays_low = !trick.is_empty() && !is_signal;
        let (mut own, mut all) = (0.0, 0.0);
        for (&other, risk) in legal.iter().zip(risks) {
            let rank = other.rank.value();
            let is_lowest = rank < TEN && hands[seat].ranks(other.suit).last() == Some(rank);
            let liking = (LOWEST * f32::from(is_lowest && plays_low) - CARE * risk).exp();
            own += liking * f32::from(other == card);
            all += liking;
        }
        AT_RANDOM / legal.len() as f32 + (1.0 - AT_RANDOM) * own / all
    }
}
