//! Requests that share a statement or a kept answer get what each would have got alone.

use futures_util::future::join_all;
use gps_testing::{Table, claim, eventually, lines};
use serde_json::json;

use crate::{check, start};

#[tokio::test]
async fn when_all_four_players_of_many_tables_report_at_once_each_result_is_stored_once() {
    let server = start();
    let tables = Table::many(&server, 6).await;
    for round in 1..=3 {
        let plays = join_all(tables.iter().map(|table| table.deal("IMP"))).await;
        let sent = tables.iter().zip(&plays).zip(5..).map(async |((table, play), tricks)| {
            let result = claim(play, "1NT", tricks);
            let replies = join_all(table.players.iter().map(|one| one.report(play, &result))).await;
            let answers = replies.iter().map(|reply| reply.ok());
            let confirmed = Vec::from_iter(answers.filter(|answer| answer["confirmed"] == true));
            assert!(confirmed.len() >= 2, "the later side is told that the result counts");
            for answer in confirmed {
                assert_eq!(answer["result"]["north"], *table.players[0].name);
                assert_eq!(answer["result"]["tricks"], tricks);
            }
        });
        join_all(sent).await;
        assert_eq!(server.count("duplicate.results").await, 6 * round);
    }
    assert_eq!(server.count("duplicate.open_boards WHERE finished = 6").await, 3);
    check(&server).await;
}

#[tokio::test]
async fn a_report_that_the_database_refuses_fails_alone() {
    let server = start();
    let tables = Table::many(&server, 6).await;
    let plays = join_all(tables.iter().map(|table| table.deal("IMP"))).await;
    // The first confirmation is slow, so that the others gather behind it.
    server
        .execute(
            "ALTER TABLE duplicate.results ADD CHECK (tricks <> 3),
                                           ADD CHECK (tricks <> 0 OR pg_sleep(0.3) IS NOT NULL)",
        )
        .await;
    let send = |seat: usize| {
        join_all(tables.iter().zip(&plays).zip(0..).map(
            move |((table, play), tricks)| async move {
                table.players[seat].report(play, &claim(play, "1NT", tricks)).await.status
            },
        ))
    };
    assert_eq!(send(0).await, [200; 6]);
    assert_eq!(send(1).await, [200, 200, 200, 500, 200, 200]);
    assert_eq!(server.count("duplicate.results").await, 5);
}

#[tokio::test]
async fn a_report_waits_for_its_own_board_and_holds_up_no_other() {
    let server = start();
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let (at_a, at_b) = (a.deal("IMP").await, b.deal("MP").await);
    let mut holder = server.database().await;
    let hold = "BEGIN; SELECT FROM duplicate.open_boards WHERE board_id = 1 FOR UPDATE";
    sqlx::raw_sql(hold).execute(&mut holder).await.unwrap();
    let meanwhile = async {
        let waiting =
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually(|| server.count(waiting), 1).await;
        assert_eq!(b.finish(&at_b, &claim(&at_b, "1C", 7)).await["confirmed"], true);
        sqlx::raw_sql("COMMIT").execute(&mut holder).await.unwrap();
    };
    let result = claim(&at_a, "1C", 7);
    assert_eq!(tokio::join!(a.finish(&at_a, &result), meanwhile).0["confirmed"], true);
}

#[tokio::test]
async fn a_new_name_shows_in_answers_that_had_the_old_one() {
    let server = start();
    let (admin, visitor) = (server.official("admin", "admin").await, server.visitor());
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let (at_a, at_b) = (a.deal("IMP").await, b.deal("IMP").await);
    a.finish(&at_a, &claim(&at_a, "4S", 10)).await;
    let pages = ["/v1/tables", "/v1/scoreboards/imp"];
    for page in pages {
        eventually(async || visitor.get(page).await.text.contains("\"a.N\""), true).await;
    }
    assert_eq!(visitor.get("/v1/scoreboards/imp?around=a.N").await.status, 200);

    admin.post("/v1/players/a.N/rename", json!({"newName": "nora"})).await.ok();
    for page in pages {
        let answer = visitor.get(page).await.text;
        assert!(answer.contains("\"nora\"") && !answer.contains("\"a.N\""), "{answer}");
    }
    assert_eq!(visitor.get("/v1/scoreboards/imp?around=a.N").await.status, 404);
    let answer = b.finish(&at_b, &claim(&at_b, "4S", 9)).await;
    assert_eq!(lines(&answer["board"]["results"], &["north"]), ["nora", "b.N"]);
}

#[tokio::test]
async fn a_bare_report_is_answered_only_with_whether_it_counts() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    let mut result = claim(&play, "3NT", 9);
    result["bare"] = true.into();
    for (seat, confirmed) in [(0, false), (1, true), (2, true)] {
        let answer = table.players[seat].report(&play, &result).await.ok();
        assert_eq!(answer, json!({"confirmed": confirmed}));
    }
    assert_eq!(table.players[0].board(&play).await.ok()["results"][0]["tricks"], 9);
}

#[tokio::test]
async fn a_deal_waits_only_for_another_that_has_one_of_its_people() {
    let server = start();
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let mut other = server.pool().begin().await.unwrap();
    let lock = "SELECT duplicate.lock_people(array_agg(id)) FROM players.people WHERE name = 'a.W'";
    sqlx::query(lock).execute(&mut *other).await.unwrap();
    let unhindered = async {
        let waiting =
            "pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'";
        eventually(|| server.count(waiting), 1).await;
        let play = b.deal("IMP").await;
        other.rollback().await.unwrap();
        play
    };
    let (late, early) = tokio::join!(a.deal("IMP"), unhindered);
    assert_eq!(late["board"]["id"], early["board"]["id"]);
}

#[tokio::test]
async fn a_busy_service_opens_a_board_rather_than_wait_for_one() {
    let server = start();
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let first = a.deal("IMP").await;
    let in_play = "WITH more AS (
            INSERT INTO duplicate.boards (number, dealer, vulnerable, deal, method)
            SELECT n, dealer, vulnerable, deal, method FROM duplicate.boards, generate_series(101, 132) AS n
            RETURNING id, method
        )
        INSERT INTO duplicate.open_boards (board_id, method, places, taken, hand_out_until)
        SELECT id, method, 2, 2, now() FROM more";
    server.execute(in_play).await;
    let mut other = server.pool().begin().await.unwrap();
    let lock = "SELECT FROM duplicate.open_boards WHERE taken < places FOR NO KEY UPDATE";
    sqlx::query(lock).execute(&mut *other).await.unwrap();
    assert_ne!(b.deal("IMP").await["board"]["id"], first["board"]["id"]);
}
