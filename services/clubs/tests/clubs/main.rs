//! Clubs, over REST and on real Postgres.

mod calendar;
mod corrections;
mod erasure;
mod guests;
mod invitations;
mod members;
mod moving;
mod privacy;
mod seasons;

use gps_testing::{Caller, Club, Reply, Server, eventually, lines, text};
use serde_json::{Value, json};

async fn start() -> (Server, Club) {
    let server = gps_testing_boards::start();
    let club = Club::new(&server, "oak").await;
    (server, club)
}

/// Waits until the scorer and the seasons have caught up, and proves both by a recount.
async fn settle(server: &Server) {
    let marks = "(SELECT 1 FROM duplicate.marks UNION ALL SELECT 1 FROM clubs.marks) AS marks";
    eventually(|| server.count(marks), 0).await;
    gps_testing_boards::check(server).await;
}

async fn event(viewer: &Caller, id: &str) -> Value {
    viewer.get(&format!("/v1/events/{id}")).await.ok()
}

/// Each pair as its first player and its percentage.
async fn ranking(viewer: &Caller, id: &str) -> Vec<String> {
    let line =
        |pair: &Value| format!("{} {}", text(&pair["members"][0]["name"]), text(&pair["average"]));
    event(viewer, id).await["ranking"].as_array().unwrap().iter().map(line).collect()
}

async fn members(club: &Club, fields: &[&str]) -> Vec<String> {
    lines(&club.manager.get(&club.path("/members")).await.ok()["members"], fields)
}

/// The latest change of this kind.
async fn change(club: &Club, action: &str) -> Value {
    let log = club.manager.get(&club.path("/log")).await.ok();
    let found = log["changes"].as_array().unwrap().iter().find(|one| one["action"] == action);
    found.unwrap_or_else(|| panic!("no {action} in {log:#}")).clone()
}

async fn undo(club: &Club, action: &str) -> Reply {
    let id = text(&change(club, action).await["id"]);
    club.manager.post(&club.path(&format!("/log/{id}/undo")), json!({})).await
}

async fn patch(caller: &Caller, path: &str, body: Value) -> Reply {
    caller.send("patch", path, body.to_string()).await
}
