//! Four robots at one table.

use gps_bridge::{Auction, BySide, Call, Card, Deal, Method, Play, Seat, Vulnerability};

use crate::bidding::Reading;
use crate::{Solver, Thinking, View, choose_card};

/// A deal and the conditions under which it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The four hands.
    pub deal: Deal,
    /// Who calls first.
    pub dealer: Seat,
    /// Who is vulnerable.
    pub vulnerability: Vulnerability,
    /// How results are compared.
    pub scoring: Method,
}

impl Board {
    /// What a seat may see after these calls and cards.
    pub fn view<'a>(&self, seat: Seat, calls: &'a [Call], cards: &'a [Card]) -> View<'a> {
        let Self { deal, dealer, vulnerability, scoring } = *self;
        let hand = deal.hand(seat);
        let view = View { seat, dealer, vulnerability, scoring, hand, dummy: None, calls, cards };
        let shown = view.contract().filter(|_| !cards.is_empty());
        View { dummy: shown.map(|(_, declarer)| deal.hand(declarer.after(2))), ..view }
    }
}

/// How a pair judges a close decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// It counts a point less.
    Cautious = -1,
    /// It counts by the book.
    Even = 0,
    /// It counts a point more.
    Bold = 1,
}

/// The auction that four robots have on a board.
pub fn bid_out(board: &Board) -> Auction {
    bid_out_with(board, BySide([Temper::Even; 2]))
}

/// The auction that two pairs of these tempers have.
pub fn bid_out_with(board: &Board, tempers: BySide<Temper>) -> Auction {
    // A reading comes from the calls alone, so the four can share one.
    let mut reading = Reading::new(board.dealer, board.vulnerability);
    while !reading.auction().is_over() {
        let seat = reading.auction().turn();
        reading.hear(reading.choose(board.deal.hand(seat), tempers[seat.side()]));
    }
    reading.auction().clone()
}

/// The 52 cards that four robots play after an auction, whoever bid it. None without a contract.
pub fn play_out(
    board: &Board,
    calls: &[Call],
    solver: &mut Solver,
    thinking: Thinking,
) -> Vec<Card> {
    let Some((contract, declarer)) = board.view(board.dealer, calls, &[]).contract() else {
        return Vec::new();
    };
    let mut play = Play::new(&board.deal, contract.bid.strain(), declarer);
    loop {
        let seat = if play.turn() == declarer.after(2) { declarer } else { play.turn() };
        let card = choose_card(&board.view(seat, calls, play.cards()), solver, thinking);
        if card.is_none_or(|card| play.play(card).is_err()) {
            return play.cards().to_vec();
        }
    }
}
