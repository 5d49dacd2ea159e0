//! Robot partners, questions about calls and absent players, in real `gps` processes.

use std::fs;

use gps_testing::house::{house, play, rank, send};
use gps_testing::{Server, Signal, Terminal};
use serde_json::json;

use crate::screens::{first_start, home};

/// North opens 1NT, and nobody else has a call to make.
const BOARDS: &str = "[Board \"1\"]\n[Dealer \"N\"]\n[Vulnerable \"None\"]\n\
    [Deal \"N:AK32.AJ3.K84.J95 Q95.QT62.J73.Q84 J84.K95.T652.732 T76.874.AQ9.AKT6\"]\n\n\
    [Board \"2\"]\n[Dealer \"S\"]\n[Vulnerable \"None\"]\n\
    [Deal \"N:AT62.J73.Q84.K95 K95.AT62.J73.Q84 Q84.K95.AT62.J73 J73.Q84.K95.AT62\"]\n";

#[test]
fn a_player_sees_how_a_robot_partner_reads_a_call_plays_its_contract_and_reviews_it_later() {
    let home = home("GPS OFF");
    fs::write(home.folder().join("two.pbn"), BOARDS).unwrap();
    let screen = home.screen(&["play", "-b", "two.pbn"], &[]);
    screen.expect("Your call.").enter("/CC").expect("EW's convention card: Standard American");
    screen.enter("/DECLARE ON").expect("When your robot partner declares, you play the hand.");
    screen.press("2c").expect("Partner takes 2♣ as:").expect("Stayman");
    screen.press("\x15").enter("/MEANINGS").expect("── Meanings").expect("2♦    Transfer");
    screen.enter("p").expect("Your robot partner declares").expect("♠ A K 3 2");
    screen.expect("Your play.").enter("/CLAIM 0").expect("Board 1: 1NT by N, down 7");

    screen.enter("/READY").expect("Board 2").expect("Your call.");
    screen.enter("/REVIEW 3").expect("you have seen no board 3");
    screen.enter("/REVIEW 1").expect("── Review").expect("N 1NT: Natural");
}

#[test]
fn a_player_asks_about_a_call_and_gets_the_seat_back_from_a_robot() {
    let (server, homes) = (Server::start(), [home("SEAT NORTH"), home("SEAT EAST")]);
    let [nora, ed] =
        [(0, "nora"), (1, "ed")].map(|(at, name)| first_start(&homes[at], &server, name));
    nora.enter("/SERVE").expect("nora sits North");
    ed.enter("/JOIN nora").expect("ed sits East");
    nora.enter("/ROBOT ALL").expect("Your call.").enter("1c");
    ed.expect("Your call.").enter("/ASK").expect("You have asked nora what 1♣ means.");
    nora.expect("ed asks what your 1♣ means.").expect("/EXPLAIN and your words answers");
    nora.enter("/EXPLAIN may be short");
    ed.expect("Alert of North's 1♣: may be short").enter("/LEAVE");

    nora.expect("ed has left. /ROBOT EAST stands in until they return.");
    nora.enter("/ROBOT EAST").expect("E robot for ed");
    ed.enter("/JOIN nora").expect("E ed").expect("N 1♣: may be short");
    nora.expect("E ed").enter("/KIBITZERS OFF").expect("· no kibitzers");
    nora.enter("/SCOREBOARD").expect("── Scoreboard").expect("robots: 0 players");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_who_comes_back_is_told_the_old_scores_in_order_and_is_missed_when_cut_off() {
    let server = Server::start();
    let table = house(&server, "a").await;
    rank(&table).await;
    for _ in 0..5 {
        play(&table, "Pass", 4).await;
        for seat in 0..4 {
            send(&table, seat, json!({"ready": true})).await.ok();
        }
    }
    let terminals = [(); 2].map(|()| Terminal::new(&server.url()));
    let [north, south] = [(0, "a.N"), (1, "a.S")].map(|(at, name)| {
        terminals[at].gps(&["login", name]).ok();
        terminals[at].screen(&[], &[])
    });
    south.expect("5 boards here").signal(Signal::SIGKILL);
    north.expect("5 boards here").enter("/PAUSE").expect("── Talk").expect("Board 5: you score");
    let text = north.text();
    let scores = text.lines().filter_map(|line| line.split_once(": you score"));
    let boards = Vec::from_iter(scores.map(|(board, _)| board.to_owned()));
    assert_eq!(boards, [1, 2, 3, 4, 5].map(|number| format!("* Board {number}")));
    north.enter("/RESULTS").expect("Total: ").expect(" IMPs over 5 boards");
    north.enter("").expect("a.S is away");
}
