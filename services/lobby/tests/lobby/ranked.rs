//! What is said during a ranked hand.

use gps_testing::{Table, claim, eventually};
use gps_testing_boards::start;
use serde_json::json;

use crate::{Stream, heard, here, say};

#[tokio::test]
async fn talk_to_and_from_a_ranked_hand_waits_until_it_is_over() {
    let mut server = start();
    let kim = server.player("kim").await;
    let table = Table::new(&server, "a").await;
    let [north, _, south, _] = &table.players;
    let (mut partner, _kim_is_here) = (Stream::open(south).await, Stream::open(&kim).await);
    say(&kim, "", "good luck").await.ok();
    assert_eq!(partner.hear().await, ["kim: good luck"]);
    let play = table.deal("IMP").await;

    assert_eq!(say(north, "a.S", "lead a diamond").await.ok()["waiting"], true);
    say(north, "", "I have diamonds").await.ok();
    say(&kim, "a.S", "diamonds are good").await.ok();
    say(&kim, "", "who has diamonds?").await.ok();
    let note = json!({"wanted": true, "note": "diamond"});
    north.post("/v1/lobby/partner", note.clone()).await.refused(400, "finish your ranked hand");
    kim.post("/v1/lobby/partner", note).await.ok();

    assert_eq!(heard(south).await, ["kim: good luck"]);
    assert_eq!(here(south, &["name", "note"]).await[1], "kim ");
    assert!(!south.get("/v1/me/export").await.text.contains("diamond"));
    assert!(!heard(&kim).await.concat().contains("a.N"));
    let own = ["a.N>a.S: lead a diamond (waiting)", "a.N: I have diamonds (waiting)"];
    assert_eq!(heard(north).await[1..], own);
    // Nothing comes on the stream before the first thing that South says.
    say(south, "kim", "later").await.ok();
    let update = partner.next("messages").await;
    assert_eq!(crate::messages(&update), ["a.S>kim: later (waiting)"]);
    assert_eq!(update["playing"], true);

    // What waits outlives its process, and arrives though the next hand has been dealt.
    drop((partner, _kim_is_here));
    server.restart(&[]);
    table.finish(&play, &claim(&play, "1C", 7)).await;
    table.deal("IMP").await;
    say(north, "a.S", "now a club").await.ok();
    let arrived = [
        "kim: good luck",
        "kim>a.S: diamonds are good (unread)",
        "kim: who has diamonds?",
        "a.N>a.S: lead a diamond (unread)",
        "a.N: I have diamonds",
        "a.S>kim: later",
    ];
    eventually(|| heard(south), arrived).await;

    // A table that has closed holds nobody's talk.
    let mut partner = Stream::open(south).await;
    partner.hear().await;
    table.act(north, "close", json!({})).await.ok();
    assert_eq!(partner.hear().await, ["a.N>a.S: now a club (unread)"]);
}
