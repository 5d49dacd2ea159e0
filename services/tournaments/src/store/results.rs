//! Boards, their results, and the director's rulings on them.

use std::ops::RangeInclusive;

use gps_bridge::{BySeat, BySide, Call, Card, Deal, Ruling, Seat, Side, Vulnerability, parse_list};
use gps_duplicate::stored;
use gps_ids::{BoardId, PlayerId, TournamentId};
use gps_platform::{Error, Result};
use gps_proto::v1::{TableRuling, UnsettledBoard};
use serde_json::{Value, json};
use sqlx::{PgConnection, PgPool};

pub(crate) struct Board {
    pub(crate) id: BoardId,
    pub(crate) number: i32,
    pub(crate) dealer: Seat,
    pub(crate) vulnerability: Vulnerability,
    pub(crate) deal: Deal,
}

/// Stores a tournament's boards, numbered from 1.
pub(crate) async fn put_boards(
    tx: &mut PgConnection,
    tournament: TournamentId,
    boards: &[(Seat, Vulnerability, Deal)],
) -> Result<()> {
    let texts = boards
        .iter()
        .map(|(dealer, sides, deal)| (dealer.to_string(), sides.to_string(), deal.to_string()));
    let (dealers, vulnerable, deals): (Vec<_>, Vec<_>, Vec<_>) = texts.collect();
    let query = sqlx::query!(
        "INSERT INTO tournaments.boards (tournament_id, board_id, dealer, vulnerable, deal, number)
         SELECT $1, duplicate.reserve_board(), * FROM unnest($2::text[], $3::text[], $4::text[]) WITH ORDINALITY",
        tournament.0,
        &dealers,
        &vulnerable,
        &deals,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn boards(
    db: &mut PgConnection,
    tournament: TournamentId,
    numbers: RangeInclusive<i32>,
) -> Result<Vec<Board>> {
    let query = sqlx::query!(
        "SELECT board_id, number, dealer, vulnerable, deal FROM tournaments.boards
         WHERE tournament_id = $1 AND number BETWEEN $2 AND $3 ORDER BY number",
        tournament.0,
        *numbers.start(),
        *numbers.end(),
    );
    let boards = query.fetch_all(db).await?.into_iter().map(|row| {
        Ok(Board {
            id: BoardId(row.board_id),
            number: row.number,
            dealer: stored(&row.dealer)?,
            vulnerability: stored(&row.vulnerable)?,
            deal: stored(&row.deal)?,
        })
    });
    boards.collect()
}

/// One table's turn at a board.
#[derive(Clone, Default)]
pub(crate) struct TableResult {
    pub(crate) board: i32,
    pub(crate) table: i32,
    /// Whom it counts for.
    pub(crate) players: BySeat<Option<PlayerId>>,
    /// The sides that were absent or slow.
    pub(crate) at_fault: BySide<bool>,
    /// If not, it is averaged.
    pub(crate) is_finished: bool,
    pub(crate) tricks: Option<u8>,
    pub(crate) calls: Vec<Call>,
    pub(crate) cards: Vec<Card>,
    /// Each is a call's place in the auction, a space and the explanation.
    pub(crate) alerts: Vec<String>,
    pub(crate) is_unsettled: bool,
}

/// Those of some boards, by board and table. With a table's number, only its own.
pub(crate) async fn of(
    db: &mut PgConnection,
    tournament: TournamentId,
    boards: RangeInclusive<i32>,
    table: Option<i32>,
) -> Result<Vec<TableResult>> {
    let query = sqlx::query!(
        r#"SELECT board, table_number, players[1] north, players[2] east, players[3] south,
               players[4] west, at_fault, finished, tricks, calls, cards, alerts, unsettled
           FROM tournaments.results
           WHERE tournament_id = $1 AND board BETWEEN $2 AND $3 AND ($4::int IS NULL OR table_number = $4)
           ORDER BY board, table_number"#,
        tournament.0,
        *boards.start(),
        *boards.end(),
        table,
    );
    let results = query.fetch_all(db).await?.into_iter().map(|row| {
        Ok(TableResult {
            board: row.board,
            table: row.table_number,
            players: BySeat([row.north, row.east, row.south, row.west].map(|id| id.map(PlayerId))),
            at_fault: BySide(Side::ALL.map(|side| row.at_fault.contains(&side.to_string()))),
            is_finished: row.finished,
            tricks: row.tricks.map(|tricks| tricks as u8),
            calls: parse_list(&row.calls).map_err(Error::internal)?,
            cards: parse_list(&row.cards).map_err(Error::internal)?,
            alerts: row.alerts,
            is_unsettled: row.unsettled,
        })
    });
    results.collect()
}

/// Stores these results, over any that tables reported. The calls and cards of those stay.
pub(crate) async fn put(
    tx: &mut PgConnection,
    tournament: TournamentId,
    results: &[TableResult],
) -> Result<()> {
    let rows = results.iter().map(|result| {
        let at_fault = Side::ALL.iter().filter(|&&side| result.at_fault[side]).map(Side::to_string);
        json!({
            "board": result.board, "table_number": result.table, "players": result.players.0,
            "at_fault": Vec::from_iter(at_fault), "finished": result.is_finished,
            "tricks": result.tricks, "unsettled": result.is_unsettled,
        })
    });
    let query = sqlx::query!(
        "INSERT INTO tournaments.results
             (tournament_id, board, table_number, players, at_fault, finished, tricks, unsettled)
         SELECT $1, * FROM json_to_recordset($2::text::json) AS given (
             board int, table_number int, players bigint[], at_fault text[], finished bool, tricks int,
             unsettled bool
         )
         ON CONFLICT (tournament_id, board, table_number) DO UPDATE
         SET (players, at_fault, finished, tricks, unsettled)
             = (excluded.players, excluded.at_fault, excluded.finished, excluded.tricks, excluded.unsettled)",
        tournament.0,
        Value::from_iter(rows).to_string(),
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// The numbers of the solo tables that have finished so many boards.
pub(crate) async fn complete(
    db: &mut PgConnection,
    tournament: TournamentId,
    boards: i32,
) -> Result<Vec<i32>> {
    let query = sqlx::query_scalar!(
        "SELECT table_number FROM tournaments.results
         WHERE tournament_id = $1 AND board = $2 AND finished ORDER BY table_number",
        tournament.0,
        boards,
    );
    Ok(query.fetch_all(db).await?)
}

/// Each with its board's number and its table's.
pub(crate) async fn rulings(
    db: &mut PgConnection,
    tournament: TournamentId,
) -> Result<Vec<([i32; 2], Ruling)>> {
    let query = sqlx::query!(
        "SELECT board, table_number, ruling FROM tournaments.rulings
         WHERE tournament_id = $1 ORDER BY board, table_number",
        tournament.0,
    );
    let rulings = query.fetch_all(db).await?.into_iter();
    rulings.map(|row| Ok(([row.board, row.table_number], stored(&row.ruling)?))).collect()
}

/// The rulings as they are shown: all, or only one director's.
pub(crate) async fn given(
    db: &mut PgConnection,
    tournament: TournamentId,
    only_by: Option<PlayerId>,
) -> Result<Vec<TableRuling>> {
    let query = sqlx::query_as!(
        TableRuling,
        r#"SELECT table_number "table", board, ruling, reason FROM tournaments.rulings
           WHERE tournament_id = $1 AND director_id = coalesce($2, director_id)
           ORDER BY board, table_number"#,
        tournament.0,
        only_by as Option<PlayerId>,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn put_ruling(
    tx: &mut PgConnection,
    tournament: TournamentId,
    [board, table]: [i32; 2],
    ruling: &Ruling,
    (by, reason): (PlayerId, &str),
) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO tournaments.rulings (tournament_id, board, table_number, ruling, director_id, reason)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (tournament_id, board, table_number) DO UPDATE SET ruling = $4, director_id = $5, reason = $6",
        tournament.0,
        board,
        table,
        ruling.to_string(),
        by.0,
        reason,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Each ruling as a line of the log, with the director who gave it.
pub(crate) async fn rulings_to_log(
    db: &mut PgConnection,
    tournament: TournamentId,
) -> Result<Vec<(PlayerId, String)>> {
    let query = sqlx::query!(
        "SELECT board, table_number, ruling, director_id, reason FROM tournaments.rulings
         WHERE tournament_id = $1 ORDER BY board, table_number",
        tournament.0,
    )
    .map(|row| {
        let colon = if row.reason.is_empty() { "" } else { ": " };
        let place = format!("board {} at table {}", row.board, row.table_number);
        (PlayerId(row.director_id), format!("{place} to {}{colon}{}", row.ruling, row.reason))
    });
    Ok(query.fetch_all(db).await?)
}

/// The boards that are marked for the director, and have no ruling yet.
pub(crate) async fn unsettled(
    db: &mut PgConnection,
    tournament: TournamentId,
) -> Result<Vec<UnsettledBoard>> {
    let query = sqlx::query!(
        "SELECT r.board, r.table_number, board_id
         FROM tournaments.results r
             JOIN tournaments.boards b ON b.tournament_id = r.tournament_id AND number = r.board
         WHERE r.tournament_id = $1 AND unsettled AND (r.board, r.table_number) NOT IN (
             SELECT board, table_number FROM tournaments.rulings WHERE tournament_id = $1
         )
         ORDER BY r.board, r.table_number",
        tournament.0,
    )
    .map(|row| UnsettledBoard {
        table: row.table_number,
        board: row.board,
        board_id: row.board_id.to_string(),
    });
    Ok(query.fetch_all(db).await?)
}

/// Deletes what was needed only to run the tournaments that ended over a week ago. Their events have
/// the boards and results.
pub(crate) async fn forget_old(db: PgPool) -> Result<()> {
    let query = sqlx::query!(
        "WITH old AS (
             SELECT id FROM tournaments.tournaments t WHERE ended_at < now() - interval '7 days'
                 AND EXISTS (SELECT FROM tournaments.boards WHERE tournament_id = t.id)
         ), boards AS (DELETE FROM tournaments.boards WHERE tournament_id IN (TABLE old)),
         results AS (DELETE FROM tournaments.results WHERE tournament_id IN (TABLE old)),
         rulings AS (DELETE FROM tournaments.rulings WHERE tournament_id IN (TABLE old)),
         plans AS (DELETE FROM tournaments.plans WHERE tournament_id IN (TABLE old)),
         sit_outs AS (DELETE FROM tournaments.sit_outs WHERE tournament_id IN (TABLE old)),
         calls AS (DELETE FROM tournaments.calls WHERE tournament_id IN (TABLE old)),
         visitors AS (DELETE FROM tournaments.visitors WHERE tournament_id IN (TABLE old))
         DELETE FROM tournaments.tables WHERE tournament_id IN (TABLE old)"
    );
    Ok(query.execute(&db).await.map(drop)?)
}
