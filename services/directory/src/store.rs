//! The SQL of the `directory` schema.

use gps_ids::{PlayerId, TableId};
use gps_platform::{Result, timestamp};
use gps_proto::v1::{Game, Seated, Table, UpdateTableRequest};
use sqlx::{PgConnection, PgExecutor, PgPool};

pub(crate) async fn insert_table(
    tx: &mut PgConnection,
    host: PlayerId,
    game: Game,
    address: &str,
    note: &str,
) -> Result<TableId> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO directory.tables (host_id, game, address, note) VALUES ($1, $2, $3, $4)
         RETURNING id",
        host as PlayerId,
        game.as_str_name(),
        address,
        note,
    );
    Ok(TableId(insert.fetch_one(tx).await?))
}

/// An id for a house table.
pub(crate) async fn reserve_table(db: &PgPool) -> Result<TableId> {
    Ok(TableId(
        sqlx::query_scalar!(r#"SELECT directory.reserve_table() "id!""#).fetch_one(db).await?,
    ))
}

/// Locks a table, and returns its host.
pub(crate) async fn hold_table(tx: &mut PgConnection, table: TableId) -> Result<Option<PlayerId>> {
    Ok(sqlx::query_scalar!("SELECT directory.hold_table($1)", table as TableId)
        .fetch_one(tx)
        .await?
        .map(PlayerId))
}

pub(crate) struct Kind {
    pub(crate) host: PlayerId,
    pub(crate) game: Game,
    pub(crate) is_house: bool,
}

pub(crate) async fn kind(db: &PgPool, table: TableId) -> Result<Option<Kind>> {
    let query = sqlx::query!(
        r#"SELECT host_id, game, address = '' "house!" FROM directory.tables WHERE id = $1"#,
        table as TableId
    );
    let kind = query.map(|row| Kind {
        host: PlayerId(row.host_id),
        game: Game::from_str_name(&row.game).unwrap_or_default(),
        is_house: row.house,
    });
    Ok(kind.fetch_optional(db).await?)
}

pub(crate) async fn update_table(
    tx: &mut PgConnection,
    table: TableId,
    note: Option<&str>,
    request: &UpdateTableRequest,
) -> Result<()> {
    sqlx::query!(
        "UPDATE directory.tables
         SET note = coalesce($2, note), ranked = coalesce($3, ranked),
             invitation_only = coalesce($4, invitation_only), version = version + 1
         WHERE id = $1",
        table as TableId,
        note,
        request.ranked,
        request.invitation_only,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn delete_table(tx: &mut PgConnection, table: TableId) -> Result<()> {
    sqlx::query!("DELETE FROM directory.tables WHERE id = $1", table as TableId)
        .execute(tx)
        .await?;
    Ok(())
}

/// What decides whether a player may join a table.
pub(crate) struct Room {
    /// Who else has the seat.
    pub(crate) sitter: Option<String>,
    pub(crate) other_observers: i64,
    pub(crate) other_tables: i64,
}

/// `table` is `None` for one that the player has yet to open.
pub(crate) async fn room(
    tx: impl PgExecutor<'_>,
    table: Option<TableId>,
    player: PlayerId,
    seat: Option<&str>,
) -> Result<Room> {
    let query = sqlx::query_as!(
        Room,
        r#"SELECT (SELECT name FROM directory.occupants JOIN players.people ON id = player_id
                   WHERE table_id = $1 AND player_id <> $2 AND seat = $3) sitter,
                  (SELECT count(*) FROM directory.occupants
                   WHERE table_id = $1 AND player_id <> $2 AND seat IS NULL) "other_observers!",
                  (SELECT count(*) FROM directory.occupants
                   WHERE table_id <> $1 AND player_id = $2) "other_tables!""#,
        // No table has the id 0, and a null would match no other table either.
        table.map_or(0, |table| table.0),
        player as PlayerId,
        seat,
    );
    Ok(query.fetch_one(tx).await?)
}

/// Tells the duplicate service that the player sees the table's board. False if it objects.
pub(crate) async fn admit(tx: &mut PgConnection, table: TableId, player: PlayerId) -> Result<bool> {
    let admitted = sqlx::query_scalar!(
        r#"SELECT duplicate.admit($1, $2) "admitted!""#,
        table as TableId,
        player as PlayerId
    );
    Ok(admitted.fetch_one(tx).await?)
}

pub(crate) async fn set_seat(
    tx: &mut PgConnection,
    table: TableId,
    player: PlayerId,
    seat: Option<&str>,
) -> Result<()> {
    sqlx::query!(
        "WITH changed AS (UPDATE directory.tables SET version = version + 1 WHERE id = $1)
         INSERT INTO directory.occupants (table_id, player_id, seat) VALUES ($1, $2, $3)
         ON CONFLICT (table_id, player_id) DO UPDATE SET seat = $3, heard_at = now()",
        table as TableId,
        player as PlayerId,
        seat,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn remove(
    tx: &mut PgConnection,
    table: TableId,
    players: &[PlayerId],
) -> Result<()> {
    sqlx::query!(
        "WITH gone AS (
             DELETE FROM directory.occupants WHERE table_id = $1 AND player_id = ANY ($2)
             RETURNING table_id
         )
         UPDATE directory.tables SET version = version + 1 WHERE id IN (SELECT table_id FROM gone)",
        table as TableId,
        players as &[PlayerId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Notes a heartbeat. False if the player is not at the table.
pub(crate) async fn hear(db: &PgPool, table: TableId, player: PlayerId) -> Result<bool> {
    let update = sqlx::query!(
        "UPDATE directory.occupants SET heard_at = now() WHERE table_id = $1 AND player_id = $2",
        table as TableId,
        player as PlayerId,
    );
    Ok(update.execute(db).await?.rows_affected() == 1)
}

/// Notes a sweep. If the last was more than `gap` seconds ago, everyone counts as heard just now.
pub(crate) async fn note_sweep(db: &PgPool, gap: f64) -> Result<()> {
    sqlx::query!(
        "WITH noted AS (
             INSERT INTO directory.last_sweep (swept_at) VALUES (now())
             ON CONFLICT (only_row) DO UPDATE SET swept_at = now()
         )
         UPDATE directory.occupants SET heard_at = now()
         WHERE table_id IN (SELECT id FROM directory.tables WHERE address <> '') AND NOT EXISTS (
             SELECT FROM directory.last_sweep WHERE swept_at > now() - make_interval(secs => $1)
         )",
        gap,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Each self-hosted table and player, of one table or of all, who is banned or has been silent for so long.
pub(crate) async fn overdue(
    db: impl PgExecutor<'_>,
    table: Option<TableId>,
    seconds: f64,
) -> Result<Vec<(TableId, PlayerId)>> {
    let query = sqlx::query!(
        "SELECT table_id, player_id FROM directory.occupants
         WHERE ($1::bigint IS NULL OR table_id = $1)
           AND table_id IN (SELECT id FROM directory.tables WHERE address <> '')
           AND (heard_at < now() - make_interval(secs => $2)
                OR player_id IN (SELECT id FROM players.people WHERE revision > 0 AND banned))
         ORDER BY table_id",
        table as Option<TableId>,
        seconds,
    );
    Ok(query.map(|row| (TableId(row.table_id), PlayerId(row.player_id))).fetch_all(db).await?)
}

/// The tables that these people are at.
pub(crate) async fn tables_of(db: &PgPool, people: &[i64]) -> Result<Vec<TableId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT DISTINCT table_id "id: TableId" FROM directory.occupants WHERE player_id = ANY ($1)"#,
        people,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn table_ids(
    db: &PgPool,
    host: Option<PlayerId>,
    player: Option<PlayerId>,
    after: TableId,
    most: i64,
) -> Result<Vec<TableId>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM directory.tables
         WHERE id > $3 AND ($1::bigint IS NULL OR host_id = $1)
           AND ($2::bigint IS NULL
                OR id IN (SELECT table_id FROM directory.occupants WHERE player_id = $2))
         ORDER BY id LIMIT $4",
        host as Option<PlayerId>,
        player as Option<PlayerId>,
        after as TableId,
        most,
    );
    Ok(query.fetch_all(db).await?.into_iter().map(TableId).collect())
}

pub(crate) struct Listing {
    pub(crate) id: TableId,
    pub(crate) table: Table,
}

/// Those of the tables that are still open, oldest first.
pub(crate) async fn listings(db: impl PgExecutor<'_>, ids: &[TableId]) -> Result<Vec<Listing>> {
    let rows = sqlx::query!(
        r#"SELECT t.id, t.game, t.address, t.note, t.opened_at, o.seat,
                  t.ranked, t.invitation_only, p.bot "bot!",
                  o.player_id = t.host_id "is_host!", p.name "name!"
           FROM directory.tables t
           JOIN directory.occupants o ON o.table_id = t.id
           JOIN players.people p ON p.id = o.player_id
           WHERE t.id = ANY ($1)
           ORDER BY t.id, p.name_key"#,
        ids as &[TableId],
    )
    .fetch_all(db)
    .await?;
    let listings = rows.chunk_by(|a, b| a.id == b.id).map(|people| {
        let first = &people[0];
        let mut table = Table {
            id: first.id.to_string(),
            game: Game::from_str_name(&first.game).unwrap_or_default().into(),
            address: first.address.clone(),
            note: first.note.clone(),
            ranked: first.ranked,
            invitation_only: first.invitation_only,
            opened_at: Some(timestamp(first.opened_at)),
            ..Table::default()
        };
        for person in people {
            let player = person.name.clone();
            table.bots.extend(person.bot.then(|| player.clone()));
            if person.is_host {
                table.host.clone_from(&player);
            }
            match person.seat.clone() {
                Some(seat) => table.seats.push(Seated { seat, player }),
                None => table.observers.push(player),
            }
        }
        let order = table.game().seats();
        table.seats.sort_by_key(|taken| order.iter().position(|seat| *seat == taken.seat));
        Listing { id: TableId(first.id), table }
    });
    Ok(listings.collect())
}
