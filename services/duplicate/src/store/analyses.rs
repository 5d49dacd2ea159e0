//! Deals and results that wait for analysis, and what it found. Triggers add the rows.

use gps_platform::Result;
use sqlx::{PgConnection, PgPool};

/// For how long work that has been begun is left to the process that began it.
pub(super) const HELD_SECONDS: f64 = 120.0;

/// Takes the deal that has waited longest. Those of imported events come last.
pub(crate) async fn begin_deal(db: &PgPool) -> Result<Option<String>> {
    let update = sqlx::query_scalar!(
        "UPDATE duplicate.analyses SET due_at = now() + make_interval(secs => $1)
         WHERE deal = (
             SELECT deal FROM duplicate.analyses WHERE tricks IS NULL AND due_at <= now()
             ORDER BY imported, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
         )
         RETURNING deal",
        HELD_SECONDS,
    );
    Ok(update.fetch_optional(db).await?)
}

pub(crate) async fn finish_deal(db: &PgPool, deal: &str, tricks: &[u8]) -> Result<()> {
    sqlx::query!("UPDATE duplicate.analyses SET tricks = $2 WHERE deal = $1", deal, tricks)
        .execute(db)
        .await?;
    Ok(())
}

pub(crate) struct Played {
    pub(crate) result: i64,
    pub(crate) deal: String,
    pub(crate) contract: String,
    pub(crate) declarer: String,
    pub(crate) cards: String,
}

/// Takes the result that has waited longest. Those of imported events come last.
pub(crate) async fn begin_review(db: &PgPool) -> Result<Option<Played>> {
    let update = sqlx::query_as!(
        Played,
        r#"UPDATE duplicate.reviews SET due_at = now() + make_interval(secs => $1)
           FROM duplicate.results r JOIN duplicate.boards b ON b.id = r.board_id
           WHERE r.id = result_id AND result_id = (
               SELECT result_id FROM duplicate.reviews WHERE body IS NULL AND due_at <= now()
               ORDER BY imported, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
           )
           RETURNING r.id result, deal "deal!", contract "contract!", declarer "declarer!", cards"#,
        HELD_SECONDS,
    );
    Ok(update.fetch_optional(db).await?)
}

pub(crate) async fn finish_review(db: &PgPool, result: i64, body: &[u8]) -> Result<()> {
    sqlx::query!("UPDATE duplicate.reviews SET body = $2 WHERE result_id = $1", result, body)
        .execute(db)
        .await?;
    Ok(())
}

pub(crate) struct Known {
    pub(crate) board: i64,
    pub(crate) tricks: Option<Vec<u8>>,
    /// The results that have a review, and the review of each.
    pub(crate) reviewed: Vec<i64>,
    pub(crate) reviews: Vec<Vec<u8>>,
}

pub(crate) async fn of_boards(db: &mut PgConnection, boards: &[i64]) -> Result<Vec<Known>> {
    let query = sqlx::query_as!(
        Known,
        r#"SELECT b.id board, a.tricks, coalesce(ids, '{}') "reviewed!", coalesce(bodies, '{}') "reviews!"
           FROM duplicate.boards b JOIN duplicate.analyses a ON a.deal = b.deal, LATERAL (
               SELECT array_agg(r.id ORDER BY r.id) ids, array_agg(body ORDER BY r.id) bodies
               FROM duplicate.results r JOIN duplicate.reviews ON result_id = r.id
               WHERE r.board_id = b.id AND body IS NOT NULL
           ) AS reviews
           WHERE b.id = ANY ($1)"#,
        boards,
    );
    Ok(query.fetch_all(db).await?)
}
