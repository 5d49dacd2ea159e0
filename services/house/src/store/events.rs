//! A table's events and snapshot, and the term that fences out all but its owner.

use std::sync::Arc;

use gps_ids::{PlayerId, TableId};
use gps_platform::{Error, Result, input};
use gps_proto::inner::TableSnapshot;
use gps_proto::v1::{Game, TableEvent};
use gps_table_host::{Change, Finished, PAGE, Stored};
use prost::Message;
use sqlx::{PgConnection, PgExecutor};

/// Waits for any other writer of a table, and keeps them out until the transaction ends. It answers
/// with the table's term.
pub(crate) async fn lock(tx: impl PgExecutor<'_>, table: TableId) -> Result<Option<i64>> {
    let query = sqlx::query_scalar!(
        "SELECT term FROM house.tables WHERE id = $1 FOR NO KEY UPDATE",
        table as TableId
    );
    Ok(query.fetch_optional(tx).await?)
}

/// Events for a table, with any snapshot, and any result for the outbox. All are encoded.
#[derive(Clone)]
pub(crate) struct Append {
    table: TableId,
    term: i64,
    after: i32,
    events: Vec<Row>,
    snapshot: Option<Vec<u8>>,
    /// With its play.
    finish: Option<(Option<i64>, Vec<u8>)>,
}

#[derive(Clone)]
struct Row {
    body: Vec<u8>,
    audience: Vec<PlayerId>,
    command: Option<(PlayerId, String)>,
}

impl Append {
    pub(crate) fn of(table: TableId, term: i64, change: &Change) -> Self {
        let row = |Stored { event, audience, command }: &Stored| Row {
            body: event.encode_to_vec(),
            audience: audience.clone(),
            command: command.clone(),
        };
        let finish = change.finished.iter().find_map(|finished| {
            let Finished::RankedBoard(finish) = finished else { return None };
            let play = finish.report.as_ref().and_then(|report| input::number(&report.play_id));
            Some((play, finish.encode_to_vec()))
        });
        Self {
            table,
            term,
            after: change.before.last_event as i32,
            events: change.events.iter().map(row).collect(),
            snapshot: change.snapshot.as_ref().map(Message::encode_to_vec),
            finish,
        }
    }
}

/// For each append, whether it was stored. It is not if its term is not the table's, if its events do
/// not follow the table's last, or if another transaction has locked the table's row.
pub(crate) async fn append(db: &mut PgConnection, appends: &[Append]) -> Result<Vec<bool>> {
    let heads = appends.iter().map(|own| {
        let (play, finish) = own.finish.as_ref().map(|(play, body)| (*play, &body[..])).unzip();
        let last = own.after + own.events.len() as i32;
        (own.table, own.term, own.after, last, own.snapshot.as_deref(), play.flatten(), finish)
    });
    let (tables, terms, afters, lasts, snapshots, plays, finishes): (
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
    ) = heads.collect();
    let events = (1_i64..).zip(appends).flat_map(|(place, own)| {
        (own.after + 1..).zip(&own.events).map(move |(number, Row { body, audience, command })| {
            // Postgres has no ragged arrays, so each audience travels as the text of one.
            let audience = Vec::from_iter(audience.iter().map(PlayerId::to_string));
            let audience = format!("{{{}}}", audience.join(","));
            let (by, id) = command.as_ref().map(|(by, id)| (*by, id.as_str())).unzip();
            (place, number, &body[..], audience, by, id)
        })
    });
    let (places, numbers, bodies, audiences, by, ids): (
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
    ) = events.collect();
    let insert = sqlx::query_scalar!(
        r#"WITH moved AS (
               UPDATE house.tables t SET last_event = a.last
               FROM unnest($1::bigint[], $2::bigint[], $3::int[], $4::int[]) WITH ORDINALITY
                   AS a (id, term, after, last, place)
               WHERE t.term = a.term AND last_event = a.after
                 AND t.id = (SELECT id FROM house.tables WHERE id = a.id FOR NO KEY UPDATE SKIP LOCKED)
               RETURNING place
           ), stored AS (
               INSERT INTO house.events (table_id, number, body, audience, command_by, command_id)
               SELECT $1[place], number, body, audience::bigint[], command_by, command_id
               FROM unnest($5::bigint[], $6::int[], $7::bytea[], $8::text[], $9::bigint[], $10::text[])
                   AS e (place, number, body, audience, command_by, command_id)
               WHERE place = ANY (ARRAY(SELECT place FROM moved))
           ), saved AS (
               INSERT INTO house.snapshots (table_id, last_event, body)
               SELECT $1[place], $3[place], ($11::bytea[])[place] FROM moved WHERE $11[place] IS NOT NULL
               ON CONFLICT (table_id) DO UPDATE SET last_event = excluded.last_event, body = excluded.body
           ), finished AS (
               INSERT INTO house.outbox (table_id, play_id, body)
               SELECT $1[place], ($12::bigint[])[place], ($13::bytea[])[place] FROM moved
               WHERE $13[place] IS NOT NULL
           )
           SELECT ARRAY(SELECT place FROM moved) "stored!""#,
        &tables as &[TableId],
        &terms,
        &afters,
        &lasts,
        &places,
        &numbers,
        &bodies as &[&[u8]],
        &audiences,
        &by as &[Option<PlayerId>],
        &ids as &[Option<&str>],
        &snapshots as &[Option<&[u8]>],
        &plays as &[Option<i64>],
        &finishes as &[Option<&[u8]>],
    );
    let stored = insert.fetch_one(db).await?;
    Ok((1..).take(appends.len()).map(|place| stored.contains(&place)).collect())
}

