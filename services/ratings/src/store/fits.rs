//! When each rating was fitted, and when it is due again.

use std::time::Duration;

use gps_ids::ClubId;
use gps_platform::Result;
use gps_proto::v1::RatingFit;
use sqlx::{PgConnection, PgExecutor, PgPool};

use crate::Scope;

/// A change to an event starts the service's fit unless more rest than this is owed. So one night is
/// rated at once, and only a stream of them is gathered into fewer fits.
const REST_ON_CREDIT: Duration = Duration::from_secs(600);
/// Results from the tables never stop coming. They wait until no rest is owed, and at least this long.
const SHORTEST_REST: Duration = Duration::from_secs(5);

pub(crate) async fn is_due(db: impl PgExecutor<'_>, scope: &Scope) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT coalesce(retry_at <= now(), true) AND (
               CASE WHEN $1::text IS NOT NULL THEN ratings.is_behind($1)
               WHEN ratings.is_behind(NULL) THEN rest_until <= now() + make_interval(secs => $2)
               ELSE scorer_batch <> p.batch
                   AND greatest(rest_until, fitted_at + make_interval(secs => $3)) <= now() END
           ) "is_due!"
           FROM duplicate.progress p LEFT JOIN ratings.fits ON ladder = ratings.ladder_of($1)"#,
        scope.club(),
        REST_ON_CREDIT.as_secs_f64(),
        SHORTEST_REST.as_secs_f64(),
    );
    Ok(query.fetch_one(db).await?)
}

/// The one that has waited longest comes first.
pub(crate) async fn due_clubs(db: &PgPool) -> Result<Vec<ClubId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT m.club "club!: ClubId" FROM ratings.marks m LEFT JOIN ratings.fits f USING (club)
           WHERE m.club IS NOT NULL AND coalesce(retry_at <= now(), true)
           GROUP BY m.club ORDER BY min(id)"#,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn clubs(db: &PgPool) -> Result<Vec<ClubId>> {
    let query = sqlx::query_scalar!(r#"SELECT id "id!: ClubId" FROM clubs.settings ORDER BY id"#);
    Ok(query.fetch_all(db).await?)
}

/// Makes this the only fit of a rating until the transaction ends, unless another has begun.
pub(crate) async fn try_lock(tx: &mut PgConnection, scope: &Scope) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT pg_try_advisory_xact_lock(1729, hashtext($1)) "locked!""#,
        scope.ladder(),
    );
    Ok(query.fetch_one(tx).await?)
}

/// What has happened since the last fit.
pub(crate) struct Seen {
    pub(crate) marks: Vec<i64>,
    pub(crate) scorer_batch: i64,
    pub(crate) is_up_to_date: bool,
}

pub(crate) async fn seen(db: &mut PgConnection, scope: &Scope) -> Result<Seen> {
    let query = sqlx::query_as!(
        Seen,
        r#"SELECT marks "marks!", p.batch "scorer_batch!",
               marks = '{}' AND ($1::text IS NOT NULL OR scorer_batch = p.batch AND NOT has_waiting)
                   "is_up_to_date!"
           FROM duplicate.progress p LEFT JOIN ratings.fits ON ladder = ratings.ladder_of($1), (
               SELECT ARRAY(SELECT id FROM ratings.marks WHERE club IS NOT DISTINCT FROM $1)
           ) AS m (marks)"#,
        scope.club(),
    );
    Ok(query.fetch_one(db).await?)
}

pub(crate) async fn state(db: &mut PgConnection, scope: &Scope) -> Result<RatingFit> {
    let up_to_date = seen(db, scope).await?.is_up_to_date;
    let query = sqlx::query!(
        r#"SELECT day "day?", fitted_at "fitted_at?", retry_at IS NOT NULL "failed!",
               EXISTS (SELECT FROM ratings.left_out l WHERE l.club = $1) "left_out!"
           FROM (SELECT) AS one LEFT JOIN ratings.fits ON ladder = ratings.ladder_of($1)"#,
        scope.club(),
    );
    let row = query.fetch_one(db).await?;
    Ok(RatingFit {
        ladder: scope.ladder(),
        date: row.day.map(|day| day.to_string()),
        fitted_at: row.fitted_at.map(gps_platform::timestamp),
        up_to_date,
        failed: row.failed,
        left_out: row.left_out,
    })
}

/// Whether that changed anything.
pub(crate) async fn leave_out(
    tx: &mut PgConnection,
    club: &ClubId,
    is_left_out: bool,
) -> Result<bool> {
    let query = sqlx::query!(
        "WITH added AS (
             INSERT INTO ratings.left_out SELECT $1 WHERE $2 ON CONFLICT DO NOTHING RETURNING club
         ), removed AS (
             DELETE FROM ratings.left_out WHERE club = $1 AND NOT $2 RETURNING club
         )
         INSERT INTO ratings.marks (club) SELECT NULL FROM (TABLE added UNION TABLE removed) AS changed",
        &club.0,
        is_left_out,
    );
    Ok(query.execute(tx).await?.rows_affected() > 0)
}

/// Records a fit that has dealt with these marks, and adds to the rest that is owed.
pub(crate) async fn finish(
    tx: &mut PgConnection,
    scope: &Scope,
    marks: &[i64],
    scorer_batch: i64,
    rest: Duration,
) -> Result<()> {
    let query = sqlx::query!(
        "WITH seen AS (DELETE FROM ratings.marks WHERE id = ANY ($2))
         UPDATE ratings.fits SET fitted_at = clock_timestamp(), scorer_batch = $3, retry_at = NULL,
             rest_until = greatest(rest_until, clock_timestamp()) + make_interval(secs => $4)
         WHERE ladder = $1",
        scope.ladder(),
        marks,
        scorer_batch,
        rest.as_secs_f64(),
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn put_off(db: &PgPool, scope: &Scope, by: Duration) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO ratings.fits (ladder, club, retry_at)
         VALUES (ratings.ladder_of($1), $1, now() + make_interval(secs => $2))
         ON CONFLICT (ladder) DO UPDATE SET retry_at = excluded.retry_at",
        scope.club(),
        by.as_secs_f64(),
    );
    Ok(query.execute(db).await.map(drop)?)
}
