//! The people of the lobby, from the terminal and the browser.

use gps_testing::{Browser, PASSWORD, Server, Terminal, assert_holds, eventually};
use serde_json::json;

#[tokio::test(flavor = "multi_thread")]
async fn the_screen_and_the_commands_talk_befriend_block_and_report() {
    let server = Server::start();
    let admin = server.official("admin", "admin").await;
    let [ann, bob] = ["ann", "bob"].map(|name| {
        let terminal = Terminal::new(&server.url());
        terminal.gps(&["register", name]).ok();
        terminal
    });
    let lobby = |arguments: &[&str]| bob.gps(&[&["lobby"], arguments].concat());
    lobby(&["tell", "ann", "see", "you", "at", "eight"]).ok();
    let screen = ann.screen(&[], &[]);
    screen.expect("bob (privately to ann): see you at eight").expect("Here (1): ann");
    eventually(|| server.count("lobby.messages WHERE is_read"), 1).await;

    screen.enter("good evening").expect("ann: good evening");
    screen.enter("/PARTNER Acol").expect("Partner wanted: ann (Acol)");
    let shown = lobby(&[]).ok();
    assert_holds(&shown, "wants a partner (Acol)");
    assert_holds(&shown, "ann: good evening");
    lobby(&["friend", "ann"]).ok();
    screen.expect("bob asks to be your friend").enter("/FRIEND bob").expect("bob: friend.");
    assert_eq!(lobby(&["friends", "--json"]).json()["contacts"][0]["here"], true);
    screen.enter("/TELL bob which table?").expect("ann (privately to bob): which table?");
    assert_eq!(lobby(&["messages", "--json"]).json()["messages"][1]["text"], "which table?");

    lobby(&["say", "you fool"]).ok();
    screen.expect("bob: you fool").enter("/BLOCK bob").expect("bob: blocked.");
    lobby(&["tell", "ann", "sorry"]).failed("not taking messages");
    screen.enter("/REPORT bob rude").expect("The admins have your report");

    admin.post("/v1/players/ann/role", json!({"role": "ROLE_ADMIN"})).await.ok();
    let reports = ann.gps(&["admin", "reports"]).ok();
    assert_holds(&reports, "ann reports bob. rude");
    assert_holds(&reports, "in the lobby: you fool");
    ann.gps(&["admin", "close-report", "1", "--outcome", "warned"]).ok();
    assert_holds(&ann.gps(&["admin", "reports", "--closed"]).ok(), "Closed by ann. warned");
}

#[tokio::test]
async fn the_lobbys_pages_follow_talk_through_a_restart_and_keep_what_is_half_typed() {
    let mut server = Server::start();
    let (_, bob) = (server.player("ann").await, server.player("bob").await);
    let say = async |to: &str, text: &str| {
        bob.post("/v1/lobby/messages", json!({"to": to, "text": text})).await.ok();
    };
    let browser = Browser::start(&server).await;
    browser.open("/login?next=/lobby").await;
    browser.type_into("[name=name]", "ann").await;
    browser.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
    browser.expect("#here", "Only you").await;

    browser.type_into("#text", "good ").await;
    bob.post("/v1/tables", json!({"game": "GAME_BRIDGE"})).await.ok();
    say("", "<i>anyone</i>?").await;
    browser.expect("#log", "bob: <i>anyone</i>?").await;
    browser.expect("#here", "bob at table 1").await;
    browser.type_into("#text", "evening\n").await;
    browser.expect("#log", "You: good evening").await;
    browser.click("#seek button").await;
    browser.expect("#wanted", "You are looking for a partner").await;

    let address = server.url().replace("http://", "");
    server.restart(&[("GPS_LISTEN", &address)]);
    // The first call may take a connection to the old process.
    eventually(async || bob.get("/v1/me").await.status, 200).await;
    say("ann", "shall we?").await;
    browser.expect("#news", "1 new message from bob").await;
    browser.click("#news a").await;
    browser.expect("#log", "bob: shall we?").await;
    browser.click("button[name=muted]").await;
    browser.expect("#choices", "Unmute").await;
    browser.open("/lobby").await;
    assert!(!browser.expect("#log", "You: good evening").await.contains("anyone"));
}
