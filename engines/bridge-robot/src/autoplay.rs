//! Four robots at one table.

use gps_bridge::{Auction, BySide, Call, Card, Deal, Hand, Method, Play, Seat, Vulnerability};

use crate::{Setting, Solver, System, Temper, Thinking, View, choose_card};
use gps_bidding::Reading;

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
    /// What each side plays.
    pub systems: BySide<System>,
}

impl Board {
    /// A board at which both sides play the robot's usual system.
    pub fn new(deal: Deal, dealer: Seat, vulnerability: Vulnerability, scoring: Method) -> Self {
        Self { deal, dealer, vulnerability, scoring, systems: BySide::default() }
    }

    /// What gives its calls their meanings.
    pub fn setting(&self) -> Setting {
        Setting { dealer: self.dealer, vulnerability: self.vulnerability, systems: self.systems }
    }

    /// What a seat may see after these calls and cards.
    pub fn view<'a>(&self, seat: Seat, calls: &'a [Call], cards: &'a [Card]) -> View<'a> {
        let Self { deal, dealer, vulnerability, scoring, systems } = *self;
        let hand = deal.hand(seat);
        let view =
            View { seat, dealer, vulnerability, scoring, systems, hand, dummy: None, calls, cards };
        let shown = view.contract().filter(|_| !cards.is_empty());
        View { dummy: shown.map(|(_, declarer)| deal.hand(declarer.after(2))), ..view }
    }
}

/// The auction that four robots have on a board.
pub fn bid_out(board: &Board) -> Auction {
    bid(board, |reading, hand| reading.judge(hand, board.scoring))
}

/// The auction that two pairs of these tempers have, with no search.
pub fn bid_out_by_rules(board: &Board, tempers: BySide<Temper>) -> Auction {
    bid(board, |reading, hand| reading.choose(hand, tempers[reading.auction().turn().side()]))
}

fn bid(board: &Board, choose: impl Fn(&Reading, Hand) -> Call) -> Auction {
    // A reading comes from the calls alone, so the four can share one.
    let mut reading = Reading::of(board.setting(), &[]);
    while !reading.auction().is_over() {
        reading.hear(choose(&reading, board.deal.hand(reading.auction().turn())));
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
