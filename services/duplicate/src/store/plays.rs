//! Plays, and the tables that they are at.

use gps_bridge::{Award, BySeat, BySide, Deal, Seat, Side, Vulnerability};
use gps_platform::{Error, Result};
use gps_proto::v1::Source;
use sqlx::{PgConnection, PgExecutor, PgPool};
use time::OffsetDateTime;

use super::stored;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    UnderWay,
    /// Under way, but past its time.
    Expired,
    Finished,
    Abandoned,
}

#[derive(Clone)]
pub(crate) struct Play {
    pub(crate) id: i64,
    pub(crate) board: i64,
    pub(crate) deal: Deal,
    pub(crate) dealer: Seat,
    pub(crate) vulnerability: Vulnerability,
    pub(crate) table: i64,
    pub(crate) host: i64,
    pub(crate) house: bool,
    pub(crate) players: BySeat<i64>,
    pub(crate) state: State,
    pub(crate) expires_at: OffsetDateTime,
    /// The digest of the first report, and the side that sent it.
    pub(crate) report: Option<(Vec<u8>, Side)>,
    pub(crate) disputed: bool,
    /// The result's id, once it is finished.
    pub(crate) result: Option<i64>,
}

impl Play {
    pub(crate) fn require_self_hosted(&self) -> Result<()> {
        match self.house {
            true => Err(Error::Forbidden(format!(
                "play {} is at a house table, which ends it itself",
                self.id
            ))),
            false => Ok(()),
        }
    }
}

pub(crate) fn unknown(id: i64) -> Error {
    Error::NotFound(format!("there is no play {id}"))
}

pub(crate) async fn find(db: impl PgExecutor<'_>, id: i64) -> Result<Play> {
    find_all(db, &[id]).await?.remove(0).ok_or_else(|| unknown(id))
}

pub(crate) async fn find_all(db: impl PgExecutor<'_>, ids: &[i64]) -> Result<Vec<Option<Play>>> {
    let rows = sqlx::query!(
        r#"SELECT p.id, board_id, table_id, host_id, house, players, state, expires_at, report,
                  reported_by, disputed, expires_at <= now() "expired!", deal "deal!", dealer, vulnerable,
                  CASE WHEN state = 'finished' THEN (SELECT id FROM duplicate.results WHERE play_id = p.id) END result
           FROM duplicate.plays p JOIN duplicate.boards b ON b.id = board_id WHERE p.id = ANY ($1)"#,
        ids,
    );
    let rows = rows.fetch_all(db).await?;
    let play = |&id: &i64| {
        let Some(row) = rows.iter().find(|row| row.id == id) else { return Ok(None) };
        Ok(Some(Play {
            id,
            board: row.board_id,
            deal: stored(&row.deal)?,
            dealer: stored(&row.dealer)?,
            vulnerability: stored(&row.vulnerable)?,
            table: row.table_id,
            host: row.host_id,
            house: row.house,
            players: BySeat(row.players[..].try_into().map_err(Error::internal)?),
            state: match row.state.as_str() {
                "finished" => State::Finished,
                "abandoned" => State::Abandoned,
                _ if row.expired => State::Expired,
                _ => State::UnderWay,
            },
            expires_at: row.expires_at,
            report: row.report.clone().zip(row.reported_by.as_deref().map(stored).transpose()?),
            disputed: row.disputed,
            result: row.result,
        }))
    };
    ids.iter().map(play).collect()
}

/// Locks a play, and reads it.
pub(crate) async fn hold(tx: &mut PgConnection, id: i64) -> Result<Play> {
    sqlx::query!("SELECT id FROM duplicate.plays WHERE id = $1 FOR NO KEY UPDATE", id)
        .fetch_optional(&mut *tx)
        .await?;
    find(tx, id).await
}

/// Locks the plays at a table that have not ended, and returns their ids.
pub(crate) async fn hold_at(tx: &mut PgConnection, table: i64) -> Result<Vec<i64>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM duplicate.plays WHERE table_id = $1 AND state = 'under way'
         ORDER BY id FOR NO KEY UPDATE",
        table,
    );
    Ok(query.fetch_all(tx).await?)
}

