//! Files that are wrong, in whole or in part.

use gps_bridge::Method;
use gps_bridge_files::Event;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{DEAL, read, warnings};

#[test]
fn what_is_not_bridge_is_refused_with_the_cause() {
    let cases: [(&[u8], &str); 6] = [
        (b" \n", "the file is empty"),
        (b"Dear Ann,\nhere are the results.", "not a PBN, LIN or USEBIO file"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a PBN, LIN or USEBIO file"),
        (b"[Event \"Chess\"]\n[Result \"1-0\"]\n1. e4 e5", "not a PBN, LIN or USEBIO file"),
        (b"<?xml version=\"1.0\"?><USEBIO/>", "no boards"),
        (b"<html><p>Results</p></html>", "XML or HTML"),
    ];
    for (bytes, cause) in cases {
        let error = Event::read("club.pbn", bytes).unwrap_err().to_string();
        assert!(error.starts_with("club.pbn: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_deal_is_named_and_its_result_kept() {
    let deal = DEAL.replacen(" .AKQ", " Q.AK", 1);
    let event = read(&format!("[Board \"3\"]\n[Deal \"{deal}\"]\n[Contract \"Pass\"]"));
    assert_eq!(warnings(&event), ["club.pbn:2: board 3: ♠Q is in two hands; the deal is left out"]);
    assert_eq!(event.boards[0].lines.len(), 1);
}

#[test]
fn a_board_past_the_limit_of_results_is_refused() {
    let file = b"[Board \"1\"]\n[ScoreTable \"Score_NS;Multiplicity\"]\n50 9000\n100 9000";
    let error = Event::read("club.pbn", file).unwrap_err().to_string();
    assert_eq!(error, "club.pbn: board 1 has more than the limit of 10000 results");
}

#[test]
fn a_file_past_the_limit_of_results_is_refused() {
    let file = format!("[ScoreTable \"Score_NS\"]\n{}", "0\n".repeat(2_000_001));
    let error = Event::read("club.pbn", file.as_bytes()).unwrap_err().to_string();
    assert_eq!(error, "club.pbn: the file has more than the limit of 2000000 results");
}

#[test]
fn names_lose_what_could_steer_a_terminal() {
    let event = read("[North \"A\u{1b}[2Jn\u{202e}n\"][Contract \"Pass\"]");
    assert_eq!(event.people[0].name, "A[2Jnn");
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        ..Config::with_cases(1000)
    })]

    #[test]
    fn any_damage_gives_an_error_or_an_event_that_can_be_tallied(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..8),
    ) {
        let mut bytes = format!(
            "[Board \"1\"]\n[Deal \"{DEAL}\"]\n[Contract \"1S\"][Declarer \"N\"][Result \"13\"]\n\
             [Auction \"N\"]\n1S AP\n[Play \"E\"]\nH2 D2 C2 S2\n*\n\
             [TotalScoreTable \"PairId;Names\"]\n1 \"A;B\"\n2 \"C;D\"\n\
             [ScoreTable \"PairId_NS;PairId_EW;Score_NS;Multiplicity\"]\n1 2 260 1\n3 4 A6040 2\n"
        ).into_bytes();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        match Event::read("club.pbn", &bytes) {
            Ok(event) => prop_assert_eq!(event.tally(Method::Butler).points.len(), event.boards.len()),
            Err(error) => prop_assert!(error.to_string().starts_with("club.pbn: ")),
        }
    }
}

#[test]
fn moves_after_an_unknown_one_are_left_out_with_a_warning() {
    let game = |calls: &str, cards: &str| {
        warnings(&read(&format!(
            "[Board \"1\"][Deal \"{DEAL}\"][Contract \"1S\"][Declarer \"N\"]\n\
             [Auction \"N\"] {calls}\n[Play \"E\"] {cards}"
        )))
    };
    assert_eq!(game("1S - -", "H2 D2 - -"), [""; 0]);
    assert_eq!(
        game("1S - Pass", "H2 - C2 S2"),
        [
            "club.pbn:2: board 1: a call is unknown; the auction is left out from here",
            "club.pbn:3: board 1: South's card is unknown; the play is left out from here"
        ]
    );
}

#[test]
fn four_passes_do_not_fit_a_contract_that_has_no_declarer() {
    let file = crate::games("[Board \"1\"][Contract \"4S\"][Auction \"N\"] AP");
    assert_eq!((file.records[0].calls.len(), file.records[0].score), (0, None));
    assert!(crate::notes(&file)[0].contains("the auction does not lead to this contract"));
}

#[test]
fn a_file_past_the_limit_of_rulings_is_refused() {
    let board = format!("[ScoreTable \"Score_NS;Score_EW\"]\n{}\n", "50 -420\n".repeat(9_999));
    let error = Event::read("club.pbn", board.repeat(11).as_bytes()).unwrap_err().to_string();
    assert_eq!(error, "club.pbn: the file has more than the limit of 100000 rulings");
}
