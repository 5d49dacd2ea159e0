//! The results of events.

use std::collections::HashMap;

use futures_util::TryStreamExt;
use gps_bridge::{BySeat, BySide, Call, Card, Outcome, Ruling, Score, Side, join_list, parse_list};
use gps_ids::{BoardId, EventId, PlayerId, ResultId};
use gps_platform::{Error, Result};
use gps_proto::v1::{Alert, Source};
use serde::Serialize;
use sqlx::PgConnection;

use super::{json, stored, stored_score};
use crate::alerts;

/// All of a result that a ruling can change.
#[derive(Clone, PartialEq, Eq)]
pub struct Scored {
    pub score: Score,
    pub ruling: Option<Box<Ruling>>,
    /// How many tables had it. It is 0 if it is void.
    pub tables: u32,
}

pub struct StoredResult {
    pub id: ResultId,
    pub board: BoardId,
    /// Its line on the traveller, from 1.
    pub position: i32,
    /// Their numbers in the event.
    pub entries: BySide<Option<i32>>,
    /// Its match's number in the event, and where the home team sits.
    pub table: Option<(i32, Side)>,
    /// As entered, before any merge.
    pub players: BySeat<Option<PlayerId>>,
    pub outcome: Option<Outcome>,
    pub lead: Option<Card>,
    pub calls: Vec<Call>,
    pub cards: Vec<Card>,
    pub alerts: Vec<Alert>,
    /// As it came in, or as a director corrected it.
    pub entered: Scored,
    /// After any ruling since.
    pub standing: Scored,
    /// The line as it came in, if a director has corrected it.
    pub before_correction: Option<Box<StoredResult>>,
}

impl StoredResult {
    /// The line as it came in.
    pub fn original(&self) -> &Self {
        self.before_correction.as_deref().unwrap_or(self)
    }

    /// The row that would store it again, without any ruling.
    pub fn row(&self) -> ResultRow<'_> {
        let alerts = self.alerts.iter().map(|alert| (alert.call as usize, &*alert.explanation));
        ResultRow {
            id: Some(self.id),
            board: self.board,
            position: self.position,
            entries: self.entries,
            table: self.table,
            players: self.players,
            outcome: self.outcome,
            scored: self.entered.clone(),
            lead: self.lead,
            calls: &self.calls,
            cards: &self.cards,
            alerts: alerts.collect(),
        }
    }
}

/// An event's results, in its order.
pub async fn results(db: &mut PgConnection, event: EventId) -> Result<Vec<StoredResult>> {
    let mut originals = originals(db, event).await?;
    let query = sqlx::query!(
        r#"SELECT r.id, board_id, r.position "position!", entry_ns, entry_ew, match_number, home_side, contract, declarer,
                  tricks, lead, calls, cards, alerts,
                  coalesce(named[1], north) north, coalesce(named[2], east) east,
                  coalesce(named[3], south) south, coalesce(named[4], west) west,
                  r.score_ns, r.award_ns, r.award_ew, r.ruling, r.tables,
                  first.score_ns "first_score?", first.award_ns "first_ns?", first.award_ew "first_ew?",
                  first.ruling "first_ruling?", first.tables "first_tables?"
           FROM duplicate.boards b JOIN duplicate.results r ON board_id = b.id
                LEFT JOIN duplicate.rulings first ON result_id = r.id
           WHERE event_id = $1 ORDER BY b.position, r.position"#,
        event.0,
    );
    let (mut rows, mut results) = (query.fetch(db), Vec::new());
    while let Some(row) = rows.try_next().await? {
        let standing =
            scored(row.score_ns, [&row.award_ns, &row.award_ew], row.ruling, row.tables)?;
        let entered = match row.first_tables {
            Some(tables) => {
                scored(row.first_score, [&row.first_ns, &row.first_ew], row.first_ruling, tables)?
            }
            None => standing.clone(),
        };
        results.push(StoredResult {
            id: ResultId(row.id),
            board: BoardId(row.board_id),
            position: row.position,
            before_correction: originals.remove(&ResultId(row.id)),
            entries: BySide([row.entry_ns, row.entry_ew]),
            table: row.match_number.zip(row.home_side.as_deref().map(stored).transpose()?),
            players: BySeat([row.north, row.east, row.south, row.west].map(|id| id.map(PlayerId))),
            outcome: outcome(row.contract, row.declarer, row.tricks)?,
            lead: row.lead.as_deref().map(stored).transpose()?,
            calls: parse_list(&row.calls).map_err(Error::internal)?,
            cards: parse_list(&row.cards).map_err(Error::internal)?,
            alerts: alerts::shown(&row.alerts),
            entered,
            standing,
        });
    }
    Ok(results)
}

