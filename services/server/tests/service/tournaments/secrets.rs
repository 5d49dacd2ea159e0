//! Nothing of a board gets out while a table has yet to finish it.

use std::collections::BTreeSet;

use gps_testing::{Caller, Server, lines, operations, text};
use serde_json::{Value, json};

use super::{Game, players};

/// The routes that show this caller a deal, a score or the open room's contract. Each is asked with
/// each of these ids, and of a stream only the start is read.
async fn routes_that_tell(caller: &Caller, ids: &[String]) -> Vec<String> {
    let (document, mut telling) = (caller.get("/openapi.json").await.ok(), Vec::new());
    for (_, route, _) in operations(&document).filter(|(verb, ..)| *verb == "get") {
        let fill = |id: &String| {
            Vec::from_iter(
                route.split('/').map(|part| if part.starts_with('{') { id } else { part }),
            )
            .join("/")
        };
        for path in BTreeSet::from_iter(ids.iter().map(fill)) {
            let mut answer = caller.request("get", &path).send().await.unwrap();
            let is_stream = answer
                .headers()
                .get("content-type")
                .is_some_and(|kind| kind == "text/event-stream");
            let body = match is_stream {
                true => answer.chunk().await.unwrap().unwrap_or_default(),
                false => answer.bytes().await.unwrap(),
            };
            let body = String::from_utf8_lossy(&body);
            let secrets = [r#""deal":""#, r#""scoreNs":-"#, r#""contract":"2H""#, "[Deal "];
            telling.extend(secrets.iter().any(|secret| body.contains(secret)).then_some(path));
        }
    }
    telling
}

#[tokio::test]
async fn a_board_that_one_table_has_finished_is_on_no_route() {
    let server = Server::start();
    let (admin, mut players) = (server.official("adm", "admin").await, players(&server, 7).await);
    players.push(server.official("td", "organiser").await);
    let game =
        Game::make(&players[7], json!({"format": "FORMAT_TEAMS", "scoring": "SCORING_IMP"})).await;
    game.start(&players, 4).await;
    let (open, closed) = (game.seated(&players, 1).await, game.seated(&players, 2).await);
    let table = game.table_of(&open[0]).await;
    game.play_until(&open, |_, tables| tables[0]["finished"] == true).await;
    let view = open[0].get(&format!("{table}/view")).await.ok();
    let (board, hands) = (text(&view["heading"]["boardId"]), lines(&view["hands"], &["cards"]));
    assert_eq!(hands.len(), 4);

    let kibitzer = server.player("kib").await;
    for outsider in closed.iter().chain([&kibitzer, &admin]) {
        for path in [
            format!("/v1/boards/{board}"),
            game.event.clone(),
            format!("{}/file?format=pbn", game.event),
        ] {
            outsider.get(&path).await.refused(404, "there is no");
        }
        for page in ["", "/pbn", "/lin"] {
            assert_eq!(outsider.get(&format!("/boards/{board}{page}")).await.status, 404);
        }
        outsider.post(&format!("{table}/join"), json!({})).await.refused(403, "");
        assert_ne!(outsider.get(&format!("{table}/view")).await.status, 200);
        let results = outsider.get(&format!("/v1/players/{}/results", open[0].name)).await.ok();
        assert_eq!(
            [&results["boards"], &game.get(outsider, "standings").await.ok()["ranking"]],
            [&json!([]); 2]
        );
        assert_eq!(outsider.ranks("imp").await, [""; 0]);
    }
    let tail = |path: &str| path.rsplit('/').next().unwrap().to_owned();
    let ids =
        [board.clone(), game.id.clone(), tail(&game.event), tail(&table), open[0].name.clone()];
    for outsider in [&closed[0], &admin] {
        assert_eq!(routes_that_tell(outsider, &ids).await, [""; 0]);
    }
    let note = json!({"to": closed[0].name, "text": "Bid the slam"});
    open[0].post("/v1/lobby/messages", note).await.ok();
    assert!(!closed[0].get("/v1/lobby").await.ok().to_string().contains("Bid the slam"));
    let export = closed[0].get("/v1/me/export").await.text;
    assert!(
        export.contains("tournament entry")
            && !export.contains("\"deal\"")
            && !export.contains("robot_seed")
    );

    // A director who plays has no way to a table, and one who does not can no longer play.
    game.direct("tables/1/visit", json!({})).await.refused(403, "you play in this tournament");
    let other = format!(
        "/v1/tables/{}",
        text(&game.post(&admin, "tables/2/visit", json!({})).await.ok()["table"])
    );
    assert_eq!(admin.get(&format!("{other}/view")).await.ok()["tournament"]["number"], 2);
    let swap = json!({"player": closed[0].name, "substitute": "adm"});
    game.direct("substitutions", swap).await.refused(403, "has visited a table");
    let swap = json!({"player": closed[0].name, "substitute": open[0].name});
    game.direct("substitutions", swap).await.refused(409, "already");
    let own = closed[0].get(&format!("{other}/view")).await.ok();
    assert_eq!(own["hands"][1], Value::Null, "{own}");

    game.play_out(&players).await;
    let telling = routes_that_tell(&kibitzer, &ids).await;
    assert!(
        telling.contains(&format!("/v1/boards/{board}")) && telling.contains(&game.event),
        "{telling:?}"
    );
}

#[tokio::test]
async fn a_player_is_never_sent_the_boards_to_come() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 4).await);
    let game = Game::make(&director, json!({"boardsPerRound": 2, "hideStandings": true})).await;
    game.start(&players, 2).await;
    let table = game.table_of(&players[0]).await;
    game.get(&players[0], "standings").await.refused(403, "shows no standings");
    game.direct("cancel", json!({"reason": "A power cut"})).await.ok();
    // The stream ends with the table.
    let events = players[0].get(&format!("{table}/events")).await.text;
    assert!(events.contains("Tuesday Pairs") && events.contains("was cancelled"), "{events}");
    assert!(!events.contains("upcoming") && events.matches("\"shown\"").count() == 1, "{events}");
    director.get(&game.event).await.refused(404, "no event");
    assert_eq!(game.now().await["note"], "A power cut");
}
