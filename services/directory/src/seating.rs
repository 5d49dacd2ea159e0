//! Coming to a table and leaving it.

use gps_ids::{PlayerId, TableId};
use gps_platform::{Error, Result};
use gps_proto::limits;
use gps_proto::v1::{Game, Table};
use sqlx::{PgConnection, PgExecutor};

use crate::store;

pub(crate) fn not_open(table: TableId) -> Error {
    Error::NotFound(format!("table {table} is not open"))
}

pub(crate) async fn show(db: impl PgExecutor<'_>, table: TableId) -> Result<Table> {
    let listing = store::listings(db, &[table]).await?.pop();
    listing.map(|listing| listing.table).ok_or_else(|| not_open(table))
}

/// Locks an open table, and returns its host.
pub(crate) async fn hold(tx: &mut PgConnection, table: TableId) -> Result<PlayerId> {
    store::hold_table(tx, table).await?.ok_or_else(|| not_open(table))
}

pub(crate) fn require_room(room: &store::Room) -> Result<()> {
    let most = limits::TABLES_A_PLAYER;
    if room.other_tables < most as i64 {
        return Ok(());
    }
    Err(Error::PastLimit(format!("you are at the limit of {most} tables; leave one")))
}

/// Puts a player in a seat, or among the observers.
pub(crate) async fn join(
    tx: &mut PgConnection,
    table: TableId,
    player: PlayerId,
    seat: Option<&str>,
) -> Result<Table> {
    hold(tx, table).await?;
    let room = store::room(&mut *tx, Some(table), player, seat).await?;
    if let (Some(seat), Some(sitter)) = (seat, &room.sitter) {
        return Err(Error::Conflict(format!("{} is taken by {sitter}", Game::seat_name(seat))));
    }
    if seat.is_none() && room.other_observers >= limits::OBSERVERS as i64 {
        let most = limits::OBSERVERS;
        return Err(Error::PastLimit(format!("the table has its limit of {most} observers")));
    }
    require_room(&room)?;
    if !store::admit(tx, table, player).await? {
        let cause = "you are playing this table's board at another table; finish it first";
        return Err(Error::Forbidden(cause.to_owned()));
    }
    store::set_seat(tx, table, player, seat).await?;
    show(tx, table).await
}

/// Takes players from a self-hosted table, which must be locked. If its host is one, it closes.
pub(crate) async fn leave(
    tx: &mut PgConnection,
    table: TableId,
    host: PlayerId,
    players: &[PlayerId],
) -> Result<()> {
    if players.contains(&host) {
        store::delete_table(tx, table).await
    } else {
        store::remove(tx, table, players).await
    }
}
