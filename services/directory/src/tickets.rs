//! Tickets, with which a player proves their name to a self-hosted table without showing a token.

use gps_ids::{PlayerId, TableId};
use gps_platform::{Error, Result};
use gps_proto::v1::{Ticket, TicketHolder};
use sqlx::PgPool;

const SECONDS: i32 = 60;

/// Only someone who has joined gets one, so the service knows of everyone who sees the table's board.
pub(crate) async fn issue(db: &PgPool, table: TableId, player: PlayerId) -> Result<Ticket> {
    let update = sqlx::query_scalar!(
        r#"UPDATE directory.occupants
           SET ticket = gen_random_uuid()::text, ticket_expires_at = now() + make_interval(secs => $3)
           WHERE table_id = $1 AND player_id = $2 RETURNING ticket "ticket!""#,
        table as TableId,
        player as PlayerId,
        f64::from(SECONDS),
    );
    let absent = || Error::NotNow(format!("you are not at table {table}; join it"));
    Ok(Ticket {
        ticket: update.fetch_optional(db).await?.ok_or_else(absent)?,
        expires_in_seconds: SECONDS,
    })
}

pub(crate) async fn check(db: &PgPool, table: TableId, ticket: &str) -> Result<TicketHolder> {
    let query = sqlx::query!(
        r#"SELECT player_id, name "name!", bot "bot!"
           FROM directory.occupants JOIN players.people ON id = player_id
           WHERE table_id = $1 AND ticket = $2 AND ticket_expires_at > now()"#,
        table as TableId,
        ticket,
    );
    let holder = query.map(|row| TicketHolder {
        player_id: row.player_id.to_string(),
        name: row.name,
        bot: row.bot,
    });
    let bad = || Error::Forbidden("the ticket has expired, or is not for this table".to_owned());
    holder.fetch_optional(db).await?.ok_or_else(bad)
}
