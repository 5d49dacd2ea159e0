//! What the hidden hands' choices say about them: a layout is the likelier, the more sense it makes of each lead,
//! each duck and each suit that was discarded. Which of several like cards was picked is left to `clues`.

use gps_bidding::holdings::Holdings;
use gps_bridge::{BySeat, Card, Seat};

use super::Scene;
use super::habits::liking;
use super::turn::Turn;
use crate::risk::{Features, Sight, as_seen};
use crate::trick::Voids;

/// How a player chooses. A card is e to the power of `care` less likely for each trick that it risks, and the
/// habitual one is e to the power of `habit` likelier.
struct Style {
    care: f32,
    habit: f32,
}

const OPENING_LEAD: Style = Style { care: 6.0, habit: 0.7 };
const LATER_LEAD: Style = Style { care: 9.0, habit: 1.0 };
const FOLLOWING: Style = Style { care: 12.0, habit: 2.0 };
/// The share of cards that are taken to be played for no reason.
const AT_RANDOM: f32 = 0.1;
/// One player's choices have causes in common, so each counts for less than it would alone.
const TRUST: f32 = 0.75;

pub(super) struct Inference<'a>(Vec<Choice<'a>>);

/// A card that was chosen by someone whose hand is hidden.
struct Choice<'a> {
    turn: Turn<'a>,
    card: Card,
    voids: Voids,
    /// The cards that were played from there on.
    since: BySeat<Holdings>,
}

impl<'a> Inference<'a> {
    pub(super) fn new(scene: &Scene<'a>) -> Self {
        let (play, mut since) = (scene.play, BySeat::<Holdings>::default());
        let played = play.cards().iter().zip(play.players()).enumerate().rev();
        Self(Vec::from_iter(played.filter_map(|(at, (&card, &seat))| {
            since[seat].toggle(card);
            let chooser = if seat == scene.declarer.after(2) { scene.declarer } else { seat };
            play.hand(chooser).is_none().then(|| Choice {
                turn: Turn::at(scene, at),
                card,
                voids: Voids::before(play, at),
                since,
            })
        })))
    }

    pub(super) fn doubt(&self, layout: &BySeat<Holdings>) -> f32 {
        TRUST * self.0.iter().map(|choice| -choice.chance(layout).ln()).sum::<f32>()
    }
}

impl Choice<'_> {
    /// How likely a card that does its job was to be played, if this is what is left.
    fn chance(&self, layout: &BySeat<Holdings>) -> f32 {
        let turn @ &Turn { seat, declarer, strain, trick, .. } = &self.turn;
        let hands = BySeat(Seat::ALL.map(|seat| layout[seat].with(self.since[seat])));
        let cards = turn.usual_cards(hands[seat]);
        if cards.len() < 2 {
            return 1.0;
        }
        let style = match trick {
            [] if turn.is_opening_lead() => OPENING_LEAD,
            [] => LATER_LEAD,
            _ => FOLLOWING,
        };
        // By the calls and signals, a player knows more than two hands and less than four.
        let [of_two, of_four] = [
            (Sight::OwnAndDummy, as_seen(hands, seat, declarer, &self.voids)),
            (Sight::AllHands, hands),
        ]
        .map(|(sight, hands)| {
            sight.network().risks(&Features::new(&hands, strain, (seat, declarer), trick, &cards))
        });
        let habitual = cards.iter().max_by_key(|&&card| liking(turn, &hands, card));
        let chosen = (self.card.suit, turn.usual(hands[seat], self.card));
        let (mut own, mut all) = (0.0, 0.0);
        for (place, card) in cards.iter().enumerate() {
            let risk = (of_two[place] + of_four[place]) / 2.0;
            let appeal =
                (style.habit * f32::from(habitual == Some(card)) - style.care * risk).exp();
            own += appeal * f32::from((card.suit, card.rank.value()) == chosen);
            all += appeal;
        }
        AT_RANDOM / cards.len() as f32 + (1.0 - AT_RANDOM) * own / all
    }
}
