//! House tables, with processes that are killed and with bots that are programs.

use std::process::Stdio;

use futures_util::future::join_all;
use gps_testing::house::{house, play, rank, send, traveller, view};
use gps_testing::{PASSWORD, Server, Table, Terminal, eventually, lines, program, text};
use serde_json::json;

#[tokio::test]
async fn killing_the_server_and_postgres_in_mid_trick_loses_nothing() {
    let mut server = Server::private(&[]);
    let table = house(&server, "a").await;
    let board = rank(&table).await;
    play(&table, "1NT", 9).await;
    let views = async || join_all(table.players.iter().map(|player| view(&table, player))).await;
    let mover = views()
        .await
        .into_iter()
        .enumerate()
        .find(|(_, view)| view["legalMoves"] != json!([]))
        .unwrap();
    let last = json!({"commandId": "last", "move": mover.1["legalMoves"][0]});
    send(&table, mover.0, last.clone()).await.ok();
    let before = views().await;

    server.crash_postgres();
    server.kill();
    server.restart(&[]);
    assert_eq!(send(&table, mover.0, last).await.ok(), before[mover.0]);
    assert_eq!(views().await, before);

    // The hand ends while the duplicate service is away, and its result waits.
    server.restart(&[("GPS_ROLES", "players,house,directory,scoreboard,gateway")]);
    play(&table, "", 46).await;
    assert_eq!(server.count("house.outbox").await, 1);
    server.execute("UPDATE duplicate.plays SET expires_at = now()").await;
    server.kill();
    server.restart(&[("GPS_ROLES", "players,house,directory,scoreboard,gateway,duplicate")]);
    let cards = views().await[0]["cards"].to_string();
    eventually(|| traveller(&table.players[0], &board, &["cards"]), [cards]).await;
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn the_example_bot_plays_with_a_key_and_its_opponents_rank_apart() {
    let server = Server::start();
    let ann = server.player("ann").await;
    ann.post("/v1/me/keys", json!({})).await.refused(403, "registered as a bot");
    let id = text(&ann.post("/v1/tables", json!({"game": "GAME_BRIDGE"})).await.ok()["id"]);
    let table = Table { id, players: [(); 4].map(|()| ann.clone()) };
    let board =
        async || format!("/v1/boards/{}", text(&view(&table, &ann).await["heading"]["boardId"]));
    rank(&table).await;
    table.act(&ann, "join", json!({"seat": "S"})).await.ok();

    let terminal = Terminal::new(&server.url());
    let mut key = String::new();
    let bots = ["N", "E", "W"].map(|seat| {
        terminal.gps(&["register", &format!("bot.{seat}"), "--bot"]).ok();
        key = terminal.gps(&["keys", "--new", "test"]).ok();
        let mut bot = program("examples/bot");
        bot.args([&table.id, seat]).env("GPS_URL", server.url()).env("GPS_KEY", &key);
        bot.stderr(Stdio::null()).spawn().unwrap()
    });
    let ann_plays = async || {
        play(&table, "1C", 1).await;
        traveller(&ann, &board().await, &["south", "contract", "bots"]).await
    };
    eventually(ann_plays, [r#"ann 1C ["N","E","W"]"#]).await;
    eventually(async || ann.ranks("imp-robots").await.len(), 1).await;
    assert!(ann.ranks("imp").await.is_empty());
    server.operate(&["check"]).ok();

    let mut west = server.visitor();
    west.access_token = Some(key.trim().to_owned());
    west.post("/v1/me/keys", json!({})).await.refused(403, "log in with the password");
    let listed = terminal.gps(&["keys", "--json"]).json();
    assert_eq!(lines(&listed["keys"], &["label", "secret"]), ["test null"]);
    terminal.gps(&["keys", "--revoke", &text(&listed["keys"][0]["id"])]).ok();
    west.get("/v1/me").await.refused(401, "ended");
    server.visitor().log_in("bot.W", PASSWORD).await.ok();

    send(&table, 0, json!({"endDuplicate": true})).await.ok();
    send(&table, 0, json!({"close": true})).await.ok();
    bots.into_iter().for_each(|mut bot| _ = bot.wait().unwrap());
}

#[tokio::test]
async fn someone_whose_result_is_still_on_its_way_may_join_a_table_that_plays_the_same_board() {
    let server = Server::start();
    let (first, second) = (house(&server, "a").await, house(&server, "b").await);
    assert_eq!(rank(&first).await, rank(&second).await);
    let join = async || second.act(&first.players[0], "join", json!({})).await;
    join().await.refused(403, "finish it first");

    // The duplicate service cannot take the result while this lock is held.
    let mut lock = server.pool().begin().await.unwrap();
    sqlx::query("SELECT FROM duplicate.plays FOR UPDATE").execute(&mut *lock).await.unwrap();
    play(&first, "Pass", 4).await;
    assert_eq!(server.count("house.outbox").await, 1);
    let release = async {
        let waiting =
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually(|| server.count(waiting), 2).await;
        lock.rollback().await.unwrap();
    };
    tokio::join!(join(), release).0.ok();
}
