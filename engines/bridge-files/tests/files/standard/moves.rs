//! Auctions and plays that are unfinished or irregular.

use gps_bridge::{Score, join_list};
use gps_bridge_files::{Record, RecordFile, readable};

use crate::{games, notes};

const BOARD: &str = "[Board \"1\"]\
    [Deal \"N:AKQJ2.K32.Q32.32 T98.QJT.JT9.AKQJ 7654.A54.AK4.T98 3.9876.8765.7654\"]";
const FOUR_SPADES: &str = "[Contract \"4S\"][Declarer \"N\"]";

fn clean(text: &str) -> Record {
    let mut file = games(text);
    assert_eq!(notes(&file), [""; 0], "{text}");
    file.records.remove(0)
}

fn result(record: &Record) -> String {
    readable::result(record).unwrap_or_default()
}

#[test]
fn an_unfinished_play_has_no_tricks_and_no_score() {
    let game = clean(include_str!("../../cases/partial-result.pbn"));
    assert_eq!((game.cards.len(), game.tricks, game.score), (4, None, None));
    let game = clean(&format!("[Board \"1\"]{FOUR_SPADES}[Result \"0\"][Play \"E\"]+"));
    assert_eq!((game.tricks, game.score), (None, None));
    let game = clean(&format!("{BOARD}{FOUR_SPADES}[Result \"0\"][Auction \"N\"]1S Pass 4S+"));
    assert_eq!((game.calls.len(), game.score), (3, None));
}

#[test]
fn a_result_that_counts_only_the_tricks_so_far_is_final_only_after_a_star() {
    for (tricks, end, score) in [
        ("1", "", None),
        ("EW 0", "", None),
        ("NS 1 EW 0", "", None),
        ("1", "*", Some(-450)),
        ("10", "", Some(420)),
    ] {
        let play = format!("[Result \"{tricks}\"][Play \"E\"]HQ HA H6 H2{end}");
        let file = games(&format!("{BOARD}{FOUR_SPADES}{play}"));
        assert_eq!(file.records[0].score, score.map(Score::Real), "{play}");
        assert_eq!(notes(&file).len(), usize::from(score.is_none()), "{play}");
    }
}

#[test]
fn a_result_is_final_in_a_file_that_puts_no_star_after_its_claims() {
    let game =
        |tricks| format!("{BOARD}{FOUR_SPADES}[Result \"{tricks}\"][Play \"E\"]HQ HA H6 H2\n\n");
    let file = games(&(game(10) + &game(1)));
    assert_eq!((file.records[1].score, notes(&file).len()), (Some(Score::Real(-450)), 0));
}

#[test]
fn cards_may_follow_the_plus_in_its_trick() {
    let game = clean(include_str!("../../cases/plus-mid-trick.pbn"));
    assert_eq!((join_list(&game.cards).as_str(), game.score), ("HQ H4 H6 HK SA", None));
}

#[test]
fn tokens_need_no_space_between_them() {
    let game = clean(include_str!("../../cases/star-unspaced.pbn"));
    assert_eq!((join_list(&game.calls).as_str(), game.alerts.len()), ("1S Pass 4S", 0));
    let moves = "[Auction \"N\"]1S!=1=Pass$2 4S?!AP[Note \"1:five\"][Play \"E\"]HQ!HA=1=H6$8H2*";
    let game = clean(&format!("{BOARD}{moves}"));
    assert_eq!(join_list(&game.calls), "1S Pass 4S Pass Pass Pass");
    assert_eq!(Vec::from_iter(game.explanations(0)), ["five"]);
    assert_eq!(join_list(&game.cards), "HQ HA H6 H2");
}

#[test]
fn calls_after_the_star_get_a_warning() {
    let file = games(&format!("{BOARD}[Auction \"N\"]1S * Pass 4S"));
    assert!(file.records[0].calls.len() == 1 && notes(&file)[0].contains("calls follow the mark"));
}

#[test]
fn a_skipped_turn_keeps_the_later_calls_in_their_seats() {
    let game = clean(include_str!("../../cases/skipped-call.pbn"));
    assert_eq!(result(&game), "2C by East, 8 tricks (=): NS -90");
    assert!(game.explanations(0).next().unwrap().contains("out of rotation"));
    let game = clean(&format!("{BOARD}[Auction \"N\"]1D ^S^S 2D AP"));
    assert_eq!(result(&game), "2D by West");
}

