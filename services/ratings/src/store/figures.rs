//! The stored ratings and histories, as a fit compares and writes them.

use std::collections::HashMap;

use gps_ids::PlayerId;
use gps_platform::Result;
use sqlx::PgConnection;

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
