//! Plays, and the tables that they are at.

use gps_bridge::{Award, BySeat, BySide, Deal, Seat, Side, Vulnerability};
use gps_ids::{BoardId, PlayId, PlayerId, ResultId, TableId};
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
    pub(crate) id: PlayId,
    pub(crate) board: BoardId,
    pub(crate) deal: Deal,
    pub(crate) dealer: Seat,
    pub(crate) vulnerability: Vulnerability,
    pub(crate) table: TableId,
    pub(crate) host: PlayerId,
    pub(crate) house: bool,
    pub(crate) players: BySeat<PlayerId>,
    pub(crate) state: State,
    pub(crate) expires_at: OffsetDateTime,
    /// The digest of the first report, and the side that sent it.
    pub(crate) report: Option<(Vec<u8>, Side)>,
    pub(crate) disputed: bool,
    /// The result's id, once it is finished.
    pub(crate) result: Option<ResultId>,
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

pub(crate) fn unknown(id: PlayId) -> Error {
    Error::NotFound(format!("there is no play {id}"))
}

pub(crate) async fn find(db: impl PgExecutor<'_>, id: PlayId) -> Result<Play> {
    find_all(db, &[id]).await?.remove(0).ok_or_else(|| unknown(id))
}

pub(crate) async fn find_all(db: impl PgExecutor<'_>, ids: &[PlayId]) -> Result<Vec<Option<Play>>> {
    let rows = sqlx::query!(
        r#"SELECT p.id, board_id, table_id, host_id, house, state, expires_at, report,
                  players "players: Vec<PlayerId>",
                  reported_by, disputed, expires_at <= now() "expired!", deal "deal!", dealer, vulnerable,
                  CASE WHEN state = 'finished' THEN (SELECT id FROM duplicate.results WHERE play_id = p.id) END result
           FROM duplicate.plays p JOIN duplicate.boards b ON b.id = board_id WHERE p.id = ANY ($1)"#,
        ids as &[PlayId],
    );
    let rows = rows.fetch_all(db).await?;
    let play = |&id: &PlayId| {
        let Some(row) = rows.iter().find(|row| row.id == id.0) else { return Ok(None) };
        Ok(Some(Play {
            id,
            board: BoardId(row.board_id),
            deal: stored(&row.deal)?,
            dealer: stored(&row.dealer)?,
            vulnerability: stored(&row.vulnerable)?,
            table: TableId(row.table_id),
            host: PlayerId(row.host_id),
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
            result: row.result.map(ResultId),
        }))
    };
    ids.iter().map(play).collect()
}

/// Locks a play, and reads it.
pub(crate) async fn hold(tx: &mut PgConnection, id: PlayId) -> Result<Play> {
    sqlx::query!("SELECT id FROM duplicate.plays WHERE id = $1 FOR NO KEY UPDATE", id.0)
        .fetch_optional(&mut *tx)
        .await?;
    find(tx, id).await
}

/// Locks the plays at a table that have not ended, and returns their ids.
pub(crate) async fn hold_at(tx: &mut PgConnection, table: TableId) -> Result<Vec<PlayId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: PlayId" FROM duplicate.plays WHERE table_id = $1 AND state = 'under way'
           ORDER BY id FOR NO KEY UPDATE"#,
        table.0,
    );
    Ok(query.fetch_all(tx).await?)
}

pub(crate) async fn expired(db: &PgPool) -> Result<Vec<PlayId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: PlayId" FROM duplicate.plays WHERE state = 'under way' AND expires_at <= now()
             AND NOT EXISTS (SELECT FROM house.undelivered WHERE play_id = id)"#
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn insert(
    tx: &mut PgConnection,
    board: BoardId,
    table: TableId,
    host: PlayerId,
    house: bool,
    players: BySeat<PlayerId>,
) -> Result<PlayId> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO duplicate.plays (
             board_id, table_id, host_id, house, players, takes_place, expires_at
         )
         VALUES ($1, $2, $3, $4, $5, $6, now() + interval '2 hours')
         RETURNING id",
        board.0,
        table.0,
        host.0,
        house,
        &players.0 as &[PlayerId],
        !players.0.into_iter().all(PlayerId::is_robot),
    );
    Ok(PlayId(insert.fetch_one(tx).await?))
}

/// Ends a play that the caller has locked, and frees its place.
pub(crate) async fn abandon(
    tx: &mut PgConnection,
    play: &Play,
    quitters: &[PlayerId],
) -> Result<()> {
    sqlx::query!(
        "WITH ended AS (
             UPDATE duplicate.plays SET state = 'abandoned' WHERE id = $1 RETURNING takes_place
         ), freed AS (
             UPDATE duplicate.open_boards SET taken = taken - 1
             WHERE board_id = $2 AND (SELECT takes_place FROM ended)
         )
         INSERT INTO duplicate.quits (player_id, play_id) SELECT unnest($3::bigint[]), $1",
        play.id.0,
        play.board.0,
        quitters as &[PlayerId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Ends a house play that the caller has locked with an artificial score, which takes its place on the board.
pub(crate) async fn forfeit(
    tx: &mut PgConnection,
    play: &Play,
    awards: BySide<Award>,
    quitters: &[PlayerId],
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
                  SELECT $2, player, now() FROM unnest($3) AS player WHERE NOT players.is_robot(player)
              ),
              quit AS (INSERT INTO duplicate.quits (player_id, play_id) SELECT unnest($7::bigint[]), $1)
         INSERT INTO duplicate.marks (board_id) VALUES ($2)",
        play.id.0,
        play.board.0,
        &play.players.0 as &[PlayerId],
        award_ns,
        award_ew,
        Source::House.as_str_name(),
        quitters as &[PlayerId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Notes which sides left a robot to finish a play, in the transaction that stores its result.
pub(crate) async fn desert(
    tx: &mut PgConnection,
    play: PlayId,
    sides: &[String],
    quitters: &[PlayerId],
) -> Result<()> {
    sqlx::query!(
        "WITH result AS (UPDATE duplicate.results SET deserted = $2 WHERE play_id = $1)
         INSERT INTO duplicate.quits (player_id, play_id) SELECT unnest($3::bigint[]), $1",
        play.0,
        sides,
        quitters as &[PlayerId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Locks a table in the directory, and returns its host.
pub(crate) async fn hold_table(tx: &mut PgConnection, table: TableId) -> Result<Option<PlayerId>> {
    let query = sqlx::query_scalar!("SELECT directory.hold_table($1)", table.0);
    Ok(query.fetch_one(tx).await?.map(PlayerId))
}

pub(crate) async fn is_house(tx: &mut PgConnection, table: TableId) -> Result<bool> {
    let query = sqlx::query_scalar!(
        "SELECT bool_or(house) FROM directory.presence WHERE table_id = $1",
        table.0
    );
    Ok(query.fetch_one(tx).await? == Some(true))
}

/// Everyone at a table, with their seat if they have one. Nobody, if it has closed.
pub(crate) async fn present(
    tx: &mut PgConnection,
    table: TableId,
) -> Result<Vec<(PlayerId, Option<Seat>)>> {
    let rows = sqlx::query!(
        r#"SELECT player_id "player!: PlayerId", seat FROM directory.presence WHERE table_id = $1"#,
        table.0,
    )
    .fetch_all(tx)
    .await?;
    rows.iter().map(|row| Ok((row.player, row.seat.as_deref().map(stored).transpose()?))).collect()
}
