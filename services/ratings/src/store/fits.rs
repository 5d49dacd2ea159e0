//! When a rating is due, and writing its fit.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use gps_ids::{ClubId, PlayerId};
use gps_platform::Result;
use gps_proto::v1::RatingFit;
use sqlx::{PgConnection, PgExecutor, PgPool};

use crate::Scope;
use crate::fitting::Changes;

/// Histories that are sent at a time.
const STRIDE: usize = 500;

#[derive(Default, PartialEq)]
pub(crate) struct Standing {
    pub(crate) rating: f64,
    pub(crate) uncertainty: f64,
    pub(crate) boards: i32,
    pub(crate) provisional: i32,
}

pub(crate) async fn is_due(db: impl PgExecutor<'_>, scope: &Scope) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT coalesce(retry_at <= now(), true) AND (
               EXISTS (SELECT FROM ratings.marks m WHERE m.club IS NOT DISTINCT FROM $1)
               OR $1::text IS NULL AND scorer_batch <> p.batch AND rest_until <= now()
           ) "is_due!"
           FROM duplicate.progress p LEFT JOIN ratings.fits ON ladder = ratings.ladder_of($1)"#,
        scope.club(),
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

/// Bots, and those who are erased.
pub(crate) async fn unlisted(snapshot: &mut PgConnection) -> Result<HashSet<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM players.people WHERE bot OR deleted"#
    );
    Ok(query.fetch_all(snapshot).await?.into_iter().collect())
}

pub(crate) async fn standings(
    snapshot: &mut PgConnection,
    scope: &Scope,
) -> Result<HashMap<PlayerId, Standing>> {
    let query = sqlx::query!(
        "SELECT player_id, rating, uncertainty, boards, provisional FROM ratings.players
         WHERE ladder = $1 AND boards > 0",
        scope.ladder(),
    )
    .map(|row| {
        let (rating, uncertainty) = (row.rating, row.uncertainty);
        let standing =
            Standing { rating, uncertainty, boards: row.boards, provisional: row.provisional };
        (PlayerId(row.player_id), standing)
    });
    Ok(query.fetch_all(snapshot).await?.into_iter().collect())
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Digests {
    Stored,
    /// From the histories themselves, which shows any damage to them.
    Recomputed,
}

pub(crate) async fn digests(
    snapshot: &mut PgConnection,
    scope: &Scope,
    kind: Digests,
) -> Result<HashMap<PlayerId, Vec<u8>>> {
    let query = sqlx::query!(
        r#"SELECT player_id, CASE WHEN $2 THEN digest ELSE ratings.digest_of(h) END "digest!"
           FROM ratings.histories h WHERE ladder = $1"#,
        scope.ladder(),
        kind == Digests::Stored,
    )
    .map(|row| (PlayerId(row.player_id), row.digest));
    Ok(query.fetch_all(snapshot).await?.into_iter().collect())
}

pub(crate) async fn write(tx: &mut PgConnection, scope: &Scope, changes: &Changes) -> Result<()> {
    let (players, ratings, uncertainties, boards, provisional): (
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
    ) = (changes.standings.iter())
        .map(|(id, own)| (id.0, own.rating, own.uncertainty, own.boards, own.provisional))
        .collect();
    sqlx::query!(
        "WITH fit AS (
             INSERT INTO ratings.fits AS f (ladder, club, day, batch)
             VALUES (ratings.ladder_of($1), $1, $2, 1)
             ON CONFLICT (ladder) DO UPDATE
             SET day = excluded.day, batch = f.batch + sign(cardinality($3::bigint[]))::int
             RETURNING ladder, batch
         )
         INSERT INTO ratings.players (ladder, player_id, rating, uncertainty, boards, provisional, batch)
         SELECT ladder, p.*, batch
         FROM fit, unnest($3::bigint[], $4::float8[], $5::float8[], $6::int[], $7::int[]) AS p
         ON CONFLICT (ladder, player_id) DO UPDATE
         SET (rating, uncertainty, boards, provisional, batch) = (
             excluded.rating, excluded.uncertainty, excluded.boards, excluded.provisional, excluded.batch
         )",
        scope.club(),
        changes.day,
        &players,
        &ratings,
        &uncertainties,
        &boards,
        &provisional,
    )
    .execute(&mut *tx)
    .await?;
    write_histories(tx, scope, changes).await
}

async fn write_histories(tx: &mut PgConnection, scope: &Scope, changes: &Changes) -> Result<()> {
    let changed = changes.histories.iter().map(|row| &row.player).chain(&changes.dropped_histories);
    let (changed, ladder) = (Vec::from_iter(changed.map(|player| player.0)), scope.ladder());
    if changed.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "DELETE FROM ratings.histories WHERE ladder = $1 AND player_id = ANY ($2)",
        ladder,
        &changed
    )
    .execute(&mut *tx)
    .await?;
    let mut copy = tx.copy_in_raw("COPY ratings.histories FROM STDIN").await?;
    for rows in changes.histories.chunks(STRIDE) {
        let lines = rows.iter().map(|row| {
            format!("{ladder}\t{}\t\\\\x{}\t{}\n", row.player, hex::encode(row.digest), row.text)
        });
        copy.send(String::from_iter(lines).into_bytes()).await?;
    }
    copy.finish().await?;
    sqlx::query!("SELECT clubs.mark_rated_seasons($1)", scope.club()).execute(tx).await?;
    Ok(())
}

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
             rest_until = clock_timestamp() + make_interval(secs => $4)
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
