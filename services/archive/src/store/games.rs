//! Finding games.

use gps_platform::Result;
use gps_proto::v1::{ArchivedGame, GameStatistics};
use sqlx::{PgPool, Postgres, Transaction};

use crate::filter::Filter;

/// Runs a query whose first ten parameters are those of `archive.passing`.
macro_rules! filtered {
    ($filter:ident, $sql:tt $(, $more:expr)*) => {
        sqlx::query!(
            $sql,
            $filter.owner,
            $filter.player_key,
            $filter.since,
            $filter.until,
            $filter.scores[0],
            $filter.scores[1],
            $filter.yahtzees[0],
            $filter.yahtzees[1],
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

/// The latest games before a place in the order, each with its own.
pub(crate) async fn before(
    db: &PgPool,
    filter: &Filter,
    place: i64,
    most: i64,
) -> Result<Vec<(i64, ArchivedGame)>> {
    let mut tx = planned_afresh(db).await?;
    let query = filtered!(
        filter,
        r#"SELECT id "id!", played_on "date!", player "player!", rules::text "rules!", log "log!",
                  score "score!", yahtzees "yahtzees!", house "house!", place "place!",
                  (SELECT name FROM players.people WHERE people.id = owner_id) "owner!"
           FROM archive.passing($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
           WHERE place < $11 ORDER BY place DESC LIMIT $12"#,
        place,
        most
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

/// The logs of the earliest games after a place, end to end, and the place of the last.
pub(crate) async fn logs_after(
    db: &PgPool,
    filter: &Filter,
    place: i64,
    most: i64,
) -> Result<Option<(Vec<u8>, i64)>> {
    let mut tx = planned_afresh(db).await?;
    let query = filtered!(
        filter,
        r#"SELECT string_agg(log, '' ORDER BY place) logs, max(place) last
           FROM (
               SELECT place, log FROM archive.passing($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
               WHERE place > $11 ORDER BY place LIMIT $12
           ) AS piece"#,
        place,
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
           FROM archive.passing($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)"#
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
