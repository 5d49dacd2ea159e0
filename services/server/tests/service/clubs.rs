//! What an organiser keeps up: guests and club ladders.

use gps_testing::{Server, Table, Terminal, claim, eventually, lines};
use serde_json::json;

use crate::{assert_holds, event, import, small_event};

/// North-South win 10 IMPs with 420, and 6 with 170.
fn evening(title: &str, date: &str, pair: &str, score: i32) -> String {
    let file = event(title, &[(pair, "Cy;Di", score), ("Ed;Flo", "Gus;Hal", -50)]);
    format!("[Date \"{date}\"]\n{file}")
}

#[tokio::test]
async fn a_merge_holds_for_later_imports_and_can_be_undone() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["login", "org"]).ok();
    let standing = async |name: &str| {
        let whois = organiser.get(&format!("/v1/players/{name}")).await.ok();
        let boards = organiser.get(&format!("/v1/players/{name}/results")).await.ok();
        let ranks = &lines(&whois["standings"], &["player", "average", "played"])[0];
        format!("{ranks} of {}", boards["boards"].as_array().unwrap().len())
    };
    import(&organiser, "", evening("One", "2026.01.06", "Ann;Bob", 420)).await.ok();
    import(&organiser, "", evening("Two", "2026.01.13", "Anne;Bob", 170)).await.ok();
    for (guest, into, cause) in [
        ("Ann", "Bob", "both played board 1 of event 1, so they are two people"),
        ("Ann", "ann", "cannot be merged into themselves"),
        ("org", "Ann", "there is no guest \"org\""),
        ("Ann", "org", "org is an account, so only an admin may do this"),
    ] {
        terminal.gps(&["guests", "merge", guest, into]).failed(cause);
    }
    let merged = terminal.gps(&["guests", "merge", "anne", "Ann"]).ok();
    assert_holds(&merged, "Anne is merged into Ann, with 1 board.");
    terminal.gps(&["guests", "merge", "Ann", "Anne"]).failed("into themselves");
    let third = import(&organiser, "", evening("Three", "2026.01.20", "Anne;Bob", -100)).await.ok();
    assert_eq!(third["newGuests"], json!([]));
    assert_eq!(standing("Anne").await, "Ann 4.6667 3 of 3");
    assert!(!organiser.ranks("imp?pageSize=20").await.concat().contains("Anne"));
    let guests = terminal.gps(&["guests", "ANN", "--json"]).json();
    assert_eq!(lines(&guests["guests"], &["name", "mergedInto"]), ["Ann null", "Anne Ann"]);

    // The account has the name, and yet the guest is the one to be merged.
    let (admin, _) = (server.official("adm", "admin").await, server.player("ann").await);
    admin.post("/v1/guests/Ann/merge", json!({"into": "ann"})).await.ok();
    assert_eq!(standing("ann").await, "ann 4.6667 3 of 3");
    admin.log_in("Anne", gps_testing::PASSWORD).await.refused(401, "wrong");
    terminal.gps(&["guests", "split", "Anne"]).failed("only an admin");
    assert_eq!(admin.post("/v1/guests/Anne/split", json!({})).await.ok()["boards"], 2);
    assert_eq!([standing("ann").await, standing("Anne").await], ["ann 10 1 of 1", "Anne 2 2 of 2"]);
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn a_ladder_counts_its_series_days_and_method_before_and_after_it_is_defined() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["login", "org"]).ok();
    for (query, title, date, score) in [
        ("", "Tuesday Pairs 1", "2026.01.06", 420),
        ("", "Tuesday pairs", "2025.12.30", -100),
        ("", "Friday pairs", "2026.01.09", -100),
        ("?scoring=SCORING_MP", "Tuesday pairs", "2026.01.20", -100),
    ] {
        import(&organiser, query, evening(title, date, "Ann;Bob", score)).await.ok();
    }
    let set = |more: &[&str]| {
        let terms = ["ladders", "set", "tue", "--scoring", "imp", "--series", "TUESDAY pairs"];
        terminal.gps(&[&terms, more].concat()).ok()
    };
    let top = async || {
        let page = organiser.get("/v1/scoreboards/tue?pageSize=1").await.ok();
        lines(&page["entries"], &["player", "average", "played", "provisional"]).concat()
    };
    let season = ["--from", "2026-01-06", "--to", "2026-01-27", "--min-boards"];
    set(&[&season[..], &["2"]].concat());
    assert_eq!(top().await, "Ann 10 1 true");
    let last = evening("Tuesday pairs", "2026.01.27", "Ann;Bob", 170);
    import(&organiser, "?scoring=SCORING_BUTLER", last).await.ok();
    assert_eq!(top().await, "Ann 6.5 2 false");
    set(&[&season[..], &["3"]].concat());
    assert_eq!(top().await, "Ann 6.5 2 true");
    assert_holds(
        &terminal.gps(&["ladders"]).ok(),
        "IMPs, from 2026-01-06, to 2026-01-27, at least 3",
    );
    set(&["--title", "Every Tuesday"]);
    assert_eq!(top().await, "Ann 3.6667 3 true");
    assert_holds(&terminal.gps(&["whois", "Ann"]).ok(), "Every Tuesday");
    server.operate(&["check"]).ok();

    let other = server.official("other", "organiser").await;
    let plain = json!({"scoring": "SCORING_IMP"});
    other.post("/v1/ladders/tue", plain.clone()).await.refused(403, "only org, who made it");
    other.send("delete", "/v1/ladders/tue", "").await.refused(403, "only org, who made it");
    other.post("/v1/ladders/MP", plain.clone()).await.refused(409, "the service's own ladders");
    other.post("/v1/ladders/a%20b", plain).await.refused(400, "2 to 24 letters");
    terminal.gps(&["ladders", "remove", "tue"]).ok();
    assert_eq!(organiser.get("/v1/scoreboards/tue").await.status, 404);
    set(&["--from", "2030-01-01"]);
    assert_eq!(top().await, "");
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn a_ladder_counts_only_its_sources() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    for (id, source) in [("own", "SOURCE_SELF_HOSTED"), ("house", "SOURCE_HOUSE")] {
        let ladder =
            json!({"scoring": "SCORING_IMP", "sources": [source], "firstDay": "2020-01-01"});
        organiser.post(&format!("/v1/ladders/{id}"), ladder).await.ok();
    }
    import(&organiser, "", small_event("Tuesday")).await.ok();
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    table.finish(&play, &claim(&play, "4S", 10)).await;
    eventually(async || organiser.ranks("own").await.len(), 4).await;
    assert!(organiser.ranks("house").await.is_empty());
}
