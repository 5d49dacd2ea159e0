//! The system, and bidding after calls that are not in it.

use gps_bidding::Convention;
use gps_bridge::{Auction, BySide, Call, Seat, Vulnerability, join_list};
use gps_bridge_robot::{
    Board, Explained, System, Temper, View, bid_out, bid_out_by_rules, call_by_rules, choose_call,
    explain,
};
use gps_testing_explanations::breach;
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
        ("AKJ52.A73.Q84.92", "1S P 3S P 4S P 4NT P", "5C"),
        ("AKQJ52.AK3.KQ4.9", "1S P 3S P", "4NT"),
        ("KQJT52.KQ3.AKQ.9", "1S P 3S P 4NT P 5D P", "5S"),
        ("AK852.AK3.AJ4.92", "1S P 2C P 2NT P 3S P 4NT P 5C P", "5D"),
        ("AKQ52.A73.AJ4.K2", "1S P 2C P 2NT P 3S P 4NT P 5C P", "6S"),
        ("QJ84.Q72.KQ3.J52", "1S P 3S P 4NT P 5C P 5D P", "6S"),
        ("J984.KJ2.KQ3.J52", "1S P 3S P 4NT P 5C P 5D P", "5S"),
        ("J9843.KJ2.KQ3.J5", "1S P 3S P 4NT P 5C P 5D P", "6S"),
        ("QJ84.A72.K93.J52", "1S P 3S P 4NT P 5D P 5H P", "6S"),
        ("AK852.AK3.AJ4.92", "1S P 2C P 2NT P 3S P 4NT P 5C P 5D P 5S P", "Pass"),
        ("KQ84.AJ73.5.K932", "1S P", "4D"),
        ("KQ84.AJ7.K53.Q32", "1S P", "2NT"),
        ("KQ84.AJ7.953.Q32", "1S 2C", "3C"),
        ("KQJ84.AJT73.5.32", "1D", "2D"),
        ("4.73.KQJ52.AJT32", "1S", "2NT"),
        ("KQJ84.AJT7.53.32", "1NT", "2C"),
        ("84.73.KQJ852.932", "1NT 2S", "2NT"),
        ("AKJ84.953.A52.Q3", "1D P 1S P 2C P", "2H"),
        ("AKJ84.953.A52.J3", "1D P 1S P 1NT P", "2C"),
        ("KJ84.Q953.52.Q83", "1D X 2D", "X"),
        ("A84.K53.KJ52.J83", "1H P P", "1NT"),
        ("AQ973.84.KQ72.K5", "1S 3H 4H P", "4S"),
        ("AQ973.84.KQ72.K5", "1S X XX P", "Pass"),
        ("A5.K42.Q972.AK52", "1NT P 3H P", "4H"),
        ("KJ85.975.83.Q752", "1D P 1S P 4H P", "4S"),
        ("984.752.83.QJ752", "4S 4NT P", "5C"),
        ("4.AQ973.KJ852.K5", "1S 2S P 2NT P", "3D"),
        ("AQ973.KJ85.4.K52", "1NT 2C P 2D P", "2S"),
        ("Q84.972.J73.K852", "1S P 2S P 3H P", "3S"),
        ("KJ84.A72.Q93.952", "1S P 3S P 4D P", "4H"),
        ("KJ84.Q72.Q93.K52", "1S P 3S P 4NT 5C", "Pass"),
    ];
    for (hand, auction, expected) in cases {
        assert_eq!(call_with(hand, auction).call.to_string(), expected, "{hand} after {auction}");
    }
}

#[test]
fn a_call_is_explained_by_what_it_promises() {
    let told = explain(random_board(1).setting(), &calls("1NT P 2D P 2H"));
    assert_eq!(told[0].meaning, "Natural: 15-17 HCP, balanced");
    assert_eq!(told[2].meaning, "Transfer to hearts: 5+ ♥, forcing");
}

