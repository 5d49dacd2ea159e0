//! What a deal is worth with all four hands in view, and where a played hand's tricks went.

use gps_bridge::{
    Bid, BySeat, Card, Contract, Deal, Doubling, Hand, Outcome, Play, Seat, Side, Strain, Suit,
    Tricks, Vulnerability,
};
use pons_dds::{TrickCountRow, TrickCountTable};

use crate::Solver;
use crate::solver::{Depth, Position, dds_seat};

/// The five strains, from clubs up to no trump.
pub const STRAINS: [Strain; 5] = [
    Strain::Suit(Suit::Clubs),
    Strain::Suit(Suit::Diamonds),
    Strain::Suit(Suit::Hearts),
    Strain::Suit(Suit::Spades),
    Strain::NoTrump,
];

/// The tricks that each declarer takes in each strain, when both sides play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Makeable([BySeat<Tricks>; 5]);

/// The result that neither side can improve on by bidding more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Par {
    /// North-South's score.
    pub score_ns: i32,
    /// The contracts that give it, a sacrifice being doubled. None, if nobody can make anything.
    pub contracts: Vec<Outcome>,
}

/// A played hand, card by card against perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Declarer's total with perfect play from the opening lead on.
    pub at_start: u8,
    /// The same from after the last card that was played.
    pub at_end: u8,
    /// The cards that gave up tricks, in the order played.
    pub slips: Vec<Slip>,
}

/// A card that gave up tricks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Its place among the cards played, from 0.
    pub index: usize,
    /// The hand that it came from.
    pub seat: Seat,
    /// The card.
    pub card: Card,
    /// How many tricks it cost that side.
    pub cost: u8,
    /// The cards that would have cost nothing.
    pub better: Hand,
}

impl Makeable {
    /// A table that was solved before, from each declarer's tricks in each strain.
    pub fn from_fn(mut tricks: impl FnMut(Seat, Strain) -> Tricks) -> Self {
        Self(STRAINS.map(|strain| BySeat(Seat::ALL.map(|seat| tricks(seat, strain)))))
    }

    /// This declarer's tricks in this strain.
    pub fn tricks(&self, declarer: Seat, strain: Strain) -> Tricks {
        match strain {
            Strain::Suit(suit) => self.0[suit as usize][declarer],
            Strain::NoTrump => self.0[4][declarer],
        }
    }

    /// How a contract ends when both sides play perfectly.
    pub fn outcome(&self, contract: Contract, declarer: Seat) -> Outcome {
        Outcome::Played { contract, declarer, tricks: self.tricks(declarer, contract.bid.strain()) }
    }

    /// Par. The dealer matters only when both sides can make the same contract.
    pub fn par(&self, dealer: Seat, vulnerability: Vulnerability) -> Par {
        let table = TrickCountTable(self.0.map(|row| {
            let [north, east, south, west] = row.0.map(Tricks::count);
            TrickCountRow::new(north, east, south, west)
        }));
        let mut vulnerable = pons_dds::Vulnerability::NONE;
        vulnerable.set(pons_dds::Vulnerability::NS, vulnerability.includes(Side::NorthSouth));
        vulnerable.set(pons_dds::Vulnerability::EW, vulnerability.includes(Side::EastWest));
        let par = pons_dds::calculate_par(table, vulnerable, dds_seat(dealer));
        let contracts = par.contracts.iter().filter_map(|found| {
            let strain = STRAINS[found.contract.bid.strain as usize];
            let bid = Bid::new(found.contract.bid.level.get(), strain)?;
            let declarer = Seat::ALL[found.declarer as usize];
            let is_made = self.tricks(declarer, strain).count() >= bid.level() + 6;
            let doubling = if is_made { Doubling::Undoubled } else { Doubling::Doubled };
            Some(self.outcome(Contract { bid, doubling }, declarer))
        });
        Par { score_ns: par.score, contracts: contracts.collect() }
    }
}

impl Solver {
    /// Solves a deal for every declarer and strain.
    pub fn makeable(&mut self, deal: &Deal) -> Makeable {
        let tricks = |count| Tricks::new(count).expect("a hand has thirteen tricks");
        Makeable(STRAINS.map(|strain| BySeat(self.declare(deal, strain).0.map(tricks))))
    }

    /// The tricks that each legal card gives up, in the order of [`Play::legal_cards`]. `None` unless the play
    /// shows all four hands and has a card to come.
    pub fn costs(&mut self, play: &Play, strain: Strain) -> Option<Vec<u8>> {
        let solved = self.solve(&position(play, strain), Depth::EveryCard)?;
        Some(play.legal_cards().cards().map(|card| solved.best - solved.after(card)).collect())
    }

    /// Finds the cards that gave up tricks. The play may stop anywhere, and the review stops at
    /// a card that is not legal.
    pub fn review(
        &mut self,
        deal: &Deal,
        strain: Strain,
        declarer: Seat,
        cards: &[Card],
    ) -> Review {
        let mut play = Play::new(deal, strain, declarer);
        let mut whole = play.clone();
        let cards = &cards[..cards.iter().take_while(|&&card| whole.play(card).is_ok()).count()];
        let totals = self.trace(&position(&play, strain), cards).expect("the cards are legal");
        let mut slips = Vec::new();
        for (index, &card) in cards.iter().enumerate() {
            let cost = totals[index].abs_diff(totals[index + 1]);
            if cost > 0
                && let Some(solved) = self.solve(&position(&play, strain), Depth::EveryCard)
            {
                let legal = play.legal_cards().cards();
                let better = legal.filter(|&card| solved.after(card) == solved.best).collect();
                slips.push(Slip { index, seat: play.turn(), card, cost, better });
            }
            play.play(card).expect("the cards are legal");
        }
        Review { at_start: totals[0], at_end: totals[cards.len()], slips }
    }
}

/// Where a play stands. A hand that is not seen is left empty.
pub(crate) fn position(play: &Play, strain: Strain) -> Position<'_> {
    let trick = &play.cards()[play.cards().len() / 4 * 4..];
    let hands = BySeat(Seat::ALL.map(|seat| play.hand(seat).unwrap_or_default().into()));
    Position { hands, strain, leader: play.turn().after(4 - trick.len()), trick }
}
