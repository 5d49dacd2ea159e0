//! The fleets that have been submitted.

use std::collections::HashMap;

use gps_ids::{FleetId, PlayerId};
use gps_platform::{Result, timestamp};
use gps_proto::v1::{FleetState, HillFleet};
use gps_skirmish::{File, Fleet};
use sqlx::{PgConnection, PgExecutor, PgPool};

const PREFIX: &str = "FLEET_STATE_";

fn state(stored: &str) -> FleetState {
    FleetState::from_str_name(&format!("{PREFIX}{stored}")).unwrap_or_default()
}

pub(crate) async fn add(tx: &mut PgConnection, player: PlayerId, fleet: &Fleet) -> Result<FleetId> {
    let (paths, texts): (Vec<_>, Vec<_>) =
        fleet.bundle().into_iter().map(|file| (file.path, file.text)).unzip();
    let query = sqlx::query_scalar!(
        "INSERT INTO hill.fleets (player_id, name, paths, texts) VALUES ($1, $2, $3, $4)
         RETURNING id",
        player as PlayerId,
        fleet.name(),
        &paths,
        &texts,
    );
    Ok(FleetId(query.fetch_one(tx).await?))
}

pub(crate) async fn files(db: impl PgExecutor<'_>, id: FleetId) -> Result<Vec<File>> {
    let query = sqlx::query!("SELECT paths, texts FROM hill.fleets WHERE id = $1", id as FleetId);
    let row = query.fetch_one(db).await?;
    Ok(row.paths.into_iter().zip(row.texts).map(|(path, text)| File { path, text }).collect())
}

pub(crate) async fn described(
    db: impl PgExecutor<'_>,
    ids: &[FleetId],
) -> Result<HashMap<FleetId, HillFleet>> {
    let query = sqlx::query!(
        r#"SELECT f.id, f.name, p.name "player!", player_id, state, submitted_at
           FROM hill.fleets f JOIN players.people p ON p.id = player_id WHERE f.id = ANY ($1)"#,
        ids as &[FleetId],
    )
    .map(|row| {
        let fleet = HillFleet {
            id: row.id.to_string(),
            name: row.name,
            player: row.player,
            player_id: row.player_id.to_string(),
            state: state(&row.state).into(),
            submitted_at: Some(timestamp(row.submitted_at)),
        };
        (FleetId(row.id), fleet)
    });
    Ok(query.fetch_all(db).await?.into_iter().collect())
}

/// A player's fleet on the hill, or else their newest.
pub(crate) async fn of_player(db: &PgPool, player: PlayerId) -> Result<Option<FleetId>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM hill.fleets WHERE player_id = $1
         ORDER BY state = 'ON_HILL' DESC, id DESC LIMIT 1",
        player as PlayerId,
    );
    Ok(query.fetch_optional(db).await?.map(FleetId))
}

/// A player's challenger, or else their fleet on the hill.
pub(crate) async fn present(
    tx: &mut PgConnection,
    player: PlayerId,
) -> Result<Option<(FleetId, FleetState)>> {
    let query = sqlx::query!(
        "SELECT id, state FROM hill.fleets
         WHERE player_id = $1 AND state IN ('CHALLENGING', 'ON_HILL') ORDER BY id DESC LIMIT 1",
        player as PlayerId,
    );
    Ok(query.map(|row| (FleetId(row.id), state(&row.state))).fetch_optional(tx).await?)
}

/// How many fleets a player has submitted in the last day, and how many of anyone's wait.
pub(crate) async fn counts(tx: &mut PgConnection, player: PlayerId) -> Result<(i64, i64)> {
    let query = sqlx::query!(
        r#"SELECT (SELECT count(*) FROM hill.fleets
                   WHERE player_id = $1 AND submitted_at > now() - interval '24 hours') "today!",
                  (SELECT count(*) FROM hill.fleets WHERE state = 'CHALLENGING') "waiting!""#,
        player as PlayerId,
    );
    Ok(query.map(|row| (row.today, row.waiting)).fetch_one(tx).await?)
}

/// The fleet whose turn it is, and its player.
pub(crate) async fn first_challenger(tx: &mut PgConnection) -> Result<Option<(FleetId, PlayerId)>> {
    let query = sqlx::query!(
        "SELECT id, player_id FROM hill.fleets WHERE state = 'CHALLENGING'
         ORDER BY id IN (SELECT fleet_id FROM hill.slow_fleets), id LIMIT 1"
    );
    Ok(query.map(|row| (FleetId(row.id), PlayerId(row.player_id))).fetch_optional(tx).await?)
}

/// Puts a challenger behind all that are not slow.
pub(crate) async fn mark_slow(db: &PgPool, id: FleetId) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO hill.slow_fleets VALUES ($1) ON CONFLICT DO NOTHING",
        id as FleetId
    );
    Ok(query.execute(db).await.map(drop)?)
}

pub(crate) async fn set_state(tx: &mut PgConnection, id: FleetId, state: FleetState) -> Result<()> {
    let state = state.as_str_name().trim_start_matches(PREFIX);
    sqlx::query!("UPDATE hill.fleets SET state = $2 WHERE id = $1", id as FleetId, state)
        .execute(tx)
        .await?;
    Ok(())
}

/// Takes a player's fleet off the hill, to make way for their next.
pub(crate) async fn replace(tx: &mut PgConnection, player: PlayerId) -> Result<()> {
    let query = sqlx::query!(
        "UPDATE hill.fleets SET state = 'REPLACED' WHERE player_id = $1 AND state = 'ON_HILL'",
        player as PlayerId,
    );
    query.execute(tx).await?;
    Ok(())
}

/// Suspends a banned player's fleet on the hill and withdraws their challenger. When the ban is
/// lifted, the suspended one challenges again. Says whether any fleet changed.
pub(crate) async fn follow_bans(tx: &mut PgConnection) -> Result<bool> {
    let query = sqlx::query!(
        "UPDATE hill.fleets
         SET state = CASE state WHEN 'ON_HILL' THEN 'SUSPENDED' WHEN 'SUSPENDED' THEN 'CHALLENGING'
                                ELSE 'WITHDRAWN' END
         FROM players.people p
         WHERE p.id = player_id AND state IN ('CHALLENGING', 'ON_HILL', 'SUSPENDED')
           AND banned <> (state = 'SUSPENDED')"
    );
    Ok(query.execute(tx).await?.rows_affected() > 0)
}
