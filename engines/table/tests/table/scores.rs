//! The table's own scoring. Each figure was worked out from the Laws.

use gps_table::bridge::{Order, Scoring};

use crate::*;

/// Deals, lets North open these calls, and claims so many tricks. Returns what each side gains.
fn hand(party: &mut Party, deal: &str, calls: &str, tricks: i32) -> [f64; 2] {
    party.deal(deal);
    while party.board().turn() != gps_bridge::Seat::North {
        party.moves("P");
    }
    party.moves(&format!("{calls} P P P"));
    party.claim(tricks);
    party.truth.game.sheet.last.0
}

fn table(scoring: Scoring) -> Party {
    let mut party = Party::new();
    party.order(Order::Score(scoring)).unwrap();
    party
}

#[test]
fn part_scores_add_up_to_games_and_two_games_win_the_rubber() {
    let party = &mut table(Scoring::Rubber);
    assert_eq!(hand(party, FLAT, "2S", 9), [90.0, 0.0]);
    assert_eq!(hand(party, FLAT, "1C 1D", 7), [0.0, 20.0]);
    assert_eq!(
        (party.truth.game.sheet.above.0, party.truth.game.sheet.below.0),
        ([30, 0], [60, 20])
    );
    assert_eq!(hand(party, FLAT, "1NT", 7), [40.0, 0.0]);
    assert_eq!((party.truth.game.sheet.games.0, party.truth.game.sheet.below.0), ([1, 0], [0, 0]));

    assert_eq!(hand(party, FLAT, "4S X", 8), [0.0, 500.0]);
    assert_eq!(party.board().heading.vulnerability.to_string(), "NS");
    assert_eq!(hand(party, FLAT, "1C 4H", 10), [0.0, 120.0]);
    // 180 below, an overtrick, a vulnerable small slam, and a rubber of three games.
    assert_eq!(hand(party, FLAT, "6S", 13), [180.0 + 30.0 + 750.0 + 500.0, 0.0]);
    assert_eq!(
        (party.truth.game.sheet.games.0, party.truth.game.sheet.total.0),
        ([0, 0], [1590.0, 640.0])
    );

    hand(party, FLAT, "3NT", 9);
    assert_eq!(hand(party, FLAT, "3NT", 9), [800.0, 0.0]);
}

#[test]
fn honours_count_for_whichever_side_holds_them() {
    let four = "N:AKQJ2.A32.A3.A32 T9876.KQJ.KQJ.KQ 543.T987.T98.JT9 .654.76542.87654";
    for (deal, bid, gains) in [
        (SUITS, "1S", [180.0, 0.0]),
        (SUITS, "1H", [30.0, 150.0]),
        (four, "1S", [130.0, 0.0]),
        (four, "1NT", [190.0, 0.0]),
    ] {
        assert_eq!(hand(&mut table(Scoring::Rubber), deal, bid, 7), gains, "{bid}");
    }
}

#[test]
fn rubber_as_in_1992_differs_in_the_redoubled_bonus_and_long_doubled_penalties() {
    for (calls, tricks, today, then) in [
        ("1S X XX", 7, [220.0, 0.0], [170.0, 0.0]),
        ("4S X", 7, [0.0, 500.0], [0.0, 500.0]),
        ("4S X", 5, [0.0, 1100.0], [0.0, 900.0]),
        ("4S X XX", 6, [0.0, 1600.0], [0.0, 1400.0]),
        ("4S", 5, [0.0, 250.0], [0.0, 250.0]),
    ] {
        let gains = [Scoring::Rubber, Scoring::Rubber1992]
            .map(|scoring| hand(&mut table(scoring), FLAT, calls, tricks));
        assert_eq!(gains, [today, then], "{calls}");
    }
}

#[test]
fn chicago_and_duplicate_each_have_their_round_of_vulnerability() {
    for (scoring, round) in [
        (Scoring::Chicago, ["None", "EW", "NS", "All", "None"]),
        (Scoring::Duplicate, ["None", "NS", "EW", "All", "NS"]),
    ] {
        let party = &mut table(scoring);
        for vulnerable in round {
            let game = if matches!(vulnerable, "NS" | "All") { 620.0 } else { 420.0 };
            assert_eq!(hand(party, FLAT, "4S", 10), [game, 0.0]);
            assert_eq!(party.board().heading.vulnerability.to_string(), vulnerable);
        }
    }
}

#[test]
fn a_table_s_own_imps_and_matchpoints_are_against_the_high_cards() {
    // Each side has 20 points, so the expected score is 0.
    assert_eq!(hand(&mut table(Scoring::Imp), FLAT, "4S", 10), [8.5, -8.5]);
    assert_eq!(hand(&mut table(Scoring::Mp), FLAT, "4S", 9), [0.0, 100.0]);
}

#[test]
fn skipping_moves_the_board_number_on_and_scores_nothing() {
    let party = &mut table(Scoring::Duplicate);
    party.deal(FLAT);
    party.order(Order::Skip(3)).unwrap();
    party.deal(FLAT);
    assert_eq!((party.board().heading.number, party.truth.game.sheet.scored), (4, 0));
}
