//! The pairings that wait to be fought. Each is known by its newer fleet and its older.

use std::time::Duration;

use gps_ids::{FleetId, PlayerId};
use gps_platform::Result;
use gps_skirmish::RULE_SET;
use sqlx::{PgConnection, PgPool};

pub(crate) struct Fought {
    /// Green's and Red's.
    pub(crate) ids: [FleetId; 2],
    pub(crate) seed: i32,
    pub(crate) winner: Option<FleetId>,
    pub(crate) steps: i32,
}

/// Pairs a challenger with each other player's fleet on the hill, and says whether any was new. A slow
/// challenger's pairings make way, and are queued again in its turn.
pub(crate) async fn add(
    tx: &mut PgConnection,
    challenger: FleetId,
    player: PlayerId,
) -> Result<bool> {
    let query = sqlx::query!(
        "WITH put_off AS (DELETE FROM hill.pairings WHERE NOT fought AND $1 NOT IN (newer, older))
         INSERT INTO hill.pairings (newer, older, rule_set)
         SELECT greatest(id, $1), least(id, $1), $3 FROM hill.fleets
         WHERE state = 'ON_HILL' AND player_id <> $2
         ON CONFLICT DO NOTHING",
        challenger as FleetId,
        player as PlayerId,
        RULE_SET,
    );
    Ok(query.execute(tx).await?.rows_affected() > 0)
}

pub(crate) async fn waits_for(tx: &mut PgConnection, fleet: FleetId) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT EXISTS (SELECT FROM hill.pairings WHERE NOT fought AND $1 IN (newer, older))
           "waits!""#,
        fleet as FleetId,
    );
    Ok(query.fetch_one(tx).await?)
}

/// Drops the pairings of fleets that have left.
pub(crate) async fn drop_needless(tx: &mut PgConnection) -> Result<()> {
    let query = sqlx::query!(
        "DELETE FROM hill.pairings USING hill.fleets
         WHERE NOT fought AND id IN (newer, older) AND state NOT IN ('CHALLENGING', 'ON_HILL')"
    );
    query.execute(tx).await?;
    Ok(())
}

/// A pairing that no worker has.
pub(crate) async fn lease(db: &PgPool, time: Duration) -> Result<Option<[FleetId; 2]>> {
    let query = sqlx::query!(
        "UPDATE hill.pairings SET leased_till = now() + make_interval(secs => $1)
         WHERE (newer, older) = (
             SELECT newer, older FROM hill.pairings
             WHERE NOT fought AND leased_till < now() AND rule_set = $2
             ORDER BY leased_till LIMIT 1 FOR UPDATE SKIP LOCKED
         )
         RETURNING newer, older",
        time.as_secs_f64(),
        RULE_SET,
    );
    Ok(query.map(|row| [row.newer, row.older].map(FleetId)).fetch_optional(db).await?)
}

/// Says whether the pairing is still to be fought.
pub(crate) async fn renew(
    db: &PgPool,
    [newer, older]: [FleetId; 2],
    time: Duration,
) -> Result<bool> {
    let query = sqlx::query!(
        "UPDATE hill.pairings SET leased_till = now() + make_interval(secs => $3)
         WHERE newer = $1 AND older = $2 AND NOT fought",
        newer as FleetId,
        older as FleetId,
        time.as_secs_f64(),
    );
    Ok(query.execute(db).await?.rows_affected() > 0)
}

/// Stores a pairing's battles, unless it has left the queue.
pub(crate) async fn finish(
    db: &PgPool,
    [newer, older]: [FleetId; 2],
    all: &[Fought],
) -> Result<()> {
    let count = |winner| all.iter().filter(|battle| battle.winner == winner).count() as i32;
    let [greens, reds] = [0, 1].map(|side| Vec::from_iter(all.iter().map(|b| b.ids[side])));
    let (seeds, steps): (Vec<_>, Vec<_>) = all.iter().map(|b| (b.seed, b.steps)).unzip();
    let winners = Vec::from_iter(all.iter().map(|battle| battle.winner));
    let query = sqlx::query!(
        "WITH pairing AS (
             UPDATE hill.pairings SET fought = true, wins = $3, draws = $4, losses = $5
             WHERE newer = $1 AND older = $2 AND NOT fought RETURNING rule_set
         )
         INSERT INTO hill.battles (rule_set, green, red, seed, winner, steps)
         SELECT * FROM pairing, unnest($6::int8[], $7::int8[], $8::int4[], $9::int8[], $10::int4[])",
        newer as FleetId,
        older as FleetId,
        count(Some(newer)),
        count(None),
        count(Some(older)),
        &greens as &[FleetId],
        &reds as &[FleetId],
        &seeds,
        &winners as &[Option<FleetId>],
        &steps,
    );
    query.execute(db).await?;
    Ok(())
}
