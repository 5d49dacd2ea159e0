//! A bot's keys. Each is a login with a label, and one access token that lasts for years.

use gps_ids::{LoginId, PlayerId};
use gps_platform::{Caller, Result, timestamp};
use gps_proto::limits;
use gps_proto::v1::Key;
use sqlx::PgPool;
use time::OffsetDateTime;

/// Whether the caller is a bot, and whether they are calling with a key.
pub(crate) async fn is_bot_and_key(db: &PgPool, caller: Caller) -> Result<(bool, bool)> {
    let query = sqlx::query!(
        r#"SELECT bot, label IS NOT NULL "is_key!"
           FROM players.logins l JOIN players.members m ON m.id = player_id WHERE l.id = $1"#,
        caller.login as LoginId,
    );
    Ok(query.map(|row| (row.bot, row.is_key)).fetch_one(db).await?)
}

/// The new key's id, unless the account has its limit of keys or the caller's login has ended.
pub(crate) async fn insert(
    db: &PgPool,
    caller: Caller,
    label: &str,
    expires_at: OffsetDateTime,
) -> Result<Option<LoginId>> {
    let mut tx = db.begin().await?;
    // A ban or a new password waits for this lock, and so ends this key too.
    sqlx::query!(
        "SELECT id FROM players.members WHERE id = $1 FOR NO KEY UPDATE",
        caller.player as PlayerId
    )
    .fetch_one(&mut *tx)
    .await?;
    let insert = sqlx::query_scalar!(
        "INSERT INTO players.logins (player_id, label, access_expires_at)
         SELECT $1, $3, $4 FROM players.logins WHERE id = $2 AND NOT ended AND $5 > (
             SELECT count(*) FROM players.logins WHERE player_id = $1 AND label IS NOT NULL AND NOT ended
         )
         RETURNING id",
        caller.player as PlayerId,
        caller.login as LoginId,
        label,
        expires_at,
        limits::KEYS as i64,
    );
    let id = insert.fetch_optional(&mut *tx).await?;
    tx.commit().await?;
    Ok(id.map(LoginId))
}

pub(crate) async fn list(db: &PgPool, player: PlayerId) -> Result<Vec<Key>> {
    let query = sqlx::query!(
        r#"SELECT id, label "label!", created_at FROM players.logins
           WHERE player_id = $1 AND label IS NOT NULL AND NOT ended ORDER BY id"#,
        player as PlayerId,
    );
    let keys = query.map(|row| Key {
        id: row.id.to_string(),
        label: row.label,
        created_at: Some(timestamp(row.created_at)),
        secret: None,
    });
    Ok(keys.fetch_all(db).await?)
}

/// False if the player has no such key.
pub(crate) async fn revoke(db: &PgPool, player: PlayerId, key: LoginId) -> Result<bool> {
    let update = sqlx::query!(
        "UPDATE players.logins SET ended = true WHERE id = $2 AND player_id = $1 AND label IS NOT NULL",
        player as PlayerId,
        key as LoginId,
    );
    Ok(update.execute(db).await?.rows_affected() == 1)
}
