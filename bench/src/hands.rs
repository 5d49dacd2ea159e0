//! Deals, auctions and cards that are random, but legal and of the usual length.

use anyhow::{Context, Result};
use gps_bridge::{Auction, BySeat, Call, Card, Deal, Outcome, Play, Seat};
use gps_proto::v1::TableView;
use rand::rngs::StdRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

pub(crate) fn luck(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

pub(crate) fn deal(luck: &mut StdRng) -> Deal {
    Deal::shuffled(|pack| pack.shuffle(luck))
}

/// One table's play of a deal, to the last card.
pub(crate) struct Hand {
    pub(crate) calls: Vec<Call>,
    pub(crate) cards: Vec<Card>,
    /// Who makes each call, and then who plays each card. Declarer plays dummy's.
    pub(crate) movers: Vec<Seat>,
    pub(crate) outcome: Outcome,
}

impl Hand {
    /// Five bids, and three passes.
    pub(crate) const MOVES: usize = 8 + 52;

    pub(crate) fn random(deal: &Deal, dealer: Seat, luck: &mut StdRng) -> Self {
        let mut auction = Auction::new(dealer);
        for turn in 0..8 {
            let mut bids = auction.legal_calls().into_iter().filter(|c| matches!(c, Call::Bid(_)));
            let bid = bids.nth(luck.random_range(0..5)).filter(|_| turn < 5);
            auction.call(bid.unwrap_or(Call::Pass)).expect("a legal call");
        }
        let (contract, declarer) = auction.contract().expect("three passes end it");
        let mut play = Play::new(deal, contract.bid.strain(), declarer);
        while let Some(card) = play.legal_cards().cards().choose(luck) {
            play.play(card).expect("a legal card");
        }
        let (calls, cards) = (auction.calls().to_vec(), play.cards().to_vec());
        let for_dummy = |&seat: &Seat| if seat == declarer.after(2) { declarer } else { seat };
        let callers = (0..calls.len()).map(|turn| dealer.after(turn));
        Self {
            movers: callers.chain(play.players().iter().map(for_dummy)).collect(),
            outcome: Outcome::replay(deal, dealer, &calls, &cards, None).expect("a whole hand"),
            calls,
            cards,
        }
    }

    /// A way to play the board that a table's four players see, clockwise from North.
    pub(crate) fn at_table(views: &[TableView], seed: u64) -> Result<Self> {
        let mut held = BySeat::<gps_bridge::Hand>::default();
        for (seat, view) in Seat::ALL.into_iter().zip(views) {
            held[seat] =
                view.hand.iter().map(|card| card.parse::<Card>()).collect::<Result<_, _>>()?;
        }
        let heading = views[0].heading.as_ref().context("a table has no board")?;
        Ok(Self::random(&Deal::new(held)?, heading.dealer.parse()?, &mut luck(seed)))
    }

    /// The calls and then the cards, as the API writes them.
    pub(crate) fn moves(&self) -> Vec<String> {
        [texts(&self.calls), texts(&self.cards)].concat()
    }
}

pub(crate) fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
