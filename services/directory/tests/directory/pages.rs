//! Watching a page of the tables.

use gps_proto::v1::directory_client::DirectoryClient;
use gps_proto::v1::watch_table_page_request::Room;
use gps_proto::v1::{Game, TablePage, WatchTablePageRequest};
use gps_testing::{Server, Table, text};
use serde_json::json;
use tonic::transport::Channel;
use tonic::{Code, Status, Streaming};

use crate::start;

async fn watch(
    server: &Server,
    request: WatchTablePageRequest,
) -> Result<Streaming<TablePage>, Status> {
    let channel = Channel::from_shared(server.url()).unwrap().connect_lazy();
    Ok(DirectoryClient::new(channel).watch_table_page(request).await?.into_inner())
}

/// The page's ids, and then those of the tables that were sent.
async fn next(pages: &mut Streaming<TablePage>) -> (String, String) {
    let page = pages.message().await.unwrap().unwrap();
    (page.ids.join(" "), Vec::from_iter(page.changed.into_iter().map(|table| table.id)).join(" "))
}

#[tokio::test]
async fn a_watcher_is_sent_only_its_page_and_of_that_only_what_changed() {
    let server = start();
    let (full, ann) = (Table::new(&server, "a").await, server.player("ann").await);
    assert_eq!(full.id, "1");
    for game in ["BRIDGE", "SET", "BRIDGE", "BRIDGE"] {
        let table = json!({"game": format!("GAME_{game}"), "address": "club.example:1729"});
        ann.post("/v1/tables", table).await.ok();
    }
    let bridge = |room: Room, page_size, token: &str| WatchTablePageRequest {
        game: Game::Bridge.into(),
        room: room.into(),
        page_size,
        page_token: token.to_owned(),
    };
    let first_page =
        async |request| watch(&server, request).await.unwrap().message().await.unwrap().unwrap();
    assert_eq!(first_page(WatchTablePageRequest::default()).await.ids, ["1", "2", "3", "4", "5"]);
    assert_eq!(first_page(bridge(Room::Only, 0, "")).await.ids, ["2", "4", "5"]);
    let token = first_page(bridge(Room::First, 2, "")).await.next_page_token;
    let second = first_page(bridge(Room::First, 2, &token)).await;
    assert_eq!((second.ids, second.next_page_token), (vec!["5".into(), "1".into()], String::new()));
    let refusal = watch(&server, bridge(Room::Unspecified, 2, &token)).await.unwrap_err();
    assert_eq!(refusal.code(), Code::InvalidArgument);

    let mut pages = watch(&server, bridge(Room::First, 2, "")).await.unwrap();
    assert_eq!(next(&mut pages).await, ("2 4".into(), "2 4".into()));
    for id in ["3", "5", "4"] {
        ann.send("patch", &format!("/v1/tables/{id}"), r#"{"note": "Acol"}"#).await.ok();
    }
    assert_eq!(next(&mut pages).await, ("2 4".into(), "4".into()));
    ann.send("patch", "/v1/tables/2", r#"{"invitationOnly": true}"#).await.ok();
    assert_eq!(next(&mut pages).await, ("4 5".into(), "5".into()));

    let renamed = ann.send("patch", "/v1/me", r#"{"name": "anne"}"#).await.ok();
    let changed = pages.message().await.unwrap().unwrap().changed;
    assert_eq!(
        Vec::from_iter(changed.into_iter().map(|table| table.host)),
        vec![text(&renamed["name"]); 2]
    );
}

#[tokio::test]
async fn a_change_that_commits_late_or_that_the_log_has_lost_is_still_seen() {
    let server = start();
    let ann = server.player("ann").await;
    for _ in 0..2 {
        ann.post("/v1/tables", json!({"game": "GAME_SET", "address": "club.example:1729"}))
            .await
            .ok();
    }
    let mut pages = watch(&server, WatchTablePageRequest::default()).await.unwrap();
    next(&mut pages).await;
    let mut slow = server.pool().begin().await.unwrap();
    sqlx::query("UPDATE directory.tables SET note = 'slow' WHERE id = 1")
        .execute(&mut *slow)
        .await
        .unwrap();
    ann.send("patch", "/v1/tables/2", r#"{"note": "quick"}"#).await.ok();
    assert_eq!(next(&mut pages).await.1, "2");
    slow.commit().await.unwrap();
    assert_eq!(next(&mut pages).await.1, "1");

    // As a crash of Postgres leaves it.
    server.execute("UPDATE directory.tables SET note = '' WHERE id = 2; DELETE FROM feed.changes; DELETE FROM feed.epoch").await;
    assert_eq!(next(&mut pages).await.1, "2");
}
