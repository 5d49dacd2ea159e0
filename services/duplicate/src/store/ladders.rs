//! Club ladders. Whoever changes one holds the scorer's lock.

use std::collections::HashMap;

use gps_bridge_files::fold_name;
use gps_platform::Result;
use sqlx::{PgConnection, PgExecutor};
use time::Date;

pub(crate) struct Ladder {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) part_of: String,
    pub(crate) first_day: Option<Date>,
    pub(crate) last_day: Option<Date>,
    pub(crate) sources: Vec<String>,
    pub(crate) series: String,
    pub(crate) min_boards: Option<i32>,
    pub(crate) made_by: i64,
    /// The name of whoever made it.
    pub(crate) maker: String,
}

pub(crate) async fn all(db: impl PgExecutor<'_>) -> Result<Vec<Ladder>> {
    let query = sqlx::query_as!(
        Ladder,
        r#"SELECT id, title, part_of, first_day, last_day, sources, series, min_boards, made_by,
                  (SELECT name FROM players.people p WHERE p.id = made_by) "maker!"
           FROM duplicate.club_ladders ORDER BY id"#,
    );
    Ok(query.fetch_all(db).await?)
}

/// Whether any game has a ladder of this id.
pub(crate) async fn is_taken(tx: &mut PgConnection, id: &str) -> Result<bool> {
    let query = sqlx::query!("SELECT ladder FROM scoreboard.ladders WHERE ladder = $1", id);
    Ok(query.fetch_optional(tx).await?.is_some())
}

/// Stores a ladder, and marks each board that it did count or may count. Its totals are published
/// again, since another least number of boards changes who is provisional.
pub(crate) async fn put(tx: &mut PgConnection, ladder: &Ladder) -> Result<()> {
    sqlx::query!(
        "WITH stored AS (
             INSERT INTO duplicate.club_ladders
                 (id, title, part_of, first_day, last_day, sources, series, min_boards, made_by)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT (id) DO UPDATE
             SET title = $2, part_of = $3, first_day = $4, last_day = $5, sources = $6, series = $7,
                 min_boards = $8
         ), scorer AS (
             UPDATE duplicate.scorer SET batch = batch + 1 RETURNING batch
         ), published AS (
             UPDATE duplicate.totals SET batch = scorer.batch FROM scorer WHERE ladder = $1
         )
         INSERT INTO duplicate.marks (board_id)
         SELECT board_id FROM duplicate.credits WHERE ladder = $1::text
         UNION
         SELECT board_id
         FROM duplicate.results JOIN duplicate.boards b ON b.id = board_id
              LEFT JOIN duplicate.events e ON e.id = event_id
         WHERE source = ANY ($6) AND (b.method = 'mp') = ($3 = 'mp') AND daterange($4, $5, '[]')
             @> coalesce(played_on, (coalesce(played_at, imported_at) AT TIME ZONE 'UTC')::date)",
        ladder.id,
        ladder.title,
        ladder.part_of,
        ladder.first_day,
        ladder.last_day,
        &ladder.sources,
        ladder.series,
        ladder.min_boards,
        ladder.made_by,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Deletes a ladder, and marks the boards that it counted.
pub(crate) async fn delete(tx: &mut PgConnection, id: &str) -> Result<()> {
    sqlx::query!(
        "WITH gone AS (DELETE FROM duplicate.club_ladders WHERE id = $1)
         INSERT INTO duplicate.marks (board_id)
         SELECT board_id FROM duplicate.credits WHERE ladder = $1",
        id,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// As much of an imported event as a ladder asks about.
pub(crate) struct Occasion {
    pub(crate) folded_title: String,
    /// Its date, or else the day of its import.
    pub(crate) day: Date,
}

pub(crate) async fn occasions(
    db: &mut PgConnection,
    events: &[i64],
) -> Result<HashMap<i64, Occasion>> {
    let query = sqlx::query!(
        r#"SELECT id, title, coalesce(played_on, (imported_at AT TIME ZONE 'UTC')::date) "day!"
           FROM duplicate.events WHERE id = ANY ($1)"#,
        events,
    )
    .map(|row| (row.id, Occasion { folded_title: fold_name(&row.title), day: row.day }));
    Ok(query.fetch_all(db).await?.into_iter().collect())
}
