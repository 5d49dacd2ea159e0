//! The directory of tables.

mod pages;

use futures_util::future::join_all;
use gps_testing::{Caller, Server, Table, eventually, lines, text};
use serde_json::{Value, json};

fn start() -> Server {
    Server::of(async |services| {
        let house = services.link("gps.inner.House");
        let directory = gps_directory::start(services.platform.clone(), house).await.unwrap();
        services.add(&["gps.v1.Directory"], &directory);
    })
}

async fn seats(visitor: &Caller, table: &Table) -> Vec<String> {
    lines(&visitor.get(&table.path()).await.ok()["seats"], &["seat", "player"])
}

/// Makes it so many seconds since these occupants were heard from, and waits for a whole sweep.
async fn fall_silent(server: &Server, seconds: u32, who: &str) {
    let heard = format!("now() - interval '{seconds} s'");
    server.execute(&format!("UPDATE directory.occupants SET heard_at = {heard} WHERE {who}")).await;
    for _ in 0..2 {
        // A time to come, which the next sweep replaces and does not take for an outage.
        server.execute("UPDATE directory.last_sweep SET swept_at = 'infinity'").await;
        eventually(|| server.count("directory.last_sweep WHERE isfinite(swept_at)"), 1).await;
    }
}

#[tokio::test]
async fn players_come_move_and_go() {
    let server = start();
    let (table, kim) = (Table::new(&server, "a").await, server.player("kim").await);
    let [_, east, _, west] = &table.players;
    assert_eq!(table.act(&kim, "join", json!({})).await.ok()["observers"], json!(["kim"]));
    table.act(&kim, "join", json!({"seat": "E"})).await.refused(409, "East seat is taken by a.E");
    table.act(&kim, "join", json!({"seat": "X"})).await.refused(400, "seat");

    table.act(west, "leave", json!({})).await.ok();
    table.act(west, "heartbeat", json!({})).await.refused(400, "you are not at table");
    table.act(east, "join", json!({"seat": "W"})).await.ok();
    assert_eq!(seats(&kim, &table).await, ["N a.N", "S a.S", "W a.E"]);

    let hosts = async |query: &str| {
        let list = server.visitor().get(&format!("/v1/tables{query}")).await.ok();
        lines(&list["tables"], &["host", "game", "address"])
    };
    for query in ["", "?host=A.n", "?player=kim"] {
        assert_eq!(hosts(query).await, ["a.N GAME_BRIDGE club.example:1729"]);
    }
    for query in ["?host=kim", "?player=a.W"] {
        assert!(hosts(query).await.is_empty());
    }
}

#[tokio::test]
async fn a_table_closes_by_its_host_or_an_admin() {
    let server = start();
    let admin = server.official("root", "admin").await;
    let four = Table::register(&server, "a").await;
    for (caller, action) in [(&four[0], "close"), (&four[0], "leave"), (&admin, "close")] {
        let table = Table::open(four.clone()).await;
        table.act(&four[1], "close", json!({})).await.refused(403, "only its host or an admin");
        table.act(caller, action, json!({})).await.ok();
        table.act(&four[1], "heartbeat", json!({})).await.refused(404, "is not open");
    }
}

#[tokio::test]
async fn a_table_needs_a_game_and_an_address_and_a_player_has_a_limit() {
    let server = start();
    let ann = server.player("ann").await;
    let open = async |address: &str| {
        ann.post("/v1/tables", json!({"game": "GAME_BRIDGE", "address": address})).await
    };
    for address in ["club.example", "club.example:0", "a b:1", "http://club.example:1", "::1:5"] {
        open(address).await.refused(400, "address");
    }
    ann.post("/v1/tables", json!({"address": "club.example:1"})).await.refused(400, "the game");

    for port in 1..=100 {
        open(&format!("[2001:db8::1]:{port}")).await.ok();
    }
    open("club.example:1").await.refused(429, "limit of 100 tables");
    let first = ann.get("/v1/tables?pageSize=99").await.ok();
    let rest =
        ann.get(&format!("/v1/tables?pageToken={}", text(&first["nextPageToken"]))).await.ok();
    assert_eq!(lines(&rest["tables"], &["address"]), ["[2001:db8::1]:100"]);
    assert_eq!(rest["nextPageToken"], "");
}

