//! Writing a federation's history straight into the database. The service's own scorer makes the totals.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use gps_bridge::{Method, Seat, Vulnerability, join_list};
use gps_testing::{Caller, Server};
use rand::seq::SliceRandom;
use sqlx::{Connection, PgConnection};

use crate::Size;
use crate::hands::{self, Hand};

/// Tables that play each board.
pub(crate) const PLACES: u32 = 16;
/// Boards that the same 64 people play together, before the field is shuffled.
const SITTING: u32 = 4;
/// Two players who are on so many boards, if there are that many, and in no sitting.
pub(crate) const REGULARS: [(u32, u32); 2] = [(1, 10_000), (2, 100)];
/// Boards that are sent at a time.
const STRIDE: usize = 2000;

pub(crate) fn name(player: u32) -> String {
    format!("player-{player}")
}

/// A new account with this role.
pub(crate) async fn official(server: &Server, role: &str) -> Caller {
    server.official(&format!("{role}-{}", server.count("players.members").await), role).await
}

pub(crate) async fn fill(server: &Server, size: Size) -> Result<()> {
    let used = "players.members WHERE NOT players.is_robot(id)";
    ensure!(server.count(used).await == 0, "that database has accounts; name a new folder");
    eprintln!("Loading {} players and {} results.", size.players, size.results);
    server.player(&name(1)).await;
    let mut db = server.database().await;
    let mut tx = db.begin().await?;
    // This lifts foreign keys and triggers, which would double the time.
    sqlx::raw_sql("SET LOCAL session_replication_role = replica").execute(&mut *tx).await?;
    sqlx::query(
        "INSERT INTO players.members (name, name_key, guest_key, full_name, email, password_hash, role)
         SELECT 'player-' || n, 'player-' || n, CASE WHEN n > $2 THEN 'player-' || n END,
                CASE WHEN n > $2 THEN '' ELSE 'Player Number ' || n END,
                CASE WHEN n > $2 THEN '' ELSE n || '@club.example' END,
                CASE WHEN n <= $2 THEN password_hash END, CASE WHEN n <= $2 THEN role END
         FROM generate_series(2, $1) AS n, players.members WHERE id = 1 ORDER BY n",
    )
    .bind(size.players as i32)
    .bind(size.accounts() as i32)
    .execute(&mut *tx)
    .await?;
    copy_results(&mut tx, size).await?;
    sqlx::raw_sql(DERIVED).execute(&mut *tx).await?;
    tx.commit().await?;

    sqlx::raw_sql("ANALYZE; INSERT INTO duplicate.marks (board_id) SELECT id FROM duplicate.boards ORDER BY id")
        .execute(&mut db)
        .await?;
    await_scorer(&mut db).await?;
    for upkeep in ["VACUUM ANALYZE", "CHECKPOINT"] {
        sqlx::raw_sql(upkeep).execute(&mut db).await?;
    }
    Ok(())
}

/// A fit of the rating would take a core from whatever happened to be timed just then.
pub(crate) async fn allow_fits(server: &Server, are_allowed: bool) {
    let from = if are_allowed { "now()" } else { "now() + interval '1 day'" };
    let put_off = format!(
        "INSERT INTO ratings.fits (ladder, retry_at) VALUES (ratings.ladder_of(NULL), {from})
         ON CONFLICT (ladder) DO UPDATE SET retry_at = excluded.retry_at"
    );
    server.execute(&put_off).await;
}

