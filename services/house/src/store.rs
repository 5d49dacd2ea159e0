//! The SQL of the `house` schema.

use std::sync::Arc;
use std::time::Duration;

use gps_platform::{Error, Result, input};
use gps_proto::inner::{FinishRequest, OpenRequest};
use gps_proto::v1::{Game, TableEvent};
use gps_table::{Place, yahtzee};
use gps_table_host::{Occupant, Stored, Table};
use prost::Message;
use sqlx::{PgConnection, PgPool};

/// Lists a table with no events yet, and returns its id.
pub(crate) async fn open(db: &PgPool, request: &OpenRequest) -> Result<i64> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO house.tables (id, game) SELECT directory.open_house_table($1, $2, $3), $2
         RETURNING id",
        request.host,
        request.game().as_str_name(),
        request.note,
    );
    Ok(insert.fetch_one(db).await?)
}

/// What a table plays, if it exists.
pub(crate) async fn game(db: &PgPool, table: i64) -> Result<Option<Game>> {
    let name = sqlx::query_scalar!("SELECT game FROM house.tables WHERE id = $1", table);
    let unknown = || Error::internal("a newer release opened a table");
    let name = name.fetch_optional(db).await?;
    name.map(|name| Game::from_str_name(&name).ok_or_else(unknown)).transpose()
}

