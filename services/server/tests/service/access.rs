//! A walk over every method in the protos. One that states no rule of access fails it.

use gps_testing::{Caller, PASSWORD, Server, Table, claim, operations, text};
use serde_json::{Value, json};

use crate::{import, small_event};

/// The methods by which a player may act on what is someone else's.
const OPEN_TO_STRANGERS: [&str; 4] = ["JoinTable", "LeaveTable", "AskForPartner", "GetSeat"];

/// The status, and the body of a refusal. A stream that opens is not read.
async fn ask(caller: &Caller, verb: &str, path: &str, body: &Value) -> (u16, String) {
    let answer = caller.request(verb, path).json(body).send().await.unwrap();
    let status = answer.status().as_u16();
    let body = if status == 200 { String::new() } else { answer.text().await.unwrap() };
    assert!(status < 500, "{verb} {path}: {body}");
    (status, body)
}

#[tokio::test]
async fn every_method_admits_just_those_whom_its_proto_names() {
    let server = Server::start();
    let callers = [
        ("ACCESS_ANYONE", server.visitor()),
        ("ACCESS_PLAYER", server.player("player").await),
        ("ACCESS_ORGANISER", server.official("organiser", "organiser").await),
        ("ACCESS_ADMIN", server.official("admin", "admin").await),
    ];
    let banned = server.official("banned", "admin").await;
    callers[3].1.post("/v1/players/banned/ban", json!({})).await.ok();
    banned.log_in("banned", PASSWORD).await.refused(403, "is banned");
    banned.refresh("").await.refused(401, "has ended");
    let document = server.visitor().get("/openapi.json").await.ok();
    let methods: usize = gps_proto::pool().services().map(|service| service.methods().len()).sum();
    assert_eq!(operations(&document).count(), methods);

    for (verb, path, operation) in operations(&document) {
        let least = callers.iter().position(|(access, _)| operation["x-access"] == *access);
        let least = least.unwrap_or_else(|| panic!("{verb} {path} states no rule"));
        let path = &path.replace("{table}", "1").replace(['{', '}'], "");
        let mut statuses = Vec::new();
        for (level, (_, caller)) in callers.iter().enumerate() {
            let (status, body) = ask(caller, verb, path, &json!({})).await;
            let is_kept_out = match level {
                0 => status == 401 && body.contains("log in first"),
                _ => status == 403 && body.contains("may do this"),
            };
            assert_eq!(is_kept_out, level < least, "{verb} {path} at level {level}: {body}");
            statuses.push(status);
        }
        // A banned player gets no more than a visitor.
        let (status, body) = ask(&banned, verb, path, &json!({})).await;
        let is_kept_out = status == 401 && body.contains("this login has ended");
        assert!(is_kept_out || least == 0 && status == statuses[0], "{verb} {path}: {body}");
    }
}

#[tokio::test]
async fn no_method_lets_another_player_act_on_what_is_not_theirs() {
    let server = Server::start();
    let hosted = Table::new(&server, "a").await;
    let house = Table::open_at(Table::register(&server, "b").await, "").await;
    let play = hosted.deal("IMP").await;
    let bot = json!({"name": "bot", "password": PASSWORD, "bot": true});
    let bot = server.visitor().with_login(&server.visitor().post("/v1/players", bot).await.ok());
    let key = bot.post("/v1/me/keys", json!({})).await.ok();
    let owner = server.official("owner", "organiser").await;
    let event = import(&owner, "", small_event("Tuesday")).await.ok();
    let stranger = server.player("stranger").await;
    let terms = json!({
    "title": "Pairs", "format": "FORMAT_PAIRS", "scoring": "SCORING_MP", "rounds": 1, "boardsPerRound": 1,
    });
    let tournament = text(&owner.post("/v1/tournaments", terms).await.ok()["id"]);
    for pair in hosted.players.chunks(2) {
        let entry = json!({"players": [pair[0].name, pair[1].name]});
        owner.post(&format!("/v1/tournaments/{tournament}/entries"), entry).await.ok();
    }
    owner.post(&format!("/v1/tournaments/{tournament}/start"), json!({})).await.ok();
    let things = [
        ("/v1/tournaments/", vec![tournament]),
        ("/v1/tables/", vec![hosted.id.clone(), house.id.clone()]),
        ("/v1/plays/", vec![text(&play["playId"])]),
        ("/v1/me/keys/", vec![text(&key["id"])]),
    ];
    // Requests that would succeed for the right player.
    let bodies = json!({
        "DealBoard": {"scoring": "SCORING_IMP"},
        "ReportResult": claim(&play, "1C", 7),
        "SendCommand": {"say": "hello"},
        "AddEntry": {"players": ["b.N", "b.S"]},
    });

    let document = server.visitor().get("/openapi.json").await.ok();
    for (verb, path, operation) in operations(&document) {
        let name = text(&operation["operationId"]);
        let Some((start, rest)) = path.split_once('{') else { continue };
        // `clubs_apart` has the rules of clubs.
        let is_open = OPEN_TO_STRANGERS.contains(&&*name) || start == "/v1/clubs/";
        if operation["x-access"] != "ACCESS_PLAYER" || is_open {
            continue;
        }
        let ids = things.iter().find(|(kind, _)| *kind == start);
        for id in &ids.unwrap_or_else(|| panic!("{name} has no rule for another player")).1 {
            let path = format!("{start}{id}{}", rest.split_once('}').unwrap().1);
            let path = path.replace("{entry}", "1").replace("{table}", "1");
            let body = bodies.get(&name).cloned().unwrap_or(json!({}));
            let (status, body) = ask(&stranger, verb, &path, &body).await;
            let is_refused = matches!(status, 403 | 404) || body.contains("you are not at");
            assert!(is_refused, "{verb} {path}: {status} {body}");
        }
    }
    let rival = server.official("rival", "organiser").await;
    let path = format!("/v1/events/{}", text(&event["event"]["id"]));
    rival.send("delete", &path, "").await.refused(403, "who imported it");
    stranger.board(&play).await.refused(403, "still being played");
}
