//! Each table has one owner, and goes on as it was with the next.

use futures_util::future::join_all;
use gps_testing::house::{fall_silent, house, play, rank, send, view};
use gps_testing::{Caller, Server, Table, eventually};
use serde_json::{Value, json};

use crate::start;

/// Waits until so many replicas have equal shares.
pub(crate) async fn await_shares(server: &Server, replicas: i64) {
    let equal = format!(
        "(SELECT FROM house.shards GROUP BY holder HAVING count(*) = 64 / {replicas}) AS holders"
    );
    eventually(|| server.count(&equal), replicas).await;
}

async fn views(table: &Table) -> Vec<Value> {
    join_all(table.players.iter().map(|player| view(table, player))).await
}

/// The same table, as it is reached through another replica.
fn through(server: &Server, table: &Table) -> Table {
    let players = table.players.each_ref().map(|player| {
        let mut same: Caller = server.visitor();
        same.access_token.clone_from(&player.access_token);
        same
    });
    Table { id: table.id.clone(), players }
}

/// A table in a shard that the first replica gives to a second.
async fn table_that_will_move(server: &Server) -> Table {
    server.execute("SELECT setval(pg_get_serial_sequence('directory.tables', 'id'), 62)").await;
    house(server, "a").await
}

#[tokio::test]
async fn a_table_moves_to_a_replica_that_comes_and_back_when_it_goes() {
    let first = start();
    let table = table_that_will_move(&first).await;
    rank(&table).await;
    let opening = json!({"commandId": "opening", "move": "1C"});
    send(&table, 0, opening.clone()).await.ok();
    let events = table.players[1].request("get", &format!("{}/events", table.path()));
    let stream = events.send().await.unwrap();
    let before = views(&table).await;

    let mut second = first.beside(&[]);
    assert!(stream.text().await.unwrap().contains("watch again"));
    let far = through(&second, &table);
    for table in [&table, &far] {
        assert_eq!(send(table, 0, opening.clone()).await.ok(), before[0]);
        assert_eq!(views(table).await, before);
    }
    let newest = "house.tables t WHERE t.term > 64 AND t.term IN (SELECT term FROM house.shards)";
    assert_eq!(first.count(newest).await, 1);
    play(&far, "", 5).await;

    let before = views(&table).await;
    second.stop();
    await_shares(&first, 1).await;
    eventually(async || send(&table, 0, opening.clone()).await.status, 200).await;
    assert_eq!(views(&table).await, before);
}

#[tokio::test]
async fn the_next_owner_is_told_how_long_someone_has_been_silent() {
    let first = start();
    let table = table_that_will_move(&first).await;
    fall_silent(&first, "a.W", 170).await;
    let _second = first.beside(&[]);
    // From a fresh start, that would take longer than this waits.
    eventually(async || view(&table, &table.players[0]).await["people"][3].is_null(), true).await;
}

#[tokio::test]
async fn an_owner_stores_nothing_once_a_later_one_has_claimed_its_table() {
    let server = start();
    let table = house(&server, "a").await;
    rank(&table).await;
    server.execute("UPDATE house.tables SET term = nextval('house.terms')").await;
    let before = server.count("house.events").await;
    // One is stored with other tables' moves, and the other in a transaction of its own.
    let (made, left) = tokio::join!(
        send(&table, 0, json!({"move": "1C"})),
        table.act(&table.players[1], "leave", json!({}))
    );
    made.refused(503, "moving to another process");
    left.refused(503, "moving to another process");
    assert_eq!(server.count("house.events").await, before);
}

#[tokio::test]
async fn a_long_lived_table_is_loaded_from_its_snapshot() {
    let mut server = start();
    let table = house(&server, "a").await;
    rank(&table).await;
    let remark = json!({"commandId": "remark", "say": "Good luck."});
    for board in 1..=2 {
        play(&table, "1NT", 56).await;
        if board == 2 {
            send(&table, 0, remark.clone()).await.ok();
        }
        for seat in 0..4 {
            send(&table, seat, json!({"ready": true})).await.ok();
        }
        let number = async || view(&table, &table.players[0]).await["heading"]["number"].take();
        eventually(number, board + 1).await;
    }
    play(&table, "1NT", 9).await;
    let before = views(&table).await;

    server.stop();
    let earlier = "house.events WHERE number <= (SELECT last_event FROM house.snapshots)";
    assert!(server.count(earlier).await > 120);
    server.execute(&format!("DELETE FROM {earlier}")).await;
    server.restart(&[]);
    assert_eq!(views(&table).await, before);
    assert_eq!(send(&table, 0, remark).await.ok(), before[0]);
}
