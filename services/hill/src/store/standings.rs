//! What the battles come to.

use gps_ids::FleetId;
use gps_platform::{Page, Result};
use gps_proto::v1::{BattleRecord, FleetSide, HillBattle};
use sqlx::{PgConnection, PgPool};

pub(crate) struct RankedFleet {
    pub(crate) fleet: FleetId,
    pub(crate) rank: i32,
    pub(crate) record: BattleRecord,
}

pub(crate) struct Challenger {
    pub(crate) fleet: FleetId,
    pub(crate) met: i32,
    pub(crate) opponents: i32,
}

pub(crate) struct Meeting {
    /// 1 if the opponent is on the hill, and else 0.
    pub(crate) group: i64,
    pub(crate) opponent: FleetId,
    pub(crate) record: BattleRecord,
}

/// Waits for the sole right to change the states of fleets. Readers are not held up.
pub(crate) async fn lock(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("LOCK hill.referee IN EXCLUSIVE MODE").execute(tx).await?;
    Ok(())
}

/// Best first, and of equals the older.
pub(crate) async fn ranked(db: &mut PgConnection) -> Result<Vec<RankedFleet>> {
    let query = sqlx::query!(
        r#"SELECT fleet "fleet!", rank() OVER (ORDER BY points DESC)::integer "rank!",
                  wins "wins!", draws "draws!", losses "losses!", points "points!"
           FROM hill.places ORDER BY points DESC, fleet"#
    )
    .map(|row| {
        let (wins, draws, losses, points) = (row.wins, row.draws, row.losses, row.points);
        let record = BattleRecord { wins, draws, losses, points };
        RankedFleet { fleet: FleetId(row.fleet), rank: row.rank, record }
    });
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn challengers(db: &mut PgConnection) -> Result<Vec<Challenger>> {
    let query = sqlx::query_as!(
        Challenger,
        r#"SELECT own.id "fleet!", count(p.newer)::integer "met!",
                  count(other.id)::integer "opponents!"
           FROM hill.fleets own
           LEFT JOIN hill.fleets other
               ON other.state = 'ON_HILL' AND other.player_id <> own.player_id
           LEFT JOIN hill.pairings p
               ON fought AND newer = greatest(own.id, other.id) AND older = least(own.id, other.id)
           WHERE own.state = 'CHALLENGING' GROUP BY own.id
           ORDER BY own.id IN (SELECT fleet_id FROM hill.slow_fleets), own.id"#
    );
    Ok(query.fetch_all(db).await?)
}

/// Gives the scoreboards the hill as it now is, in a new batch.
pub(crate) async fn publish(tx: &mut PgConnection) -> Result<()> {
    let query = sqlx::query!(
        "WITH next AS (UPDATE hill.referee SET batch = batch + 1 RETURNING batch)
         INSERT INTO hill.totals (player_id, points, battles, batch)
         SELECT player_id, coalesce(points, 0), coalesce(wins + draws + losses, 0), batch
         FROM hill.places
         FULL JOIN (SELECT player_id FROM hill.totals WHERE battles > 0) AS listed USING (player_id),
              next
         ON CONFLICT (player_id) DO UPDATE
         SET points = excluded.points, battles = excluded.battles, batch = excluded.batch"
    );
    query.execute(tx).await?;
    Ok(())
}

pub(crate) async fn meetings(db: &PgPool, fleet: FleetId, page: &Page<2>) -> Result<Vec<Meeting>> {
    let [group, opponent] = page.after.unwrap_or([i64::MAX; 2]);
    let query = sqlx::query!(
        r#"SELECT on_hill "group!", opponent "opponent!",
                  wins "wins!", draws "draws!", losses "losses!", points "points!"
           FROM hill.meetings JOIN hill.fleets ON id = opponent,
                LATERAL (SELECT (state = 'ON_HILL')::integer::bigint AS on_hill) AS g
           WHERE fleet = $1 AND (on_hill, opponent) < ($2, $3)
           ORDER BY on_hill DESC, opponent DESC LIMIT $4"#,
        fleet as FleetId,
        group,
        opponent,
        page.rows(),
    )
    .map(|row| Meeting {
        group: row.group,
        opponent: FleetId(row.opponent),
        record: BattleRecord {
            wins: row.wins,
            draws: row.draws,
            losses: row.losses,
            points: row.points,
        },
    });
    Ok(query.fetch_all(db).await?)
}

/// The first fleet's record against the second, if they have met.
pub(crate) async fn record(
    db: &PgPool,
    [own, other]: [FleetId; 2],
) -> Result<Option<BattleRecord>> {
    let query = sqlx::query_as!(
        BattleRecord,
        r#"SELECT wins "wins!", draws "draws!", losses "losses!", points "points!"
           FROM hill.meetings WHERE fleet = $1 AND opponent = $2"#,
        own as FleetId,
        other as FleetId,
    );
    Ok(query.fetch_optional(db).await?)
}

/// By seed, and at each with the first fleet as Green first.
pub(crate) async fn battles(db: &PgPool, [own, other]: [FleetId; 2]) -> Result<Vec<HillBattle>> {
    let query = sqlx::query!(
        "SELECT green, red, seed, rule_set, winner, steps FROM hill.battles
         WHERE (green, red) IN (($1::int8, $2::int8), ($2, $1)) ORDER BY seed, green <> $1",
        own as FleetId,
        other as FleetId,
    )
    .map(|row| {
        let side = |id| if id == row.green { FleetSide::Green } else { FleetSide::Red };
        HillBattle {
            green: row.green.to_string(),
            red: row.red.to_string(),
            seed: row.seed,
            winner: row.winner.map(|id| side(id).into()),
            steps: row.steps,
            rule_set: row.rule_set,
        }
    });
    Ok(query.fetch_all(db).await?)
}

/// Lists the pairings that their battles do not add up to, and the totals that their pairings do not.
pub async fn check(db: &PgPool) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT format('skirmish: the record of fleet %s against %s is not that of their battles', newer, older) "fault!"
           FROM hill.pairings, LATERAL (
               SELECT count(*) FILTER (WHERE winner = newer) AS won, count(*) FILTER (WHERE winner IS NULL) AS drawn,
                      count(*) FILTER (WHERE winner = older) AS lost
               FROM hill.battles WHERE (green, red) IN ((newer, older), (older, newer))
           ) AS b
           WHERE fought AND (wins, draws, losses) <> (won, drawn, lost)
           UNION ALL
           SELECT format('skirmish: the total of player %s is not that of their fleet', player_id)
           FROM hill.totals t FULL JOIN hill.places p USING (player_id)
           WHERE coalesce(t.points, 0) <> coalesce(p.points, 0)
               OR coalesce(battles, 0) <> coalesce(wins + draws + losses, 0)"#
    );
    Ok(query.fetch_all(db).await?)
}
