//! What survives when a process dies.

use std::cell::Cell;

use futures_util::future::join_all;
use gps_testing::{Server, Table, claim, eventually, lines, play_out};
use serde_json::Value;

/// A result that a table began to send, and how many of its two sides got an answer.
struct Sent {
    play: Value,
    result: Value,
    answered: usize,
}

/// Plays board after board until the service fails to answer.
async fn play_until_cut_off(table: &Table, confirmed: &Cell<usize>) -> Vec<Sent> {
    let mut all = Vec::new();
    while let dealt = table.ask("IMP").await
        && dealt.status == 200
    {
        let play = dealt.ok();
        let (result, _) = play_out(&play, ["1NT", "4S", "6D"][confirmed.get() % 3]);
        let mut answered = 0;
        while answered < 2 && table.players[answered].report(&play, &result).await.status == 200 {
            answered += 1;
        }
        all.push(Sent { play, result, answered });
        if answered < 2 {
            break;
        }
        confirmed.set(confirmed.get() + 1);
    }
    all
}

/// Sixteen tables send results while `crash` strikes. Afterwards each does what a client would.
async fn nothing_is_lost_or_doubled(crash: impl Fn(&mut Server)) {
    let mut server = Server::private(&[]);
    let tables = Table::many(&server, 16).await;
    let confirmed = Cell::new(0);
    let playing = join_all(tables.iter().map(|table| play_until_cut_off(table, &confirmed)));
    let (sent, ()) = tokio::join!(playing, async {
        eventually(async || confirmed.get() >= 50, true).await;
        crash(&mut server);
    });
    server.restart(&[]);
    server.operate(&["check"]).ok();

    for (table, sent) in tables.iter().zip(&sent) {
        let [north, east, ..] = &table.players;
        for Sent { play, result, answered } in sent {
            if *answered == 2 {
                let traveller =
                    lines(&north.board(play).await.ok()["results"], &["north", "cards"]);
                assert!(traveller.contains(&format!("{} {}", north.name, result["cards"])));
            } else if *answered == 1 {
                assert_eq!(east.report(play, result).await.ok()["confirmed"], true);
            }
            assert_eq!(table.finish(play, result).await["confirmed"], true);
        }
        let played = async || north.get("/v1/me").await.ok()["standings"][0]["played"].as_u64();
        eventually(async || played().await.unwrap_or(0), sent.len() as u64).await;
    }
    assert_eq!(server.count("duplicate.results").await, sent.iter().flatten().count() as i64);
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn killing_the_server_loses_no_acknowledged_result_and_a_retry_stores_nothing_twice() {
    nothing_is_lost_or_doubled(Server::kill).await;
}

#[tokio::test]
async fn a_crash_of_postgres_loses_no_acknowledged_result_and_a_retry_stores_nothing_twice() {
    nothing_is_lost_or_doubled(|server| {
        server.crash_postgres();
        server.kill();
    })
    .await;
}

#[tokio::test]
async fn readiness_fails_while_postgres_is_down_and_the_server_starts_it_again() {
    let server = Server::private(&[]);
    let table = Table::new(&server, "a").await;
    let (play, visitor) = (table.deal("IMP").await, server.visitor());
    assert_eq!(visitor.get("/readyz").await.status, 200);

    let down = server.hold_postgres_down().await;
    assert_eq!(visitor.get("/readyz").await.status, 503);
    assert_eq!(visitor.get("/healthz").await.status, 200);
    let result = claim(&play, "1C", 7);
    table.players[0].report(&play, &result).await.refused(503, "the database is not answering");

    drop(down);
    eventually(async || visitor.get("/readyz").await.status, 200).await;
    table.finish(&play, &result).await;
    eventually(async || visitor.ranks("imp").await.len(), 4).await;

    let play = table.deal("IMP").await;
    server.kill_postgres();
    let (north, result) = (&table.players[0], claim(&play, "1C", 7));
    // A session may outlive its Postgres for a moment, but no new one can begin.
    eventually(async || server.pool().acquire().await.is_ok(), true).await;
    eventually(async || north.report(&play, &result).await.status, 200).await;
}