/// The lines of an event that have been corrected, as they came in.
async fn originals(
    db: &mut PgConnection,
    event: EventId,
) -> Result<HashMap<ResultId, Box<StoredResult>>> {
    let query = sqlx::query!(
        r#"SELECT r.id, board_id, r.position "position!", match_number, c.home_side,
            entries[1] entry_ns, entries[2] entry_ew, players[1] north, players[2] east,
            players[3] south, players[4] west, c.contract, c.declarer, c.tricks, c.score_ns,
            awards[1] award_ns, awards[2] award_ew, c.ruling, c.tables, c.lead, c.calls, c.cards,
            c.alerts
        FROM duplicate.boards b JOIN duplicate.results r ON board_id = b.id
            JOIN duplicate.corrections c ON result_id = r.id
        WHERE event_id = $1"#,
        event.0,
    );
    let originals = query.fetch_all(db).await?.into_iter().map(|row| {
        let entered = scored(row.score_ns, [&row.award_ns, &row.award_ew], row.ruling, row.tables)?;
        let original = StoredResult {
            id: ResultId(row.id),
            board: BoardId(row.board_id),
            position: row.position,
            players: BySeat([row.north, row.east, row.south, row.west].map(|id| id.map(PlayerId))),
            entries: BySide([row.entry_ns, row.entry_ew]),
            outcome: outcome(row.contract, row.declarer, row.tricks)?,
            table: row.match_number.zip(row.home_side.as_deref().map(stored).transpose()?),
            standing: entered.clone(),
            entered,
            alerts: alerts::shown(&row.alerts),
            calls: parse_list(&row.calls).map_err(Error::internal)?,
            lead: row.lead.as_deref().map(stored).transpose()?,
            cards: parse_list(&row.cards).map_err(Error::internal)?,
            before_correction: None,
        };
        Ok((original.id, Box::new(original)))
    });
    originals.collect()
}

fn scored(
    score_ns: Option<i32>,
    awards: [&Option<String>; 2],
    ruling: Option<String>,
    tables: i32,
) -> Result<Scored> {
    let ruling = ruling.as_deref().map(stored).transpose()?.map(Box::new);
    Ok(Scored { score: stored_score(score_ns, awards)?, ruling, tables: tables.unsigned_abs() })
}

fn outcome(
    contract: Option<String>,
    declarer: Option<String>,
    tricks: Option<i32>,
) -> Result<Option<Outcome>> {
    Ok(match (contract, declarer.zip(tricks)) {
        (None, _) => None,
        (Some(_), None) => Some(Outcome::PassedOut),
        (Some(contract), Some((declarer, tricks))) => Some(Outcome::Played {
            contract: stored(&contract)?,
            declarer: stored(&declarer)?,
            tricks: stored(&tricks.to_string())?,
        }),
    })
}

#[derive(Clone)]
pub struct ResultRow<'a> {
    /// The stored result that it overwrites. `None` makes a new one.
    pub id: Option<ResultId>,
    pub board: BoardId,
    /// Its line on the traveller, from 1.
    pub position: i32,
    /// Their numbers in the event.
    pub entries: BySide<Option<i32>>,
    /// Its match's number in the event, and where the home team sits.
    pub table: Option<(i32, Side)>,
    pub players: BySeat<Option<PlayerId>>,
    pub outcome: Option<Outcome>,
    pub scored: Scored,
    pub lead: Option<Card>,
    pub calls: &'a [Call],
    pub cards: &'a [Card],
    /// Each is a call's place in the auction, and its explanation.
    pub alerts: Vec<(usize, &'a str)>,
}

#[derive(Serialize)]
struct JsonRow {
    id: Option<ResultId>,
    board_id: BoardId,
    position: i32,
    players: [Option<PlayerId>; 4],
    entries: [Option<i32>; 2],
    contract: Option<String>,
    declarer: Option<String>,
    tricks: Option<u8>,
    score_ns: Option<i32>,
    awards: [Option<String>; 2],
    ruling: Option<String>,
    match_number: Option<i32>,
    home_side: Option<String>,
    tables: u32,
    lead: Option<String>,
    calls: String,
    cards: String,
    alerts: Vec<String>,
}

impl JsonRow {
    fn new(row: &ResultRow) -> Self {
        Self {
            id: row.id,
            board_id: row.board,
            position: row.position,
            players: row.players.0,
            entries: row.entries.0,
            contract: row.outcome.map(|outcome| outcome.contract_text()),
            declarer: row.outcome.and_then(|outcome| Some(outcome.declarer()?.to_string())),
            tricks: row.outcome.and_then(|outcome| Some(outcome.tricks()?.count())),
            score_ns: row.scored.score.real(),
            awards: Side::ALL.map(|side| Some(row.scored.score.awards()?[side].to_string())),
            ruling: row.scored.ruling.as_ref().map(ToString::to_string),
            match_number: row.table.map(|(number, _)| number),
            home_side: row.table.map(|(_, side)| side.to_string()),
            tables: row.scored.tables,
            lead: row.lead.map(|card| card.to_string()),
            calls: join_list(row.calls),
            cards: join_list(row.cards),
            alerts: row.alerts.iter().map(|&(call, text)| alerts::to_store(call, text)).collect(),
        }
    }
}

