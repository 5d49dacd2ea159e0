//! The SQL functions that the `duplicate` schema publishes for this service.

use std::fmt::Display;
use std::str::FromStr;

use gps_bridge::{Call, Card, Contract, Deal, Outcome, Seat, join_list, parse_list};
use gps_bridge_robot::{Board, explain};
use gps_ids::{BoardId, PlayerId, ResultId};
use gps_platform::{Error, Result};
use gps_proto::v1::Review;
use prost::Message;
use sqlx::PgPool;

/// For how long no other process takes a piece of work that has been claimed.
const CLAIM_SECONDS: f64 = 120.0;

/// Where a deal or a result came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Live,
    Imported,
}

/// A deal, with the text that is its key.
pub(crate) async fn claim_deal(db: &PgPool, origin: Origin) -> Result<Option<(String, Deal)>> {
    let claim = sqlx::query_scalar!(
        r#"SELECT deal "deal!" FROM duplicate.claim_deal($1, $2)"#,
        origin == Origin::Imported,
        CLAIM_SECONDS,
    );
    let Some(key) = claim.fetch_optional(db).await? else { return Ok(None) };
    let deal = stored(&key)?;
    Ok(Some((key, deal)))
}

pub(crate) async fn store_analysis(db: &PgPool, key: &str, tricks: &[u8]) -> Result<()> {
    sqlx::query!("SELECT duplicate.store_analysis($1, $2)", key, tricks).execute(db).await?;
    Ok(())
}

pub(crate) struct Played {
    pub(crate) result: ResultId,
    /// The fields below as the database had them, by which it tells whether they have changed.
    pub(crate) inputs: String,
    pub(crate) deal: Deal,
    pub(crate) contract: Contract,
    pub(crate) declarer: Seat,
    pub(crate) cards: Vec<Card>,
}

pub(crate) async fn claim_review(db: &PgPool, origin: Origin) -> Result<Option<Played>> {
    let claim = sqlx::query!(
        r#"SELECT result "result!: ResultId", deal "deal!", contract "contract!",
                  declarer "declarer!", cards "cards!", inputs "inputs!"
           FROM duplicate.claim_review($1, $2)"#,
        origin == Origin::Imported,
        CLAIM_SECONDS,
    );
    let Some(row) = claim.fetch_optional(db).await? else { return Ok(None) };
    Ok(Some(Played {
        result: row.result,
        inputs: row.inputs,
        deal: stored(&row.deal)?,
        contract: stored(&row.contract)?,
        declarer: stored(&row.declarer)?,
        cards: parse_list(&row.cards).map_err(damaged)?,
    }))
}

pub(crate) async fn store_review(
    db: &PgPool,
    result: ResultId,
    inputs: &str,
    review: &Review,
) -> Result<()> {
    let body = review.encode_to_vec();
    sqlx::query!("SELECT duplicate.store_review($1, $2, $3)", result as ResultId, inputs, body)
        .execute(db)
        .await?;
    Ok(())
}

/// One turn of the robot field at a board.
pub(crate) struct FieldTable {
    board_id: BoardId,
    /// How many tables of the field have played the board before.
    pub(crate) tables_played: i32,
    pub(crate) board: Board,
}

pub(crate) async fn claim_field_table(db: &PgPool, most_tables: i32) -> Result<Option<FieldTable>> {
    let claim = sqlx::query!(
        r#"SELECT board "board!: BoardId", tables_played "tables_played!", deal "deal!",
                  dealer "dealer!", vulnerable "vulnerable!", method "method!"
           FROM duplicate.claim_field_table($1, $2)"#,
        most_tables,
        CLAIM_SECONDS,
    );
    let Some(row) = claim.fetch_optional(db).await? else { return Ok(None) };
    let board = Board::new(
        stored(&row.deal)?,
        stored(&row.dealer)?,
        stored(&row.vulnerable)?,
        stored(&row.method)?,
    );
    Ok(Some(FieldTable { board_id: row.board, tables_played: row.tables_played, board }))
}

/// Stores nothing if the board has closed, or another process was first.
pub(crate) async fn store_field_table(
    db: &PgPool,
    table: &FieldTable,
    robots: [PlayerId; 4],
    calls: &[Call],
    cards: &[Card],
    outcome: Outcome,
) -> Result<()> {
    let explained = explain(table.board.setting(), calls).into_iter().enumerate();
    let alerts = explained.filter(|(_, told)| told.call != Call::Pass);
    let alerts = Vec::from_iter(alerts.map(|(place, told)| format!("{place} {}", told.meaning)));
    sqlx::query!(
        "SELECT duplicate.store_field_table($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        table.board_id as BoardId,
        table.tables_played,
        &robots as &[PlayerId],
        outcome.contract_text(),
        outcome.declarer().map(|seat| seat.to_string()),
        outcome.tricks().map(|tricks| i32::from(tricks.count())),
        outcome.score_ns(table.board.vulnerability),
        cards.first().map(ToString::to_string),
        join_list(calls),
        join_list(cards),
        &alerts,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A value that the service itself stored in bridge notation.
fn stored<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(damaged)
}

fn damaged(cause: impl Display) -> Error {
    Error::Internal(format!("the database is damaged: {cause}"))
}