pub(crate) async fn expired(db: &PgPool) -> Result<Vec<i64>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM duplicate.plays WHERE state = 'under way' AND expires_at <= now()
           AND NOT EXISTS (SELECT FROM house.undelivered WHERE play_id = id)"
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn insert(
    tx: &mut PgConnection,
    board: i64,
    table: i64,
    host: i64,
    house: bool,
    players: BySeat<i64>,
) -> Result<i64> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO duplicate.plays (
             board_id, table_id, host_id, house, players, takes_place, expires_at
         )
         VALUES ($1, $2, $3, $4, $5, 0 < ANY ($5::bigint[]), now() + interval '2 hours')
         RETURNING id",
        board,
        table,
        host,
        house,
        &players.0,
    );
    Ok(insert.fetch_one(tx).await?)
}

/// Ends a play that is held, and frees its place.
pub(crate) async fn abandon(tx: &mut PgConnection, play: &Play, quitters: &[i64]) -> Result<()> {
    sqlx::query!(
        "WITH ended AS (
             UPDATE duplicate.plays SET state = 'abandoned' WHERE id = $1 RETURNING takes_place
         ), freed AS (
             UPDATE duplicate.open_boards SET taken = taken - 1
             WHERE board_id = $2 AND (SELECT takes_place FROM ended)
         )
         INSERT INTO duplicate.quits (player_id, play_id) SELECT unnest($3::bigint[]), $1",
        play.id,
        play.board,
        quitters,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Ends a house play that is held with an artificial score, which takes its place on the board.
pub(crate) async fn forfeit(
    tx: &mut PgConnection,
    play: &Play,
    awards: BySide<Award>,
    quitters: &[i64],
) -> Result<()> {
    let [award_ns, award_ew] = awards.0.map(|award| award.to_string());
    sqlx::query!(
        "WITH ended AS (
                  UPDATE duplicate.plays SET state = 'finished' WHERE id = $1 RETURNING takes_place
              ),
              counted AS (
                  UPDATE duplicate.open_boards SET finished = finished + 1
                  WHERE board_id = $2 AND (SELECT takes_place FROM ended)
              ),
              result AS (
                  INSERT INTO duplicate.results (
                      play_id, board_id, north, east, south, west, award_ns, award_ew, source,
                      calls, cards, played_at
                  )
                  VALUES ($1, $2, ($3::bigint[])[1], $3[2], $3[3], $3[4], $4, $5, $6, '', '', now())
              ),
              played AS (
                  INSERT INTO duplicate.played (board_id, player_id, played_at)
                  SELECT $2, player, now() FROM unnest($3) AS player WHERE player > 0
              ),
              quit AS (INSERT INTO duplicate.quits (player_id, play_id) SELECT unnest($7::bigint[]), $1)
         INSERT INTO duplicate.marks (board_id) VALUES ($2)",
        play.id,
        play.board,
        &play.players.0,
        award_ns,
        award_ew,
        Source::House.as_str_name(),
        quitters,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Notes which sides left a robot to finish a play, in the transaction that stores its result.
pub(crate) async fn desert(
    tx: &mut PgConnection,
    play: i64,
    sides: &[String],
    quitters: &[i64],
) -> Result<()> {
    sqlx::query!(
        "WITH result AS (UPDATE duplicate.results SET deserted = $2 WHERE play_id = $1)
         INSERT INTO duplicate.quits (player_id, play_id) SELECT unnest($3::bigint[]), $1",
        play,
        sides,
        quitters,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Locks a table in the directory, and returns its host.
pub(crate) async fn hold_table(tx: &mut PgConnection, table: i64) -> Result<Option<i64>> {
    Ok(sqlx::query_scalar!("SELECT directory.hold_table($1)", table).fetch_one(tx).await?)
}

pub(crate) async fn is_house(tx: &mut PgConnection, table: i64) -> Result<bool> {
    let query = sqlx::query_scalar!(
        "SELECT bool_or(house) FROM directory.presence WHERE table_id = $1",
        table
    );
    Ok(query.fetch_one(tx).await? == Some(true))
}

/// Everyone at a table, with their seat if they have one. Nobody, if it has closed.
pub(crate) async fn present(tx: &mut PgConnection, table: i64) -> Result<Vec<(i64, Option<Seat>)>> {
    let rows = sqlx::query!(
        r#"SELECT player_id "player!", seat FROM directory.presence WHERE table_id = $1"#,
        table,
    )
    .fetch_all(tx)
    .await?;
    rows.iter().map(|row| Ok((row.player, row.seat.as_deref().map(stored).transpose()?))).collect()
}
