//! Marks, credits and totals.

use gps_bridge::Total;
use gps_ids::{BoardId, PlayerId};
use gps_platform::Result;
use sqlx::{PgConnection, PgPool};

use crate::totals::{Credit, Totals};

/// Makes this the only scorer until the transaction ends, so batches commit in order.
pub async fn lock_scorer(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("SELECT pg_advisory_xact_lock(1728, 2)").execute(tx).await?;
    Ok(())
}

/// A new number changes who is provisional, so every total is published again.
pub(crate) async fn set_min_boards(db: &PgPool, min_boards: i32) -> Result<()> {
    let mut tx = db.begin().await?;
    lock_scorer(&mut tx).await?;
    sqlx::query!(
        "WITH changed AS (
             UPDATE duplicate.scorer SET min_boards = $1, batch = batch + 1 WHERE min_boards <> $1
             RETURNING batch
         )
         UPDATE duplicate.totals SET batch = changed.batch FROM changed",
        min_boards,
    )
    .execute(&mut *tx)
    .await?;
    Ok(tx.commit().await?)
}

pub(crate) async fn any_marks(db: &PgPool) -> Result<bool> {
    let first = sqlx::query!("SELECT id FROM duplicate.marks ORDER BY id LIMIT 1");
    Ok(first.fetch_optional(db).await?.is_some())
}

/// Deletes the oldest marks, and returns the board of each.
pub(crate) async fn take_marks(tx: &mut PgConnection, most: usize) -> Result<Vec<BoardId>> {
    let delete = sqlx::query_scalar!(
        r#"DELETE FROM duplicate.marks
           WHERE id = ANY (ARRAY(SELECT id FROM duplicate.marks ORDER BY id LIMIT $1))
           RETURNING board_id "board: BoardId""#,
        most as i64,
    );
    Ok(delete.fetch_all(tx).await?)
}

pub(crate) async fn marked_boards(tx: &mut PgConnection) -> Result<Vec<BoardId>> {
    let query =
        sqlx::query_scalar!(r#"SELECT DISTINCT board_id "id: BoardId" FROM duplicate.marks"#);
    Ok(query.fetch_all(tx).await?)
}

pub(crate) async fn credits(tx: &mut PgConnection, boards: &[BoardId]) -> Result<Vec<Credit>> {
    let query = sqlx::query_as!(
        Credit,
        r#"SELECT board_id AS board, ladder, players "players: Vec<PlayerId>", points
           FROM duplicate.credits WHERE board_id = ANY ($1) ORDER BY board_id, ladder"#,
        boards as &[BoardId],
    );
    Ok(query.fetch_all(tx).await?)
}

/// Makes these the only credits that the boards have.
pub(crate) async fn replace_credits(
    tx: &mut PgConnection,
    boards: &[BoardId],
    new: &[Credit],
) -> Result<()> {
    sqlx::query!("DELETE FROM duplicate.credits WHERE board_id = ANY ($1)", boards as &[BoardId])
        .execute(&mut *tx)
        .await?;
    // Postgres has no ragged arrays, so rows that hold arrays travel as JSON.
    sqlx::query!(
        "INSERT INTO duplicate.credits (board_id, ladder, players, points)
         SELECT * FROM json_to_recordset($1::text::json)
             AS c (board bigint, ladder text, players bigint[], points bigint[])",
        super::json(new)?,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Adds to the totals, and stamps those that change with a new batch number.
pub(crate) async fn add(tx: &mut PgConnection, changes: &Totals) -> Result<()> {
    let changes = changes.iter().filter(|(_, change)| **change != Total::default());
    let (ladders, players, points, boards): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = changes
        .map(|((ladder, player), change)| (ladder.clone(), *player, change.units, change.boards))
        .collect();
    sqlx::query!(
        "WITH scorer AS (UPDATE duplicate.scorer SET batch = batch + 1 RETURNING batch)
         INSERT INTO duplicate.totals AS t (ladder, player_id, points, boards, batch)
         SELECT * FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::int[]), scorer
         ON CONFLICT (ladder, player_id) DO UPDATE
         SET points = t.points + excluded.points, boards = t.boards + excluded.boards,
             batch = excluded.batch",
        &ladders,
        &players as &[PlayerId],
        &points,
        &boards,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn all(tx: &mut PgConnection) -> Result<Totals> {
    let rows =
        sqlx::query!("SELECT ladder, player_id, points, boards FROM duplicate.totals").map(|row| {
            ((row.ladder, PlayerId(row.player_id)), Total { units: row.points, boards: row.boards })
        });
    Ok(rows.fetch_all(tx).await?.into_iter().collect())
}
