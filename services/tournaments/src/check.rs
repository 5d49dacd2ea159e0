//! Proving that tournaments have lost nothing and doubled nothing.

use gps_platform::Result;
use sqlx::PgPool;

/// Each thing that is not as it should be. It is one statement, so it can run beside the server.
pub async fn check(db: &PgPool) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"WITH played AS (
               SELECT id, round, boards_per_round, round - (stage <> 'scored')::int AS scored
               FROM tournaments.tournaments t
               WHERE state IN ('STATE_RUNNING', 'STATE_FINISHED') AND format <> 'FORMAT_SOLO'
                   AND EXISTS (SELECT FROM tournaments.boards WHERE tournament_id = t.id)
           )
           SELECT format('tournament %s: round %s has no tables', id, drawn) "fault!"
           FROM played, generate_series(1, round) AS drawn
           WHERE NOT EXISTS (SELECT FROM tournaments.tables WHERE tournament_id = id AND round = drawn)
           UNION ALL
           SELECT format('tournament %s: pair %s has two tables in round %s', tournament_id, pair, round)
           FROM tournaments.tables, unnest(ARRAY[ns, ew]) AS pair WHERE pair IS NOT NULL
           GROUP BY tournament_id, round, pair HAVING count(*) > 1
           UNION ALL
           SELECT format('tournament %s: table %s has no result on board %s', id, number, wanted)
           FROM played JOIN tournaments.tables own ON tournament_id = id AND own.round <= scored,
               generate_series((own.round - 1) * boards_per_round + 1, own.round * boards_per_round) AS wanted
           WHERE NOT EXISTS (
               SELECT FROM tournaments.results r
               WHERE r.tournament_id = id AND r.board = wanted AND table_number = number
           )
           UNION ALL
           SELECT format('tournament %s: it has not finished, but has an event', t.id)
           FROM tournaments.tournaments t JOIN events.headings e ON e.id = event_id
           WHERE state <> 'STATE_FINISHED'"#
    );
    Ok(query.fetch_all(db).await?)
}
