//! Making a tournament, entering it and starting it.

use gps_testing::{PASSWORD, Server, Terminal, assert_holds, eventually, text};
use serde_json::json;

use super::{Game, from_now, players, terms};

#[tokio::test]
async fn impossible_terms_are_refused_with_their_cause() {
    let server = Server::start();
    let director = server.official("td", "organiser").await;
    for (changes, cause) in [
        (json!({"title": " "}), "needs a title"),
        (json!({"format": null}), "FORMAT_PAIRS"),
        (json!({"rounds": 0}), "the rounds must be from 1 to 100"),
        (json!({"rounds": 30, "boardsPerRound": 7}), "from 1 to 200, and not 210"),
        (json!({"startsAt": from_now(-60)}), "in the past"),
        (json!({"repeat": "REPEAT_WEEKLY"}), "needs a time to start"),
        (json!({"timeZone": "Mars/Olympus"}), "is not a time zone"),
        (json!({"movement": "MOVEMENT_HOWELL", "twoWinners": true}), "only a Mitchell"),
        (json!({"membersOnly": true}), "only a club's"),
        (json!({"hands": gps_testing::small_event("No deals")}), "the file only 0 deals"),
    ] {
        director.post("/v1/tournaments", terms(changes)).await.refused(400, cause);
    }
    let ann = server.player("ann").await;
    ann.post("/v1/tournaments", terms(json!({}))).await.refused(403, "only an organiser");
}

#[tokio::test]
async fn an_entry_waits_for_partner_and_nobody_plays_twice_at_once() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 6).await);
    let game = Game::make(&director, json!({"rounds": 2})).await;
    let enter = async |by: usize, names: [&str; 2]| {
        game.post(&players[by], "entries", json!({"players": names})).await
    };
    game.post(&players[1], "partner", json!({"wanted": true})).await.ok();
    let entry = enter(0, ["p01", "p02"]).await.ok();
    assert_eq!(entry["waiting"], json!(["p02"]));
    enter(2, ["p05", "p06"]).await.refused(403, "only the director enters others");
    enter(2, ["p03", "p03"]).await.refused(400, "named twice");
    enter(2, ["p03", "nobody"]).await.refused(404, "no player");
    let listed = async || game.get(&server.visitor(), "entries").await.ok();
    assert_eq!(listed().await, json!({"entries": [], "partnersWanted": ["p02"]}));
    let accept = format!("entries/{}/accept", text(&entry["id"]));
    game.post(&players[2], &accept, json!({})).await.refused(403, "does not name you");
    game.post(&players[1], &accept, json!({})).await.ok();
    assert_eq!(listed().await["partnersWanted"], json!([]));
    enter(2, ["p03", "p02"]).await.refused(409, "p02 has an entry in this tournament");
    enter(4, ["p05", "p06"]).await.ok();
    game.direct("start", json!({}))
        .await
        .refused(400, "needs at least 2 entries, and has 1, besides 1 not yet accepted");
    game.direct("entries", json!({"players": ["p03", "p04"]})).await.ok();
    game.direct("start", json!({})).await.refused(400, "no more than 1 of the 2 rounds");

    let other = Game::make(&director, json!({})).await;
    other.post(&players[0], "entries", json!({"players": ["p02"]})).await.ok();
    assert_eq!(other.post(&players[1], "entries", json!({})).await.ok()["waiting"], json!([]));
    other.start(&players[2..4], 2).await;
    game.direct("start", json!({})).await.refused(400, "is playing in another tournament");
    let soon = Game::make(&director, json!({"startsAt": from_now(120)})).await;
    soon.direct("entries", json!({"players": ["p01", "p05"]}))
        .await
        .refused(409, "another tournament at that time");

    // An entry that has not played goes with an account that is deleted.
    players[4].post("/v1/me/delete", json!({"password": PASSWORD})).await.ok();
    assert_eq!(game.get(&director, "entries").await.ok()["entries"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_tournament_is_made_and_directed_from_the_shell() {
    let server = Server::start();
    let (_, _players) = (server.official("td", "organiser").await, players(&server, 4).await);
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["login", "td"]).ok();
    let gps = |line: &str| terminal.shell(&format!("gps tournaments {line}")).ok();
    assert_holds(
        &gps("create 'Friday Pairs' --scoring mp --boards 2"),
        "Pairs, matchpoints, 2 boards",
    );
    gps("enter 1 p01 p02 && gps tournaments enter 1 p03 p04");
    assert_holds(&gps("show 1"), "p03");
    assert_holds(&gps("start 1"), "Round 1 of 1");
    assert_holds(&gps("progress 1"), "p04");
    gps("rule 1 1 2 && gps tournaments rule 1 1 1 'NS A+; EW A-'");
    assert_holds(&gps("progress 1"), "Board 1 at table 1 is ruled NS A+; EW A-");
    eventually(async || gps("list --ended").contains("Finished"), true).await;
    let result = terminal.gps(&["events", "1", "--ranking"]).ok();
    // Nobody had a turn, and all were there.
    ["Friday Pairs", "p01", "p04", "55.00"].iter().for_each(|part| assert_holds(&result, part));
}