/// Waits until every result is in the totals.
pub(crate) async fn await_scorer(db: &mut PgConnection) -> Result<()> {
    let waits = "SELECT EXISTS (SELECT FROM duplicate.marks) OR EXISTS (SELECT FROM house.outbox)";
    while sqlx::query_scalar(waits).fetch_one(&mut *db).await? {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    Ok(())
}

/// The rest of what the service would have written with those rows.
const DERIVED: &str = "
    INSERT INTO duplicate.plays (
        id, board_id, table_id, host_id, house, players, state, expires_at, report, reported_by
    ) OVERRIDING SYSTEM VALUE
    SELECT id, board_id, 0, north, true, ARRAY[north, east, south, west], 'finished', played_at,
           sha256(cards::bytea), 'NS'
    FROM duplicate.results;
    INSERT INTO duplicate.played (board_id, player_id, played_at)
    SELECT board_id, unnest(ARRAY[north, east, south, west]), played_at FROM duplicate.results;
    INSERT INTO duplicate.reviews (result_id, imported) SELECT id, false FROM duplicate.results;
    INSERT INTO duplicate.analyses (deal, imported) SELECT deal, false FROM duplicate.boards;
    SELECT setval(pg_get_serial_sequence('duplicate.boards', 'id'), max(id)),
           setval('duplicate.board_numbers', max(number)) FROM duplicate.boards;
    SELECT setval(pg_get_serial_sequence('duplicate.results', 'id'), max(id)),
           setval(pg_get_serial_sequence('duplicate.plays', 'id'), max(id)) FROM duplicate.results";

async fn copy_results(db: &mut PgConnection, size: Size) -> Result<()> {
    let (mut luck, boards) = (hands::luck(1992), size.results.div_ceil(PLACES));
    let mut everyone: Vec<u32> = (REGULARS.len() as u32 + 1..=size.players).collect();
    let sittings = everyone.len() as u32 / (4 * PLACES);
    for stride in Vec::from_iter(0..boards).chunks(STRIDE) {
        let (mut board_rows, mut result_rows) = (String::new(), String::new());
        for &board in stride {
            // Everyone sits once at IMPs, then once at matchpoints, and so on.
            let (round, sitting) = (board / SITTING / sittings, board / SITTING % sittings);
            if board % (SITTING * sittings) == 0 {
                everyone.shuffle(&mut luck);
            }
            let method = if round % 2 == 0 { Method::CrossImps } else { Method::Matchpoints };
            let (id, deal) = (board + 1, hands::deal(&mut luck));
            let (dealer, vulnerable) = (Seat::dealer_of(id), Vulnerability::of_board(id));
            writeln!(board_rows, "{id}\t{id}\t{dealer}\t{vulnerable}\t{deal}\t{method}")?;

            let fours = everyone.as_chunks::<4>().0[(sitting * PLACES) as usize..].iter();
            let results = board * PLACES + 1..=size.results.min(id * PLACES);
            for (table, (result, &[north, east, south, west])) in results.zip(fours).enumerate() {
                let regular = REGULARS.get(table).filter(|(_, wanted)| {
                    let every = (boards / wanted).max(1);
                    board % every == 0 && board / every < *wanted
                });
                let north = regular.map_or(north, |&(player, _)| player);
                let Hand { calls, cards, outcome, .. } = Hand::random(&deal, dealer, &mut luck);
                let (declarer, tricks) =
                    outcome.declarer().zip(outcome.tricks()).expect("a contract");
                let time = jiff::Timestamp::from_second(1_600_000_000 + i64::from(result))?;
                writeln!(
                    result_rows,
                    "{result}\t{result}\t{id}\tSOURCE_HOUSE\t{north}\t{east}\t{south}\t{west}\t{}\t\
                     {declarer}\t{}\t{}\t{}\t{}\t{}\t{time}",
                    outcome.contract_text(),
                    tricks.count(),
                    outcome.score_ns(vulnerable),
                    cards[0],
                    join_list(&calls),
                    join_list(&cards),
                )?;
            }
        }
        let into_boards =
            "COPY duplicate.boards (id, number, dealer, vulnerable, deal, method) FROM STDIN";
        let into_results = "COPY duplicate.results (
                id, play_id, board_id, source, north, east, south, west, contract, declarer, tricks,
                score_ns, lead, calls, cards, played_at
            ) FROM STDIN";
        for (statement, rows) in [(into_boards, board_rows), (into_results, result_rows)] {
            let mut copy = db.copy_in_raw(statement).await?;
            copy.send(rows.as_bytes()).await?;
            copy.finish().await?;
        }
    }
    Ok(())
}
