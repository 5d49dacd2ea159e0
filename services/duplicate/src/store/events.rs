//! Imported events.

use gps_bridge::{Method, Side, join_list};
use gps_bridge_files::{Event, Line, Person, fold_name};
use gps_platform::{Result, timestamp};
use gps_proto::v1::{self, Scoring, Source};
use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, PgPool};

use super::{json, stored};
use crate::alerts;
use crate::import::Parsed;

/// Rows in one INSERT.
const CHUNK: usize = 5000;

/// Imports and removals take turns, so each sees the events and guests of the one before.
pub(crate) async fn lock(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("SELECT pg_advisory_xact_lock(1728, 3)").execute(tx).await?;
    Ok(())
}

pub(crate) struct Stored {
    pub(crate) id: i64,
    pub(crate) importer: i64,
    pub(crate) event: v1::Event,
}

/// Those of the events that exist, last imported first.
pub(crate) async fn find(db: impl PgExecutor<'_>, ids: &[i64]) -> Result<Vec<Stored>> {
    let rows = sqlx::query!(
        r#"SELECT e.id, title, played_on, session, method, boards, results, imported_by, imported_at,
                  p.name "importer?"
           FROM duplicate.events e LEFT JOIN players.people p ON p.id = imported_by
           WHERE e.id = ANY ($1) ORDER BY e.id DESC"#,
        ids,
    )
    .fetch_all(db)
    .await?;
    let events = rows.into_iter().map(|row| {
        let event = v1::Event {
            id: row.id.to_string(),
            title: row.title,
            date: row.played_on.map(|date| date.to_string()),
            session: row.session,
            scoring: Scoring::from(stored::<Method>(&row.method)?).into(),
            boards: row.boards,
            results: row.results,
            imported_by: row.importer.unwrap_or_default(),
            imported_at: Some(timestamp(row.imported_at)),
        };
        Ok(Stored { id: row.id, importer: row.imported_by, event })
    });
    events.collect()
}

/// The file that an event came from, and the ids of its boards in that file's order.
pub(crate) async fn contents(db: &PgPool, id: i64) -> Result<Option<(Vec<u8>, Vec<i64>)>> {
    let query = sqlx::query!(
        r#"SELECT file, ARRAY(SELECT id FROM duplicate.boards WHERE event_id = $1 ORDER BY id) "ids!"
           FROM duplicate.events WHERE id = $1"#,
        id,
    );
    Ok(query.map(|row| (row.file, row.ids)).fetch_optional(db).await?)
}

pub(crate) async fn ids_before(db: &PgPool, before: i64, most: i64) -> Result<Vec<i64>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM duplicate.events WHERE id < $1 ORDER BY id DESC LIMIT $2",
        before,
        most,
    );
    Ok(query.fetch_all(db).await?)
}

/// The event with the same content, and the latest with the same title, date and session.
pub(crate) async fn alike(
    tx: &mut PgConnection,
    file: &Parsed,
) -> Result<(Option<i64>, Option<i64>)> {
    let row = sqlx::query!(
        "SELECT (SELECT id FROM duplicate.events WHERE fingerprint = $1) content,
                (SELECT max(id) FROM duplicate.events WHERE heading_key = $2) heading",
        file.fingerprint,
        file.heading_key(),
    )
    .fetch_one(tx)
    .await?;
    Ok((row.content, row.heading))
}

/// The events that have any of this one's deals, last imported first.
pub(crate) async fn with_deals_of(tx: &mut PgConnection, event: &Event) -> Result<Vec<i64>> {
    let deals: Vec<String> =
        event.boards.iter().filter_map(|b| Some(b.deal?.to_string())).collect();
    let query = sqlx::query_scalar!(
        r#"SELECT DISTINCT event_id "id!" FROM duplicate.boards
           WHERE event_id IS NOT NULL AND deal = ANY ($1) ORDER BY 1 DESC"#,
        &deals,
    );
    Ok(query.fetch_all(tx).await?)
}

