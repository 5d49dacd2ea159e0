//! The system, and bidding after calls that are not in it.

use gps_bridge::{Auction, Call, Seat, Vulnerability};
use gps_bridge_robot::{Explained, View, bid_out, choose_call, explain};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{calls, random, random_board};

/// The call after an auction that North began.
fn call_with(hand: &str, auction: &str) -> Explained {
    let calls = calls(auction);
    let seat = Seat::North.after(calls.len());
    let view = random_board(1).view(seat, &calls, &[]);
    let view = View { hand: hand.parse().unwrap(), ..view };
    assert_eq!(view.hand.len(), 13, "{hand}");
    choose_call(&view).unwrap()
}

/// An auction of any legal calls, most of them low.
pub(crate) fn wild_auction(number: u32) -> Auction {
    let (mut auction, mut random) = (Auction::new(Seat::dealer_of(number)), random(number));
    while !auction.is_over() {
        let legal = auction.legal_calls();
        let reach = [1, 3, 8, 8, 38][random.random_range(0..5)];
        auction.call(*legal[..legal.len().min(reach)].choose(&mut random).unwrap()).unwrap();
    }
    auction
}

#[test]
fn textbook_hands_get_the_textbook_call() {
    let cases = [
        ("AKJ52.K73.Q84.92", "", "1S"),
        ("AKJ5.K732.Q8.942", "", "1C"),
        ("AKJ5.K73.AQ4.942", "", "1NT"),
        ("KQJ952.73.Q84.92", "", "2S"),
        ("AKQJ52.AK3.AQ4.9", "", "2C"),
        ("J952.K73.Q84.K92", "", "Pass"),
        ("KJ52.K73.Q842.J2", "1NT P", "2C"),
        ("52.J8732.842.932", "1NT P", "2D"),
        ("AKJ5.K73.AQ4.942", "1NT P 2D P", "2H"),
        ("AKJ5.K73.AQ4.942", "1NT P 2C P", "2S"),
        ("KJ52.K73.Q842.Q2", "1NT P 2C P 2S P", "4S"),
        ("AKJ5.K73.AQ4.942", "1NT P 2D P 2H P 3NT P", "4H"),
        ("K52.Q732.Q84.932", "1S P", "2S"),
        ("AQJ52.K73.842.92", "1D", "1S"),
        ("AQ52.KJ73.4.K932", "1D", "X"),
        ("9852.732.842.932", "1D X P", "1S"),
        ("K2.QJ73.K842.932", "1C 1S", "X"),
        ("AKJ52.A73.Q84.92", "1S P 3S P 4S P 4NT P", "5H"),
        ("AKQJ52.AK3.KQ4.9", "1S P 3S P", "4NT"),
        ("KQJT52.KQ3.AKQ.9", "1S P 3S P 4NT P 5D P", "5S"),
    ];
    for (hand, auction, expected) in cases {
        assert_eq!(call_with(hand, auction).call.to_string(), expected, "{hand} after {auction}");
    }
}

#[test]
fn a_call_is_explained_by_what_it_promises() {
    let told = explain(Seat::North, Vulnerability::None, &calls("1NT P 2D P 2H"));
    assert_eq!(told[0].meaning, "Natural: 15-17 points, balanced");
    assert_eq!(told[2].meaning, "Transfer to hearts: 5+ ♥, forcing");
}

#[test]
fn an_explanation_gives_nothing_of_the_hand_away() {
    let shapely = call_with("AQ52.KJ73.4.K932", "1D");
    assert_eq!(shapely, call_with("AKQJ52.AK3.Q42.9", "1D"));
}

#[test]
fn four_robots_bid_ten_thousand_boards_to_an_end() {
    let (mut passed_out, mut games, mut grand_slams) = (0, 0, 0);
    for number in 1..=10_000 {
        let board = random_board(number);
        let auction = bid_out(&board);
        assert!(auction.is_over() && auction.calls().len() < 40, "board {number}");
        match auction.contract() {
            None => passed_out += 1,
            Some((contract, _)) if contract.bid.level() == 7 => grand_slams += 1,
            Some((contract, _)) => games += u32::from(contract.trick_score() >= 100),
        }
    }
    assert!(passed_out < 400 && grand_slams < 100, "{passed_out} and {grand_slams}");
    assert!((3_500..6_000).contains(&games), "{games}");
}

#[test]
fn robots_with_a_view_each_have_the_same_auction() {
    for board in (1..=100).map(random_board) {
        let auction = bid_out(&board);
        for (turn, &call) in auction.calls().iter().enumerate() {
            let view = board.view(board.dealer.after(turn), &auction.calls()[..turn], &[]);
            assert_eq!(choose_call(&view).unwrap().call, call);
        }
    }
}

#[test]
fn a_robot_takes_over_any_auction_with_a_legal_call() {
    for number in 1..=300 {
        let (board, wild) = (random_board(number), wild_auction(number));
        let mut auction = Auction::new(board.dealer);
        for &call in wild.calls() {
            let chosen = choose_call(&board.view(auction.turn(), auction.calls(), &[])).unwrap();
            assert!(auction.legal_calls().contains(&chosen.call) && !chosen.meaning.is_empty());
            auction.call(call).unwrap();
        }
    }
}

#[test]
fn there_is_no_call_out_of_turn_or_after_an_illegal_one() {
    let board = random_board(1);
    assert_eq!(choose_call(&board.view(Seat::East, &[], &[])), None);
    assert_eq!(choose_call(&board.view(Seat::East, &[Call::Double], &[])), None);
    assert_eq!(choose_call(&board.view(Seat::North, &[Call::Pass; 4], &[])), None);
}

#[test]
fn a_call_is_read_beforehand_as_it_is_once_made() {
    for number in 1..=8 {
        let (all, dealer) = (wild_auction(number).calls().to_vec(), Seat::dealer_of(number));
        let made = &all[..all.len().min(number as usize) - 1];
        let next = gps_bridge_robot::explain_next(dealer, Vulnerability::None, made);
        assert!(next.iter().any(|one| one.call == all[made.len()]));
        for one in next {
            let calls = [made, &[one.call]].concat();
            assert_eq!(explain(dealer, Vulnerability::None, &calls).pop(), Some(one));
        }
    }
}
