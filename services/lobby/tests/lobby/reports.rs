//! Reports, and a player's own data.

use gps_testing::{Caller, PASSWORD, Reply, assert_holds, lines};
use gps_testing_boards::start;
use serde_json::json;

use crate::{choose, heard, say};

async fn report(reporter: &Caller, name: &str, reason: &str) -> Reply {
    reporter.post("/v1/reports", json!({"name": name, "reason": reason})).await
}

#[tokio::test]
async fn a_report_keeps_the_words_until_an_admin_closes_it() {
    let server = start();
    let admin = server.official("admin", "admin").await;
    let (ann, troll) = (server.player("ann").await, server.player("troll").await);
    say(&troll, "", "boo").await.ok();
    say(&troll, "ann", "hiss").await.ok();
    say(&troll, "admin", "not for ann").await.ok();
    troll.post("/v1/lobby/partner", json!({"wanted": true, "note": "no fools"})).await.ok();
    choose(&ann, "troll", "blocked", true).await.ok();
    let (first, second) =
        tokio::join!(report(&ann, "troll", "rude"), report(&ann, "troll", "rude"));
    assert_eq!([&first.ok()["id"], &second.ok()["id"]], ["1", "1"]);
    report(&troll, "admin", "unfair").await.ok();
    server.execute("DELETE FROM lobby.messages").await;

    let open = admin.get("/v1/reports").await.ok()["reports"].take();
    assert_eq!(lines(&open, &["reporter", "player", "reason"]), ["ann troll rude"]);
    let words = ["PLACE_LOBBY boo", "PLACE_PRIVATE hiss", "PLACE_PARTNER_WANTED no fools"];
    assert_eq!(lines(&open[0]["words"], &["place", "text"]), words);

    admin.post("/v1/reports/2/close", json!({})).await.refused(403, "only another admin");
    admin.post("/v1/reports/9/close", json!({})).await.refused(404, "no report 9");
    for outcome in ["warned", "again"] {
        admin.post("/v1/reports/1/close", json!({"outcome": outcome})).await.ok();
    }
    assert_eq!(admin.get("/v1/reports").await.ok()["reports"], json!([]));
    let closed = admin.get("/v1/reports?closed=true").await.ok();
    assert_eq!(lines(&closed["reports"], &["id", "closedBy", "outcome"]), ["1 admin warned"]);
    let log = admin.get("/v1/audit?player=troll").await.ok();
    assert_eq!(lines(&log["entries"], &["action", "detail"]), ["close report report 1 warned"]);

    for more in 1..10 {
        report(&ann, "troll", &more.to_string()).await.ok();
    }
    report(&ann, "troll", "enough").await.refused(429, "10 reports in 24 hours");
    let page = admin.get("/v1/reports?pageSize=8").await.ok();
    let rest = format!("/v1/reports?pageToken={}", page["nextPageToken"].as_str().unwrap());
    assert_eq!(lines(&admin.get(&rest).await.ok()["reports"], &["reason"]), ["1"]);
}

#[tokio::test]
async fn a_player_exports_their_part_of_the_lobby_and_it_goes_with_their_account() {
    let server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    say(&ann, "", "my talk").await.ok();
    say(&bob, "ann", "his message").await.ok();
    ann.post("/v1/lobby/partner", json!({"wanted": true, "note": "my note"})).await.ok();
    choose(&ann, "bob", "muted", true).await.ok();
    choose(&bob, "ann", "friend", true).await.ok();
    report(&ann, "bob", "my reason").await.ok();
    report(&bob, "ann", "his reason").await.ok();

    let export = ann.get("/v1/me/export").await.text;
    for part in ["my talk", "his message", "my note", "\"contact\"", "my reason"] {
        assert_holds(&export, part);
    }
    assert!(!export.contains("his reason"));

    ann.post("/v1/me/delete", json!({"password": PASSWORD})).await.ok();
    assert!(heard(&bob).await.is_empty());
    let gone = [
        "messages",
        "contacts",
        "partners_wanted",
        "reports WHERE reason <> ''",
        "reported_words WHERE text LIKE 'my %'",
    ];
    for rows in gone {
        assert_eq!(server.count(&format!("lobby.{rows}")).await, 0, "{rows}");
    }
    assert_eq!(server.count("lobby.reported_words").await, 1);
}
