//! The replicas, and the shards that each holds.

use std::time::Duration;

use gps_ids::ReplicaId;
use gps_platform::Result;
use sqlx::{PgConnection, PgExecutor};

use crate::shards::SHARDS;

pub(crate) struct Replica {
    pub(crate) id: ReplicaId,
    pub(crate) address: String,
    pub(crate) is_leaving: bool,
    /// Its lease has not run out.
    pub(crate) is_live: bool,
    /// Each with its term.
    pub(crate) shards: Vec<(usize, i64)>,
}

/// Renews a replica's lease, and frees the shards of any other that is gone.
pub(crate) async fn renew(
    db: &mut PgConnection,
    own: ReplicaId,
    address: &str,
    is_leaving: bool,
    lease: Duration,
) -> Result<()> {
    let renewal = sqlx::query!(
        "WITH gone AS (
             DELETE FROM house.replicas WHERE id = ANY (ARRAY(
                 SELECT id FROM house.replicas
                 WHERE id <> $1
                   AND (held_until < now() OR NOT EXISTS (SELECT FROM pg_stat_get_activity(session)))
                 FOR UPDATE SKIP LOCKED
             ))
         )
         INSERT INTO house.replicas (id, address, session, leaving, held_until)
         VALUES ($1, $2, pg_backend_pid(), $3, now() + make_interval(secs => $4))
         ON CONFLICT (id) DO UPDATE
         SET (address, session, leaving, held_until) = ($2, excluded.session, $3, excluded.held_until)",
        own as ReplicaId,
        address,
        is_leaving,
        lease.as_secs_f64(),
    );
    Ok(renewal.execute(db).await.map(drop)?)
}

pub(crate) async fn all(db: impl PgExecutor<'_>) -> Result<Vec<Replica>> {
    let query = sqlx::query!(
        r#"SELECT id "id!", address "address!", leaving "leaving!", held_until >= now() "live!",
                  coalesce(shards, '{}') "shards!", coalesce(terms, '{}') "terms!"
           FROM house.replicas LEFT JOIN (
               SELECT holder, array_agg(shard) shards, array_agg(term) terms
               FROM house.shards WHERE shard < $1 GROUP BY holder
           ) AS held ON holder = id"#,
        SHARDS as i32,
    );
    let replicas = query.map(|row| Replica {
        id: ReplicaId(row.id),
        address: row.address,
        is_leaving: row.leaving,
        is_live: row.live,
        shards: row.shards.into_iter().map(|shard| shard as usize).zip(row.terms).collect(),
    });
    Ok(replicas.fetch_all(db).await?)
}

/// Gives each shard to a replica for a new term, if it is free or is the giver's own. They must be in
/// order, so that two givers cannot deadlock.
pub(crate) async fn give(
    db: &mut PgConnection,
    giver: ReplicaId,
    moves: &[(usize, ReplicaId)],
) -> Result<()> {
    let (shards, takers): (Vec<_>, Vec<_>) =
        moves.iter().map(|&(shard, taker)| (shard as i32, taker)).unzip();
    let upsert = sqlx::query!(
        "INSERT INTO house.shards AS s (shard, holder) SELECT * FROM unnest($2::int[], $3::bigint[])
         ON CONFLICT (shard) DO UPDATE SET holder = excluded.holder, term = nextval('house.terms')
         WHERE s.holder = $1",
        giver as ReplicaId,
        &shards,
        &takers as &[ReplicaId],
    );
    Ok(upsert.execute(db).await.map(drop)?)
}