#[test]
fn an_explanation_gives_nothing_of_the_hand_away() {
    let shapely = call_with("AQ52.KJ73.4.K932", "1D");
    assert_eq!(shapely, call_with("AKQJ52.AK3.Q42.9", "1D"));
}

#[test]
fn calls_that_a_club_player_would_not_forgive_are_not_made() {
    use Vulnerability::{All, EastWest, None};
    for (hand, auction, vulnerability, right) in [
        ("AQ973.K84.Q72.K5", "1S P 4D P", None, "4S"),
        ("Q843.KJ52.Q83.J7", "1S 2NT P", None, "3D"),
        ("KQJT753..954.J65", "1D 1H P", None, "1S 2S 3S 4S"),
        ("A.A96432..KQT962", "3D P", None, "3H 4H"),
        ("J4.QJ65.KJ94.J63", "1S P 1NT P 2H P", None, "3H 4H"),
        ("83.A7.87642.KJ32", "1C", All, "Pass"),
        ("532.Q54.KT86543.", "1C", EastWest, "Pass"),
        ("KJT876.93.Q8.A92", "P P P", None, "1S 2S"),
        ("K984.AQJ72.5.AJ6", "1H P 2H P 4D X P P", None, "4H"),
        ("7.KJ95.AQ64.KQ83", "2S X P 3S P", None, "4H"),
        // Partner has passed the answer to play there.
        ("K73.A872.A84.J92", "1H P 3H P 4NT P 5H X P P", None, "Pass"),
        ("AK5.KJ542.853.QT", "2H P P 3D P 3NT P 4NT P 5D X P P", None, "Pass"),
        // Partner has asked for the queen.
        ("KQ72.K73.Q84.J92", "1S 2D 3D P 4NT 5D P P 5H P", None, "6S"),
        ("K872.K73.Q84.QJ2", "1S 2D 3D P 4NT 5D P P 5H X", None, "5S"),
        ("K73.J92.KQ74.Q92", "1D P 3D P 4NT P 5D P 5H P", None, "5NT"),
        ("K73.J92.KQ.J8742", "1C P 3C P 4NT P 5C P 5D P", None, "6C"),
        // The queen of trumps may be missing.
        ("AK872.AK3.A2.A32", "1S P 3S P 4NT P 5C P", None, "6S"),
        ("64.A.T742.AKJ543", "1C 1D", None, "3C 2D"),
        ("Q74.9743.KT.T975", "1C X", None, "Pass 1H"),
        ("AQ9832.KJT4.953.", "P P 1NT 2C X 2H 3C 3S X 4H X", None, "Pass"),
    ] {
        let calls = calls(auction);
        let view = Board { vulnerability, ..random_board(2) };
        let view =
            Board { dealer: Seat::North, ..view }.view(Seat::North.after(calls.len()), &calls, &[]);
        let view = View { hand: hand.parse().unwrap(), ..view };
        for chosen in [call_by_rules(&view), choose_call(&view)] {
            let call = chosen.unwrap().call.to_string();
            assert!(right.split(' ').any(|right| right == call), "{hand} after {auction}: {call}");
        }
    }
}

#[test]
fn the_search_judges_what_the_rules_cannot() {
    for (hand, auction, by_rules, by_search) in [
        // Two aces beat a slam in no trump.
        ("A853.A73.842.932", "2NT P 6NT", "Pass", "X"),
        // Two trump tricks and two aces beat it, whatever partner has.
        ("QJT9.A73.A842.92", "1S P 2S P 4S", "Pass", "X"),
    ] {
        let calls = calls(auction);
        let view = random_board(1).view(Seat::North.after(calls.len()), &calls, &[]);
        let view = View { hand: hand.parse().unwrap(), ..view };
        let chosen =
            [call_by_rules(&view), choose_call(&view)].map(|told| told.unwrap().call.to_string());
        assert_eq!(chosen, [by_rules, by_search], "{hand}");
    }
}

