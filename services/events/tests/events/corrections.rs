//! Correcting an event: what keeps its id, and what is worked out again.

use gps_testing::{Caller, lines, text};
use gps_testing_boards::{check, start};
use serde_json::{Value, json};

use gps_testing::import;

const DEALS: [&str; 4] = [
    "N:862.AK72.98.Q432 AQ7543..K532.KJ6 9.J965.AJ74.AT95 KJT.QT843.QT6.87",
    "N:8765.QT4.J.QJ653 AJT.KJ63.AK9.AK7 KQ32.75.T8632.92 94.A982.Q754.T84",
    "N:J653.52.8765.Q95 QT982.863.KT4.J6 K4.KQT9.Q93.T732 A7.AJ74.AJ2.AK84",
    "N:AKQJT98.K.K.AKQJ 2.A5432.A5432.32 7654.QJT.QJT.T98 3.9876.9876.7654",
];

/// Six pairs. Each board is its number, its deal, and lines of two pairs and a score.
fn night(boards: &[(u32, usize, &str)]) -> String {
    let mut file = "[Event \"Tuesday\"]\n[Scoring \"MP\"]\n[TotalScoreTable \"PairId;Names\"]\n\
        1 \"Ann;Bob\"\n2 \"Cy;Di\"\n3 \"Ed;Flo\"\n4 \"Gus;Hal\"\n5 \"Ivy;Jo\"\n6 \"Kit;Lu\"\n"
        .to_owned();
    for (number, deal, lines) in boards {
        let (deal, lines) = (DEALS[*deal], lines.replace(", ", "\n"));
        file += &format!(
            "[Board \"{number}\"]\n[Vulnerable \"None\"]\n[Deal \"{deal}\"]\n\
             [ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n{lines}\n\n"
        );
    }
    file
}

async fn event(viewer: &Caller) -> Value {
    viewer.get("/v1/events/1").await.ok()
}

/// Each board as its id and the ids of its results.
fn ids(event: &Value) -> Vec<String> {
    let board = |board: &Value| {
        format!("{}: {}", text(&board["id"]), lines(&board["results"], &["id"]).join(" "))
    };
    event["boards"].as_array().unwrap().iter().map(board).collect()
}

/// An answer with no ids or times, which depend on what was imported before.
fn figures(mut answer: Value) -> Value {
    match &mut answer {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = figures(item.take())),
        Value::Object(fields) => {
            fields.retain(|name, _| {
                !name.ends_with("Id")
                    && !["id", "importedAt", "resultsNs", "resultsEw"].contains(&name.as_str())
            });
            fields.values_mut().for_each(|field| *field = figures(field.take()));
        }
        _ => {}
    }
    answer
}

#[tokio::test]
async fn a_corrected_event_keeps_its_ids_and_scores_as_a_fresh_import_would() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let first = night(&[
        (1, 0, "1 2 420, 3 4 170"),
        (2, 1, "1 4 -620, 3 2 -650"),
        (4, 2, "1 3 50, 2 4 100"),
    ]);
    import(&organiser, "", first).await.ok();
    let before = event(&organiser).await;
    assert_eq!(ids(&before), ["1: 1 2", "2: 3 4", "3: 5 6"]);

    // Board 1 gains a line and has a new score, 2 goes, 3 is new, and 4 is redealt and loses a line.
    let corrected = night(&[
        (1, 0, "5 6 450, 3 4 480, 1 2 420"),
        (3, 3, "1 6 990, 5 2 490"),
        (4, 1, "2 4 100"),
    ])
    .replace(DEALS[1], &DEALS[1].replace("N:", "E:"));
    import(&organiser, "?replace=1&dryRun=true", &*corrected).await.ok();
    assert_eq!(event(&organiser).await, before);
    let answer = import(&organiser, "?replace=1", &*corrected).await.ok();
    assert_eq!([&answer["event"]["id"], &answer["replaced"]["id"]], ["1", "1"]);
    assert_eq!([&answer["event"]["results"], &answer["replaced"]["boards"]], [6, 3]);
    let after = event(&organiser).await;
    // The dry run used up board 4 and results 7 to 9.
    assert_eq!(ids(&after), ["1: 10 2 1", "5: 11 12", "3: 6"]);
    organiser.get("/v1/boards/2").await.refused(404, "there is no board 2");
    check(&server).await;

    let fresh = start();
    let other = fresh.official("org", "organiser").await;
    import(&other, "", corrected).await.ok();
    assert_eq!(figures(after), figures(event(&other).await));
    let sorted = async |viewer: &Caller| {
        let mut ranks = viewer.ranks("mp?pageSize=100").await;
        ranks.sort();
        ranks
    };
    assert_eq!(sorted(&organiser).await, sorted(&other).await);
    let played = organiser.get("/v1/players/Ann/results").await.ok();
    assert_eq!(lines(&played["boards"], &["number"]), ["3", "1"]);
}

