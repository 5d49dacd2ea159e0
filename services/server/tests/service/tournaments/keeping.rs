//! What is kept of a tournament: in a backup, after an erasure, and as `gps-server check` finds it.

use gps_testing::{PASSWORD, Run, Server, assert_holds, lines};
use serde_json::json;

use super::{Game, at, players, ranking};

#[tokio::test]
async fn a_backup_of_a_game_in_play_is_played_to_its_end_and_scored_to_the_matchpoint() {
    let server = Server::start();
    let (director, players) =
        (server.official("td", "organiser").await, players(&server, 12).await);
    let game = Game::make(&director, json!({"twoWinners": true})).await;
    game.start(&players, 2).await;
    game.play_until(&game.seated(&players, 1).await, |_, tables| tables[0]["finished"] == true)
        .await;
    let backup = server.operate(&["backup", "-"]).ok();
    drop(server);

    let mut copy = Server::on(gps_testing::Database::blank());
    Run::of(&mut copy.command(&["restore", "-"]), backup.as_bytes()).ok();
    copy.restart(&[]);
    let game = Game { director: at(&copy, &director), ..game };
    let event =
        game.play_out(&Vec::from_iter(players.iter().map(|player| at(&copy, player)))).await;
    // North-South have 1, 1 and 4 matchpoints out of 4.
    assert_eq!(
        lines(&event["boards"][0]["results"], &["contract", "scoreNs"]),
        ["2H -100", "3S -100", "1C 90"]
    );
    assert_eq!(
        ranking(&event),
        [
            "1 p05&p06 100",
            "2 p01&p02 25",
            "2 p03&p04 25",
            "1 p07&p08 75",
            "1 p09&p10 75",
            "3 p11&p12 0"
        ]
    );
    copy.operate(&["check"]).ok();
    copy.execute("DELETE FROM tournaments.results WHERE table_number = 2").await;
    let check = copy.operate(&["check"]);
    assert_ne!(check.code, Some(0));
    assert_holds(&(check.stdout + &check.stderr), "table 2 has no result on board 1");
}

#[tokio::test]
async fn an_account_that_is_deleted_during_play_leaves_no_name_or_card_and_the_game_goes_on() {
    let server = Server::start();
    let (director, mut players) =
        (server.official("td", "organiser").await, players(&server, 7).await);
    players.push(server.player("zebedee").await);
    let game = Game::make(&director, json!({"rounds": 2})).await;
    for pair in players.chunks(2) {
        game.direct("entries", json!({"players": [pair[0].name, pair[1].name]})).await.ok();
    }
    game.post(&players[7], "card", json!({"text": "Zebedee's own Acol"})).await.ok();
    game.start(&[], 2).await;
    game.play_until(&players, |now, _| now["round"] == 2).await;
    let leaver = players.pop().unwrap();
    game.table_of(&leaver).await;
    game.post(&leaver, "calls", json!({"text": "Zebedee must go"})).await.ok();
    let export = leaver.get("/v1/me/export").await.text;
    ["Zebedee's own Acol", "Zebedee must go"].iter().for_each(|part| assert_holds(&export, part));
    leaver.post("/v1/me/delete", json!({"password": PASSWORD})).await.ok();

    let event = game.play_out(&players).await;
    assert_eq!(ranking(&event).len(), 4);
    // A table's own events go a day after it has closed.
    let backup = server.operate(&["backup", "-"]).ok().to_lowercase();
    assert_eq!(backup.lines().find(|line| line.contains("zebedee")), None);
}
