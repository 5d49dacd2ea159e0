//! The round's clock, and what a director does at a table.

use gps_testing::house::play_on;
use gps_testing::{Caller, Server, assert_holds, eventually, lines, text};
use serde_json::{Value, json};

use super::formats::assert_tallies;
use super::{Game, players};

async fn two_tables(server: &Server, terms: Value) -> (Game, Vec<Caller>) {
    let (director, players) = (server.official("td", "organiser").await, players(server, 8).await);
    let game = Game::make(&director, terms).await;
    game.start(&players, 2).await;
    (game, players)
}

async fn seconds_left(game: &Game) -> i64 {
    let end: jiff::Timestamp = text(&game.now().await["endsAt"]).parse().unwrap();
    end.as_second() - jiff::Timestamp::now().as_second()
}

#[tokio::test]
async fn when_time_runs_out_the_slow_side_pays_and_a_board_in_play_is_marked_for_the_director() {
    let server = Server::start();
    let (game, players) = two_tables(&server, json!({"boardsPerRound": 2})).await;
    let second = game.seated(&players, 2).await;
    play_on(&second, &game.table_of(&second[0]).await, 20).await;
    server.execute("UPDATE tournaments.tables SET seconds_ns = 600 WHERE number = 1").await;
    let progress = async || game.get(&game.director, "progress").await.ok();
    assert_eq!(lines(&progress().await["tables"], &["board", "slow"]), ["1 NS", "1 null"]);
    server.execute("UPDATE tournaments.tournaments SET round_ends_at = tournaments.now()").await;

    let awards = |event: &Value, board: usize| {
        lines(&event["boards"][board]["results"], &["contract", "awardNs", "awardEw"])
    };
    let event = game.result().await;
    assert_eq!(awards(&event, 0), ["null A- A+", "1NT null null"]);
    assert_eq!(awards(&event, 1), ["null A- A+", "null A A"]);
    assert_eq!(lines(&progress().await["unsettled"], &["table", "board"]), ["2 1"]);

    let ruling = json!({"board": 1, "ruling": "NS 90; EW -90", "reason": "Seven tricks were sure"});
    game.post(&players[0], "tables/2/rulings", ruling.clone())
        .await
        .refused(403, "only the tournament's director");
    game.direct("tables/2/rulings", ruling.clone()).await.ok();
    assert_eq!(game.result().await["boards"][0]["results"][1]["scoreNs"], 90);
    assert_eq!(progress().await["unsettled"], json!([]));
    assert_tallies(&server, &game).await;
    server
        .execute("UPDATE tournaments.tournaments SET ended_at = now() - interval '25 hours'")
        .await;
    game.direct("tables/2/rulings", ruling).await.refused(400, "correction period is over");
}

#[tokio::test]
async fn nobody_is_charged_for_a_pause_or_an_outage() {
    let mut server = Server::start();
    let (game, players) = two_tables(&server, json!({})).await;
    game.direct("time", json!({"minutes": 3})).await.ok();
    server.kill();
    // As if all this had happened an hour ago.
    let age = "UPDATE tournaments.clock SET ticked_at = ticked_at - interval '1 hour';
        UPDATE tournaments.tournaments
        SET round_ends_at = round_ends_at - interval '1 hour', told_ends_at = told_ends_at - interval '1 hour'";
    server.execute(age).await;
    server.restart(&[]);
    eventually(async || server.count("tournaments.clock WHERE lost > '59 minutes'").await, 1).await;
    assert!((480..=600).contains(&seconds_left(&game).await), "{}", game.now().await);

    assert_eq!(game.direct("pause", json!({})).await.ok()["paused"], true);
    let age = "UPDATE tournaments.tournaments
        SET round_ends_at = round_ends_at - interval '1 hour', paused_at = paused_at - interval '1 hour'";
    server.execute(age).await;
    game.direct("pause", json!({"resume": true})).await.ok();
    assert!((480..=600).contains(&seconds_left(&game).await), "{}", game.now().await);
    game.direct("pause", json!({})).await.ok();
    server.execute(&age.replace("1 hour", "3 hours")).await;
    eventually(async || game.now().await["paused"].clone(), false).await;
    let event = game.play_out(&players).await;
    assert_eq!(lines(&event["boards"][0]["results"], &["contract"]), ["2H", "3S"]);
}