/// Stores imported results in one statement.
pub async fn put_results(tx: &mut PgConnection, rows: &[ResultRow<'_>]) -> Result<()> {
    put_results_from(tx, Source::Imported, rows).await
}

/// The same, for results from any source.
pub async fn put_results_from(
    tx: &mut PgConnection,
    source: Source,
    rows: &[ResultRow<'_>],
) -> Result<()> {
    let rows = json(&Vec::from_iter(rows.iter().map(JsonRow::new)))?;
    sqlx::query!(
        "WITH given AS (
             SELECT * FROM json_to_recordset($2::text::json) AS g (
                 id bigint, board_id bigint, position int, players bigint[], entries int[],
                 contract text, declarer text, tricks int, score_ns int, awards text[], tables int,
                 lead text, calls text, cards text, alerts text[], ruling text, match_number int,
                 home_side text
             )
         ), kept AS (
             UPDATE duplicate.results r SET (
                 named, position, north, east, south, west, entry_ns, entry_ew, contract, declarer,
                 tricks, score_ns, award_ns, award_ew, tables, lead, calls, cards, alerts, ruling,
                 match_number, home_side
             ) = (
                 NULL, g.position, players[1], players[2], players[3], players[4], entries[1],
                 entries[2], g.contract, g.declarer, g.tricks, g.score_ns, awards[1], awards[2],
                 g.tables, g.lead, g.calls, g.cards, g.alerts, g.ruling, g.match_number, g.home_side
             )
             FROM given g WHERE r.id = g.id AND g.id IS NOT NULL
         )
         INSERT INTO duplicate.results (
             source, board_id, position, north, east, south, west, entry_ns, entry_ew, contract,
             declarer, tricks, score_ns, award_ns, award_ew, tables, lead, calls, cards, alerts,
             ruling, match_number, home_side
         )
         SELECT $1, board_id, position, players[1], players[2], players[3], players[4], entries[1],
                entries[2], contract, declarer, tricks, score_ns, awards[1], awards[2], tables, lead,
                calls, cards, alerts, ruling, match_number, home_side
         FROM given WHERE id IS NULL",
        source.as_str_name(),
        rows,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Keeps these rows as what their results were before a director corrected them.
pub async fn put_corrections(tx: &mut PgConnection, rows: &[ResultRow<'_>]) -> Result<()> {
    drop_corrections(tx, &Vec::from_iter(rows.iter().filter_map(|row| row.id))).await?;
    sqlx::query!(
        "INSERT INTO duplicate.corrections (
            result_id, entries, home_side, players, contract, declarer, tricks, score_ns, awards,
            ruling, tables, lead, calls, cards, alerts
        )
        SELECT * FROM json_to_recordset($1::text::json) AS g (
            id bigint, entries int[], home_side text, players bigint[], contract text, declarer text,
            tricks int, score_ns int, awards text[], ruling text, tables int, lead text, calls text,
            cards text, alerts text[]
        )",
        json(&Vec::from_iter(rows.iter().map(JsonRow::new)))?,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Makes these results count as having come in as they are now.
pub async fn drop_corrections(tx: &mut PgConnection, ids: &[ResultId]) -> Result<()> {
    let delete = sqlx::query!(
        "DELETE FROM duplicate.corrections WHERE result_id = ANY ($1)",
        ids as &[ResultId]
    );
    Ok(delete.execute(tx).await.map(drop)?)
}

/// Changes which entries played these results, and nothing else.
pub async fn set_entries(
    tx: &mut PgConnection,
    results: &[(ResultId, BySide<Option<i32>>)],
) -> Result<()> {
    let (ids, ns, ew): (Vec<_>, Vec<_>, Vec<_>) =
        results.iter().map(|&(id, BySide([ns, ew]))| (id, ns, ew)).collect();
    sqlx::query!(
        "UPDATE duplicate.results r SET entry_ns = ns, entry_ew = ew
         FROM unnest($1::bigint[], $2::int[], $3::int[]) AS g (id, ns, ew) WHERE r.id = g.id",
        &ids as &[ResultId],
        &ns as &[Option<i32>],
        &ew as &[Option<i32>],
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub async fn delete_results(tx: &mut PgConnection, ids: &[ResultId]) -> Result<()> {
    let delete =
        sqlx::query!("DELETE FROM duplicate.results WHERE id = ANY ($1)", ids as &[ResultId]);
    Ok(delete.execute(tx).await.map(drop)?)
}

/// Forgets what these results were before any ruling, so that they count as entered as they stand.
pub async fn drop_rulings(tx: &mut PgConnection, ids: &[ResultId]) -> Result<()> {
    let delete = sqlx::query!(
        "DELETE FROM duplicate.rulings WHERE result_id = ANY ($1)",
        ids as &[ResultId]
    );
    Ok(delete.execute(tx).await.map(drop)?)
}

/// Discards the reviews of these results, and queues those of them that now have cards.
pub async fn review_again(tx: &mut PgConnection, ids: &[ResultId]) -> Result<()> {
    let query = sqlx::query!("SELECT duplicate.review_again($1)", ids as &[ResultId]);
    Ok(query.execute(tx).await.map(drop)?)
}
