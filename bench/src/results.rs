//! Both sides of self-hosted tables sending their results, and how soon those are on the scoreboard.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gps_bridge::{Method, Seat, Vulnerability};
use gps_proto::v1::{ReportResultRequest, ReportResultResponse};
use gps_testing::{Caller, Server};
use prost::Message;
use rand::seq::SliceRandom;
use serde_json::json;
use tokio::time::sleep;

use crate::drive::{CONNECTIONS, Client, Protocol, Timing, bearer, drive, for_each};
use crate::fill::{self, PLACES};
use crate::hands::{self, Hand, texts};
use crate::http::require;

struct Finished {
    table: usize,
    request: ReportResultRequest,
    json: String,
    score_ns: i32,
}

/// The reports, and the waits from a confirming report until whois counts it. Every table plays a
/// board a round, and they finish in a random order. The rate runs until the scorer has done.
pub(crate) async fn time(
    server: &Server,
    protocol: Protocol,
    fours: &[[Caller; 4]],
    rounds: u32,
    is_bare: bool,
) -> Result<(Timing, Timing)> {
    let plays = hand_out(server, fours, rounds, is_bare).await?;
    let played = for_each(fours, async |[north, ..]| Ok(Cell::new(boards_of(north).await))).await?;
    let (latest, is_over) = (Cell::new(None), Cell::new(false));

    let share = |connection| {
        let own = plays.iter().filter(move |play| play.table % CONNECTIONS == connection);
        own.flat_map(|play| [(play, false), (play, true)])
    };
    let ask = async |client: &mut Client, (play, confirms): (&Finished, bool)| {
        let sent = Instant::now();
        report(client, &fours[play.table][usize::from(confirms)], play, confirms).await?;
        if confirms {
            played[play.table].update(|boards| boards + 1);
            latest.set(Some((play.table, played[play.table].get(), sent)));
        }
        Ok(())
    };
    let send = async {
        let start = Instant::now();
        let timing = drive(&server.url(), protocol, Duration::MAX, share, ask).await?;
        is_over.set(true);
        fill::await_scorer(&mut server.database().await).await?;
        anyhow::Ok(Timing {
            per_second: timing.count as f64 / start.elapsed().as_secs_f64(),
            ..timing
        })
    };
    let watch = async {
        let (start, mut waits) = (Instant::now(), Vec::new());
        while !is_over.get() {
            sleep(Duration::from_millis(37)).await;
            let Some((table, boards, sent)) = latest.take() else { continue };
            await_boards(&fours[table][0], boards).await?;
            waits.push(sent.elapsed());
        }
        anyhow::Ok(Timing::of(waits, start.elapsed()))
    };
    let timings = tokio::try_join!(send, watch)?;
    for_each(fours.iter().zip(&played), async |([north, ..], boards)| {
        ensure!(await_boards(north, boards.get()).await? == boards.get(), "a board counts twice");
        Ok(())
    })
    .await?;
    Ok(timings)
}

async fn report(
    client: &mut Client,
    sender: &Caller,
    play: &Finished,
    confirms: bool,
) -> Result<()> {
    match client {
        Client::Rest(http) => {
            let path = format!("/v1/plays/{}/result", play.request.play_id);
            let answer = http.post(&path, &bearer(sender), &play.json).await?;
            let score = format!(r#""scoreNs":{},"#, play.score_ns);
            match confirms {
                true if play.request.bare => require(answer, [r#"{"confirmed":true}"#]),
                true => require(answer, [r#"{"confirmed":true"#, &score, r#""board":{"#, &score]),
                false => require(answer, [r#"{"confirmed":false"#]),
            }
        }
        Client::Grpc(grpc) => {
            let answer =
                grpc.call("Duplicate/ReportResult", &bearer(sender), &play.request).await?;
            let answer = ReportResultResponse::decode(answer)?;
            let score = answer.result.and_then(|line| line.score_ns);
            let wanted = (confirms && !play.request.bare).then_some(play.score_ns);
            ensure!(
                (answer.confirmed, score) == (confirms, wanted),
                "a report has the wrong answer"
            );
            Ok(())
        }
    }
}

/// How many boards whois shows on the IMP ladder.
async fn boards_of(player: &Caller) -> i64 {
    let whois = player.get("/v1/me").await.ok();
    let mut standings = whois["standings"].as_array().into_iter().flatten();
    standings.find(|one| one["ladder"] == "imp").and_then(|one| one["played"].as_i64()).unwrap_or(0)
}

async fn await_boards(player: &Caller, least: i64) -> Result<i64> {
    let start = Instant::now();
    loop {
        let boards = boards_of(player).await;
        if boards >= least {
            return Ok(boards);
        }
        ensure!(start.elapsed().as_secs() < 60, "a result of {} never showed", player.name);
        sleep(Duration::from_millis(10)).await;
    }
}

/// By SQL, since the service deals a table one board at a time, and the load must not pause.
async fn hand_out(
    server: &Server,
    fours: &[[Caller; 4]],
    rounds: u32,
    bare: bool,
) -> Result<Vec<Finished>> {
    let insert = "
        WITH board AS (
            INSERT INTO duplicate.boards (number, dealer, vulnerable, deal, method)
            VALUES ($1, $2, $3, $4, $5) RETURNING id
        ), opened AS (
            INSERT INTO duplicate.open_boards (board_id, method, places, taken, hand_out_until)
            SELECT id, $5, cardinality($6) / 4, cardinality($6) / 4, now() + interval '1 day' FROM board
        ), people AS (
            SELECT id, (place - 1) / 4 AS four, place
            FROM unnest($6::text[]) WITH ORDINALITY AS given (name, place)
            JOIN players.members ON name_key = given.name
        ), seen AS (
            INSERT INTO duplicate.seen (board_id, player_id) SELECT board.id, people.id FROM board, people
        ), plays AS (
            INSERT INTO duplicate.plays (board_id, table_id, host_id, house, players, expires_at)
            SELECT board.id, -min(people.id), min(people.id), false, array_agg(people.id ORDER BY place),
                   now() + interval '2 hours'
            FROM board, people GROUP BY board.id, four ORDER BY four RETURNING id
        )
        SELECT id FROM plays ORDER BY id";
    let (mut db, mut plays) = (server.database().await, Vec::new());
    let mut luck = hands::luck(server.count("duplicate.boards").await.unsigned_abs());
    for number in 1..=rounds {
        let (dealer, vulnerable) = (Seat::dealer_of(number), Vulnerability::of_board(number));
        let mut round = Vec::new();
        for field in fours.chunks(PLACES as usize) {
            let deal = hands::deal(&mut luck);
            let ids = sqlx::query_scalar::<_, i64>(insert)
                .bind(number as i32)
                .bind(dealer.to_string())
                .bind(vulnerable.to_string())
                .bind(deal.to_string())
                .bind(Method::CrossImps.to_string())
                .bind(Vec::from_iter(field.as_flattened().iter().map(|player| &*player.name)));
            for id in ids.fetch_all(&mut db).await? {
                let hand = Hand::random(&deal, dealer, &mut luck);
                let (play_id, calls, cards) =
                    (id.to_string(), texts(&hand.calls), texts(&hand.cards));
                round.push(Finished {
                    table: round.len(),
                    json: json!({"calls": calls, "cards": cards, "bare": bare}).to_string(),
                    request: ReportResultRequest {
                        play_id,
                        calls,
                        cards,
                        bare,
                        ..Default::default()
                    },
                    score_ns: hand.outcome.score_ns(vulnerable),
                });
            }
        }
        round.shuffle(&mut luck);
        plays.extend(round);
    }
    Ok(plays)
}