#[test]
fn an_insufficient_bid_that_is_accepted_stands() {
    let game = clean(include_str!("../../cases/insufficient.pbn"));
    assert_eq!(result(&game), "4S by North, 10 tricks (=): NS +420");
    assert!(game.explanations(1).next().unwrap().contains("insufficient 1C"));
    for (calls, wanted) in [
        ("1S ^I 1C Pass Pass Pass", "1C by East"),
        ("1S ^I1C 1D X AP", "1DX by South"),
        ("1S ^I 1C Pass 2C AP", "2C by East"),
        ("1S ^I 1C X XX AP", "1CXX by East"),
    ] {
        let file = games(&format!("{BOARD}[Auction \"N\"]{calls}"));
        let game = &file.records[0];
        assert_eq!((result(game).as_str(), join_list(&game.calls).as_str()), (wanted, "1S"));
        assert!(notes(&file)[0].ends_with("but its contract stands"), "{calls}");
    }
}

#[test]
fn an_irregularity_with_no_mark_is_an_error() {
    let file = games(&format!("{BOARD}[Auction \"N\"]1S 1C AP"));
    assert!(file.records[0].bidding.is_none() && notes(&file)[0].contains("1C is illegal"));
    let file = games(&format!("{BOARD}{FOUR_SPADES}[Play \"E\"]HQ S4 H6 H2"));
    assert!(file.records[0].cards.len() == 1 && notes(&file)[0].contains("must follow suit"));
}

#[test]
fn a_lead_out_of_turn_starts_its_trick() {
    let game = clean(include_str!("../../cases/lead-out-of-turn.pbn"));
    assert_eq!(join_list(&game.cards), "D5 D2 DJ DA S4 S3 SA S8");
    assert_eq!(game.score, Some(Score::Real(420)));
    assert!(game.to_text().contains("South (led out of turn)\n"), "{}", game.to_text());

    let lead = clean(&format!("{BOARD}{FOUR_SPADES}[Play \"E\"]- - ^L D5 -"));
    assert_eq!(join_list(&clean(&RecordFile::from(vec![lead]).to_pbn()).cards), "D5");

    let game = clean(&format!("{BOARD}{FOUR_SPADES}[Play \"E\"]HQ HA H6 H2\nS8 S4 S3 ^LSA"));
    assert_eq!(join_list(&game.cards), "HQ HA H6 H2 SA S8 S4 S3");
    assert_eq!(clean(&RecordFile::from(vec![game.clone()]).to_pbn()).cards, game.cards);
}

#[test]
fn a_revoke_stands_and_may_cost_tricks_that_were_won() {
    let play = "[Result \"0\"][Play \"E\"]HQ ^R S4 H6 H2\nS8 S5 S3 SA*";
    let game = clean(&format!("{BOARD}{FOUR_SPADES}{play}"));
    assert_eq!(join_list(&game.cards), "HQ S4 H6 H2 S5 S3 SA S8");
    assert_eq!(game.score, Some(Score::Real(-500)));
    assert!(game.to_text().contains("South (South revoked)\n"), "{}", game.to_text());
    let again = clean(&RecordFile::from(vec![game.clone()]).to_pbn());
    assert_eq!((again.cards, again.score), (game.cards, game.score));
}

#[test]
fn a_caret_lets_the_tricks_differ_from_the_play() {
    let game = clean(&format!("{BOARD}{FOUR_SPADES}[Result \"^13\"][Play \"E\"]CA C8 C4 C2*"));
    assert_eq!(game.score, Some(Score::Real(510)));
}

#[test]
fn dummy_may_play_the_hand() {
    let moves = "[Auction \"N\"]1S Pass 4S AP[Play \"W\"]H6 H2 HQ HA*";
    let game = clean(&format!("{BOARD}[Contract \"4S\"][Declarer \"^S\"][Result \"10\"]{moves}"));
    assert_eq!(result(&game), "4S by South, 10 tricks claimed (=): NS +420");
    assert_eq!((game.calls.len(), game.cards.len()), (6, 4));
}

#[test]
fn an_end_position_is_named_and_not_scored() {
    let file =
        games("[Deal \"N:A... K... Q... J...\"][Contract \"NT\"][Result \"1\"][Play \"N\"]SA");
    assert_eq!(file.records[0].score, None);
    let [note] = &notes(&file)[..] else { panic!("{file:?}") };
    assert!(note.contains("an end position"), "{note}");
}
