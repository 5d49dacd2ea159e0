//! A game whose servers are killed, or whose Postgres stops.

use std::time::Duration;

use gps_testing::{Server, eventually, lines};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Game, at, hands, players, ranking};

fn travellers(event: &Value) -> Vec<String> {
    let boards = event["boards"].as_array().unwrap().iter();
    boards
        .flat_map(|board| lines(&board["results"], &["north", "east", "calls", "cards", "scoreNs"]))
        .collect()
}

/// `GPS_TEST_SEED` tries other moments.
#[tokio::test]
async fn a_game_that_is_killed_at_random_moments_ends_as_one_that_is_not() {
    let seed = std::env::var("GPS_TEST_SEED").map_or(1728, |seed| seed.parse().unwrap());
    let mut luck = StdRng::seed_from_u64(seed);
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 8).await);
    let begin = async || {
        let game = Game {
            cards: 3,
            ..Game::make(&director, json!({"rounds": 3, "hands": hands()})).await
        };
        game.start(&players, 2).await;
        game.table_of(&players[0]).await;
        game.post(&players[0], "calls", json!({})).await.ok();
        game
    };
    let rule = async |game: &Game| {
        game.direct("tables/1/rulings", json!({"board": 1, "ruling": "NS 140; EW -140"}))
            .await
            .ok();
    };
    let calm = begin().await;
    calm.play_until(&players, |now, _| now["round"] == 2).await;
    rule(&calm).await;
    let expected = calm.play_out(&players).await;

    let other = server.beside(&[]);
    let (mut replicas, game) = ([server, other], begin().await);
    let (mut kills, mut changes_hit, mut has_ruled) = (0, Vec::new(), false);
    while let now = game.now().await
        && now["state"] == "STATE_RUNNING"
    {
        if now["round"] == 2 && !std::mem::replace(&mut has_ruled, true) {
            rule(&game).await;
        }
        let spread = Vec::from_iter(
            players.iter().map(|player| at(&replicas[luck.random_range(0..2)], player)),
        );
        let tables = game.get(&director, "progress").await.ok()["tables"].take();
        let (turns, victims, delay) =
            (luck.random_range(1..3), luck.random_range(0..2), luck.random_range(0..300));
        // The round changes when all have said that they are ready, and both replicas die just then.
        let is_changing = lines(&tables, &["finished"]) == ["true"; 2];
        let victims = if is_changing { 0..2 } else { victims..victims + 1 };
        if is_changing {
            game.take_turns(&spread, &now["round"], 1, true).await;
            changes_hit.push(now["round"].clone());
        }
        let kill = async {
            tokio::time::sleep(Duration::from_millis(if is_changing { delay / 3 } else { delay }))
                .await;
            victims.clone().for_each(|victim| replicas[victim].kill());
        };
        tokio::join!(game.take_turns(&spread, &now["round"], turns, false), kill);
        victims.for_each(|victim| replicas[victim].restart(&[]));
        if is_changing {
            // Nothing is left to play, so the next kill would come before a house could take up its tables.
            let place = |now: &Value| (now["state"].clone(), now["round"].clone());
            eventually(async || place(&game.now().await) == place(&now), false).await;
        }
        // However slow the machine, the game gets on.
        game.take_turns(&spread, &now["round"], 1, false).await;
        kills += 1;
        assert!(kills < 100, "seed {seed}: stuck at {now} with {tables}");
    }
    println!("seed {seed}: {kills} kills, and of both replicas after rounds {changes_hit:?}");

    let event = game.result().await;
    assert!(changes_hit.contains(&json!(1)) && changes_hit.contains(&json!(2)), "seed {seed}");
    assert_eq!(travellers(&event).len(), 6, "seed {seed}");
    assert_eq!(
        (travellers(&event), ranking(&event)),
        (travellers(&expected), ranking(&expected)),
        "seed {seed}"
    );
    assert_eq!(lines(&game.get(&director, "progress").await.ok()["calls"], &["player"]), ["p01"]);
    assert_eq!(
        replicas[0].count(&format!("tournaments.tables WHERE tournament_id = {}", game.id)).await,
        6
    );
    replicas[0].operate(&["check"]).ok();
}

#[tokio::test]
async fn orders_that_were_left_undone_are_carried_out_though_no_server_lasts() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 4).await);
    let game = Game::make(&director, json!({})).await;
    game.start(&players, 2).await;
    let view = format!("{}/view", game.table_of(&players[0]).await);

    let other = server.beside(&[]);
    let mut replicas = [server, other];
    replicas.iter_mut().for_each(Server::kill);
    // The body is an order to show the notice "x".
    let notice = r"INSERT INTO tournaments.orders (tournament_id, table_id, body, due_at)
                   SELECT tournament_id, table_id, '\x4a0178', now() FROM tournaments.tables";
    replicas[0].execute(notice).await;
    let mut starts = 0;
    while replicas[0].count("tournaments.orders").await > 0 {
        starts += 1;
        assert!(starts <= 20, "the order is still there");
        replicas.iter_mut().for_each(|replica| replica.restart(&[]));
        for player in &players {
            eventually(async || player.get(&view).await.status, 200).await;
        }
        replicas.iter_mut().for_each(Server::kill);
    }
    println!("It took {starts} starts.");
}

#[tokio::test]
async fn a_game_goes_on_after_postgres_has_crashed() {
    let server = Server::private(&[]);
    let (director, players) = (server.official("td", "organiser").await, players(&server, 4).await);
    let game = Game::make(&director, json!({"boardsPerRound": 2})).await;
    game.start(&players, 2).await;
    game.table_of(&players[0]).await;
    game.take_turns(&players, &json!(1), usize::MAX, false).await;

    let down = server.hold_postgres_down().await;
    director.get(&game.path).await.refused(503, "the database is not answering");
    drop(down);
    eventually(async || director.get(&game.path).await.status, 200).await;
    let event = game.play_out(&players).await;
    let results = |board: usize| {
        lines(&event["boards"][board]["results"], &["contract", "declarer", "scoreNs"])
    };
    assert_eq!([results(0), results(1)], [["2H N -100"], ["2H E 100"]]);
}
