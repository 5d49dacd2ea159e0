//! The games that the house reports, and each player's totals.

use gps_ids::{HouseGameId, PlayerId};
use gps_platform::Result;
use gps_yahtzee::Card;
use sqlx::{PgConnection, PgPool};

use crate::spool::fingerprint;

pub(crate) struct Reported {
    pub(crate) id: HouseGameId,
    pub(crate) player_id: PlayerId,
    pub(crate) rules: String,
    pub(crate) log: Option<Vec<u8>>,
    pub(crate) moves: Option<String>,
}

pub(crate) struct Verdict {
    /// In millionths of a point.
    pub(crate) given_away: i64,
    /// The card and the reduced log, unless the game was abandoned.
    pub(crate) finished: Option<(Card, Vec<u8>)>,
}

pub(crate) async fn any_waiting(db: &PgPool) -> Result<bool> {
    let first =
        sqlx::query!("SELECT id FROM archive.house_games WHERE NOT reviewed ORDER BY id LIMIT 1");
    Ok(first.fetch_optional(db).await?.is_some())
}

/// Makes this the only reviewer until the transaction ends, and gives its batch's number.
pub(crate) async fn next_batch(tx: &mut PgConnection) -> Result<i64> {
    let next = sqlx::query_scalar!("UPDATE archive.reviewer SET batch = batch + 1 RETURNING batch");
    Ok(next.fetch_one(tx).await?)
}

pub(crate) async fn waiting(tx: &mut PgConnection, most: usize) -> Result<Vec<Reported>> {
    let query = sqlx::query_as!(
        Reported,
        r#"SELECT id, player_id, rules::text "rules!", log, moves FROM archive.house_games
           WHERE NOT reviewed ORDER BY id LIMIT $1"#,
        most as i64,
    );
    Ok(query.fetch_all(tx).await?)
}

/// Marks a game as reviewed, and archives it if it was finished.
pub(crate) async fn settle(
    tx: &mut PgConnection,
    game: &Reported,
    verdict: Option<&Verdict>,
) -> Result<()> {
    let finished = verdict.and_then(|verdict| verdict.finished.as_ref());
    sqlx::query!(
        "UPDATE archive.house_games SET reviewed = true, given_away = $2, score = $3 WHERE id = $1",
        game.id as HouseGameId,
        verdict.map(|verdict| verdict.given_away),
        finished.map(|(card, _)| i32::from(card.total())),
    )
    .execute(&mut *tx)
    .await?;
    let Some((card, reduced)) = finished else { return Ok(()) };
    // A player knows the whole log before their last move, so they may have uploaded it already.
    sqlx::query!(
        "INSERT INTO archive.games
             (owner_id, player, player_key, played_on, rules, house, fingerprint, score, yahtzees, log)
         SELECT player_id, name, name_key, (ended_at AT TIME ZONE 'UTC')::date, rules, true,
                $2, score, $3, log
         FROM archive.house_games JOIN players.people ON people.id = player_id
         WHERE house_games.id = $1
         ON CONFLICT (owner_id, fingerprint) DO UPDATE
         SET (player, player_key, played_on, rules, house, score) = (
             excluded.player, excluded.player_key, excluded.played_on, excluded.rules, true,
             excluded.score
         )",
        game.id as HouseGameId,
        &fingerprint(reduced)[..],
        i32::from(card.yahtzees()),
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Counts these players' totals afresh from their games. A bot has none.
pub(crate) async fn total(tx: &mut PgConnection, players: &[PlayerId], batch: i64) -> Result<()> {
    sqlx::query!(
        "INSERT INTO archive.totals (player_id, finished, given_away, points, best, batch)
         SELECT player_id, count(score), coalesce(sum(given_away), 0), coalesce(sum(score), 0),
                coalesce(max(score), 0), $2
         FROM archive.house_games JOIN players.people ON people.id = player_id
         WHERE player_id = ANY ($1) AND NOT bot
         GROUP BY player_id
         ON CONFLICT (player_id) DO UPDATE
         SET (finished, given_away, points, best, batch) =
             (excluded.finished, excluded.given_away, excluded.points, excluded.best, $2)",
        players as &[PlayerId],
        batch,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The points given away and the score, as a review stored them.
type Review = (Option<i64>, Option<i32>);

pub(crate) async fn reviewed(
    db: &mut PgConnection,
    after: i64,
    most: i64,
) -> Result<Vec<(Reported, Review)>> {
    let query = sqlx::query!(
        r#"SELECT id, player_id, rules::text "rules!", log, moves, given_away, score FROM archive.house_games
           WHERE reviewed AND id > $1 ORDER BY id LIMIT $2"#,
        after,
        most,
    )
    .map(|row| {
        let (id, player_id) = (HouseGameId(row.id), PlayerId(row.player_id));
        (Reported { id, player_id, rules: row.rules, log: row.log, moves: row.moves }, (row.given_away, row.score))
    });
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn wrong_totals(db: &mut PgConnection) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT format('yahtzee: the total of player %s is not that of their games', player_id) "fault!"
           FROM archive.totals t FULL JOIN (
               SELECT player_id, count(score) AS finished, sum(given_away) AS given_away,
                      sum(score) AS points, max(score) AS best
               FROM archive.house_games JOIN players.people ON people.id = player_id
               WHERE NOT bot GROUP BY player_id
           ) AS g USING (player_id)
           WHERE coalesce(t.finished, 0) <> coalesce(g.finished, 0) OR coalesce(t.best, 0) <> coalesce(g.best, 0)
               OR coalesce(t.given_away, 0) <> coalesce(g.given_away, 0)
               OR coalesce(t.points, 0) <> coalesce(g.points, 0)
           ORDER BY player_id"#
    );
    Ok(query.fetch_all(db).await?)
}
