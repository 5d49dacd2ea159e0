//! A club's tournaments: who may enter and see them, and what they count for.

use gps_testing::{Club, Server, assert_holds, eventually, lines, shown, text};
use serde_json::{Value, json};

use super::{Game, from_now, players, terms};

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
    game.direct("cancel", json!({"stopRepeating": true})).await.refused(400, "cancel that one");
    let event = game.play_out(&players[..8]).await;
    assert_eq!(lines(&json!([event["event"]]), &["club", "results"]), ["oxford 8"]);
    eventually(async || manager.ranks("autumn").await.len(), 8).await;
    let rated = "ratings.players WHERE ladder = 'oxford.rating' AND boards > 0";
    eventually(|| server.count(rated), 8).await;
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
async fn an_outsider_learns_nothing_of_a_private_clubs_tournament() {
    let server = Server::start();
    let (club, outsider) =
        (Club::new(&server, "bath").await, server.official("out", "organiser").await);
    club.change(json!({"membersOnly": true})).await;
    let game = Game::make(&club.director, json!({"club": "bath"})).await;
    let entry = json!({"players": [club.member.name, "out"]});
    game.post(&club.member, "entries", entry.clone()).await.refused(403, "out is not a member");
    game.post(&outsider, "entries", entry).await.refused(403, "members");
    for stranger in [&outsider, &server.visitor()] {
        let pages = [
            game.path.clone(),
            format!("/tournaments/{}", game.id),
            "/v1/tournaments?club=bath".to_owned(),
        ];
        for path in pages
            .into_iter()
            .chain(["entries", "standings", "seat"].map(|tail| format!("{}/{tail}", game.path)))
        {
            let reply = stranger.get(&path).await;
            assert!(
                reply.status != 200 && !reply.text.contains("Tuesday"),
                "{path}: {}",
                reply.text
            );
        }
        assert_eq!(stranger.get("/v1/tournaments").await.ok()["tournaments"], json!([]));
    }
    assert_eq!(
        lines(&club.member.get("/v1/tournaments").await.ok()["tournaments"], &["title"]),
        ["Tuesday Pairs"]
    );
}
