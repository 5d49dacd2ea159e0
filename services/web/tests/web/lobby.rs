//! The lobby's pages.

use gps_testing::{Caller, Table, assert_holds, shown, words};
use serde_json::json;

use crate::{header, log_in, read, send, start};

/// Sends a form as a browser with no script does, and returns where it is sent on to.
async fn post(visitor: &Caller, cookie: &str, path: &str, form: &str) -> String {
    header(&send(visitor, "post", path, &[("cookie", cookie)], form).await, "location")
}

#[tokio::test]
async fn talk_stays_text_and_a_visitor_is_shown_only_the_tables() {
    let server = start();
    let (visitor, table) = (server.visitor(), Table::new(&server, "a").await);
    table.act(&table.players[3], "leave", json!({})).await.ok();
    let north = log_in(&visitor, "a.N").await;
    assert_eq!(post(&visitor, &north, "/lobby/talk", "text=<img src=x>hello").await, "/lobby#talk");
    let page = read(&visitor, "/lobby", &north).await.1;
    assert!(page.contains("&lt;img src=x&gt;hello") && !page.contains("<img src=x>"));

    let page = shown(&visitor, "/lobby").await;
    for part in ["Bridge tables Table 1 · 1 free seat", "West free", "/JOIN 1", "Log in to see"] {
        assert_holds(&page, part);
    }
    assert!(!page.contains("hello"));
    assert_holds(&shown(&visitor, "/lobby/tables").await, "/JOIN 1");
    assert_eq!(read(&visitor, "/lobby/people/a.N", "").await.0, 403);
    // A page that was drawn for someone else is loaded again, and gets nothing of this login.
    assert_holds(&read(&visitor, "/lobby/stream?for=2", &north).await.1, "event: reload");
}

#[tokio::test]
async fn a_player_is_written_to_blocked_and_reported_and_an_admin_closes_the_report() {
    let server = start();
    let (visitor, troll) = (server.visitor(), server.player("troll").await);
    server.player("ann").await;
    server.official("admin", "admin").await;
    let (ann, admin) = (log_in(&visitor, "ann").await, log_in(&visitor, "admin").await);
    let page = async |path: &str, cookie: &str| words(&read(&visitor, path, cookie).await.1);
    troll.post("/v1/lobby/messages", json!({"to": "ann", "text": "you fool"})).await.ok();
    assert_holds(&page("/lobby", &ann).await, "1 new message from troll");
    assert_holds(&page("/lobby/people/troll", &ann).await, "troll : you fool");
    assert!(!page("/lobby", &ann).await.contains("new message"));
    assert_eq!(
        post(&visitor, &ann, "/lobby/people/troll/messages", "text=stop").await,
        "/lobby/people/~1#talk"
    );
    assert_eq!(troll.get("/v1/lobby").await.ok()["messages"][1]["text"], "stop");

    assert_holds(&page("/players/troll", &ann).await, "Add as a friend Mute Block Report");
    assert!(!page("/players/ann", &ann).await.contains("Block"));
    post(&visitor, &ann, "/lobby/people/troll", "blocked=true").await;
    assert_holds(&page("/players/troll", &ann).await, "Mute Unblock Report");
    post(&visitor, &ann, "/lobby/people/troll/report", "reason=rude").await;

    assert_eq!(read(&visitor, "/reports", &ann).await.0, 403);
    assert_holds(&page("/lobby", &admin).await, "Reports are waiting");
    let open = page("/reports", &admin).await;
    assert_holds(&open, "Report 1 about troll");
    assert_holds(&open, "you fool in private");
    assert_eq!(post(&visitor, &admin, "/reports/1/close", "outcome=warned").await, "/reports");
    assert_holds(&page("/reports", &admin).await, "There are none");
    assert_holds(&page("/reports?show=closed", &admin).await, "warned");
}
