//! One turn to play, past or present, and the cards that a hand would think about there.

use gps_bidding::holdings::{Holdings, SUITS};
use gps_bridge::{Card, Hand, Seat, Strain, Suit};

use super::Scene;
use super::carding::Carding;
use super::leads::standard_lead;

/// What everyone can see of a turn.
pub(super) struct Turn<'a> {
    pub(super) seat: Seat,
    pub(super) declarer: Seat,
    pub(super) strain: Strain,
    pub(super) trick: &'a [Card],
    /// The cards of the finished tricks.
    pub(super) gone: Holdings,
    /// The suit of the opening lead, if partner made it.
    pub(super) partners_suit: Option<Suit>,
    cardings: [Carding; 4],
}

impl<'a> Turn<'a> {
    /// For the card at this place in the play, which may be the next.
    pub(super) fn at(scene: &Scene<'a>, place: usize) -> Self {
        let (finished, trick) = scene.play.cards()[..place].split_at(place / 4 * 4);
        let seat = scene.player(place);
        let lead = finished.first().filter(|_| seat == scene.declarer.after(3));
        Self {
            seat,
            declarer: scene.declarer,
            strain: scene.strain(),
            trick,
            gone: finished.iter().copied().collect::<Hand>().into(),
            partners_suit: lead.map(|card| card.suit),
            cardings: SUITS.map(|suit| Carding::at(scene, place, suit)),
        }
    }

    pub(super) fn is_opening_lead(&self) -> bool {
        self.trick.is_empty() && self.gone == Holdings::default()
    }

    /// The rank that is played by agreement, of those in the hand that would do the same job as this card.
    pub(super) fn usual(&self, hand: Holdings, card: Card) -> u8 {
        let (carding, rank) = (&self.cardings[card.suit as usize], card.rank.value());
        match self.is_opening_lead() {
            true => standard_lead(hand, card.suit, self.strain).unwrap_or(rank),
            false => carding.usual(hand, carding.alike(hand, rank)),
        }
    }

    /// One legal card for each job.
    pub(super) fn usual_cards(&self, hand: Holdings) -> Vec<Card> {
        let led = self.trick.first().map(|card| card.suit).filter(|&suit| hand.length(suit) > 0);
        let legal = hand.cards().filter(|card| led.is_none_or(|led| led == card.suit));
        legal.filter(|&card| self.usual(hand, card) == card.rank.value()).collect()
    }
}