#[tokio::test]
async fn a_call_is_answered_with_an_undo_and_a_player_who_left_gets_their_seat_back() {
    let server = Server::start();
    let (game, players) = two_tables(&server, json!({})).await;
    let seated = game.seated(&players, 1).await;
    let (north, table) = (&seated[0], game.table_of(&seated[0]).await);
    let view = async || north.get(&format!("{table}/view")).await.ok();
    let send = async |command| north.post(&format!("{table}/commands"), command).await;
    send(json!({"move": "7NT"})).await.ok();
    send(json!({"undo": true})).await.refused(403, "only the director allows an undo");
    game.post(north, "calls", json!({"text": "My finger slipped"})).await.ok();
    let calls = async || {
        lines(&game.get(&game.director, "progress").await.ok()["calls"], &["table", "text"])
    };
    assert_eq!(calls().await, ["1 My finger slipped"]);
    game.direct("tables/1/undo", json!({"seat": "N"})).await.ok();
    game.direct("tables/1/answer", json!({"text": "Bid again"})).await.ok();
    assert!(view().await["calls"] == json!([]) && calls().await.is_empty());

    let south = &seated[2];
    south.post(&format!("{table}/leave"), json!({})).await.ok();
    assert_holds(
        &game.get(&game.director, "progress").await.ok()["tables"][0]["away"].to_string(),
        &south.name,
    );
    assert_eq!(game.table_of(south).await, table);
    assert_eq!(south.get(&format!("{table}/view")).await.ok()["seat"], "S");

    game.direct("tables/1/rulings", json!({"board": 1, "ruling": "NS 425; EW -425"}))
        .await
        .refused(400, "multiple of 10");
    game.direct("tables/1/rulings", json!({"board": 1})).await.ok();
    let event = game.play_out(&players).await;
    assert_eq!(lines(&event["boards"][0]["results"], &["awardNs"]), ["A", "null"]);
}

#[tokio::test]
async fn a_table_that_all_have_left_goes_on_when_they_return_and_leaving_between_rounds_is_free() {
    let server = Server::start();
    let (game, players) = two_tables(&server, json!({"rounds": 2, "boardsPerRound": 2})).await;
    let (first, second) = (game.seated(&players, 1).await, game.seated(&players, 2).await);
    let leave = async |player: &Caller, table: &str| {
        player.post(&format!("{table}/leave"), json!({})).await.ok()
    };
    let table = game.table_of(&first[0]).await;
    // North is to call and goes last, so that no robot has a turn.
    for player in first.iter().rev() {
        leave(player, &table).await;
    }
    for player in &first {
        game.table_of(player).await;
    }
    game.play_until(&first, |_, tables| tables[0]["finished"] == true).await;
    leave(&first[0], &table).await;
    game.play_until(&second, |now, _| now["round"] == 2).await;
    let event = game.play_out(&players).await;

    let results = |board: usize| lines(&event["boards"][board]["results"], &["awardNs", "awardEw"]);
    assert_eq!(results(0), ["A- A-", "null null"]);
    assert_eq!(results(1), ["null null"; 2]);
    assert_eq!(
        lines(&event["boards"][2]["results"], &["contract", "ruling"]),
        ["2H null", "3S null"]
    );
    assert_eq!(server.count("tournaments.results WHERE board > 2 AND at_fault <> '{}'").await, 0);
}

#[tokio::test]
async fn stalling_before_the_last_pass_escapes_no_penalty() {
    let server = Server::start();
    let (game, players) = two_tables(&server, json!({"hands": super::hands()})).await;
    for (table, calls) in [(1, ["7NT", "X"]), (2, ["1C", "X"])] {
        let seated = game.seated(&players, table).await;
        for (player, call) in seated.iter().zip(calls) {
            let commands = format!("{}/commands", game.table_of(player).await);
            player.post(&commands, json!({"move": call})).await.ok();
        }
    }
    server.execute("UPDATE tournaments.tournaments SET round_ends_at = tournaments.now()").await;
    let results = game.result().await["boards"][0]["results"].take();
    assert_eq!(lines(&results, &["contract", "awardNs"]), ["7NTX null", "null A"]);
    let progress = game.get(&game.director, "progress").await.ok();
    assert_eq!(lines(&progress["unsettled"], &["table"]), ["1", "2"]);
}

#[tokio::test]
async fn a_director_fits_the_rounds_to_the_field_and_reads_no_call_while_they_play() {
    let server = Server::start();
    let (director, others) = (server.official("td", "organiser").await, players(&server, 3).await);
    let game = Game::make(&director, json!({"rounds": 3})).await;
    for pair in [["td", "p01"], ["p02", "p03"]] {
        game.direct("entries", json!({"players": pair})).await.ok();
    }
    let started = game.direct("start", json!({"fitRounds": true})).await.ok();
    assert_eq!(lines(&json!([started]), &["rounds", "boardsPerRound"]), ["1 3"]);
    game.table_of(&others[0]).await;
    game.post(&others[0], "calls", json!({"text": "I hold four aces"})).await.ok();
    let calls = game.get(&director, "progress").await.ok()["calls"].take();
    assert_eq!(lines(&calls, &["player", "text"]), ["p01 "]);
}