/// Deletes an event with its boards and results, and marks the boards.
pub(crate) async fn delete(tx: &mut PgConnection, id: i64) -> Result<()> {
    sqlx::query!(
        "WITH gone AS (DELETE FROM duplicate.events WHERE id = $1)
         INSERT INTO duplicate.marks (board_id) SELECT id FROM duplicate.boards WHERE event_id = $1",
        id,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Each person's id as a guest, and whether they are new. A correction respells their names.
pub(crate) async fn enrol(
    tx: &mut PgConnection,
    people: &[&Person],
    corrects: bool,
) -> Result<Vec<(i64, bool)>> {
    let (keys, names, name_keys): (Vec<_>, Vec<_>, Vec<_>) = (people.iter())
        .map(|person| (person.identity(), person.name.clone(), fold_name(&person.name)))
        .collect();
    let query = sqlx::query!(
        r#"SELECT id "id!", is_new "is_new!" FROM players.enrol_guests($1, $2, $3, $4)"#,
        &keys,
        &names,
        &name_keys,
        corrects,
    );
    Ok(query.map(|row| (row.id, row.is_new)).fetch_all(tx).await?)
}

/// Stores an event with its boards and results, and marks the boards. `guests` has the id of each
/// of the event's people who played.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    file: &Parsed,
    importer: i64,
    guests: &[Option<i64>],
) -> Result<i64> {
    let event = &file.event;
    let id = sqlx::query_scalar!(
        "INSERT INTO duplicate.events (
             title, played_on, session, heading_key, fingerprint, method, boards, results,
             imported_by, file
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id",
        event.title,
        event.date,
        event.session,
        file.heading_key(),
        file.fingerprint,
        file.method.to_string(),
        event.boards.len() as i32,
        file.lines().count() as i32,
        importer,
        file.bytes,
    )
    .fetch_one(&mut *tx)
    .await?;

    let boards = insert_boards(tx, id, file).await?;
    let lines: Vec<(i64, &Line)> = (boards.iter().zip(&event.boards))
        .flat_map(|(&id, board)| board.lines.iter().map(move |line| (id, line)))
        .collect();
    for chunk in lines.chunks(CHUNK) {
        let rows = chunk.iter().map(|&(board, line)| ResultRow::new(board, line, event, guests));
        insert_results(tx, &rows.collect::<Vec<_>>()).await?;
    }
    super::guests::seat(tx, &boards).await?;
    Ok(id)
}

/// The boards' new ids, in the file's order.
async fn insert_boards(tx: &mut PgConnection, event: i64, file: &Parsed) -> Result<Vec<i64>> {
    let (numbers, dealers, vulnerable, deals): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (file
        .event
        .boards
        .iter())
    .map(|board| {
        let deal = board.deal.map(|deal| deal.to_string());
        (board.number as i32, board.dealer.to_string(), board.vulnerability.to_string(), deal)
    })
    .collect();
    let mut ids = sqlx::query_scalar!(
        "INSERT INTO duplicate.boards (event_id, method, field, number, dealer, vulnerable, deal)
         SELECT $1, $2, $3, number, dealer, vulnerable, deal
         FROM unnest($4::int[], $5::text[], $6::text[], $7::text[])
             WITH ORDINALITY AS b (number, dealer, vulnerable, deal, place)
         ORDER BY place RETURNING id",
        event,
        file.method.to_string(),
        file.event.field() as i32,
        &numbers,
        &dealers,
        &vulnerable,
        &deals as &[Option<String>],
    )
    .fetch_all(tx)
    .await?;
    ids.sort_unstable();
    Ok(ids)
}

#[derive(Serialize)]
struct ResultRow<'a> {
    board_id: i64,
    players: [Option<i64>; 4],
    pairs: [Option<&'a str>; 2],
    contract: Option<String>,
    declarer: Option<String>,
    tricks: Option<u8>,
    score_ns: Option<i32>,
    awards: [Option<String>; 2],
    tables: u32,
    lead: Option<String>,
    calls: String,
    cards: String,
    alerts: Vec<String>,
}

impl<'a> ResultRow<'a> {
    fn new(board_id: i64, line: &Line, event: &'a Event, guests: &[Option<i64>]) -> Self {
        let outcome = line.outcome;
        Self {
            board_id,
            players: line.players.0.map(|person| guests[person?]),
            pairs: line.pairs.0.map(|pair| Some(event.pairs[pair?].id.as_str())),
            contract: outcome.map(|outcome| outcome.contract_text()),
            declarer: outcome.and_then(|outcome| Some(outcome.declarer()?.to_string())),
            tricks: outcome.and_then(|outcome| Some(outcome.tricks()?.count())),
            score_ns: line.score.real(),
            awards: Side::ALL.map(|side| Some(line.score.awards()?[side].to_string())),
            tables: line.tables,
            lead: line.lead.map(|card| card.to_string()),
            calls: join_list(&line.calls),
            cards: join_list(&line.cards),
            alerts: line.alerts.iter().map(|a| alerts::to_store(a.call, &a.explanation)).collect(),
        }
    }
}

async fn insert_results(tx: &mut PgConnection, rows: &[ResultRow<'_>]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO duplicate.results (
             source, board_id, north, east, south, west, pair_ns, pair_ew, contract, declarer,
             tricks, score_ns, award_ns, award_ew, tables, lead, calls, cards, alerts
         )
         SELECT $1, board_id, players[1], players[2], players[3], players[4], pairs[1], pairs[2],
                contract, declarer, tricks, score_ns, awards[1], awards[2], tables, lead, calls,
                cards, alerts
         FROM json_to_recordset($2::text::json) AS r (
             board_id bigint, players bigint[], pairs text[], contract text, declarer text,
             tricks int, score_ns int, awards text[], tables int, lead text, calls text, cards text,
             alerts text[]
         )",
        Source::Imported.as_str_name(),
        json(rows)?,
    )
    .execute(tx)
    .await?;
    Ok(())
}
