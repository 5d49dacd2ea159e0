//! Talk, private messages and who is here.

use gps_testing::{Table, eventually, lines};
use gps_testing_boards::{add_directory, start};
use serde_json::json;
use sqlx::Connection;

use crate::{Stream, heard, here, say, through};

#[tokio::test]
async fn talk_reaches_everyone_and_a_private_message_one_player_through_any_process() {
    let server = start();
    let other = server.beside_of(async |services| add_directory(services).await);
    let (ann, bob, cy) =
        (server.player("ann").await, server.player("bob").await, server.player("cy").await);
    say(&ann, "", " Good evening ").await.ok();
    let mut stream = Stream::open(&through(&other, &bob)).await;
    assert_eq!(stream.hear().await, ["ann: Good evening"]);

    let id = say(&ann, "BOB", "<b>Play?</b>").await.ok()["id"].take();
    assert_eq!(stream.hear().await, ["ann>bob: <b>Play?</b> (unread)"]);
    cy.post("/v1/lobby/messages/read", json!({"ids": [id]})).await.ok();
    assert_eq!(heard(&bob).await[1], "ann>bob: <b>Play?</b> (unread)");
    bob.post("/v1/lobby/messages/read", json!({"ids": [id]})).await.ok();
    assert_eq!(stream.hear().await, ["ann>bob: <b>Play?</b>"]);
    assert_eq!(heard(&cy).await, ["ann: Good evening"]);
    assert_eq!(heard(&ann).await, ["ann: Good evening", "ann>bob: <b>Play?</b>"]);

    bob.log_out().await.ok();
    assert_eq!(stream.next("code").await["code"], "UNAUTHENTICATED");
}

#[tokio::test]
async fn talk_that_commits_after_later_talk_still_arrives() {
    let server = start();
    let ann = server.player("ann").await;
    let mut stream = Stream::open(&ann).await;
    let mut db = server.database().await;
    let mut slow = db.begin().await.unwrap();
    let insert = "INSERT INTO lobby.messages (sender_id, text, said_at, sent_at) VALUES (1, 'slow', now(), now())";
    sqlx::query(insert).execute(&mut *slow).await.unwrap();
    say(&ann, "", "quick").await.ok();
    assert_eq!(stream.hear().await, ["ann: quick"]);
    slow.commit().await.unwrap();
    assert_eq!(stream.hear().await, ["ann: slow"]);
}

#[tokio::test]
async fn talk_has_a_length_a_rate_and_an_age() {
    let mut server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    say(&ann, "", " ").await.refused(400, "is empty");
    say(&ann, "", &"é".repeat(501)).await.refused(400, "limit of 500 characters");
    say(&ann, "", "\u{1b}[2J").await.refused(400, "control character");
    say(&ann, "nobody", "hello").await.refused(404, "no player");
    say(&ann, "ann", "hello").await.refused(400, "your own name");
    say(&ann, "robot-1", "hello").await.refused(400, "is a robot");

    let (first, second) = tokio::join!(say(&ann, "bob", "once"), say(&ann, "bob", "once"));
    assert_eq!(first.ok()["id"], second.ok()["id"]);
    for line in 1..20 {
        say(&ann, "", &line.to_string()).await.ok();
    }
    say(&ann, "", "more").await.refused(429, "20 messages a minute");
    assert_eq!(heard(&bob).await.len(), 20);

    for (age, kept) in [("25 hours", 1), ("31 days", 0)] {
        server
            .execute(&format!("UPDATE lobby.messages SET said_at = now() - interval '{age}'"))
            .await;
        server.restart(&[]);
        eventually(|| server.count("lobby.messages"), kept).await;
    }
    say(&ann, "", "more").await.ok();
}

#[tokio::test]
async fn those_who_watch_or_are_at_a_table_are_here_and_one_may_want_a_partner() {
    let server = start();
    let (zoe, kim) = (server.player("zoe").await, server.player("kim").await);
    let table = Table::new(&server, "a").await;
    let mut stream = Stream::open(&zoe).await;
    assert_eq!(stream.next("here").await["here"]["count"], 5);
    zoe.post("/v1/lobby/partner", json!({"wanted": true, "note": "Acol"})).await.ok();
    let update = stream.next("here").await;
    assert_eq!(
        lines(&update["here"]["people"], &["name", "wantsPartner", "note"])[0],
        "zoe true Acol"
    );
    assert_eq!(
        here(&kim, &["name", "table"]).await[..2],
        ["zoe null".to_owned(), format!("a.E {}", table.id)]
    );

    let long = json!({"wanted": true, "note": "x".repeat(101)});
    zoe.post("/v1/lobby/partner", long).await.refused(400, "limit of 100");
    zoe.post("/v1/lobby/partner", json!({"wanted": false})).await.ok();
    assert_eq!(here(&kim, &["name", "wantsPartner"]).await[4], "zoe false");
    drop(stream);
    let count = async || {
        server.execute("UPDATE lobby.presence SET heard_at = now() - interval '30 s'").await;
        here(&kim, &["name"]).await.len()
    };
    eventually(count, 4).await;
}

#[tokio::test]
async fn an_admins_mute_stops_talk_and_a_ban_takes_it_away() {
    let server = start();
    let (admin, troll) = (server.official("admin", "admin").await, server.player("troll").await);
    let _here = Stream::open(&troll).await;
    let note = json!({"wanted": true, "note": "boo"});
    troll.post("/v1/lobby/partner", note.clone()).await.ok();
    say(&troll, "", "boo").await.ok();
    say(&troll, "admin", "boo").await.ok();

    admin.post("/v1/players/troll/mute", json!({})).await.ok();
    say(&troll, "", "hiss").await.refused(403, "muted");
    say(&troll, "admin", "hiss").await.refused(403, "muted");
    troll.post("/v1/lobby/partner", note).await.refused(403, "muted");
    assert_eq!(here(&admin, &["name", "note"]).await, ["troll "]);

    assert_eq!(heard(&admin).await.len(), 2);
    admin.post("/v1/players/troll/ban", json!({})).await.ok();
    assert!(heard(&admin).await.is_empty() && here(&admin, &["name"]).await.is_empty());
    say(&admin, "troll", "bye").await.refused(403, "not taking messages");
}
