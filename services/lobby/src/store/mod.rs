//! SQL.

pub(crate) mod contacts;
pub(crate) mod members;
pub(crate) mod messages;
pub(crate) mod reports;

use gps_platform::Result;
use sqlx::PgPool;

/// How many of something a player has made within a limit's time, and any that this one repeats.
pub(crate) struct Lately<Id> {
    pub(crate) count: i64,
    pub(crate) repeated: Option<Id>,
}

pub(crate) async fn drop_old(db: PgPool) -> Result<()> {
    sqlx::query!(
        "WITH messages AS (
             DELETE FROM lobby.messages WHERE said_at < now() -
                 CASE WHEN recipient_id IS NULL THEN interval '24 hours' ELSE interval '30 days' END
         ), wanted AS (
             DELETE FROM lobby.partners_wanted WHERE since < now() - interval '3 hours'
         ), presence AS (
             DELETE FROM lobby.presence WHERE heard_at < now() - interval '1 hour'
         )
         DELETE FROM lobby.reports WHERE closed_at < now() - interval '1 year'"
    )
    .execute(&db)
    .await?;
    Ok(())
}
