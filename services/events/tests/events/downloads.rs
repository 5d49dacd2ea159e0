//! An event as a file.

use gps_testing::{assert_holds, case, import, lines, text};
use gps_testing_boards::start;
use serde_json::json;

use crate::kinds::{INDIVIDUAL, RECAP};
use crate::{case_text, event, ranking};

#[tokio::test]
async fn every_kind_of_event_downloads_in_every_format_and_ranks_the_same_again() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let one_night = RECAP.lines().take(3).collect::<Vec<_>>().join("\n");
    let cases =
        ["split.pbn", "two-sessions.xml", "closed-room.lin", "one-name.xml", "lin-data.xml"];
    for file in cases.map(case).into_iter().chain([INDIVIDUAL.into(), one_night.into()]) {
        let id = text(&import(&organiser, "?new=true", file).await.ok()["event"]["id"]);
        let shown = event(&organiser, id.parse().unwrap()).await;
        for format in ["pbn", "usebio", "csv"] {
            let file = organiser.get(&format!("/v1/events/{id}/file?format={format}")).await.text;
            let again = import(&organiser, "?new=true&dryRun=true", &*file).await.ok();
            let teams = |event| lines(event, &["rank", "name", "total"]);
            assert_eq!(teams(&again["teams"]), teams(&shown["teams"]), "{file}");
            if format != "csv" || shown["teams"] == json!([]) {
                assert_eq!(ranking(&again), ranking(&shown), "{file}");
            }
        }
    }
}

#[tokio::test]
async fn a_download_has_rulings_and_merges_and_keeps_member_numbers_for_organisers() {
    let server = start();
    let admin = server.official("boss", "admin").await;
    import(&admin, "", case_text("one-number.xml").replace("Zed Holt", "=Zed")).await.ok();
    server.player("ivy").await;
    admin.post("/v1/guests/Ivy Marsh/merge", json!({"into": "ivy"})).await.ok();
    admin.post("/v1/results/1/adjust", json!({"ruling": "NS 65%; EW -420"})).await.ok();
    admin.post("/v1/results/4/void", json!({})).await.ok();
    let stands = ranking(&event(&admin, 1).await);
    assert!(stands.iter().any(|line| line.ends_with("ivy & Tom Reed 65.00")), "{stands:?}");
    // A file has an account's full name, which a federation can match.
    let stands = Vec::from_iter(stands.iter().map(|line| line.replace("ivy", "Ivy Marsh")));

    for format in ["pbn", "usebio", "csv"] {
        let path = format!("/v1/events/1/file?format={format}");
        let (whole, public) = (admin.get(&path).await.text, server.visitor().get(&path).await.text);
        assert!(whole.contains("700100") && !public.contains("7001"), "{whole}\n{public}");
        let again = import(&admin, "?new=true&dryRun=true", public).await.ok();
        assert_eq!(ranking(&again), stands, "{format}");
    }
    let answer = admin.request("get", "/v1/events/1/file?format=csv").send().await.unwrap();
    assert_eq!(answer.headers()["content-type"], "text/csv; charset=utf-8");
    assert_eq!(answer.headers()["content-disposition"], "attachment; filename=\"event-1.csv\"");
    assert_holds(&answer.text().await.unwrap(), ",'=Zed,");
    admin.get("/v1/events/1/file?format=doc").await.refused(400, "give pbn, usebio or csv");
    admin.get("/v1/events/9/file").await.refused(404, "there is no event 9");
}
