//! Hands that come in a file of their own.

use gps_testing::{case, import, lines, text};
use gps_testing_boards::{check, start};
use serde_json::{Value, json};

use crate::{case_text, event};

fn deals(event: &Value) -> Vec<String> {
    let start = |board: &Value| board["deal"].as_str().map_or("none", |deal| &deal[..6]).to_owned();
    event["boards"].as_array().unwrap().iter().map(start).collect()
}

#[tokio::test]
async fn hands_are_added_later_and_outlive_a_correction() {
    let server = start();
    let admin = server.official("boss", "admin").await;
    import(&admin, "", case("results.xml")).await.ok();
    let id = text(&event(&admin, 1).await["boards"][0]["results"][0]["id"]);
    admin.post(&format!("/v1/results/{id}/adjust"), json!({"scoreNs": 140})).await.ok();
    let before = event(&admin, 1).await;
    assert_eq!(deals(&before), ["none", "none"]);

    import(&admin, "?addTo=1&dryRun=true", case("hands.pbn")).await.ok();
    assert_eq!(event(&admin, 1).await, before);
    assert_eq!(import(&admin, "?addTo=1", case("hands.pbn")).await.ok()["warnings"], json!([]));
    let after = event(&admin, 1).await;
    assert_eq!(deals(&after), ["N:JT64", "N:JT96"]);
    assert_eq!(after["ranking"], before["ranking"]);
    assert_eq!(lines(&after["boards"], &["id"]), lines(&before["boards"], &["id"]));

    for (query, file) in [("?addTo=1", "hands.pbn"), ("", "results.xml")] {
        assert_eq!(import(&admin, query, case(file)).await.ok()["unchanged"], true);
    }
    import(&admin, "?replace=1", case_text("results.xml").replace("Tom Reed", "Tom Read"))
        .await
        .ok();
    assert_eq!(deals(&event(&admin, 1).await), deals(&after));
    check(&server).await;
}

#[tokio::test]
async fn hands_that_do_not_fit_are_refused() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let other = server.official("other", "organiser").await;
    import(&organiser, "", case("results.xml")).await.ok();
    let hands = case_text("hands.pbn");
    import(&other, "?addTo=1", &*hands).await.refused(403, "only org");
    import(&organiser, "?addTo=1", case("results.xml")).await.refused(400, "has no deals");
    import(&organiser, "?addTo=1&replace=1", &*hands).await.refused(400, "replace nothing");
    let later_boards = hands.replace("[Board \"", "[Board \"1");
    import(&organiser, "?addTo=1", later_boards).await.refused(409, "has none of these boards");

    import(&organiser, "?addTo=1", &*hands).await.ok();
    let turned = hands.replace("\"N:JT64", "\"E:JT64");
    import(&organiser, "?addTo=1", turned).await.refused(409, "has other cards for board 1");
}

#[tokio::test]
async fn a_hands_file_that_has_the_results_too_counts_them_once() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", case("results.xml")).await.ok();
    let traveller = "[ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n1 2 420\n3 4 170\n5 6 -50\n";
    let hands = case_text("hands.pbn").replacen("AK742\"]\n", &format!("AK742\"]\n{traveller}"), 1);
    assert_eq!(import(&organiser, "?addTo=1", hands).await.ok()["event"]["results"], 6);
}

#[tokio::test]
async fn a_few_more_results_in_a_hands_file_count_and_another_events_are_refused() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", case("results.xml")).await.ok();
    let with = |rows: &str| {
        let traveller = format!("AK742\"]\n[ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n{rows}");
        case_text("hands.pbn").replacen("AK742\"]\n", &traveller, 1)
    };
    let renumbered = with("11 12 420\n13 14 170\n");
    import(&organiser, "?addTo=1", renumbered).await.refused(409, "2 of its 2 results are not");
    let added = import(&organiser, "?addTo=1", with("1 2 420\n3 4 170\n7 8 140\n")).await.ok();
    assert_eq!(added["event"]["results"], 7);
    assert!(added["warnings"].to_string().contains("these count: 1"), "{added}");
    let undone = import(&organiser, "?replace=1", case("results.xml")).await.ok();
    assert_eq!(undone["event"]["results"], 6);
}
