//! The robot field and analysis, on real Postgres.

use gps_testing::{Server, Table, claim, eventually, eventually_solved, lines, text};
use gps_testing_boards::{SETTINGS, Settings, add_boards, add_directory, check};
use serde_json::json;

#[tokio::test]
async fn replicas_share_the_robot_field_and_the_analysis_which_stay_as_secret_as_the_deal() {
    let server = Server::of(async |services| {
        add_boards(services, Settings { board_places: 2, ..SETTINGS }).await;
        add_directory(services).await;
        let work = gps_robots::Settings { field_tables: 2, analysis: true };
        gps_robots::start_background(&services.platform, work);
    });
    let _replica = server.beside(&[]);
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    eventually_solved(
        || server.count("duplicate.open_boards WHERE robot_tables = 2 AND taken = 1"),
        1,
    )
    .await;
    eventually_solved(|| server.count("duplicate.analyses WHERE tricks IS NOT NULL"), 1).await;

    let north = &table.players[0];
    north.get("/v1/boards/1").await.refused(403, "still being played");
    assert_eq!(north.get("/v1/players/robot-5/results").await.ok()["boards"], json!([]));

    let first = table.finish(&play, &claim(&play, "7NT", 0)).await["board"].take();
    assert_eq!(lines(&first["results"], &["north"]), ["robot-5", "robot-5", "a.N"]);
    assert_eq!(first["results"][0]["bots"], json!(["N", "E", "S", "W"]));
    assert_eq!(first["analysis"]["makeable"].as_array().unwrap().len(), 4);
    server.visitor().get("/v1/boards/1").await.refused(403, "still being played");
    assert_eq!(server.visitor().get("/v1/players/a.N/results").await.ok()["boards"], json!([]));

    let average =
        async || north.get("/v1/players/a.N").await.ok()["standings"][0]["average"].clone();
    eventually(async || text(&average().await), text(&first["results"][2]["pointsNs"])).await;
    assert!(north.ranks("imp-robots").await.is_empty());
    check(&server).await;
}
