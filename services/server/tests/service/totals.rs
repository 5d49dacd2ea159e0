//! The scoreboards equal a recount, whatever the scorer and the writers do at once.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use gps_testing::{Caller, Server, Table, claim, eventually, text};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use sqlx::Connection;

use crate::{assert_holds, import, small_event};

const TABLES: usize = 6;
const SCORINGS: [&str; 3] = ["IMP", "MP", "IMP"];

/// What one table does with one board.
#[derive(Clone, Debug)]
struct Hand {
    bid: &'static str,
    tricks: u8,
    /// The seats that send the result, in order.
    senders: Vec<usize>,
    /// Milliseconds before each sends. They span several rounds of the scorer.
    pauses: [u64; 4],
}

/// Who sits where, and what each table does.
fn evening() -> impl Strategy<Value = (Vec<usize>, Vec<Vec<Hand>>)> {
    let hand = (
        select(&["1NT", "2S", "3NT", "4S", "6D"][..]),
        6..=13_u8,
        Just(vec![0, 1, 2, 3]).prop_shuffle(),
        prop::array::uniform4(0..30_u64),
    );
    let hand =
        hand.prop_map(|(bid, tricks, senders, pauses)| Hand { bid, tricks, senders, pauses });
    let hands = prop::collection::vec(prop::collection::vec(hand, SCORINGS.len()), TABLES);
    (Just(Vec::from_iter(0..4 * TABLES)).prop_shuffle(), hands)
}

async fn play(four: [Caller; 4], hands: &[Hand]) {
    let table = Table::open(four).await;
    for (scoring, hand) in SCORINGS.into_iter().zip(hands) {
        let play = table.deal(scoring).await;
        for (&seat, pause) in hand.senders.iter().zip(hand.pauses) {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            table.players[seat].report(&play, &claim(&play, hand.bid, hand.tricks)).await.ok();
        }
    }
    table.act(&table.players[0], "close", json!({})).await.ok();
}

/// What a score wins against another by the letter of Law 78, sharing no code with the service.
fn against(ladder: &str, difference: i64) -> i64 {
    let scale = "20 50 90 130 170 220 270 320 370 430 500 600 750 900 1100 1300 1500 1750 2000 \
                 2250 2500 3000 3500 4000";
    let imps = scale.split(' ').filter(|step| step.parse::<i64>().unwrap() <= difference.abs());
    difference.signum() * if ladder == "mp" { 50 } else { imps.count() as i64 }
}

/// A ladder as the travellers' scores make it. On the way, each traveller's points must balance.
fn recount(boards: &[Value], ladder: &str) -> Vec<String> {
    let (others, par) = (TABLES as f64 - 1.0, if ladder == "mp" { 50.0 } else { 0.0 });
    let scoring = format!("SCORING_{}", ladder.to_uppercase());
    let boards: Vec<_> = boards.iter().filter(|board| board["scoring"] == *scoring).collect();
    let mut totals = BTreeMap::<String, i64>::new();
    for board in &boards {
        let results = board["results"].as_array().unwrap();
        for side in ["pointsNs", "pointsEw"] {
            let sum: f64 = results.iter().map(|line| line[side].as_f64().unwrap()).sum();
            assert!((sum - par * TABLES as f64).abs() < 1e-9, "{board}");
        }
        let score = |line: &Value| line["scoreNs"].as_i64().unwrap();
        for line in results {
            let won: i64 =
                results.iter().map(|other| against(ladder, score(line) - score(other))).sum();
            for (seat, sign) in [("north", 1), ("east", -1), ("south", 1), ("west", -1)] {
                *totals.entry(text(&line[seat])).or_default() += sign * won;
            }
        }
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|&(_, total)| -total);
    let line = |(name, total): &(String, i64)| {
        let rank = totals.partition_point(|(_, other)| other > total) + 1;
        let mean = par + *total as f64 / others / boards.len() as f64;
        format!("{rank} {name} {} {}", text(&mean.into()), boards.len())
    };
    totals.iter().map(line).collect()
}

#[tokio::test]
async fn totals_equal_a_recount_in_any_order_of_arrival_with_two_scorers_beside_the_writers() {
    let first = Server::start();
    let servers = [first.beside(&[]), first];
    let mut players = Vec::new();
    for number in 0..4 * TABLES {
        players.push(servers[number % 2].player(&format!("p{number}")).await);
    }
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(1992), ..Config::default() });
    for _ in 0..7 {
        let (seating, hands) = evening().new_tree(&mut runner).unwrap().current();
        let fours = seating.as_chunks().0.iter().map(|four| four.map(|who| players[who].clone()));
        join_all(fours.zip(&hands).map(|(four, hands)| play(four, hands))).await;
        servers[0].operate(&["check"]).ok();

        let all = players[0].get("/v1/players/p0/results").await.ok();
        for ladder in ["imp", "mp"] {
            let wanted = recount(all["boards"].as_array().unwrap(), ladder);
            assert_eq!(wanted.len(), players.len());
            for reader in &players[..2] {
                let query = format!("{ladder}?pageSize=100");
                eventually(|| reader.ranks(&query), &wanted[..]).await;
            }
        }
    }
}

#[tokio::test]
async fn a_write_that_commits_after_a_later_one_is_scored() {
    let server = Server::start();
    let tables = Table::many(&server, 2).await;
    let plays = [tables[0].deal("IMP").await, tables[1].deal("IMP").await];
    tables[0].finish(&plays[0], &claim(&plays[0], "4S", 10)).await;

    let mut connection = server.database().await;
    let mut slow = connection.begin().await.unwrap();
    let write = "UPDATE duplicate.results SET score_ns = 170;
                 INSERT INTO duplicate.marks (board_id) VALUES (1)";
    sqlx::raw_sql(write).execute(&mut *slow).await.unwrap();

    tables[1].finish(&plays[1], &claim(&plays[1], "4S", 9)).await;
    let visitor = server.visitor();
    eventually(
        || visitor.ranks("imp?offset=4&pageSize=3"),
        ["5 t0.E -10 1", "5 t0.W -10 1", "5 t1.N -10 1"],
    )
    .await;
    slow.commit().await.unwrap();
    eventually(|| visitor.ranks("imp?pageSize=1"), ["1 t0.N 6 1"]).await;
}

#[tokio::test]
async fn check_allows_for_marks_that_wait_and_names_what_is_wrong() {
    let mut server = Server::start();
    import(&server.official("org", "organiser").await, "", small_event("Tuesday")).await.ok();
    server.kill();
    server.execute("UPDATE duplicate.results SET score_ns = 170 WHERE score_ns = 420").await;
    // A process with no scorer, which keeps Postgres running between the checks.
    server.restart(&[("GPS_ROLES", "web")]);
    let run = server.operate(&["check"]);
    run.failed("the stored totals differ from a recount");
    assert_holds(&run.stdout, "board 1: the points credited are not those of its results");
    assert_holds(&run.stdout, "Ann (~2) on imp: stored 10 over 1 boards, counted 6 over 1 boards");

    server.execute("INSERT INTO duplicate.marks (board_id) VALUES (1)").await;
    assert_holds(&server.operate(&["check"]).ok(), "waiting for the scorer: 1");
    server.execute("UPDATE duplicate.totals SET points = points + 1 WHERE player_id = 3").await;
    let run = server.operate(&["check"]);
    run.failed("faults: 1");
    assert_holds(&run.stdout, "Bob (~3) on imp");
}
