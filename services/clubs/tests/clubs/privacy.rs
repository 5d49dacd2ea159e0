//! Results for members only, and members who are not named in public.

use gps_testing::{Caller, PAIRS, eventually, lines};
use serde_json::json;

use crate::{patch, ranking, settle, start, undo};

/// Everything that shows a club's results, with the id of Ann's account or guest.
fn reads(ann: &str) -> Vec<String> {
    let fixed = [
        "/v1/events/1",
        "/v1/events/1/file?format=pbn",
        "/v1/events/1/file?format=usebio",
        "/v1/events/1/file?format=csv",
        "/v1/boards/1",
        "/v1/clubs/oak/home",
        "/v1/scoreboards/cup",
        "/v1/scoreboards/cup?search=ann",
        "/v1/ladders/cup/season",
    ];
    fixed.map(str::to_owned).into_iter().chain([format!("/v1/players/{ann}/results")]).collect()
}

/// Those of the paths whose answers hold this text.
async fn showing(viewer: &Caller, paths: &[String], text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(viewer.get(path).await.text.contains(text).then(|| path.clone()));
    }
    found
}

#[tokio::test]
async fn a_members_only_clubs_results_leave_every_public_answer_and_the_services_ladders() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    settle(&server).await;
    let (visitor, paths) = (server.visitor(), reads("Ann Lee"));
    assert_eq!(showing(&visitor, &paths, "Ann Lee").await, paths);
    eventually(async || visitor.ranks("mp").await.len(), 8).await;

    club.change(json!({"membersOnly": true})).await;
    settle(&server).await;
    let stranger = server.official("stranger", "organiser").await;
    for outsider in [&visitor, &stranger] {
        assert_eq!(showing(outsider, &paths, "Bob Ray").await, [""; 0]);
        assert_eq!(outsider.get("/v1/events").await.ok()["events"], json!([]));
        outsider.get("/v1/players/Ann Lee").await.refused(404, "Ann Lee");
    }
    assert_eq!(showing(&club.member, &paths, "Ann Lee").await, paths);
    eventually(async || club.member.ranks("mp").await.len(), 0).await;
    assert_eq!(club.member.ranks("cup").await.len(), 8);

    undo(&club, "change settings").await.ok();
    settle(&server).await;
    eventually(async || visitor.ranks("mp").await.len(), 8).await;
}

#[tokio::test]
async fn an_accounts_page_shows_its_members_only_results_to_that_club_alone() {
    let (server, club) = start().await;
    club.change(json!({"membersOnly": true})).await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    club.give(&club.member, "Ann Lee").await;
    settle(&server).await;
    let paths = ["", "/results", "/standings"].map(|tail| format!("/v1/players/oak.member{tail}"));
    for part in ["Ann Lee", "Tuesday", "\"cup\""] {
        assert_eq!(showing(&server.visitor(), &paths, part).await, [""; 0], "{part}");
    }
    assert_eq!(showing(&club.director, &paths, "\"cup\"").await.len(), 2);
    assert_eq!(showing(&club.director, &paths, "Tuesday").await.len(), 1);
}

#[tokio::test]
async fn a_member_who_asks_not_to_be_named_is_named_only_inside_the_club() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    club.give(&club.member, "Ann Lee").await;
    patch(&club.member, "/v1/me", json!({"unnamed": true})).await.ok();
    settle(&server).await;

    let visitor = server.visitor();
    let mut paths = reads("Bob Ray");
    for name in ["Ann Lee", "oak.member"] {
        assert_eq!(showing(&visitor, &paths, name).await, [""; 0], "{name}");
    }
    paths.retain(|path| !path.contains("search"));
    assert_eq!(showing(&visitor, &paths, "Anonymous").await, paths);
    assert_eq!(showing(&club.director, &paths, "Anonymous").await, [""; 0]);
    assert_eq!(ranking(&visitor, "1").await[0], "Anonymous 87.5");
    assert_eq!(visitor.get("/v1/players/oak.member/results").await.ok()["boards"], json!([]));
    visitor.get("/v1/players/Ann Lee").await.refused(404, "Ann Lee");
    let names =
        async || lines(&visitor.get("/v1/scoreboards/mp").await.ok()["entries"], &["player"]);
    eventually(async || names().await.len(), 7).await;
    assert_eq!(names().await[0], "Bob Ray");
}

#[tokio::test]
async fn only_a_listed_site_may_read_a_clubs_public_results_from_a_browser() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    club.change(json!({"origins": ["https://oak.example"]})).await;
    let allowed = async |caller: &Caller, path: &str, origin: &str| {
        let answer = caller.request("get", path).header("origin", origin).send().await.unwrap();
        answer.headers().get("access-control-allow-origin").is_some_and(|site| site == origin)
    };
    let visitor = server.visitor();
    let paths = ["/v1/clubs/oak/home", "/v1/events?club=oak", "/v1/events/1", "/v1/boards/1"];
    for path in paths.into_iter().chain(["/v1/scoreboards/cup", "/v1/ladders/cup/season"]) {
        assert!(allowed(&visitor, path, "https://oak.example").await, "{path}");
        assert!(!allowed(&visitor, path, "https://elm.example").await, "{path}");
    }
    assert!(!allowed(&club.manager, "/v1/clubs/oak/members", "https://oak.example").await);
}
