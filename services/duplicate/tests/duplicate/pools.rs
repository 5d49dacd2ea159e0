//! Which board a table gets, and when a board closes.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use gps_testing::{Caller, PASSWORD, Table, claim, eventually, text};
use serde_json::{Value, json};

use crate::{start, with_places};

async fn abandon(caller: &Caller, play: &Value) -> gps_testing::Reply {
    caller.post(&format!("/v1/plays/{}/abandon", text(&play["playId"])), json!({})).await
}

async fn unfinished(table: &Table) -> Vec<Value> {
    let whois = table.players.iter().map(|player| player.get("/v1/me"));
    join_all(whois).await.iter().map(|me| me.ok()["unfinishedBoards"].take()).collect()
}

#[tokio::test]
async fn when_50_tables_ask_at_once_no_board_goes_out_more_than_16_times_or_is_public_in_play() {
    let server = start();
    let tables = Table::many(&server, 50).await;
    let plays = join_all(tables.iter().map(|table| table.deal("IMP"))).await;
    let mut by_board = BTreeMap::<_, Vec<_>>::new();
    for (table, play) in tables.iter().zip(&plays) {
        by_board.entry(text(&play["board"]["id"])).or_default().push((table, play));
    }
    assert_eq!(by_board.values().map(Vec::len).collect::<Vec<_>>(), [16, 16, 16, 2]);

    let visitor = server.visitor();
    for (table, play) in by_board.values().next().unwrap() {
        visitor.board(play).await.refused(403, "still being played");
        table.finish(play, &claim(play, "1NT", 7)).await;
    }
    let statuses = join_all(by_board.values().map(|plays| visitor.board(plays[0].1))).await;
    assert_eq!(statuses.iter().map(|reply| reply.status).collect::<Vec<_>>(), [200, 403, 403, 403]);
}

#[tokio::test]
async fn a_table_gets_a_board_of_its_scoring_that_nobody_there_has_seen() {
    let server = start();
    let tables = Table::many(&server, 4).await;
    let [a, b, c, d] = &tables[..] else { unreachable!() };
    let kim = server.player("kim").await;
    let number = async |table: &Table, scoring| table.deal(scoring).await["board"]["number"].take();
    a.ask("BUTLER").await.refused(400, "SCORING_IMP or SCORING_MP");
    assert_eq!(number(a, "IMP").await, 1);
    assert_eq!(number(b, "MP").await, 2);

    // Kim looks in during the play, and then watches another table.
    a.act(&kim, "join", json!({})).await.ok();
    a.act(&kim, "leave", json!({})).await.ok();
    c.act(&kim, "join", json!({})).await.ok();
    assert_eq!(number(c, "IMP").await, 3);

    // A board with a result goes out before an older one with none.
    let play = c.deal("IMP").await;
    c.finish(&play, &claim(&play, "1C", 7)).await;
    assert_eq!(number(d, "IMP").await, 3);
    assert_eq!(number(c, "IMP").await, 4);
}

#[tokio::test]
async fn nobody_joins_a_table_whose_board_they_are_playing_elsewhere() {
    let server = start();
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let (play, _) = (a.deal("IMP").await, b.deal("IMP").await);
    b.act(&a.players[2], "join", json!({})).await.refused(403, "at another table");
    a.finish(&play, &claim(&play, "1C", 7)).await;
    b.act(&a.players[2], "join", json!({})).await.ok();
}

#[tokio::test]
async fn an_abandoned_play_frees_its_place_and_counts_against_whoever_left() {
    let server = with_places(1);
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let play = a.deal("IMP").await;
    abandon(&b.players[0], &play).await.refused(403, "only one of its four players");
    a.act(&a.players[3], "leave", json!({})).await.ok();
    for _ in 0..2 {
        abandon(&a.players[0], &play).await.ok();
        assert_eq!(unfinished(&a).await, [0, 0, 0, 1]);
    }
    a.players[0].report(&play, &claim(&play, "1C", 7)).await.refused(400, "was abandoned");
    a.players[0].board(&play).await.refused(403, "still being played");

    let again = b.deal("IMP").await;
    assert_eq!(again["board"], play["board"]);
    b.finish(&again, &claim(&again, "1C", 7)).await;
    abandon(&b.players[0], &again).await.refused(409, "already has its result");
}

#[tokio::test]
async fn a_board_closes_when_its_time_is_up_and_no_play_is_under_way() {
    let server = start();
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let (play, visitor) = (a.deal("IMP").await, server.visitor());
    let result = claim(&play, "1C", 7);
    a.players[0].report(&play, &result).await.ok();
    server.execute("UPDATE duplicate.open_boards SET hand_out_until = now()").await;

    // Board 2 shows when the service has next looked for boards to close.
    let other = b.deal("IMP").await;
    assert_eq!(other["board"]["number"], 2);
    b.finish(&other, &claim(&other, "1C", 7)).await;
    server.execute("UPDATE duplicate.open_boards SET hand_out_until = now()").await;
    eventually(async || visitor.board(&other).await.status, 200).await;
    visitor.board(&play).await.refused(403, "still being played");

    server.execute("UPDATE duplicate.plays SET expires_at = now()").await;
    a.players[1].report(&play, &result).await.refused(400, "takes no result");
    eventually(async || visitor.board(&play).await.status, 200).await;
    assert_eq!(unfinished(&a).await, [0, 1, 0, 1]);
}

#[tokio::test]
async fn a_play_takes_its_result_after_its_table_has_closed() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    table.act(&table.players[0], "close", json!({})).await.ok();
    assert_eq!(table.finish(&play, &claim(&play, "1C", 7)).await["confirmed"], true);
}

#[tokio::test]
async fn a_false_result_does_not_put_the_blame_on_the_opponents_alone() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let [north, east, ..] = &table.players;
    for (disputed, blame) in [(false, [1, 0, 0, 0]), (true, [2, 1, 1, 1])] {
        let play = table.deal("IMP").await;
        north.report(&play, &claim(&play, "7NT", 13)).await.ok();
        if disputed {
            east.report(&play, &claim(&play, "7NT", 2)).await.refused(409, "different");
        }
        abandon(north, &play).await.ok();
        assert_eq!(unfinished(&table).await, blame);
    }
}

#[tokio::test]
async fn a_ban_ends_logins_and_empties_the_seat_until_it_is_lifted() {
    let server = start();
    let admin = server.official("root", "admin").await;
    let table = Table::new(&server, "a").await;
    admin.post("/v1/players/root/ban", json!({})).await.refused(403, "only another admin");

    admin.post("/v1/players/a.E/ban", json!({"reason": "rudeness"})).await.ok();
    let east = &table.players[1];
    east.get("/v1/me").await.refused(401, "ended");
    east.refresh("").await.refused(401, "ended");
    east.log_in("a.E", PASSWORD).await.refused(403, "a.E is banned: rudeness");
    table.ask("IMP").await.refused(400, "the East seat is empty");

    admin.post("/v1/players/a.E/unban", json!({})).await.ok();
    assert_eq!(east.log_in("a.E", PASSWORD).await.ok()["player"]["banned"], false);
}
