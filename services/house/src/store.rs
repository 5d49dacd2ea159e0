//! The SQL of the `house` schema.

use std::sync::Arc;
use std::time::Duration;

use gps_ids::{OutboxEntryId, PlayerId, ReplicaId, TableId};
use gps_platform::{Error, Result, input};
use gps_proto::inner::{FinishRequest, OpenRequest};
use gps_proto::v1::{Game, TableEvent};
use gps_table::{AnySeat, yahtzee};
use gps_table_host::{Occupant, Stored, Table};
use prost::Message;
use sqlx::{PgConnection, PgPool};

/// Lists a table with no events yet, and returns its id.
pub(crate) async fn open(db: &PgPool, request: &OpenRequest) -> Result<TableId> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO house.tables (id, game) SELECT directory.open_house_table($1, $2, $3), $2
         RETURNING id",
        request.host,
        request.game().as_str_name(),
        request.note,
    );
    Ok(TableId(insert.fetch_one(db).await?))
}

/// What a table plays, if it exists.
pub(crate) async fn game(db: &PgPool, table: TableId) -> Result<Option<Game>> {
    let name = sqlx::query_scalar!("SELECT game FROM house.tables WHERE id = $1", table as TableId);
    let unknown = || Error::internal("a newer release opened a table");
    let name = name.fetch_optional(db).await?;
    name.map(|name| Game::from_str_name(&name).ok_or_else(unknown)).transpose()
}

pub(crate) async fn occupant(db: &PgPool, id: PlayerId, seat: Option<AnySeat>) -> Result<Occupant> {
    let query = sqlx::query!(
        r#"SELECT name "name!", bot "bot!" FROM players.people WHERE id = $1"#,
        id as PlayerId
    );
    let row = query.fetch_one(db).await?;
    Ok(Occupant { seat, registered: true, bot: row.bot, ..Occupant::new(id, row.name) })
}

/// Each of the tables that exists, with the number of its last event.
pub(crate) async fn last_events(db: &PgPool, ids: &[TableId]) -> Result<Vec<(TableId, u32)>> {
    let query = sqlx::query!(
        "SELECT id, last_event FROM house.tables WHERE id = ANY ($1)",
        ids as &[TableId]
    );
    Ok(query.map(|row| (TableId(row.id), row.last_event.unsigned_abs())).fetch_all(db).await?)
}

/// Waits for any other writer of a table, and keeps them out until the transaction ends.
pub(crate) async fn lock(tx: &mut PgConnection, table: TableId) -> Result<()> {
    let query = sqlx::query!(
        "SELECT id FROM house.tables WHERE id = $1 FOR NO KEY UPDATE",
        table as TableId
    );
    Ok(query.fetch_optional(tx).await.map(drop)?)
}

/// A table, and events for it.
pub(crate) type Append = (TableId, Vec<Stored>);

