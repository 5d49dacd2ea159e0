//! Making a tournament, entering it and starting it.

use gps_testing::{PASSWORD, Server, Terminal, assert_holds, eventually, lines, shown, text};
use serde_json::{Value, json};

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
    enter(2, ["p03", "p02"]).await.refused(409, "p02 is in another entry");
    enter(4, ["p05", "p06"]).await.ok();
    game.direct("start", json!({})).await.refused(400, "needs at least 2 entries, and has 1");
    game.direct("entries", json!({"players": ["p03", "p04"]})).await.ok();
    game.direct("start", json!({})).await.refused(400, "no more than 1 of the 2 rounds");

    let other = Game::make(&director, json!({})).await;
    other.start(&players[..4], 2).await;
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
async fn a_clubs_weekly_game_starts_by_itself_and_counts_in_its_season() {
    let server = Server::start();
    let (manager, players) = (server.official("mgr", "organiser").await, players(&server, 9).await);
    manager
        .post("/v1/clubs", json!({"id": "oxford", "name": "Oxford", "timeZone": "Europe/London"}))
        .await
        .ok();
    for (place, member) in players[..8].iter().enumerate() {
        let role = if place == 0 { "CLUB_ROLE_DIRECTOR" } else { "CLUB_ROLE_MEMBER" };
        manager
            .post("/v1/clubs/oxford/members", json!({"player": member.name, "role": role}))
            .await
            .ok();
        member.post("/v1/clubs/oxford/accept", json!({})).await.ok();
    }
    manager
        .post(
            "/v1/ladders/autumn",
            json!({"club": "oxford", "title": "Autumn", "scoring": "SCORING_MP", "best": 6}),
        )
        .await
        .ok();
    let weekly = json!({
        "club": "oxford", "membersOnly": true, "repeat": "REPEAT_WEEKLY", "startsAt": from_now(3600),
        "rounds": 4, "movement": "MOVEMENT_MITCHELL",
    });
    players[1]
        .post("/v1/tournaments", terms(weekly.clone()))
        .await
        .refused(403, "only a director of oxford");
    let game = Game::make(&players[0], weekly).await;
    game.direct("entries", json!({"players": ["p02", "p09"]}))
        .await
        .refused(403, "enters only members");
    game.post(&players[8], "entries", json!({"players": ["p09", "p02"]}))
        .await
        .refused(403, "for members only");
    for pair in players[..8].chunks(2) {
        game.direct("entries", json!({"players": [pair[0].name, pair[1].name]})).await.ok();
    }
    let calendar = manager.get("/v1/clubs/oxford/calendar").await.ok();
    assert_eq!(
        lines(&calendar["entries"], &["title", "path"]),
        [format!("Tuesday Pairs /tournaments/{}", game.id)]
    );
    manager.send("delete", "/v1/clubs/oxford", "").await.refused(400, "has not ended");

    server.execute("UPDATE tournaments.tournaments SET starts_at = now()").await;
    game.await_state("STATE_RUNNING").await;
    assert_holds(
        &text(&game.now().await["note"]),
        "no more than 2 of the 4 rounds before two meet again, so each round has 2 boards",
    );
    let event = game.play_out(&players[..8]).await;
    assert_eq!(lines(&json!([event["event"]]), &["club", "results"]), ["oxford 8"]);
    eventually(async || manager.ranks("autumn").await.len(), 8).await;
    server.operate(&["check"]).ok();

    // Nobody enters next week's.
    let coming =
        async || manager.get("/v1/tournaments?club=oxford").await.ok()["tournaments"].take();
    assert_eq!(lines(&coming().await, &["state", "rounds", "entries"]), ["STATE_OPEN 4 0"]);
    let next = Game::of(&manager, &coming().await[0]);
    server
        .execute("UPDATE tournaments.tournaments SET starts_at = now() WHERE state = 'STATE_OPEN'")
        .await;
    next.await_state("STATE_CANCELLED").await;
    assert_holds(
        &shown(&manager, &format!("/tournaments/{}", next.id)).await,
        "needs at least 2 entries",
    );
    Game::of(&manager, &coming().await[0])
        .direct("cancel", json!({"stopRepeating": true}))
        .await
        .ok();
    assert_eq!(coming().await, Value::Array(Vec::new()));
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
    eventually(async || gps("list --ended").contains("Finished"), true).await;
    assert_holds(&terminal.gps(&["events", "1", "--ranking"]).ok(), "Friday Pairs");
}
