//! Tournaments and the rating.

use gps_testing::{Server, eventually, import};
use serde_json::json;

use super::{Game, players, terms};
use crate::ratings::{self, fitted, ladder, rate};

#[tokio::test]
async fn a_seeded_swiss_starts_with_the_better_half_against_the_other() {
    let server = Server::start();
    let (director, players) =
        (server.official("td", "organiser").await, players(&server, 10).await);
    let refused = director.post("/v1/tournaments", terms(json!({"seeded": true}))).await;
    refused.refused(400, "only a Swiss can be seeded");

    // The pair of p07 has no rating, and so is average.
    let rows = ["g01,Al,45", "g03,Bo,62", "g05,Cy,38", "g09,Di,55"]
        .map(|row| format!("2026-01-06,{row}\n"));
    let recap = format!("date,player1,player2,percent\n{}", rows.concat());
    import(&director, "", recap).await.ok();
    let admin = server.official("admin", "admin").await;
    for number in ["01", "03", "05", "09"] {
        let into = json!({"into": format!("p{number}")});
        admin.post(&format!("/v1/guests/g{number}/merge"), into).await.ok();
    }
    fitted(&director, "").await;
    let game = Game::make(&director, json!({"format": "FORMAT_SWISS_PAIRS", "seeded": true})).await;
    game.start(&players, 2).await;
    for (table, expected) in [(1, "p03 p04 p07 p08"), (2, "p01 p02 p09 p10")] {
        let seated = game.seated(&players, table).await;
        let mut names = Vec::from_iter(seated.iter().map(|player| player.name.as_str()));
        names.sort_unstable();
        assert_eq!(names.join(" "), expected);
    }
}

#[tokio::test]
async fn a_tournament_is_rated_as_its_file_is_and_a_solo_game_is_not() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 8).await);
    let game = Game::make(&director, json!({})).await;
    game.start(&players, 2).await;
    game.play_out(&players).await;
    fitted(&director, "").await;
    for format in ["pbn", "usebio"] {
        let file = director.get(&format!("{}/file?format={format}", game.event)).await.text;
        let rated = ratings::players(&rate([file].iter()));
        assert_eq!(rated.len(), 8);
        eventually(async || ladder(&director, "rating").await, rated).await;
    }

    server
        .execute(
            "UPDATE events.events SET is_solo = true; SELECT events.changed(id) FROM events.events",
        )
        .await;
    eventually(async || ladder(&director, "rating").await.len(), 0).await;
}
