//! Rulings that come in a file, and those that an admin makes afterwards.

use gps_testing::{case, import, lines, text};
use gps_testing_boards::{check, start};
use serde_json::{Value, json};

use crate::{case_text, event, ranking};

fn points(event: &Value) -> Vec<String> {
    lines(&event["boards"][0]["results"], &["pointsNs", "pointsEw"])
}

#[tokio::test]
async fn a_split_score_counts_for_each_side_on_the_traveller_and_the_ladder() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", case("split.pbn")).await.ok();
    let shown = event(&organiser, 1).await;
    assert_eq!(points(&shown), ["100 25", "50 100", "0 25"]);
    assert_eq!(shown["boards"][0]["results"][2]["ruling"], "NS -50; EW -420");
    assert_eq!(organiser.ranks("mp?search=dune").await, ["7 Cal Dune 25 1"]);
    check(&server).await;
}

#[tokio::test]
async fn average_plus_is_factored_up_in_the_ranking_and_flat_on_the_ladder() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let pairs = (1..=6).map(|pair| format!("{pair} \"A{pair};B{pair}\"\n")).collect::<String>();
    let file = format!(
        "{}[TotalScoreTable \"PairId;Names\"]\n{pairs}",
        case_text("average-plus.pbn").trim_end().to_owned() + "\n"
    );
    import(&organiser, "", file).await.ok();
    let ranking = ranking(&event(&organiser, 1).await);
    assert_eq!(ranking[..2], ["1 A1 & B1 100.00", "2 A6 & B6 93.75"]);
    assert_eq!(ranking[5], "6 A2 & B2 0.00");
    assert_eq!(organiser.ranks("mp?search=a1").await, ["3 A1 80 2"]);
}

#[tokio::test]
async fn an_admins_ruling_takes_the_place_of_the_files_until_it_is_taken_back() {
    let server = start();
    let admin = server.official("boss", "admin").await;
    import(&admin, "", case("split.pbn")).await.ok();
    let before = event(&admin, 1).await;
    let path = format!("/v1/results/{}", text(&before["boards"][0]["results"][2]["id"]));
    let adjust = async |body| admin.post(&format!("{path}/adjust"), body).await;

    let ruling = "NS 60% of 420 and 40% of -50, fined 10%; EW 60% of -420 and 40% of 50";
    adjust(json!({"ruling": ruling})).await.ok();
    assert_eq!(points(&event(&admin, 1).await), ["85 15", "20 80", "35 55"]);
    check(&server).await;
    adjust(json!({"scoreNs": 170})).await.ok();
    assert_eq!(event(&admin, 1).await["boards"][0]["results"][2]["ruling"], "NS 170; EW -170");

    adjust(json!({"ruling": "NS 425; EW A"})).await.refused(400, "425 is not a multiple of 10");
    adjust(json!({"ruling": "NS 50% of 420; EW A"})).await.refused(400, "add up to 100%");
    adjust(json!({"ruling": "NS A; EW A", "scoreNs": 0})).await.refused(400, "or else a ruling");
    admin.post(&format!("{path}/reinstate"), json!({})).await.ok();
    assert_eq!(event(&admin, 1).await, before);
}

#[tokio::test]
async fn a_void_result_leaves_the_field_so_that_ranking_and_traveller_agree() {
    let server = start();
    let admin = server.official("boss", "admin").await;
    import(&admin, "", case("split.pbn")).await.ok();
    let id = text(&event(&admin, 1).await["boards"][0]["results"][2]["id"]);
    admin.post(&format!("/v1/results/{id}/void"), json!({})).await.ok();
    let shown = event(&admin, 1).await;
    assert_eq!(points(&shown)[..2], ["100 0", "0 100"]);
    assert_eq!(ranking(&shown)[0], "1 Ivy Marsh & Tom Reed 100.00");
    check(&server).await;
}

#[tokio::test]
async fn a_file_that_asks_for_plain_butler_is_not_trimmed_unless_the_organiser_says() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let answer = import(&organiser, "", case("butler-plain.pbn")).await.ok();
    assert_eq!(
        lines(&json!([answer["event"]]), &["scoring", "untrimmed"]),
        ["SCORING_BUTLER true"]
    );
    assert_eq!(points(&event(&organiser, 1).await)[0], "12 -12");
    import(&organiser, "?replace=1&scoring=SCORING_BUTLER", case("butler-plain.pbn")).await.ok();
    assert_eq!(points(&event(&organiser, 1).await)[0], "13 -13");
}

#[tokio::test]
async fn a_ranking_that_differs_from_the_files_is_pointed_out() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = gps_testing::small_event("Tuesday").replace("PairId;Names", "PairId;Names;Rank");
    let ranks = [("Bob", 4), ("Di", 1), ("Flo", 3), ("Hal", 1)];
    let file = ranks.iter().fold(file, |file, (name, rank)| {
        file.replace(&format!("{name}\""), &format!("{name}\" {rank}"))
    });
    let warnings = text(&import(&organiser, "", file).await.ok()["warnings"]);
    let note = text(&event(&organiser, 1).await["notes"][0]);
    gps_testing::assert_holds(&note, "differ");
    gps_testing::assert_holds(&warnings, &note[..20]);
}