#[tokio::test]
async fn of_two_who_take_one_seat_at_once_one_has_it_and_the_other_is_told() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let rivals = [&table.players[1], &table.players[2]];
    for _ in 0..20 {
        join_all(rivals.map(|rival| table.act(rival, "join", json!({})))).await;
        let replies = join_all(rivals.map(|rival| table.act(rival, "join", json!({"seat": "S"}))));
        let replies = replies.await;
        let winner = replies.iter().position(|reply| reply.status == 200).unwrap();
        let name = &rivals[winner].name;
        replies[1 - winner].refused(409, &format!("the South seat is taken by {name}"));
        assert_eq!(seats(rivals[0], &table).await, ["N a.N", &format!("S {name}"), "W a.W"]);
    }
}

#[tokio::test]
async fn silence_removes_a_table_within_30_seconds_but_one_missed_heartbeat_removes_nothing() {
    let server = start();
    let (table, visitor) = (Table::new(&server, "a").await, server.visitor());
    fall_silent(&server, 21, "true").await;
    assert_eq!(seats(&visitor, &table).await.len(), 4);

    for player in &table.players {
        table.act(player, "heartbeat", json!({})).await.ok();
    }
    assert_eq!(
        server.count("directory.occupants WHERE heard_at < now() - interval '20 s'").await,
        0
    );
    fall_silent(&server, 29, "seat = 'W'").await;
    assert_eq!(seats(&visitor, &table).await, ["N a.N", "E a.E", "S a.S"]);

    fall_silent(&server, 29, "seat = 'N'").await;
    assert_eq!(visitor.get("/v1/tables").await.ok()["tables"], json!([]));
}

#[tokio::test]
async fn silence_during_an_outage_is_forgiven() {
    let mut server = start();
    let table = Table::new(&server, "a").await;
    server.kill();
    server
        .execute(
            "UPDATE directory.occupants SET heard_at = now() - interval '1 hour';
             UPDATE directory.last_sweep SET swept_at = now() - interval '1 hour'",
        )
        .await;
    server.restart(&[]);
    eventually(|| server.count("directory.occupants WHERE heard_at > now() - interval '1 min'"), 4)
        .await;
    assert_eq!(seats(&server.visitor(), &table).await.len(), 4);
}

#[tokio::test]
async fn a_watcher_gets_the_open_tables_and_then_each_change() {
    let mut server = start();
    let first = Table::new(&server, "a").await;
    // The restart makes sure that the stream's copy of the directory has the table.
    server.restart(&[]);
    let mut stream = server.visitor().request("get", "/v1/lobby/changes").send().await.unwrap();
    assert_eq!(stream.headers()["content-type"], "text/event-stream");
    let mut unread = String::new();
    let mut next = async || loop {
        if let Some(end) = unread.find('\n') {
            let line: String = unread.drain(..=end).collect();
            let Some(data) = line.strip_prefix("data: ") else { continue };
            let Value::Object(change) = serde_json::from_str(data).unwrap() else { panic!() };
            let table = change.get("table").map(|table| {
                format!(" {} {}", text(&table["host"]), table["seats"].as_array().unwrap().len())
            });
            return text(&change["kind"]) + &table.unwrap_or_default();
        }
        unread += str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
    };
    assert_eq!([next().await, next().await], ["KIND_PRESENT a.N 4", "KIND_SYNCED"]);

    let [north, east, ..] = &first.players;
    first.act(east, "leave", json!({})).await.ok();
    assert_eq!(next().await, "KIND_CHANGED a.N 3");
    east.post("/v1/tables", json!({"game": "GAME_BRIDGE", "address": "e.example:1"})).await.ok();
    assert_eq!(next().await, "KIND_OPENED a.E 0");
    first.act(north, "close", json!({})).await.ok();
    assert_eq!(next().await, "KIND_CLOSED a.N 3");
}
