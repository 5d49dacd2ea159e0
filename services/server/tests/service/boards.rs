//! A ranked board, as every service shows it.

use gps_testing::{Server, Table, claim, eventually, lines};
use serde_json::json;

use crate::{assert_holds, front_page};

const LINE: [&str; 8] =
    ["north", "east", "contract", "declarer", "tricks", "scoreNs", "pointsNs", "pointsEw"];

#[tokio::test]
async fn two_tables_play_one_board_and_every_view_has_the_figures() {
    let server = Server::start();
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let (at_a, at_b) = (a.deal("IMP").await, b.deal("IMP").await);
    assert_eq!(at_a["board"], at_b["board"]);
    assert_eq!(lines(&json!([at_a["board"]]), &["number", "dealer", "vulnerable"]), ["1 N None"]);

    assert_eq!(a.finish(&at_a, &claim(&at_a, "4S", 10)).await["confirmed"], true);
    let answer = b.finish(&at_b, &claim(&at_b, "4S", 9)).await;
    let traveller = ["a.N a.E 4S N 10 420 10 -10", "b.N b.E 4S N 9 -50 -10 10"];
    assert_eq!(lines(&answer["board"]["results"], &LINE), traveller);
    assert_eq!(answer["result"], answer["board"]["results"][1]);
    assert_eq!(a.players[3].board(&at_a).await.ok(), answer["board"]);
    let results = a.players[2].get("/v1/players/b.w/results").await.ok();
    assert_eq!(results["boards"], json!([answer["board"]]));

    let visitor = server.visitor();
    let ranks = [
        "1 a.N 10 1",
        "1 a.S 10 1",
        "1 b.E 10 1",
        "1 b.W 10 1",
        "5 a.E -10 1",
        "5 a.W -10 1",
        "5 b.N -10 1",
        "5 b.S -10 1",
    ];
    eventually(|| visitor.ranks("imp"), ranks).await;
    assert!(visitor.ranks("mp").await.is_empty());
    let whois = visitor.get("/v1/players/b.N").await.ok();
    let standings = lines(&whois["standings"], &["ladder", "rank", "average", "provisional"]);
    assert_eq!(standings, ["imp 5 -10 true"]);
    assert_holds(
        &front_page(&visitor).await,
        "1 b.W provisional +10.00 1 5 a.E provisional -10.00 1",
    );
}
