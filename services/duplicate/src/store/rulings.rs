//! Changing a result's score, and keeping the one that it came with.

use gps_bridge::Award;
use gps_platform::Result;
use sqlx::PgConnection;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    AsPlayed,
    Void,
    Score(i32),
    Awards(Award, Award),
}

/// Marks the result's board and returns it, if there is such a result.
pub(crate) async fn apply(tx: &mut PgConnection, id: i64, verdict: Verdict) -> Result<Option<i64>> {
    sqlx::query!(
        "INSERT INTO duplicate.rulings (result_id, score_ns, award_ns, award_ew, tables)
         SELECT id, score_ns, award_ns, award_ew, tables FROM duplicate.results WHERE id = $1
         ON CONFLICT DO NOTHING",
        id,
    )
    .execute(&mut *tx)
    .await?;
    let (score, ns, ew) = match verdict {
        Verdict::AsPlayed | Verdict::Void => (None, None, None),
        Verdict::Score(score) => (Some(score), None, None),
        Verdict::Awards(ns, ew) => (None, Some(ns.to_string()), Some(ew.to_string())),
    };
    let update = sqlx::query_scalar!(
        "WITH ruled AS (
             UPDATE duplicate.results
             SET score_ns = CASE WHEN $3::text IS NULL THEN coalesce($2, first.score_ns) END,
                 award_ns = CASE WHEN $2::integer IS NULL THEN coalesce($3, first.award_ns) END,
                 award_ew = CASE WHEN $2::integer IS NULL THEN coalesce($4, first.award_ew) END,
                 tables = CASE WHEN $5 THEN 0 ELSE first.tables END
             FROM duplicate.rulings first WHERE id = $1 AND result_id = id
             RETURNING board_id
         )
         INSERT INTO duplicate.marks (board_id) SELECT board_id FROM ruled RETURNING board_id",
        id,
        score,
        ns,
        ew,
        verdict == Verdict::Void,
    );
    Ok(update.fetch_optional(tx).await?)
}