#[tokio::test]
async fn ids_follow_deals_that_are_renumbered_and_pairs_that_are_renamed() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let (one, two) = ("1 2 420, 3 4 170", "1 4 -620, 3 2 -650");
    import(&organiser, "", night(&[(1, 0, one), (2, 1, two)])).await.ok();
    import(&organiser, "", gps_testing::small_event("Friday").replace("Cy;", "Cyrus;")).await.ok();
    organiser.post("/v1/guests/Cy/merge", json!({"into": "Cyrus"})).await.ok();

    let corrected = night(&[(1, 1, two), (2, 0, one)]).replace("Ann", "Amy");
    import(&organiser, "?replace=1&scoring=SCORING_IMP", corrected).await.ok();
    let after = event(&organiser).await;
    assert_eq!(ids(&after), ["2: 3 4", "1: 1 2"]);
    assert_eq!(lines(&after["boards"][1]["results"], &["north", "east"]), ["Amy Cyrus", "Ed Gus"]);
    assert!(organiser.ranks("mp").await.is_empty());
    organiser.post("/v1/guests/Cy/split", json!({})).await.ok();
    assert_eq!(event(&organiser).await["boards"][1]["results"][0]["east"], "Cy");
    check(&server).await;
}

#[tokio::test]
async fn a_ruling_stands_unless_the_correction_changes_or_removes_its_result() {
    let server = start();
    let admin = server.official("admin", "admin").await;
    let first = night(&[(1, 0, "1 2 420, 3 4 170, 5 6 140"), (2, 1, "1 4 -620, 3 2 -650")]);
    import(&admin, "", first).await.ok();
    for result in 1..=3 {
        admin.post(&format!("/v1/results/{result}/adjust"), json!({"scoreNs": -50})).await.ok();
    }
    admin.post("/v1/results/4/void", json!({})).await.ok();

    let corrected = night(&[(1, 0, "1 2 420, 3 4 200"), (2, 1, "1 4 -620, 3 2 -680")]);
    let warnings = json!([
        "upload: board 1: the ruling on result 2 is dropped, since the file changes its score",
        "upload: board 1: the ruling on result 3 is dropped, since the file no longer has it",
    ]);
    for query in ["?replace=1&dryRun=true", "?replace=1"] {
        assert_eq!(import(&admin, query, &*corrected).await.ok()["warnings"], warnings);
    }
    let scores = async || {
        let event = event(&admin).await;
        [0, 1].map(|board| lines(&event["boards"][board]["results"], &["scoreNs", "count"]))
    };
    assert_eq!(scores().await, [["-50 1", "200 1"], ["-620 0", "-680 1"]]);
    check(&server).await;

    for result in [1, 2, 4] {
        admin.post(&format!("/v1/results/{result}/reinstate"), json!({})).await.ok();
    }
    assert_eq!(scores().await, [["420 1", "200 1"], ["-620 1", "-680 1"]]);
}
