//! Old code never runs on a schema that it cannot use.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use gps_testing::{ROOT, Run, Server, program};
use sqlx::{ConnectOptions, Connection};

use crate::left_in_place;

/// Runs `deploy/roll` with a `docker` that takes `compose run` to the real `gps-server migrate`, and
/// complains of anything else.
fn roll(server: &Server) -> Run {
    let docker = server.folder().join("docker");
    let script = "#!/bin/sh
        case $* in 'compose run '*' migrate') exec \"$SERVER\" migrate ;; esac
        echo \"unexpected: $*\" >&2";
    fs::write(&docker, script).unwrap();
    fs::set_permissions(docker, fs::Permissions::from_mode(0o755)).unwrap();
    let mut roll = Command::new(format!("{ROOT}/deploy/roll"));
    roll.env("PATH", format!("{}:/usr/bin:/bin", server.folder().display()));
    roll.env("SERVER", program("gps-server").get_program());
    Run::of(roll.env("DATABASE_URL", server.shared_database().url()), &[])
}

#[tokio::test]
async fn the_database_is_not_upgraded_under_a_server_of_the_first_release() {
    let mut server = Server::on(left_in_place(&gps_releases::pinned().join("21ea3d4")));
    // That release calls its connections so, and holds one for as long as it runs.
    let older = server.shared_database().options().application_name("gps-server");
    let older = older.connect().await.unwrap();
    for command in ["serve", "migrate"] {
        server.operate(&[command]).failed("stop every older gps-server");
    }
    let refused = roll(&server);
    refused.failed(
        "needs the service stopped for a moment. Take a backup, and run: deploy/roll --stop",
    );
    assert!(!refused.stderr.contains("unexpected"), "{refused:#?}");
    assert_eq!(server.count("_sqlx_migrations").await, 12);

    older.close().await.unwrap();
    let connected =
        "pg_stat_activity WHERE datname = current_database() AND application_name <> ''";
    gps_testing::eventually(|| server.count(connected), 0).await;
    assert_eq!(server.operate(&["migrate"]).ok(), "The database is ready for this release.\n");
    server.operate(&["check"]).ok();

    // A running server of this release does not block it.
    server.restart(&[]);
    server.operate(&["migrate"]).ok();
}

#[tokio::test]
async fn an_organisers_ladder_called_rating_is_kept_under_another_id() {
    let mut server = Server::on(left_in_place(&gps_releases::pinned().join("21ea3d4")));
    for (table, column) in [("club_ladders", "id"), ("credits", "ladder"), ("totals", "ladder")] {
        let rename = format!("SET {column} = 'rating' WHERE {column} = 'tuesdays'");
        server.execute(&format!("UPDATE duplicate.{table} {rename}")).await;
    }
    let players = server.count("duplicate.totals WHERE ladder = 'rating' AND boards > 0").await;
    server.restart(&[]);
    let visitor = server.visitor();
    let kept = &visitor.get("/v1/scoreboards/rating-1").await.ok()["ladder"];
    assert!(players > 0 && kept["title"] == "Tuesdays" && kept["players"] == players, "{kept}");
    assert_eq!(visitor.get("/v1/scoreboards/rating").await.ok()["ladder"]["title"], "Rating");
    server.operate(&["check"]).ok();
}
