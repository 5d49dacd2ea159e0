//! Solo games with robots, challenges and the daily game.

use gps_testing::{Caller, Server, eventually, lines, text};
use serde_json::{Value, json};

use super::formats::assert_tallies;
use super::{Game, from_now, hands, players, ranking};

/// Makes the first legal move each time, until the hand is over or has had so many calls and cards.
async fn play(player: &Caller, table: &str, moves: usize) -> Value {
    let view = async || player.get(&format!("{table}/view")).await.ok();
    let step = async || {
        let view = view().await;
        let Some(first) = view["legalMoves"].get(0) else {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
            return view["phase"] == "PHASE_REVIEW";
        };
        let made = ["calls", "cards"].map(|list| view[list].as_array().unwrap().len());
        if made[0] + made[1] < moves {
            player.post(&format!("{table}/commands"), json!({"move": first})).await.ok();
        }
        made[0] + made[1] >= moves
    };
    eventually(step, true).await;
    view().await
}

async fn play_and_concede(player: &Caller, table: &str) -> Value {
    let before = play(player, table, 24).await;
    assert!(before["cards"][8].is_string(), "{before}");
    player.post(&format!("{table}/commands"), json!({"claim": 0})).await.ok();
    play(player, table, usize::MAX).await
}

#[tokio::test]
async fn robots_play_alike_for_every_entrant_and_nothing_shows_before_the_deadline() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 4).await);
    let game = Game::make(
        &director,
        json!({"format": "FORMAT_SOLO", "endsAt": from_now(3600), "hands": hands()}),
    )
    .await;
    game.post(&director, "entries", json!({})).await.refused(403, "supplied the hands");
    let [ann, bob, absent, replaced] = &players[..] else { unreachable!() };
    game.start(&[ann, replaced, absent].map(Caller::clone), 1).await;
    game.direct("substitutions", json!({"player": "p04", "substitute": "p02"})).await.ok();
    assert_eq!(game.get(replaced, "seat").await.ok()["table"], Value::Null);
    let whole = play_and_concede(ann, &game.table_of(ann).await).await;
    let swap = json!({"player": "p01", "substitute": "p04"});
    game.direct("substitutions", swap).await.refused(400, "has seen no board");

    let board = format!("/v1/boards/{}", text(&whole["heading"]["boardId"]));
    for outsider in [bob, &director, &server.visitor()] {
        outsider.get(&board).await.refused(404, "no board");
        game.get(outsider, "standings").await.refused(403, "played every board");
    }
    assert_eq!(game.get(ann, "standings").await.ok()["ranking"].as_array().unwrap().len(), 1);

    // Leaving gives no second try at the board.
    let first = game.table_of(bob).await;
    let left = play(bob, &first, 12).await;
    bob.post(&format!("{first}/leave"), json!({})).await.ok();
    let second = game.table_of(bob).await;
    let back = play(bob, &second, 0).await;
    assert!(
        first != second && back["calls"] == left["calls"] && back["cards"] == left["cards"],
        "{back}"
    );
    let again = play_and_concede(bob, &second).await;
    assert_eq!([&again["calls"], &again["cards"]], [&whole["calls"], &whole["cards"]]);

    assert_eq!(game.now().await["state"], "STATE_RUNNING");
    server.execute("UPDATE tournaments.tournaments SET deadline = now()").await;
    assert_eq!(ranking(&game.result().await), ["1 p01 50", "1 p02 50"]);
    absent.get(&board).await.ok();
    assert_tallies(&server, &game).await;
    eventually(async || absent.get("/v1/scoreboards/solo_mp").await.status, 200).await;
    assert_eq!(absent.ranks("solo_mp").await, ["1 p01 50 1", "1 p02 50 1"]);
    assert!(absent.ranks("mp").await.is_empty() && absent.ranks("mp-robots").await.is_empty());
    eventually(|| server.count("ratings.marks"), 0).await;
    assert_eq!(server.count("ratings.players WHERE boards > 0").await, 0);
}

#[tokio::test]
async fn a_challenge_is_for_two_and_one_that_is_declined_costs_nothing() {
    let server = Server::start();
    let players = players(&server, 3).await;
    let [ann, bob, other] = &players[..] else { unreachable!() };
    let challenge = async |player: &str| {
        ann.post("/v1/challenges", json!({"player": player, "boards": 1})).await
    };
    challenge("p01").await.refused(400, "yourself");
    let game = Game::of(ann, &challenge("p02").await.ok());
    let listed = async |player: &Caller| {
        lines(&player.get("/v1/tournaments").await.ok()["tournaments"], &["title", "invited"])
    };
    assert_eq!([listed(bob).await, listed(other).await], [vec!["Challenge true"], vec![]]);
    game.post(other, "entries", json!({})).await.refused(403, "only for its two players");
    assert_eq!(game.get(bob, "seat").await.ok()["table"], Value::Null);
    game.post(bob, "entries", json!({})).await.ok();
    assert_eq!(game.play_out(&players[..2]).await["ranking"].as_array().unwrap().len(), 2);

    let declined = Game::of(ann, &challenge("p03").await.ok());
    let entry = text(&declined.get(other, "entries").await.ok()["entries"][1]["id"]);
    other.send("delete", &format!("{}/entries/{entry}", declined.path), "").await.ok();
    declined.await_state("STATE_CANCELLED").await;
    assert_eq!(other.get("/v1/players/p03/results").await.ok()["boards"], json!([]));
}

#[tokio::test]
async fn two_replicas_make_one_daily_game() {
    let server = Server::with(&[("GPS_DAILY_GAME", "on")]);
    let _other = server.beside(&[("GPS_DAILY_GAME", "on")]);
    let ann = server.player("ann").await;
    let listed = async || ann.get("/v1/tournaments").await.ok()["tournaments"].take();
    let fields = ["title", "state", "boardsPerRound"];
    eventually(async || lines(&listed().await, &fields), ["Daily game STATE_RUNNING 8"]).await;
    let game = Game::of(&ann, &listed().await[0]);
    game.post(&ann, "entries", json!({})).await.ok();
    let view = ann.get(&format!("{}/view", game.table_of(&ann).await)).await.ok();
    assert_eq!(lines(&json!([view]), &["seat"]), ["S"]);
}

#[tokio::test]
async fn a_director_stops_waiting_for_an_entrant_who_has_gone() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 1).await);
    let game = Game::make(&director, json!({"format": "FORMAT_SOLO", "hands": hands()})).await;
    game.start(&players, 1).await;
    play(&players[0], &game.table_of(&players[0]).await, 3).await;
    let entry = text(&game.get(&director, "entries").await.ok()["entries"][0]["id"]);
    let entry = format!("{}/entries/{entry}", game.path);
    players[0].send("delete", &entry, "").await.refused(400, "once it has seen a board");
    director.send("delete", &entry, "").await.ok();
    game.await_state("STATE_FINISHED").await;
}
