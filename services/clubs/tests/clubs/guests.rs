//! Renaming, hiding and merging a club's guests.

use gps_testing::{Club, PAIRS};
use serde_json::json;

use crate::{patch, ranking, settle, start, undo};

#[tokio::test]
async fn a_renamed_guest_is_still_found_by_files_that_use_the_old_name() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    let rename = json!({"newName": "Ann Ray"});
    patch(&club.member, "/v1/guests/Ann Lee", rename.clone()).await.refused(403, "may do this");
    patch(&club.director, "/v1/guests/Ann Lee", rename).await.ok();
    let next = club.play("2026-01-13", PAIRS).await;
    assert_eq!(ranking(&club.member, &next).await[0], "Ann Ray 87.5");

    patch(&club.director, "/v1/guests/Ann Ray", json!({"hidden": true})).await.ok();
    assert_eq!(ranking(&server.visitor(), &next).await[0], "Anonymous 87.5");
    undo(&club, "hide guest").await.ok();
    undo(&club, "rename guest").await.ok();
    assert_eq!(ranking(&server.visitor(), "1").await[0], "Ann Lee 87.5");
    settle(&server).await;
}

#[tokio::test]
async fn a_guest_is_merged_only_within_the_club_and_only_into_its_own_members() {
    let (server, oak) = start().await;
    let elm = Club::new(&server, "elm").await;
    oak.play("2026-01-06", PAIRS).await;
    oak.play("2026-01-13", ["A Lee;Bob Ray", PAIRS[1], PAIRS[2], PAIRS[3]]).await;
    elm.play("2026-01-06", ["Ivy Marsh;Bob Ray", PAIRS[1], PAIRS[2], PAIRS[3]]).await;
    let path = "/v1/guests/A Lee/merge";
    oak.manager.post(path, json!({"into": "Ivy Marsh"})).await.refused(403, "the same club");
    oak.manager.post(path, json!({"into": "elm.member"})).await.refused(403, "not a member");
    oak.director.post(path, json!({"into": "oak.member"})).await.refused(403, "a manager");
    elm.manager.post(path, json!({"into": "Ivy Marsh"})).await.refused(404, "no guest");
    oak.director.post(path, json!({"into": "Ann Lee"})).await.ok();
    assert_eq!(ranking(&oak.member, "2").await[0], "Ann Lee 87.5");
    settle(&server).await;
}
