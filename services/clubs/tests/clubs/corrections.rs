//! A director's corrections and rulings, a new file for the same event, and undoing each.

use gps_testing::{Club, PAIRS, Reply, import, lines, night, text};
use serde_json::{Value, json};

use crate::{change, event, ranking, settle, start, undo};

const AS_PLAYED: [&str; 4] = ["Ann Lee 87.5", "Cy Young 62.5", "Ed Gray 37.5", "Gus Pike 12.5"];

/// Does something to the first line of a board of the first event.
async fn act(club: &Club, board: usize, action: &str, body: Value) -> Reply {
    let id = text(&line(club, board).await["id"]);
    club.director.post(&format!("/v1/results/{id}/{action}"), body).await
}

async fn line(club: &Club, board: usize) -> Value {
    event(&club.member, "1").await["boards"][board - 1]["results"][0].take()
}

async fn marks(club: &Club, board: usize) -> String {
    let fields = ["contract", "tricks", "scoreNs", "ruled", "corrected"];
    lines(&json!([line(club, board).await]), &fields).remove(0)
}

#[tokio::test]
async fn a_correction_scores_the_event_and_the_season_afresh_and_can_be_undone() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    let before = event(&club.member, "1").await;
    club.member.post("/v1/results/1/correct", json!({"tricks": 11})).await.refused(403, "director");
    act(&club, 1, "correct", json!({"tricks": 14})).await.refused(400, "the tricks");
    act(&club, 1, "correct", json!({"tricks": 12})).await.refused(400, "says already");

    act(&club, 1, "correct", json!({"tricks": 11, "reason": "A revoke"})).await.ok();
    assert_eq!(marks(&club, 1).await, "6S 11 -50 false true");
    let after = ["Ann Lee 62.5", "Ed Gray 62.5", "Cy Young 37.5", "Gus Pike 37.5"];
    assert_eq!(ranking(&club.member, "1").await, after);
    settle(&server).await;
    assert_eq!(club.member.ranks("cup?search=gus").await, ["5 Gus Pike 37.5 1"]);
    let logged = change(&club, "correct result").await;
    assert_eq!(logged["actor"], "oak.director");
    gps_testing::assert_holds(&text(&logged["detail"]), "A revoke");

    undo(&club, "correct result").await.ok();
    undo(&club, "correct result").await.refused(400, "undone already");
    settle(&server).await;
    assert_eq!(event(&club.member, "1").await, before);
    assert_eq!(club.member.ranks("cup?search=gus").await, ["7 Gus Pike 12.5 1"]);
}

#[tokio::test]
async fn a_line_goes_to_the_pairs_who_played_it() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    act(&club, 1, "correct", json!({"swapDirections": true})).await.ok();
    let swapped = ["Ann Lee 62.5", "Cy Young 62.5", "Ed Gray 62.5", "Gus Pike 12.5"];
    assert_eq!(ranking(&club.member, "1").await, swapped);
    act(&club, 1, "correct", json!({"pairNs": "9"})).await.refused(400, "it has 1, 2, 3, 4");
    act(&club, 1, "correct", json!({"pairNs": "1"})).await.ok();
    assert_eq!(marks(&club, 1).await, "6S 12 980 false false");

    act(&club, 1, "correct", json!({"pairNs": "4", "pairEw": "4"}))
        .await
        .refused(400, "both sides");
    act(&club, 1, "correct", json!({"pairNs": "4"})).await.ok();
    let logged = text(&change(&club, "correct result").await["detail"]);
    gps_testing::assert_holds(&logged, "NS were pair 4, and pair 1 sat in their place");
    let moved = ["Ann Lee 62.5", "Cy Young 62.5", "Ed Gray 37.5", "Gus Pike 37.5"];
    assert_eq!(ranking(&club.member, "1").await, moved);
    settle(&server).await;
    assert_eq!(club.member.ranks("mp?search=gus").await, ["5 Gus Pike 37.5 4"]);
}

#[tokio::test]
async fn a_change_cannot_be_undone_under_a_later_one_to_the_same_thing() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    act(&club, 1, "correct", json!({"contract": "4S"})).await.ok();
    act(&club, 1, "adjust", json!({"ruling": "NS -620; EW 620"})).await.ok();
    assert_eq!(marks(&club, 1).await, "4S 12 -620 true true");
    assert_eq!(change(&club, "correct result").await["canUndo"], false);
    undo(&club, "correct result").await.refused(400, "came after it");
    undo(&club, "adjust result").await.ok();
    undo(&club, "correct result").await.ok();
    assert_eq!(ranking(&club.member, "1").await, AS_PLAYED);
    settle(&server).await;
}

#[tokio::test]
async fn a_new_file_keeps_the_rulings_that_fit_and_lists_the_others_before_it_goes_ahead() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    act(&club, 1, "correct", json!({"tricks": 11})).await.ok();
    act(&club, 2, "adjust", json!({"ruling": "NS A-; EW A+"})).await.ok();
    let before = event(&club.member, "1").await;
    let file = night("Tuesday Pairs", "2026-01-06", PAIRS);
    let replace = async |query: &str, file: String| {
        import(&club.director, &format!("?replace=1{query}"), file).await
    };

    let elsewhere = replace("", file.replace("2H", "2S")).await.ok();
    assert_eq!(elsewhere["lostRulings"], json!([]));
    assert_eq!(marks(&club, 1).await, "6S 11 -50 false true");
    assert_eq!(line(&club, 2).await["ruled"], true);

    let clashing = file.replace("3NT", "2NT");
    let lost = replace("&dryRun=true", clashing.clone()).await.ok()["lostRulings"].take();
    assert!(lost.as_array().unwrap().len() == 1 && text(&lost[0]).contains("board 2"), "{lost}");
    replace("", clashing.clone()).await.refused(409, "board 2");
    assert_eq!(line(&club, 2).await["ruled"], true);
    replace("&dropRulings=true", clashing).await.ok();
    assert_eq!(marks(&club, 2).await, "2NT 9 150 false false");

    let log = club.member.get(&club.path("/log?event=1")).await.ok();
    for id in &lines(&log["changes"], &["id"])[..2] {
        club.director.post(&club.path(&format!("/log/{id}/undo")), json!({})).await.ok();
    }
    settle(&server).await;
    assert_eq!(event(&club.member, "1").await, before);
}

#[tokio::test]
async fn an_import_and_a_removal_can_each_be_undone() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    act(&club, 1, "void", json!({})).await.ok();
    settle(&server).await;
    let before = (event(&club.member, "1").await, club.member.ranks("cup").await);
    club.director.send("delete", "/v1/events/1", "").await.ok();
    settle(&server).await;
    assert_eq!(club.member.ranks("cup").await, [""; 0]);
    undo(&club, "remove event").await.ok();
    settle(&server).await;
    assert_eq!((event(&club.member, "1").await, club.member.ranks("cup").await), before);

    club.play("2026-01-13", PAIRS).await;
    undo(&club, "publish event").await.ok();
    club.member.get("/v1/events/2").await.refused(404, "no event");
    settle(&server).await;
}
