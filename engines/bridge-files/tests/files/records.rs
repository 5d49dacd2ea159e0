//! Games that record one table each.

use gps_bridge::{Method, Outcome, Score, Seat, Vulnerability, join_list};

use crate::{DEAL, ranking, read, warnings};

#[test]
fn a_deal_alone_is_a_board_with_no_result() {
    let event = read(include_str!("cases/deal-only.pbn"));
    let [board] = &event.boards[..] else { panic!("{event:?}") };
    assert_eq!(board.deal.unwrap().hand(Seat::East).to_string(), ".AKQJT98765432..");
    assert_eq!(board.dealer, Seat::dealer_of(board.number));
    assert_eq!(board.vulnerability, Vulnerability::of_board(board.number));
    assert!(board.lines.is_empty());
}

#[test]
fn an_unknown_result_is_no_result_and_no_error() {
    let event = read(include_str!("cases/unknown-result.pbn"));
    assert_eq!((event.boards.len(), event.boards[0].lines.len()), (1, 0));
    assert_eq!(event.warnings, []);
}

#[test]
fn a_new_bid_cancels_the_double() {
    let event = read(&format!("[Result \"8\"]\n{}", include_str!("cases/double-then-bid.pbn")));
    let outcome = event.boards[0].lines[0].outcome.unwrap();
    assert_eq!((outcome.contract_text().as_str(), outcome.declarer()), ("2H", Some(Seat::North)));
}

#[test]
fn a_passed_out_board_is_a_result() {
    let event = read(include_str!("cases/passed-out.pbn"));
    let line = &event.boards[0].lines[0];
    assert_eq!((line.outcome, line.score), (Some(Outcome::PassedOut), Score::Real(0)));
}

#[test]
fn games_with_one_deal_are_one_board_and_tags_carry_over() {
    let event = read(&format!(
        r###"[Event "##Teams"]
[Board "1"]
[Deal "{DEAL}"]
[North "Ann"] [South "Bo"] [East "Cy"] [West "Di"]
[Contract "4S"] [Declarer "N"] [Result "13"]

[Board "#"]
[Deal "#"]
[North "Ed"] [South "Flo"] [East "Gus"] [West "Hal"]
[Contract "7S"] [Declarer "N"] [Result "NS 13"] [Score "1510"]
"###
    ));
    assert_eq!((event.title.as_str(), event.boards.len()), ("Teams", 1));
    assert_eq!(
        ranking(&event, Method::CrossImps),
        ["1 Cy & Di 14.00", "1 Ed & Flo 14.00", "3 Ann & Bo -14.00", "3 Gus & Hal -14.00"]
    );
}

#[test]
fn notes_comments_and_fixed_columns_do_not_disturb_the_moves() {
    let event = read(&format!(
        r#"% PBN 2.1
[Board "1"] ; the first
[Deal "{DEAL}"]
{{ a comment

over three lines }}
[Contract "1S"] [Declarer "N"] [Result "13"]
[Auction "W"]
- 1S! =1= $3 AP
[Note "1:long; strong"]
[Play "E"]
H2 D2 C2 S2
H3 D3 C3 S3
*
"#
    ));
    let line = &event.boards[0].lines[0];
    assert_eq!(warnings(&event), [""; 0]);
    assert_eq!(join_list(&line.calls), "1S Pass Pass Pass");
    assert_eq!(join_list(&line.cards), "H2 D2 C2 S2 S3 H3 D3 C3");
}