/// For each append, whether it was stored. It is not if its events do not follow the table's last, or
/// if another transaction has locked the table's row.
pub(crate) async fn append(db: &mut PgConnection, appends: &[Append]) -> Result<Vec<bool>> {
    let heads = appends.iter().map(|(table, events)| {
        let after = events.first().map_or(0, |first| first.event.number - 1);
        (*table, after, after + events.len() as i32)
    });
    let (tables, afters, lasts): (Vec<_>, Vec<_>, Vec<_>) = heads.collect();
    let events = (1_i64..).zip(appends).flat_map(|(place, (_, events))| {
        events.iter().map(move |Stored { event, audience, command }| {
            // Postgres has no ragged arrays, so each audience travels as the text of one.
            let audience = Vec::from_iter(audience.iter().map(PlayerId::to_string));
            let audience = format!("{{{}}}", audience.join(","));
            let (by, id) = command.clone().unzip();
            (place, event.number, event.encode_to_vec(), audience, by, id)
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
               FROM unnest($1::bigint[], $2::int[], $3::int[]) WITH ORDINALITY AS a (id, after, last, place)
               WHERE last_event = a.after
                 AND t.id = (SELECT id FROM house.tables WHERE id = a.id FOR NO KEY UPDATE SKIP LOCKED)
               RETURNING place
           ), stored AS (
               INSERT INTO house.events (table_id, number, body, audience, command_by, command_id)
               SELECT $1[place], number, body, audience::bigint[], command_by, command_id
               FROM unnest($4::bigint[], $5::int[], $6::bytea[], $7::text[], $8::bigint[], $9::text[])
                   AS e (place, number, body, audience, command_by, command_id)
               WHERE place = ANY (ARRAY(SELECT place FROM moved))
           )
           SELECT ARRAY(SELECT place FROM moved) "stored!""#,
        &tables as &[TableId],
        &afters,
        &lasts,
        &places,
        &numbers,
        &bodies,
        &audiences,
        &by as &[Option<PlayerId>],
        &ids as &[Option<String>],
    );
    let stored = insert.fetch_one(db).await?;
    Ok((1..).take(appends.len()).map(|place| stored.contains(&place)).collect())
}

pub(crate) async fn events(
    db: &PgPool,
    table: TableId,
    after: u32,
    most: usize,
) -> Result<Vec<Arc<Stored>>> {
    let rows = sqlx::query!(
        "SELECT audience, body, command_by, command_id FROM house.events
         WHERE table_id = $1 AND number > $2 ORDER BY number LIMIT $3",
        table as TableId,
        after as i32,
        most as i64,
    );
    let entries = rows.fetch_all(db).await?.into_iter().map(|row| {
        let event = TableEvent::decode(&row.body[..]).map_err(Error::internal)?;
        let command = row.command_by.map(PlayerId).zip(row.command_id);
        let audience = row.audience.into_iter().map(PlayerId).collect();
        Ok(Arc::new(Stored { event, audience, command }))
    });
    entries.collect()
}

/// What the directory shows of a table.
#[derive(PartialEq)]
pub(crate) struct Listing {
    closed: bool,
    host: PlayerId,
    players: Vec<PlayerId>,
    seats: Vec<Option<String>>,
    ranked: bool,
    invitation_only: bool,
}

impl Listing {
    pub(crate) fn of(table: &Table) -> Self {
        let people = table.room.people.iter();
        let (players, seats) =
            people.map(|person| (person.id, person.seat.map(|seat| seat.to_string()))).unzip();
        let (terms, ranked) = (&table.room.terms, table.game.is_ranked);
        Self {
            closed: table.closed,
            host: terms.host,
            players,
            seats,
            ranked,
            invitation_only: terms.invitation_only,
        }
    }
}

pub(crate) async fn list(tx: &mut PgConnection, table: TableId, listing: &Listing) -> Result<()> {
    let players = if listing.closed { &[][..] } else { &listing.players };
    sqlx::query!(
        "WITH gone AS (DELETE FROM house.presence WHERE table_id = $1 AND player_id <> ALL ($3)),
              come AS (
                  INSERT INTO house.presence (table_id, player_id) SELECT $1, unnest($3::bigint[])
                  ON CONFLICT DO NOTHING
              ),
              closed AS (UPDATE house.tables SET closed_at = now() WHERE id = $1 AND $7)
         SELECT directory.list_house_table($1, $2, $3, $4, $5, $6)",
        table as TableId,
        listing.host as PlayerId,
        players as &[PlayerId],
        &listing.seats as &[Option<String>],
        listing.ranked,
        listing.invitation_only,
        listing.closed,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Tells the duplicate service that a newcomer sees the table's board. False if they are playing that
/// board at another table.
pub(crate) async fn admit(tx: &mut PgConnection, table: TableId, player: PlayerId) -> Result<bool> {
    let admitted = sqlx::query_scalar!(
        r#"SELECT duplicate.admit($1, $2) "admitted!""#,
        table as TableId,
        player as PlayerId
    );
    Ok(admitted.fetch_one(tx).await?)
}

pub(crate) async fn add_to_outbox(
    tx: &mut PgConnection,
    table: TableId,
    finish: &FinishRequest,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO house.outbox (table_id, play_id, body) VALUES ($1, $2, $3)",
        table as TableId,
        finish.report.as_ref().and_then(|report| input::number(&report.play_id)),
        finish.encode_to_vec()
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Gives the archive a game whose dice the house rolled.
pub(crate) async fn archive(tx: &mut PgConnection, player: &yahtzee::Player) -> Result<()> {
    let (id, rules) = (player.id, yahtzee::RULES.name());
    let query = match player.game.log() {
        Some(log) => {
            sqlx::query!(
                "SELECT archive.record_game($1, $2, $3)",
                id as PlayerId,
                rules,
                log.to_bytes()
            )
            .execute(tx)
            .await
        }
        None => {
            sqlx::query!(
                "SELECT archive.abandon_game($1, $2, $3)",
                id as PlayerId,
                rules,
                player.game.to_string()
            )
            .execute(tx)
            .await
        }
    };
    query?;
    Ok(())
}

pub(crate) async fn outbox(
    db: &PgPool,
    table: Option<TableId>,
) -> Result<Vec<(OutboxEntryId, FinishRequest)>> {
    let rows = sqlx::query!(
        "SELECT id, body FROM house.outbox WHERE $1::bigint IS NULL OR table_id = $1 ORDER BY id LIMIT 1000",
        table as Option<TableId>,
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        Ok((OutboxEntryId(row.id), FinishRequest::decode(&row.body[..]).map_err(Error::internal)?))
    })
    .collect()
}

pub(crate) async fn remove_from_outbox(db: &PgPool, id: OutboxEntryId) -> Result<()> {
    sqlx::query!("DELETE FROM house.outbox WHERE id = $1", id as OutboxEntryId).execute(db).await?;
    Ok(())
}

/// Notes each table and player as heard now, unless that was done within `lately`. A row that is
/// locked is skipped, so that two replicas cannot deadlock.
///
/// `ARRAY` and `IS TRUE` keep Postgres from making joins of it. Planned for an empty house, those take
/// minutes once a tournament has seated thousands.
pub(crate) async fn hear(
    db: &PgPool,
    heard: &[(TableId, PlayerId)],
    lately: Duration,
) -> Result<()> {
    let (tables, players): (Vec<TableId>, Vec<PlayerId>) = heard.iter().copied().unzip();
    sqlx::query!(
        "UPDATE house.presence SET heard_at = now() WHERE ctid = ANY (ARRAY(
             SELECT ctid FROM house.presence
             WHERE ((table_id, player_id) IN (SELECT * FROM unnest($1::bigint[], $2::bigint[]))) IS TRUE
               AND heard_at < now() - make_interval(secs => $3)
             FOR NO KEY UPDATE SKIP LOCKED
         ))",
        &tables as &[TableId],
        &players as &[PlayerId],
        lately.as_secs_f64(),
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) struct Lease {
    pub(crate) table: TableId,
    pub(crate) last_event: u32,
    /// Nobody was driving the table just before.
    pub(crate) is_new: bool,
    /// The process that opened it died before its host came in.
    pub(crate) never_had_host: bool,
}

/// Renews the holder's leases, and takes those of open tables that have lapsed.
pub(crate) async fn renew_leases(
    db: &PgPool,
    holder: ReplicaId,
    length: Duration,
) -> Result<Vec<Lease>> {
    let query = sqlx::query!(
        r#"WITH held AS (
               INSERT INTO house.leases AS l (table_id, holder, held_since, held_until)
               SELECT id, $1, now(), now() + make_interval(secs => $2) FROM house.tables
               WHERE closed_at IS NULL ORDER BY id
               ON CONFLICT (table_id) DO UPDATE
               SET holder = $1, held_until = excluded.held_until,
                   held_since = CASE WHEN l.held_until < now() THEN now() ELSE l.held_since END
               WHERE l.holder = $1 OR l.held_until < now()
               RETURNING table_id, held_since = now() is_new
           )
           SELECT id, last_event, is_new "is_new!",
                  last_event <= 1 AND opened_at < now() - interval '30 seconds' AND NOT of_tournament
                      "never_had_host!"
           FROM held JOIN house.tables ON id = table_id"#,
        holder as ReplicaId,
        length.as_secs_f64(),
    );
    let leases = query.map(|row| Lease {
        table: TableId(row.id),
        last_event: row.last_event.unsigned_abs(),
        is_new: row.is_new,
        never_had_host: row.never_had_host,
    });
    Ok(leases.fetch_all(db).await?)
}

pub(crate) struct Presence {
    pub(crate) table: TableId,
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) banned: bool,
    pub(crate) silence: Duration,
}

/// Those at the holder's tables who have been `quiet` so long, or have ever been renamed or banned.
pub(crate) async fn presence(
    db: &PgPool,
    holder: ReplicaId,
    quiet: Duration,
) -> Result<Vec<Presence>> {
    let query = sqlx::query!(
        r#"SELECT table_id, player_id, name "name!", banned "banned!",
                  date_part('epoch', now() - greatest(heard_at, held_since)) "silence!"
           FROM house.leases JOIN house.presence USING (table_id) JOIN players.people ON id = player_id
           WHERE holder = $1 AND NOT players.is_robot(player_id) AND (
               heard_at < now() - make_interval(secs => $2)
               OR player_id IN (SELECT id FROM players.people WHERE revision > 0)
           )"#,
        holder as ReplicaId,
        quiet.as_secs_f64(),
    );
    let people = query.map(|row| Presence {
        table: TableId(row.table_id),
        id: PlayerId(row.player_id),
        name: row.name,
        banned: row.banned,
        silence: Duration::try_from_secs_f64(row.silence).unwrap_or_default(),
    });
    Ok(people.fetch_all(db).await?)
}

/// Deletes the tables that closed over a day ago, with their talk and unranked boards. Ranked results
/// are in the `duplicate` schema, and stay.
pub(crate) async fn forget_closed(db: PgPool) -> Result<()> {
    sqlx::query!(
        "WITH gone AS (
             DELETE FROM house.tables WHERE closed_at < now() - interval '1 day' RETURNING id
         )
         DELETE FROM house.leases WHERE table_id IN (SELECT id FROM gone)"
    )
    .execute(&db)
    .await?;
    Ok(())
}
