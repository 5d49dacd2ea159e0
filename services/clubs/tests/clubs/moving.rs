//! Giving a club what belongs to none.

use gps_testing::{PAIRS, import, lines, night};
use serde_json::json;

use crate::{event, ranking, settle, start};

#[tokio::test]
async fn an_admin_moves_events_and_a_ladder_and_the_guests_go_with_them() {
    let (server, club) = start().await;
    let admin = server.official("admin", "admin").await;
    let away = ["Ann Lee;Ivy Marsh", "A B;C D", "E F;G H", "I J;K L"];
    for (day, pairs) in [("2026-01-06", PAIRS), ("2026-01-13", PAIRS), ("2026-01-14", away)] {
        import(&admin, "", night("Pairs", day, pairs)).await.ok();
    }
    admin.post("/v1/ladders/cup", json!({"scoring": "SCORING_MP"})).await.ok();
    let before = ranking(&admin, "1").await;
    let path = &club.path("/move");
    club.manager.post(path, json!({"all": true})).await.refused(403, "may do this");
    admin.post(path, json!({"events": ["1"], "ladders": ["cup"]})).await.ok();
    admin.post(path, json!({"events": ["2"]})).await.ok();
    settle(&server).await;

    assert_eq!(event(&admin, "1").await["event"]["club"], "oak");
    assert_eq!(ranking(&admin, "1").await, before);
    assert_eq!(club.member.ranks("cup?search=ann").await, ["1 Ann Lee 87.5 8"]);
    let guests = club.member.get(&club.path("/guests")).await.ok();
    assert_eq!(lines(&guests["guests"], &["events"]), ["2"; 8]);
    let next = import(&club.director, "?club=oak", night("Pairs", "2026-01-20", PAIRS)).await.ok();
    assert_eq!(next["newGuests"], json!([]));

    // The Ann Lee of the event that stayed is not the club's to erase.
    club.manager.post("/v1/guests/Ann Lee/erase", json!({"club": "oak"})).await.ok();
    assert_eq!(ranking(&admin, "3").await[0], "Ann Lee 87.5");
    settle(&server).await;
}

#[tokio::test]
async fn an_import_warns_of_the_same_night_elsewhere_unless_one_is_for_members_only() {
    let (server, club) = start().await;
    let admin = server.official("admin", "admin").await;
    let second_warnings = async |day: &str, [first, second]: [&str; 2]| {
        import(&admin, first, night("Pairs", day, PAIRS)).await.ok();
        import(&admin, second, night("Pairs", day, PAIRS)).await.ok()["warnings"].to_string()
    };
    let warnings = second_warnings("2026-01-06", ["", "?club=oak"]).await;
    assert!(warnings.contains("event 1, of no club, says the same"), "{warnings}");
    let warnings = second_warnings("2026-01-13", ["?club=oak", ""]).await;
    assert!(warnings.contains("event 3, of the club oak, says the same"), "{warnings}");

    club.change(json!({"membersOnly": true})).await;
    for (day, clubs) in [("2026-01-20", ["?club=oak", ""]), ("2026-01-27", ["", "?club=oak"])] {
        let warnings = second_warnings(day, clubs).await;
        assert!(!warnings.contains("says the same"), "{warnings}");
    }
}
