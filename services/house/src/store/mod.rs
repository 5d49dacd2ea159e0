//! The SQL of the `house` schema, and what a table's events tell other schemas.

pub(crate) mod events;
pub(crate) mod replicas;

use gps_ids::{OutboxEntryId, PlayerId, TableId};
use gps_platform::{Error, Result};
use gps_proto::inner::{FinishRequest, OpenRequest};
use gps_table::{AnySeat, yahtzee};
use gps_table_host::{Occupant, Table};
use prost::Message;
use sqlx::{PgConnection, PgPool};

use crate::shards::SHARDS;

/// Lists a table with no events yet, unless that has been done.
pub(crate) async fn open(db: &PgPool, request: &OpenRequest, term: i64) -> Result<()> {
    let insert = sqlx::query!(
        "WITH made AS (
             INSERT INTO house.tables (id, game, term) VALUES ($1, $3, $5)
             ON CONFLICT DO NOTHING RETURNING id
         )
         SELECT directory.open_house_table(id, $2, $3, $4) FROM made",
        request.table,
        request.host,
        request.game().as_str_name(),
        request.note,
        term,
    );
    Ok(insert.execute(db).await.map(drop)?)
}

/// The open tables of these shards, but for those that a tournament has yet to use.
pub(crate) async fn open_tables(db: &PgPool, shards: &[i32]) -> Result<Vec<TableId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: TableId" FROM house.tables
           WHERE closed_at IS NULL AND (id % $1)::int = ANY ($2) AND (last_event > 0 OR NOT of_tournament)"#,
        SHARDS as i64,
        shards,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn occupant(db: &PgPool, id: PlayerId, seat: Option<AnySeat>) -> Result<Occupant> {
    let query = sqlx::query!(
        r#"SELECT name "name!", bot "bot!" FROM players.people WHERE id = $1"#,
        id as PlayerId
    );
    let row = query.fetch_one(db).await?;
    Ok(Occupant { seat, registered: true, bot: row.bot, ..Occupant::new(id, row.name) })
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
        "WITH closed AS (UPDATE house.tables SET closed_at = now() WHERE id = $1 AND $7)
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

/// Whose results are wanted from the outbox.
pub(crate) enum Senders<'a> {
    Table(TableId),
    Shards(&'a [i32]),
    All,
}

pub(crate) async fn outbox(
    db: &PgPool,
    senders: Senders<'_>,
) -> Result<Vec<(OutboxEntryId, FinishRequest)>> {
    let (table, shards) = match senders {
        Senders::Table(table) => (Some(table), None),
        Senders::Shards(shards) => (None, Some(shards)),
        Senders::All => (None, None),
    };
    let rows = sqlx::query!(
        "SELECT id, body FROM house.outbox
         WHERE ($1::bigint IS NULL OR table_id = $1) AND ($3::int[] IS NULL OR (table_id % $2)::int = ANY ($3))
         ORDER BY id LIMIT 1000",
        table as Option<TableId>,
        SHARDS as i64,
        shards,
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        Ok((OutboxEntryId(row.id), FinishRequest::decode(&row.body[..]).map_err(Error::internal)?))
    })
    .collect()
}

/// A row that is locked is being deleted by another caller.
pub(crate) async fn remove_from_outbox(db: &PgPool, ids: &[OutboxEntryId]) -> Result<()> {
    let delete = sqlx::query!(
        "DELETE FROM house.outbox WHERE id = ANY (ARRAY(
             SELECT id FROM house.outbox WHERE id = ANY ($1) FOR UPDATE SKIP LOCKED
         ))",
        ids as &[OutboxEntryId],
    );
    Ok(delete.execute(db).await.map(drop)?)
}

/// Deletes the tables that closed over a day ago, with their talk and unranked boards. Ranked results
/// are in the `duplicate` schema, and stay.
pub(crate) async fn forget_closed(db: PgPool) -> Result<()> {
    let delete =
        sqlx::query!("DELETE FROM house.tables WHERE closed_at < now() - interval '1 day'");
    Ok(delete.execute(&db).await.map(drop)?)
}