pub(crate) async fn occupant(db: &PgPool, id: i64, seat: Option<Place>) -> Result<Occupant> {
    let query =
        sqlx::query!(r#"SELECT name "name!", bot "bot!" FROM players.people WHERE id = $1"#, id);
    let row = query.fetch_one(db).await?;
    Ok(Occupant { seat, registered: true, bot: row.bot, ..Occupant::new(id, row.name) })
}

/// Each of the tables that exists, with the number of its last event.
pub(crate) async fn last_events(db: &PgPool, ids: &[i64]) -> Result<Vec<(i64, u32)>> {
    let query = sqlx::query!("SELECT id, last_event FROM house.tables WHERE id = ANY ($1)", ids);
    Ok(query.map(|row| (row.id, row.last_event.unsigned_abs())).fetch_all(db).await?)
}

/// Waits for any other writer of a table, and keeps them out until the transaction ends.
pub(crate) async fn hold(tx: &mut PgConnection, table: i64) -> Result<()> {
    let query = sqlx::query!("SELECT id FROM house.tables WHERE id = $1 FOR NO KEY UPDATE", table);
    Ok(query.fetch_optional(tx).await.map(drop)?)
}

/// A table, and events for it.
pub(crate) type Append = (i64, Vec<Stored>);

/// Each is false, with nothing stored, unless its events follow the table's last, and nobody else
/// holds the table.
pub(crate) async fn append(db: &mut PgConnection, appends: &[Append]) -> Result<Vec<bool>> {
    let heads = appends.iter().map(|(table, events)| {
        let after = events.first().map_or(0, |first| first.event.number - 1);
        (*table, after, after + events.len() as i32)
    });
    let (tables, afters, lasts): (Vec<_>, Vec<_>, Vec<_>) = heads.collect();
    let events = (1_i64..).zip(appends).flat_map(|(place, (_, events))| {
        events.iter().map(move |Stored { event, audience, command }| {
            // Postgres has no ragged arrays, so each audience travels as the text of one.
            let audience = format!("{audience:?}").replace('[', "{").replace(']', "}");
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
        &tables,
        &afters,
        &lasts,
        &places,
        &numbers,
        &bodies,
        &audiences,
        &by as &[Option<i64>],
        &ids as &[Option<String>],
    );
    let stored = insert.fetch_one(db).await?;
    Ok((1..).take(appends.len()).map(|place| stored.contains(&place)).collect())
}

pub(crate) async fn events(
    db: &PgPool,
    table: i64,
    after: u32,
    most: usize,
) -> Result<Vec<Arc<Stored>>> {
    let rows = sqlx::query!(
        "SELECT audience, body, command_by, command_id FROM house.events
         WHERE table_id = $1 AND number > $2 ORDER BY number LIMIT $3",
        table,
        after as i32,
        most as i64,
    );
    let entries = rows.fetch_all(db).await?.into_iter().map(|row| {
        let event = TableEvent::decode(&row.body[..]).map_err(Error::internal)?;
        let command = row.command_by.zip(row.command_id);
        Ok(Arc::new(Stored { event, audience: row.audience, command }))
    });
    entries.collect()
}

/// What the directory shows of a table.
#[derive(PartialEq)]
pub(crate) struct Listing {
    closed: bool,
    host: i64,
    players: Vec<i64>,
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

pub(crate) async fn list(tx: &mut PgConnection, table: i64, listing: &Listing) -> Result<()> {
    let players = if listing.closed { &[][..] } else { &listing.players };
    sqlx::query!(
        "WITH gone AS (DELETE FROM house.presence WHERE table_id = $1 AND player_id <> ALL ($3)),
              come AS (
                  INSERT INTO house.presence (table_id, player_id) SELECT $1, unnest($3::bigint[])
                  ON CONFLICT DO NOTHING
              ),
              closed AS (UPDATE house.tables SET closed_at = now() WHERE id = $1 AND $7)
         SELECT directory.list_house_table($1, $2, $3, $4, $5, $6)",
        table,
        listing.host,
        players,
        &listing.seats as &[Option<String>],
        listing.ranked,
        listing.invitation_only,
        listing.closed,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Tells the duplicate service that a newcomer sees the table's board. False if it objects.
pub(crate) async fn admit(tx: &mut PgConnection, table: i64, player: i64) -> Result<bool> {
    let admitted =
        sqlx::query_scalar!(r#"SELECT duplicate.admit($1, $2) "admitted!""#, table, player);
    Ok(admitted.fetch_one(tx).await?)
}

pub(crate) async fn post(tx: &mut PgConnection, table: i64, finish: &FinishRequest) -> Result<()> {
    sqlx::query!(
        "INSERT INTO house.outbox (table_id, play_id, body) VALUES ($1, $2, $3)",
        table,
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
            sqlx::query!("SELECT archive.record_game($1, $2, $3)", id, rules, log.to_bytes())
                .execute(tx)
                .await
        }
        None => {
            sqlx::query!(
                "SELECT archive.abandon_game($1, $2, $3)",
                id,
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

pub(crate) async fn waiting(db: &PgPool, table: Option<i64>) -> Result<Vec<(i64, FinishRequest)>> {
    let rows = sqlx::query!(
        "SELECT id, body FROM house.outbox WHERE $1::bigint IS NULL OR table_id = $1 ORDER BY id LIMIT 1000",
        table,
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| Ok((row.id, FinishRequest::decode(&row.body[..]).map_err(Error::internal)?)))
        .collect()
}

pub(crate) async fn delivered(db: &PgPool, id: i64) -> Result<()> {
    sqlx::query!("DELETE FROM house.outbox WHERE id = $1", id).execute(db).await?;
    Ok(())
}

/// Notes each table and player as heard now, unless that was done within `lately`. A row that is
/// locked is skipped, so that two replicas cannot deadlock.
pub(crate) async fn hear(db: &PgPool, heard: &[(i64, i64)], lately: Duration) -> Result<()> {
    let (tables, players): (Vec<i64>, Vec<i64>) = heard.iter().copied().unzip();
    sqlx::query!(
        "UPDATE house.presence SET heard_at = now() WHERE (table_id, player_id) IN (
             SELECT table_id, player_id FROM house.presence
             WHERE (table_id, player_id) IN (SELECT * FROM unnest($1::bigint[], $2::bigint[]))
               AND heard_at < now() - make_interval(secs => $3)
             FOR NO KEY UPDATE SKIP LOCKED
         )",
        &tables,
        &players,
        lately.as_secs_f64(),
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) struct Lease {
    pub(crate) table: i64,
    pub(crate) last_event: u32,
    /// Nobody was driving the table just before.
    pub(crate) is_new: bool,
    /// The process that opened it died before its host came in.
    pub(crate) is_stillborn: bool,
}

/// Renews the holder's leases, and takes those of open tables that have lapsed.
pub(crate) async fn renew_leases(db: &PgPool, holder: i64, length: Duration) -> Result<Vec<Lease>> {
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
                  last_event <= 1 AND opened_at < now() - interval '30 seconds' "is_stillborn!"
           FROM held JOIN house.tables ON id = table_id"#,
        holder,
        length.as_secs_f64(),
    );
    let leases = query.map(|row| Lease {
        table: row.id,
        last_event: row.last_event.unsigned_abs(),
        is_new: row.is_new,
        is_stillborn: row.is_stillborn,
    });
    Ok(leases.fetch_all(db).await?)
}

pub(crate) struct Presence {
    pub(crate) table: i64,
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) banned: bool,
    pub(crate) silence: Duration,
}

/// Those at the holder's tables who have been `quiet` so long, or have ever been renamed or banned.
pub(crate) async fn presence(db: &PgPool, holder: i64, quiet: Duration) -> Result<Vec<Presence>> {
    let query = sqlx::query!(
        r#"SELECT table_id, player_id, name "name!", banned "banned!",
                  date_part('epoch', now() - greatest(heard_at, held_since)) "silence!"
           FROM house.leases JOIN house.presence USING (table_id) JOIN players.people ON id = player_id
           WHERE holder = $1 AND player_id > 0 AND (
               heard_at < now() - make_interval(secs => $2)
               OR player_id IN (SELECT id FROM players.people WHERE revision > 0)
           )"#,
        holder,
        quiet.as_secs_f64(),
    );
    let people = query.map(|row| Presence {
        table: row.table_id,
        id: row.player_id,
        name: row.name,
        banned: row.banned,
        silence: Duration::try_from_secs_f64(row.silence).unwrap_or_default(),
    });
    Ok(people.fetch_all(db).await?)
}

/// Talk and the table's own boards are kept no longer than this. Ranked results are not here.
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
