//! Club ladders. Whoever changes one holds the scorer's lock.

use gps_ids::PlayerId;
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
    pub(crate) made_by: PlayerId,
    /// The name of whoever made it.
    pub(crate) maker: String,
}

pub(crate) async fn all(db: impl PgExecutor<'_>) -> Result<Vec<Ladder>> {
    let query = sqlx::query_as!(
        Ladder,
        r#"SELECT id, title, part_of, first_day, last_day, sources, series, min_boards, made_by,
                  (SELECT name FROM players.people p WHERE p.id = made_by) "maker!"
           FROM events.club_ladders ORDER BY id"#,
    );
    Ok(query.fetch_all(db).await?)
}

/// Whether any game has a ladder of this id.
pub(crate) async fn is_taken(tx: &mut PgConnection, id: &str) -> Result<bool> {
    let query = sqlx::query!("SELECT ladder FROM scoreboard.ladders WHERE ladder = $1", id);
    Ok(query.fetch_optional(tx).await?.is_some())
}

pub(crate) async fn put(tx: &mut PgConnection, ladder: &Ladder) -> Result<()> {
    sqlx::query!(
        "INSERT INTO events.club_ladders
             (id, title, part_of, first_day, last_day, sources, series, min_boards, made_by)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (id) DO UPDATE
         SET title = $2, part_of = $3, first_day = $4, last_day = $5, sources = $6, series = $7,
             min_boards = $8",
        ladder.id,
        ladder.title,
        ladder.part_of,
        ladder.first_day,
        ladder.last_day,
        &ladder.sources,
        ladder.series,
        ladder.min_boards,
        ladder.made_by.0,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn delete(tx: &mut PgConnection, id: &str) -> Result<()> {
    sqlx::query!("DELETE FROM events.club_ladders WHERE id = $1", id).execute(tx).await?;
    Ok(())
}
