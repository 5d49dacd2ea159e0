//! What the search must leave alone, because a partner would not forgive it.

use gps_bridge::{Method, Seat, Vulnerability, join_list};
use gps_bridge_robot::{Board, View, bid_out, call_by_rules, choose_call};

use crate::{board, calls, random_board};

/// The calls of the rules and of the search, after an auction that North began.
fn choices(
    hand: &str,
    auction: &str,
    vulnerability: Vulnerability,
    scoring: Method,
) -> [String; 2] {
    let (calls, board) = (calls(auction), random_board(1));
    let board = Board { vulnerability, scoring, ..board };
    let view = board.view(Seat::North.after(calls.len()), &calls, &[]);
    let view = View { hand: hand.parse().unwrap(), ..view };
    [call_by_rules(&view), choose_call(&view)].map(|told| told.unwrap().call.to_string())
}

#[track_caller]
fn assert_passes(cases: &[(&str, &str, Vulnerability)]) {
    for &(hand, auction, vulnerability) in cases {
        for scoring in [Method::CrossImps, Method::Matchpoints] {
            let chosen = choices(hand, auction, vulnerability, scoring);
            assert_eq!(chosen, ["Pass"; 2], "{hand} after {auction}, at {scoring:?}");
        }
    }
}

#[test]
fn nobody_runs_twice_or_back_to_what_partner_ran_from() {
    use Vulnerability::{All, EastWest, None};
    assert_passes(&[
        ("KQ976..AJ8754.J9", "P 1D P 1H P 1S P 4H X 4S X P P", None),
        ("JT8.AK9863.3.K64", "P 1D P 1H P 1S P 4H X 4S X P P 5D X", None),
        ("K3.J84.AJ95.J653", "1S P 2S P P X P 3H X P P 4C X 4H X P P", EastWest),
        ("3.KQ82.KQT9764.T", "2S 3D 3S X P 5D X 6C X", All),
        ("K84.K9.98.KQJ875", "2H P P 3C P 3D X 4C X P P", All),
    ]);
}

#[test]
fn partners_do_not_outbid_each_other_undoubled() {
    assert_passes(&[("9.AKJT86.AQJT9.3", "1H P 1S P 4H P 4S P", Vulnerability::EastWest)]);
    let auction = "1C P P X P 1S P 2H P 2S P 3H P";
    let [_, chosen] =
        choices("J9762..QJT98.987", auction, Vulnerability::NorthSouth, Method::CrossImps);
    assert_ne!(chosen, "3S");
}

#[test]
fn a_misfit_ends_no_higher_than_game() {
    let board = board("N:4.Q754.KQ96.T532 KQ976..AJ8754.J9 A532.JT2.T2.AQ87 JT8.AK9863.3.K64");
    let auction = bid_out(&board);
    let (contract, _) = auction.contract().unwrap();
    assert!(contract.bid.level() <= 4, "{}", join_list(auction.calls()));
}

#[test]
fn a_first_run_to_a_good_suit_is_still_made() {
    let chosen =
        choices("KT.K652.2.AQ8532", "1C 2S 3D P 3H P 4D X", Vulnerability::None, Method::CrossImps);
    assert_eq!(chosen, ["Pass", "5C"]);
}

#[test]
fn a_penalty_double_needs_trumps_or_tricks() {
    use Vulnerability::{All, None, NorthSouth};
    assert_passes(&[
        ("Q98542.Q5.QT.KJ2", "P 2NT", All),
        ("T95.82.J9.AT9643", "1H P 2NT P 4H P 4NT P 5D P 5H P P", All),
        ("963.K73.3.JT9853", "1NT P 2C P 2S P 3H P 4S P P", NorthSouth),
        ("8762.JT872.AQT.4", "1C P 1D 1H 2NT P P", None),
        ("984.72.7632.JT62", "1C P 1D X 1H P 1NT 2S P P 3C P P", None),
        ("Q4.JT43.Q843.T53", "P P 1C 1H P P 2C 4H", NorthSouth),
    ]);
}

#[test]
fn partners_penalty_double_is_left_in() {
    use Vulnerability::{All, None, NorthSouth};
    assert_passes(&[
        ("9.94.AQ7543.QJ87", "1S 2D 2S 3D 3S 4D 4S X P", None),
        ("K.A532.954.QT862", "P P 1S 2H 2S 3S 4S X P", NorthSouth),
        ("T.T98.AKQT43.Q72", "P P 1S 2D 3D 4D P P 4S X P", All),
    ]);
}

#[test]
fn a_suit_is_not_bid_again_after_a_pre_empt_or_over_key_cards() {
    use Vulnerability::{All, EastWest, NorthSouth};
    assert_passes(&[
        ("QJ987643.J63.8.T", "3S P P 3NT", EastWest),
        ("T9742..AKQT862.2", "3D X P 4H", All),
        ("QJ873..KQ9852.95", "2D 4H P P", EastWest),
        ("85.QJT9543.K3.98", "1S 3H X P 4S P 4NT P 5C", EastWest),
        ("QJ.AKT854.Q75.75", "1H 2C P 2S P 4NT P 5D", NorthSouth),
    ]);
}

#[test]
fn the_search_does_not_shut_partner_out_or_mislead() {
    use Vulnerability::{All, EastWest, None, NorthSouth};
    for (hand, auction, vulnerability, wrong) in [
        // It has asked for three spades, and has three hearts.
        ("AK873.K65.J63.87", "1D P 1S P 1NT P 2C P 2H P", None, "Pass"),
        ("AQT65.AK.6.97543", "1S P 2C P", All, "5C"),
        ("T53.KJ.JT84.KJ76", "P 1D P 1NT P 2C P P X P 2S 3D P P 3S", NorthSouth, "3NT"),
        ("T987.T9754.T97.4", "2C P 2D P 3C P", EastWest, "3D"),
    ] {
        let [_, chosen] = choices(hand, auction, vulnerability, Method::CrossImps);
        assert_ne!(chosen, wrong, "{hand} after {auction}");
    }
}
