//! What one seat may see.

use gps_bridge::{
    Auction, BySeat, BySide, Call, Card, Contract, Hand, Method, Play, Seat, Vulnerability,
};

use crate::{Setting, System};

/// All that a robot is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<'a> {
    /// Where it sits.
    pub seat: Seat,
    /// Who called first.
    pub dealer: Seat,
    /// Who is vulnerable.
    pub vulnerability: Vulnerability,
    /// At matchpoints it plays for every trick, and otherwise for the contract first.
    pub scoring: Method,
    /// What each side's convention card says.
    pub systems: BySide<System>,
    /// Its own cards, with or without those that it has played.
    pub hand: Hand,
    /// Dummy's cards once they are shown, with or without those that were played.
    pub dummy: Option<Hand>,
    /// The calls so far, from the dealer's.
    pub calls: &'a [Call],
    /// The cards so far, in the order played.
    pub cards: &'a [Card],
}

impl View<'_> {
    pub(crate) fn setting(&self) -> Setting {
        Setting { dealer: self.dealer, vulnerability: self.vulnerability, systems: self.systems }
    }

    /// The auction, if its calls are legal.
    pub(crate) fn auction(&self) -> Option<Auction> {
        let mut auction = Auction::new(self.dealer);
        self.calls.iter().try_for_each(|&call| auction.call(call)).ok()?;
        Some(auction)
    }

    /// The contract and its declarer, once the auction is over.
    pub(crate) fn contract(&self) -> Option<(Contract, Seat)> {
        self.auction().filter(Auction::is_over)?.contract()
    }

    /// The play as it looks to someone who sees dummy and these hands, if it is legal.
    pub(crate) fn play_seeing(&self, seen: &[(Seat, Hand)]) -> Option<Play> {
        let (contract, declarer) = self.contract()?;
        let replay = |hands| {
            let mut play = Play::as_seen(hands, contract.bid.strain(), declarer);
            self.cards.iter().try_for_each(|&card| play.play(card)).ok().map(|()| play)
        };
        let blind = replay(BySeat::default())?;
        let dummy = self.dummy.map(|hand| (declarer.after(2), hand));
        let mut hands = BySeat::default();
        for &(seat, hand) in dummy.iter().chain(seen) {
            let played = self.cards.iter().zip(blind.players()).filter(|&(_, &from)| from == seat);
            hands[seat] = Some(hand.cards().chain(played.map(|(&card, _)| card)).collect());
        }
        replay(hands)
    }
}