/// For each table and number, at most so many of the events that follow it.
async fn rows(
    db: impl PgExecutor<'_>,
    tables: &[TableId],
    afters: &[i32],
    most: usize,
) -> Result<Vec<Vec<Row>>> {
    let query = sqlx::query!(
        r#"SELECT place "place!", audience "audience!: Vec<PlayerId>", body "body!", command_by, command_id
           FROM unnest($1::bigint[], $2::int[]) WITH ORDINALITY AS a (id, after, place), LATERAL (
               SELECT * FROM house.events WHERE table_id = id AND number > after ORDER BY number LIMIT $3
           ) AS e ORDER BY place, number"#,
        tables as &[TableId],
        afters,
        most as i64,
    );
    let mut all = vec![Vec::new(); tables.len()];
    for row in query.fetch_all(db).await? {
        let command = row.command_by.map(PlayerId).zip(row.command_id);
        all[row.place as usize - 1].push(Row { body: row.body, audience: row.audience, command });
    }
    Ok(all)
}

fn decode(rows: Vec<Row>) -> Result<Vec<Arc<Stored>>> {
    let stored = |Row { body, audience, command }| {
        let event = TableEvent::decode(&body[..]).map_err(Error::internal)?;
        Ok(Arc::new(Stored { event, audience, command }))
    };
    rows.into_iter().map(stored).collect()
}

pub(crate) async fn read(
    db: impl PgExecutor<'_>,
    table: TableId,
    after: u32,
    most: usize,
) -> Result<Vec<Arc<Stored>>> {
    decode(rows(db, &[table], &[after as i32], most).await?.remove(0))
}

/// A table as it is stored.
pub(crate) struct Saved {
    pub(crate) term: i64,
    pub(crate) is_of_tournament: bool,
    game: String,
    snapshot: Option<Vec<u8>>,
    /// The first page of those after the snapshot.
    events: Vec<Row>,
}

impl Saved {
    pub(crate) fn game(&self) -> Result<Game> {
        Game::from_str_name(&self.game)
            .ok_or_else(|| Error::internal("a newer release opened a table"))
    }

    pub(crate) fn decode(self) -> Result<(Option<TableSnapshot>, Vec<Arc<Stored>>)> {
        let snapshot = self.snapshot.map(|body| TableSnapshot::decode(&body[..]));
        Ok((snapshot.transpose().map_err(Error::internal)?, decode(self.events)?))
    }
}

/// Raises each table's term to the one given, and only then reads it, so no earlier owner can add to what
/// is read. A table whose row is locked keeps its term.
pub(crate) async fn claim_and_load(
    db: &mut PgConnection,
    claims: &[(TableId, i64)],
) -> Result<Vec<Option<Saved>>> {
    let (ids, terms): (Vec<TableId>, Vec<i64>) = claims.iter().copied().unzip();
    let claim = sqlx::query!(
        "UPDATE house.tables t SET term = a.term FROM unnest($1::bigint[], $2::bigint[]) AS a (id, term)
         WHERE t.term < a.term
           AND t.id = (SELECT id FROM house.tables WHERE id = a.id AND term < a.term FOR NO KEY UPDATE SKIP LOCKED)",
        &ids as &[TableId],
        &terms,
    );
    claim.execute(&mut *db).await?;
    let heads = sqlx::query!(
        r#"SELECT t.id "id!", term "term!", game "game!", of_tournament "of_tournament!",
                  s.last_event "after?", body "snapshot?"
           FROM house.tables t LEFT JOIN house.snapshots s ON table_id = t.id WHERE t.id = ANY ($1)"#,
        &ids as &[TableId],
    );
    let heads = heads.fetch_all(&mut *db).await?;
    let heads = Vec::from_iter(ids.iter().map(|id| heads.iter().find(|head| head.id == id.0)));
    let afters =
        Vec::from_iter(heads.iter().map(|head| head.and_then(|own| own.after).unwrap_or(0)));
    let saved =
        heads.into_iter().zip(rows(db, &ids, &afters, PAGE).await?).map(|(head, events)| {
            head.map(|head| Saved {
                term: head.term,
                is_of_tournament: head.of_tournament,
                game: head.game.clone(),
                snapshot: head.snapshot.clone(),
                events,
            })
        });
    Ok(saved.collect())
}
