//! Friends, mutes and blocks.

use gps_testing::{Caller, lines};
use gps_testing_boards::start;

use crate::{Stream, choose, heard, say};

async fn contacts(player: &Caller) -> Vec<String> {
    let lobby = player.get("/v1/lobby").await.ok();
    lines(&lobby["contacts"]["contacts"], &["name", "friendship", "here"])
}

#[tokio::test]
async fn a_friendship_takes_both_and_either_ends_it() {
    let server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    let mut stream = Stream::open(&bob).await;
    stream.next("contacts").await;
    assert_eq!(choose(&ann, "bob", "friend", true).await.ok()["friendship"], "FRIENDSHIP_OFFERED");
    let asked = stream.next("contacts").await;
    assert_eq!(
        lines(&asked["contacts"]["contacts"], &["name", "friendship"]),
        ["ann FRIENDSHIP_REQUESTED"]
    );
    choose(&bob, "ann", "friend", true).await.ok();
    assert_eq!(contacts(&ann).await, ["bob FRIENDSHIP_FRIENDS true"]);
    assert_eq!(contacts(&bob).await, ["ann FRIENDSHIP_FRIENDS false"]);
    choose(&bob, "ann", "friend", false).await.ok();
    assert!(contacts(&ann).await.is_empty() && contacts(&bob).await.is_empty());

    server.execute("INSERT INTO lobby.contacts SELECT 1, n, false, true, false FROM generate_series(101, 600) n").await;
    choose(&ann, "bob", "friend", true).await.refused(429, "the limit is 500");
}

#[tokio::test]
async fn a_mute_hides_talk_and_a_block_also_stops_messages_and_friendship() {
    let server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    choose(&ann, "bob", "friend", true).await.ok();
    choose(&bob, "ann", "friend", true).await.ok();
    let talk = say(&bob, "", "loud").await.ok();
    let mut stream = Stream::open(&ann).await;
    assert_eq!(stream.hear().await, ["bob: loud"]);

    choose(&ann, "bob", "muted", true).await.ok();
    assert_eq!(stream.next("dropped").await["dropped"][0], talk["id"]);
    say(&bob, "", "louder").await.ok();
    say(&bob, "ann", "sorry").await.ok();
    assert_eq!(stream.hear().await, ["bob>ann: sorry (unread)"]);
    assert_eq!(contacts(&bob).await, ["ann FRIENDSHIP_FRIENDS true"]);

    choose(&ann, "bob", "muted", false).await.ok();
    choose(&ann, "bob", "blocked", true).await.ok();
    assert!(heard(&ann).await.is_empty() && contacts(&bob).await.is_empty());
    say(&bob, "ann", "why?").await.refused(403, "not taking messages");
    say(&ann, "bob", "because").await.refused(400, "unblock them first");
    choose(&bob, "ann", "friend", true).await.refused(403, "not taking requests");
    choose(&ann, "bob", "friend", true).await.refused(400, "unblock them first");

    choose(&ann, "bob", "blocked", false).await.ok();
    assert_eq!(heard(&ann).await.len(), 3);
    assert!(contacts(&ann).await.is_empty());
}
