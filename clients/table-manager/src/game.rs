//! A board as far as it has gone.

use anyhow::{Context, Result};
use gps_bridge::{Auction, BySeat, BySide, Call, Card, Hand, Method, Play, Seat, Vulnerability};
use gps_bridge_robot::{Effort, System, Thinking, View, choose_call, choose_card};
use gps_robot_queue::{Priority, Queue};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Call {
        call: Call,
        explanation: Option<String>,
        /// Whether the opponents' programs are sent the explanation.
        is_alerted: bool,
    },
    Card(Card),
}

impl Move {
    pub(crate) fn notation(&self) -> String {
        match self {
            Self::Call { call, .. } => call.to_string(),
            Self::Card(card) => card.to_string(),
        }
    }

    pub(crate) fn bare(call: Call) -> Self {
        Self::Call { call, explanation: None, is_alerted: false }
    }
}

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) number: u32,
    pub(crate) dealer: Seat,
    pub(crate) vulnerability: Vulnerability,
    pub(crate) scoring: Method,
    pub(crate) systems: BySide<System>,
    /// As dealt, where they are known.
    pub(crate) hands: BySeat<Option<Hand>>,
    pub(crate) auction: Auction,
    pub(crate) cards: Vec<Card>,
}

impl Game {
    pub(crate) fn declarer(&self) -> Option<Seat> {
        self.auction.contract().filter(|_| self.auction.is_over()).map(|(_, declarer)| declarer)
    }

    /// Dummy's cards, once the opening lead has been made.
    pub(crate) fn dummy(&self) -> Option<Hand> {
        self.hands[self.declarer().filter(|_| !self.cards.is_empty())?.after(2)]
    }

    pub(crate) fn play(&self) -> Option<Play> {
        let (contract, _) = self.auction.contract()?;
        let mut play = Play::as_seen(self.hands, contract.bid.strain(), self.declarer()?);
        self.cards.iter().try_for_each(|&card| play.play(card)).ok().map(|()| play)
    }

    /// The seat whose call or card is next, and the one that chooses it.
    pub(crate) fn turn(&self) -> Option<(Seat, Seat)> {
        if !self.auction.is_over() {
            return Some((self.auction.turn(), self.auction.turn()));
        }
        let (declarer, turn) =
            (self.declarer()?, self.play().filter(|play| !play.is_over())?.turn());
        Some((turn, if turn == declarer.after(2) { declarer } else { turn }))
    }

    pub(crate) fn make(&mut self, made: &Move) -> Result<()> {
        match *made {
            Move::Call { call, .. } => self.auction.call(call)?,
            Move::Card(card) => {
                self.play().context("the auction is not over")?.play(card)?;
                self.cards.push(card);
            }
        }
        Ok(())
    }

    /// A robot's choice. It is shown only what that seat may see.
    pub(crate) async fn think(&self, effort: Effort) -> Result<Move> {
        let game = self.clone();
        let choice = Queue::shared().run(Priority::Seat, move |solver, stop| {
            let (&Self { dealer, vulnerability, scoring, systems, .. }, (_, seat)) =
                (&game, game.turn()?);
            let (hand, dummy, calls, cards) =
                (game.hands[seat]?, game.dummy(), game.auction.calls(), &game.cards);
            let view =
                View { seat, dealer, vulnerability, scoring, systems, hand, dummy, calls, cards };
            match choose_call(&view) {
                Some(told) => {
                    let explanation = (told.call != Call::Pass).then_some(told.meaning);
                    Some(Move::Call {
                        call: told.call,
                        explanation,
                        is_alerted: told.is_artificial,
                    })
                }
                None => {
                    choose_card(&view, solver, Thinking { effort, seed: 0, stop }).map(Move::Card)
                }
            }
        });
        choice.await?.context("a robot has no move")
    }
}
