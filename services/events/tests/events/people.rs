//! Who is who, from one file to the next.

use gps_testing::{Caller, case, import, lines, small_event};
use gps_testing_boards::{check, start};
use serde_json::json;

use crate::{case_text, event};

async fn guests(organiser: &Caller, search: &str) -> Vec<String> {
    let found = organiser.get(&format!("/v1/guests?search={search}")).await.ok();
    lines(&found["guests"], &["name"])
}

#[tokio::test]
async fn two_clubs_that_use_the_same_numbers_keep_their_own_members() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    for file in ["club-one.xml", "club-two.xml"] {
        let answer = import(&organiser, "", case(file)).await.ok();
        assert_eq!(answer["newGuests"].as_array().unwrap().len(), 8, "{file}");
    }
    let next_week = case_text("club-one.xml").replace("03/03/2026", "10/03/2026");
    let answer = import(&organiser, "", next_week).await.ok();
    assert_eq!((&answer["newGuests"], &answer["doubts"]), (&json!([]), &json!([])));
    assert_eq!(guests(&organiser, "").await.len(), 16);
}

#[tokio::test]
async fn a_preview_lists_each_match_that_is_in_doubt_and_changes_nothing() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", case("club-one.xml")).await.ok();
    let next_week = case_text("club-one.xml")
        .replace("03/03/2026", "10/03/2026")
        .replace("Ivy Marsh", "Ivy Marsch")
        .replace("Vic Stone", "Vic Thorn")
        .replace("Tom Reed", "Pat Quill")
        .replace(">103<", ">903<");
    let answer = import(&organiser, "?dryRun=true", next_week).await.ok();
    assert_eq!(
        lines(&answer["doubts"], &["name", "guest", "matched"]),
        [
            "Ivy Marsch Ivy Marsh true",
            "Pat Quill Tom Reed false",
            "Una Brook Una Brook false",
            "Vic Thorn Vic Stone false"
        ]
    );
    assert_eq!(answer["newGuests"], json!(["Pat Quill", "Una Brook", "Vic Thorn"]));
    assert_eq!(guests(&organiser, "").await.len(), 8);
}

#[tokio::test]
async fn visitors_are_never_one_person_and_a_correction_makes_no_more_of_them() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = case_text("one-name.xml");
    import(&organiser, "", &*file).await.ok();
    let answer = import(&organiser, "", file.replace("03/03/2026", "10/03/2026")).await.ok();
    assert_eq!(
        (&answer["newGuests"], &answer["doubts"]),
        (&json!(["Visitor", "Visitor"]), &json!([]))
    );

    let before = event(&organiser, 1).await["ranking"].clone();
    let corrected = file.replace("<CONTRACT>2H", "<CONTRACT>2S");
    assert_eq!(import(&organiser, "?replace=1", corrected).await.ok()["newGuests"], json!([]));
    assert_eq!(event(&organiser, 1).await["ranking"], before);
    assert_eq!(organiser.ranks("mp?search=visitor").await.len(), 4);
    check(&server).await;
}

#[tokio::test]
async fn a_correction_gives_no_other_events_results_to_a_different_name() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = case_text("club-one.xml");
    import(&organiser, "", &*file).await.ok();
    import(&organiser, "", file.replace("03/03/2026", "10/03/2026")).await.ok();
    let answer =
        import(&organiser, "?replace=1", file.replace("Ivy Marsh", "Pat Quill")).await.ok();
    assert_eq!(answer["newGuests"], json!(["Pat Quill"]));
    assert_eq!(guests(&organiser, "ivy").await, ["Ivy Marsh"]);
}

#[tokio::test]
async fn one_name_for_two_known_guests_is_a_doubt() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", small_event("Monday").replace("Ed;", "Ann;")).await.ok();
    let answer = import(&organiser, "", small_event("Tuesday")).await.ok();
    assert_eq!(lines(&answer["doubts"], &["name", "matched"]), ["Ann true", "Ann false"]);
}
