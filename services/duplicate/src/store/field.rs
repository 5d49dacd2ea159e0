//! The robot field's turns at the open boards.

use gps_bridge::{Call, Card, Outcome, Vulnerability, join_list};
use gps_platform::Result;
use gps_proto::v1::Source;
use sqlx::PgPool;

use super::analyses::HELD_SECONDS;
use crate::traveller::ENOUGH_RESULTS;

pub(crate) struct Turn {
    board: i64,
    /// How many tables of the field have played the board before.
    pub(crate) table: i32,
    pub(crate) deal: String,
    pub(crate) dealer: String,
    pub(crate) vulnerable: String,
    pub(crate) method: String,
}

/// Takes a board that still needs robots. Every board gets its first table before any its second.
pub(crate) async fn begin(db: &PgPool, tables: i32) -> Result<Option<Turn>> {
    let update = sqlx::query_as!(
        Turn,
        r#"UPDATE duplicate.open_boards o SET robots_due_at = now() + make_interval(secs => $3)
           FROM duplicate.boards b
           WHERE b.id = o.board_id AND o.board_id = (
               SELECT board_id FROM duplicate.open_boards
               WHERE robot_tables < $1 AND finished < $2 AND robots_due_at <= now()
               ORDER BY robot_tables, board_id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
           )
           RETURNING b.id board, robot_tables "table", deal "deal!", dealer, vulnerable, b.method"#,
        tables,
        ENOUGH_RESULTS as i32,
        HELD_SECONDS,
    );
    Ok(update.fetch_optional(db).await?)
}

/// Stores a table's result and its mark, unless the board has closed or another process was first.
pub(crate) async fn finish(
    db: &PgPool,
    turn: &Turn,
    calls: &[Call],
    cards: &[Card],
    outcome: Outcome,
    vulnerability: Vulnerability,
) -> Result<()> {
    sqlx::query!(
        "WITH counted AS (
             UPDATE duplicate.open_boards SET robot_tables = robot_tables + 1, robots_due_at = now()
             WHERE board_id = $1 AND robot_tables = $2 RETURNING board_id
         ), result AS (
             INSERT INTO duplicate.results (
                 board_id, source, north, east, south, west,
                 contract, declarer, tricks, score_ns, lead, calls, cards, played_at
             )
             SELECT board_id, $3, -5, -6, -7, -8, $4, $5, $6, $7, $8, $9, $10, now() FROM counted
         )
         INSERT INTO duplicate.marks (board_id) SELECT board_id FROM counted",
        turn.board,
        turn.table,
        Source::House.as_str_name(),
        outcome.contract_text(),
        outcome.declarer().map(|seat| seat.to_string()),
        outcome.tricks().map(|tricks| i32::from(tricks.count())),
        outcome.score_ns(vulnerability),
        cards.first().map(ToString::to_string),
        join_list(calls),
        join_list(cards),
    )
    .execute(db)
    .await?;
    Ok(())
}
