//! Erasure leaves a person's name nowhere in the database.

use gps_testing::{Club, PAIRS, PASSWORD, Server, eventually, import, night};
use serde_json::json;

use crate::{patch, ranking, settle, start, undo};

/// The tables that hold this text in any letter case, as text or as the bytes of a file.
async fn holding(server: &Server, text: &str) -> Vec<String> {
    let all = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'";
    let tables: Vec<String> = sqlx::query_scalar(all).fetch_all(&server.pool()).await.unwrap();
    let hex = String::from_iter(text.bytes().map(|byte| format!("{byte:02x}")));
    let selects = tables
        .iter()
        .map(|table| format!("SELECT '{table}' FROM {table} t WHERE t::text ~* '{text}|{hex}'"));
    let query = Vec::from_iter(selects).join(" UNION ") + " ORDER BY 1";
    sqlx::query_scalar(sqlx::AssertSqlSafe(query)).fetch_all(&server.pool()).await.unwrap()
}

/// Puts Ann Lee's name in the list, kept files, a frozen season, the news and the log.
async fn spread_her_name(club: &Club) {
    let listed = json!({"fullName": "Ann Lee", "email": "ann.lee@example.org"});
    club.manager.post(&club.path("/members"), listed).await.ok();
    club.play("2026-01-06", PAIRS).await;
    club.play("2026-01-13", PAIRS).await;
    let corrected = night("Tuesday Pairs", "2026-01-06", PAIRS).replace("2H", "2S");
    import(&club.director, "?replace=1", corrected).await.ok();
    club.director.send("delete", "/v1/events/2", "").await.ok();
    club.season("cup", json!({"best": 1})).await;
    club.director.post("/v1/ladders/cup/close", json!({})).await.ok();
    club.director.post(&club.path("/news"), json!({"text": "Well done, Ann Lee!"})).await.ok();
    let lesson = json!({"title": "A lesson with Ann Lee", "day": "2099-01-01", "time": "10:00"});
    club.director.post(&club.path("/calendar"), lesson).await.ok();
    let ruling = json!({"reason": "Ann Lee revoked", "tricks": 11});
    let line = &crate::event(&club.director, "1").await["boards"][0]["results"][0]["id"];
    let path = format!("/v1/results/{}/correct", gps_testing::text(line));
    club.director.post(&path, ruling).await.ok();
}

async fn assert_she_is_gone(server: &Server, club: &Club) {
    settle(server).await;
    assert_eq!(holding(server, "Ann.Lee").await, [""; 0]);
    assert_eq!(holding(server, "Ann Lee").await, [""; 0]);
    club.manager.get("/v1/players/Ann Lee").await.refused(404, "Ann Lee");
    eventually(async || club.member.ranks("mp").await.len(), 7).await;
    assert_eq!(club.member.ranks("cup").await[0], "1 Anonymous 87.5 1");
    assert_eq!(ranking(&club.member, "1").await.len(), 4);
    undo(club, "remove event").await.refused(400, "cannot be undone");

    let next = import(&club.director, "?club=oak", night("Pairs", "2026-01-20", PAIRS)).await.ok();
    assert_eq!(next["newGuests"], json!(["Ann Lee"]));
    let results = club.member.get("/v1/players/Ann Lee/results").await.ok();
    assert_eq!(results["boards"].as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn deleting_an_account_erases_the_guest_who_was_merged_into_it() {
    let (server, club) = start().await;
    spread_her_name(&club).await;
    let ann = server.player("annie").await;
    club.admit(&ann, "CLUB_ROLE_MEMBER").await;
    club.give(&ann, "Ann Lee").await;
    let before =
        ["clubs.changes", "clubs.fixtures", "clubs.news", "events.events", "players.members"];
    assert_eq!(holding(&server, "Ann Lee").await, before);
    ann.post("/v1/me/delete", json!({"password": PASSWORD})).await.ok();
    assert_eq!(holding(&server, "annie").await, [""; 0]);
    assert_she_is_gone(&server, &club).await;
}

#[tokio::test]
async fn a_manager_erases_a_guest_under_every_name_that_she_has_had() {
    let (server, club) = start().await;
    spread_her_name(&club).await;
    patch(&club.director, "/v1/guests/Ann Lee", json!({"newName": "Ann Wed"})).await.ok();
    club.director.post("/v1/guests/Ann Wed/erase", json!({})).await.refused(403, "manager");
    club.manager.post("/v1/guests/Ann Wed/erase", json!({})).await.ok();
    assert_eq!(holding(&server, "Ann Wed").await, [""; 0]);
    assert_she_is_gone(&server, &club).await;
}