/// Each call is true of its hand, has one meaning, and is not the pass of a call that was said to force.
#[track_caller]
fn assert_sound(board: &Board, auction: &Auction) {
    let told = explain(board.setting(), auction.calls());
    for (turn, Explained { meaning, is_artificial, .. }) in told.iter().enumerate() {
        let (hand, calls) = (board.deal.hand(board.dealer.after(turn)), auction.calls());
        let story = || {
            format!("{hand} after {}: {meaning}; {:?}", join_list(&calls[..=turn]), board.systems)
        };
        assert_eq!(breach(meaning, hand), None, "{}", story());
        assert!(!meaning.contains(", or "), "{}", story());
        let is_forcing = meaning.split_once(": ").is_some_and(|(_, news)| news.contains("forcing"));
        assert!(
            !(is_forcing && calls[turn + 1..].starts_with(&[Call::Pass; 2])),
            "{}, and {}",
            story(),
            join_list(calls)
        );
        let is_left_doubled = !calls[turn + 1..].iter().any(|call| matches!(call, Call::Bid(_)))
            && calls[turn + 1..].contains(&Call::Double);
        assert!(
            !(*is_artificial && is_forcing && is_left_doubled),
            "{}, and {}",
            story(),
            join_list(calls)
        );
    }
}

/// Half the sides play everything, and the others do without conventions at random.
fn with_any_systems(number: u32) -> Board {
    let mut random = random(!number);
    let systems = [(); 2].map(|()| {
        let (mut system, share) = (System::default(), if random.random() { 0.0 } else { 0.4 });
        system.is_two_over_one = random.random();
        Convention::all().filter(|_| random.random_bool(share)).fold(system, System::without)
    });
    Board { systems: BySide(systems), ..random_board(number) }
}

/// `GPS_DEALS` sets how many deals.
#[test]
fn the_rules_bid_ten_thousand_deals_soundly() {
    let deals = std::env::var("GPS_DEALS").map_or(10_000, |deals| deals.parse().unwrap());
    let (mut passed_out, mut games, mut grand_slams) = (0, 0, 0);
    for number in 1..=deals {
        let board = with_any_systems(number);
        let auction = bid_out_by_rules(&board, BySide([Temper::Even; 2]));
        assert!(auction.calls().len() < 44, "{}", join_list(auction.calls()));
        assert_sound(&board, &auction);
        match auction.contract() {
            None => passed_out += 1,
            Some((contract, _)) if contract.bid.level() == 7 => grand_slams += 1,
            Some((contract, _)) => games += u32::from(contract.trick_score() >= 100),
        }
    }
    assert!(passed_out < deals / 25 && grand_slams < deals / 100, "{passed_out} and {grand_slams}");
    assert!((35..60).contains(&(100 * games / deals)), "{games}");
}

#[test]
fn the_search_keeps_to_what_its_calls_promise() {
    (1..=60).map(with_any_systems).for_each(|board| assert_sound(&board, &bid_out(&board)));
}

#[test]
fn robots_with_a_view_each_have_the_same_auction() {
    for board in (1..=15).map(random_board) {
        let auction = bid_out(&board);
        for (turn, &call) in auction.calls().iter().enumerate() {
            let view = board.view(board.dealer.after(turn), &auction.calls()[..turn], &[]);
            assert_eq!(choose_call(&view).unwrap().call, call);
        }
    }
}

#[test]
fn a_robot_takes_over_any_auction_with_a_legal_call() {
    for number in 1..=40 {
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
        let (all, setting) =
            (wild_auction(number).calls().to_vec(), random_board(number).setting());
        let made = &all[..all.len().min(number as usize) - 1];
        let next = gps_bridge_robot::explain_next(setting, made);
        assert!(next.iter().any(|one| one.call == all[made.len()]));
        for one in next {
            let calls = [made, &[one.call]].concat();
            assert_eq!(explain(setting, &calls).pop(), Some(one));
        }
    }
}
