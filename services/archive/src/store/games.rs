//! Finding games.
//!
//! Games are in order of date and then of id. The column `place` packs both into one sort key.

use gps_ids::GameId;
use gps_platform::Result;
use gps_proto::v1::{ArchivedGame, GameStatistics};
use sqlx::{PgPool, Postgres, Transaction};

use crate::filter::Filter;

/// Runs a query whose first nine parameters are those of `archive.passing`.
macro_rules! filtered {
    ($filter:ident, $sql:tt $(, $more:expr)*) => {
        sqlx::query!(
            $sql,
            $filter.owner.map(|owner| owner.0),
            $filter.player_key,
            $filter.since,
            $filter.until,
            $filter.scores[0],
            $filter.scores[1],
            $filter.yahtzees.as_deref(),
            $filter.rules,
            $filter.house
            $(, $more)*
        )
    };
}

/// The right index depends on the filter, so a plan made for any filter would read every game.
async fn planned_afresh(db: &PgPool) -> Result<Transaction<'static, Postgres>> {
    let begin =
        "BEGIN READ ONLY; SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off";
    Ok(db.begin_with(begin).await?)
}

/// The latest games before a sort key, each with its own key.
///
/// Common scores fill a page from the latest games, and rare ones are found by their index. The
/// planner cannot tell which it has, and reads a million games if it guesses wrong, so both are tried.
pub(crate) async fn before(
    db: &PgPool,
    filter: &Filter,
    sort_key: i64,
    most: i64,
) -> Result<Vec<(i64, ArchivedGame)>> {
    let mut tx = planned_afresh(db).await?;
    let common = filtered!(
        filter,
        r#"SELECT place "place!" FROM (
               SELECT * FROM archive.passing($1, $2, $3, $4, $5, $6, NULL, $8, $9)
               WHERE place < $10 ORDER BY place DESC LIMIT $11::bigint * 200
           ) AS latest
           WHERE $7::integer[] IS NULL OR (yahtzees = ANY ($7) AND score BETWEEN $5 AND $6)
           ORDER BY place DESC LIMIT $11"#,
        sort_key,
        most
    );
    let mut keys = common.map(|row| row.place).fetch_all(&mut *tx).await?;
    if filter.yahtzees.is_some() && (keys.len() as i64) < most {
        // Adding 0 stops the planner from scanning the index on `place`.
        let rare = filtered!(
            filter,
            r#"SELECT place "place!" FROM archive.passing($1, $2, $3, $4, $5, $6, $7, $8, $9)
               WHERE place < $10 ORDER BY place + 0 DESC LIMIT $11"#,
            sort_key,
            most
        );
        keys = rare.map(|row| row.place).fetch_all(&mut *tx).await?;
    }
    let query = sqlx::query!(
        r#"SELECT games.id, place, played_on date, name "owner!", player, rules::text "rules!",
                  score, yahtzees, house, log
           FROM archive.games JOIN players.people ON people.id = owner_id
           WHERE place = ANY ($1) AND games.id > 0 ORDER BY place DESC"#,
        &keys,
    )
    .map(|row| {
        let game = ArchivedGame {
            id: row.id.to_string(),
            owner: row.owner,
            player: row.player,
            date: row.date.to_string(),
            rules: row.rules,
            score: row.score,
            yahtzees: row.yahtzees,
            house: row.house,
            log: row.log,
        };
        (row.place, game)
    });
    let games = query.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    Ok(games)
}

/// The logs of the earliest games after a sort key, end to end, and the key of the last.
pub(crate) async fn logs_after(
    db: &PgPool,
    filter: &Filter,
    sort_key: i64,
    most: i64,
) -> Result<Option<(Vec<u8>, i64)>> {
    let mut tx = planned_afresh(db).await?;
    let query = filtered!(
        filter,
        r#"SELECT string_agg(log, '' ORDER BY place) logs, max(place) AS last
           FROM (
               SELECT place, log FROM archive.passing($1, $2, $3, $4, $5, $6, $7, $8, $9)
               WHERE place > $10 ORDER BY place LIMIT $11
           ) AS piece"#,
        sort_key,
        most
    );
    let piece = query.fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(piece.logs.zip(piece.last))
}

pub(crate) async fn statistics(db: &PgPool, filter: &Filter) -> Result<GameStatistics> {
    let mut tx = planned_afresh(db).await?;
    let query = filtered!(
        filter,
        r#"SELECT count(*)::integer "games!", avg(score)::float8 mean,
                  stddev_samp(score)::float8 deviation, min(score) lowest, max(score) highest,
                  coalesce(sum(yahtzees), 0)::integer "yahtzees!"
           FROM archive.passing($1, $2, $3, $4, $5, $6, $7, $8, $9)"#
    );
    let row = query.fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(GameStatistics {
        games: row.games,
        mean: row.mean,
        deviation: row.deviation,
        lowest: row.lowest,
        highest: row.highest,
        yahtzees: row.yahtzees,
    })
}

/// The sort key of this game, whether or not it exists.
pub(crate) async fn sort_key(db: &PgPool, day: time::Date, id: GameId) -> Result<i64> {
    let query = sqlx::query_scalar!(r#"SELECT archive.place($1, $2) "place!""#, day, id as GameId);
    Ok(query.fetch_one(db).await?)
}
