//! Logins, and their refresh tokens.

use gps_ids::{LoginId, PlayerId};
use gps_platform::Result;
use sqlx::{PgConnection, PgPool};
use time::OffsetDateTime;

/// The new login's id, unless a ban or a new password came first. The lock makes one that comes
/// later wait, so that it sees this login and ends it.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    player: PlayerId,
    password_hash: &str,
    access_expires_at: OffsetDateTime,
) -> Result<Option<LoginId>> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO players.logins (player_id, access_expires_at)
         SELECT id, $3 FROM players.members
         WHERE id = $1 AND password_hash = $2 AND ban_reason IS NULL FOR SHARE
         RETURNING id",
        player as PlayerId,
        password_hash,
        access_expires_at,
    );
    Ok(insert.fetch_optional(tx).await?.map(LoginId))
}

pub(crate) async fn add_token(
    tx: &mut PgConnection,
    login: LoginId,
    hash: &[u8],
    expires_at: OffsetDateTime,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO players.refresh_tokens (hash, login_id, expires_at) VALUES ($1, $2, $3)",
        hash,
        login as LoginId,
        expires_at,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) struct HeldToken {
    pub(crate) player: PlayerId,
    pub(crate) login: LoginId,
    pub(crate) ended: bool,
    pub(crate) expires_at: OffsetDateTime,
    pub(crate) spent_at: Option<OffsetDateTime>,
    pub(crate) salt: Option<Vec<u8>>,
}

/// Locks a token and its login.
pub(crate) async fn hold_token(tx: &mut PgConnection, hash: &[u8]) -> Result<Option<HeldToken>> {
    let query = sqlx::query_as!(
        HeldToken,
        "SELECT l.player_id AS player, l.id AS login, l.ended, t.expires_at, t.spent_at, t.salt
         FROM players.refresh_tokens t JOIN players.logins l ON l.id = t.login_id
         WHERE t.hash = $1 FOR NO KEY UPDATE",
        hash,
    );
    Ok(query.fetch_optional(tx).await?)
}

pub(crate) async fn has_token(tx: &mut PgConnection, hash: &[u8]) -> Result<bool> {
    let query = sqlx::query!("SELECT login_id FROM players.refresh_tokens WHERE hash = $1", hash);
    Ok(query.fetch_optional(tx).await?.is_some())
}

pub(crate) async fn spend_token(
    tx: &mut PgConnection,
    hash: &[u8],
    salt: &[u8],
    now: OffsetDateTime,
    access_expires_at: OffsetDateTime,
) -> Result<()> {
    sqlx::query!(
        "WITH spent AS (
             UPDATE players.refresh_tokens SET salt = $2, spent_at = $3 WHERE hash = $1
             RETURNING login_id
         )
         UPDATE players.logins SET access_expires_at = greatest(access_expires_at, $4)
         WHERE id = (SELECT login_id FROM spent)",
        hash,
        salt,
        now,
        access_expires_at,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// False if no login has such a token.
pub(crate) async fn end_by_token(db: &PgPool, hash: &[u8]) -> Result<bool> {
    let update = sqlx::query!(
        "UPDATE players.logins SET ended = true
         WHERE id = (SELECT login_id FROM players.refresh_tokens WHERE hash = $1)",
        hash,
    );
    Ok(update.execute(db).await?.rows_affected() == 1)
}

pub(super) async fn end_all(
    tx: &mut PgConnection,
    player: PlayerId,
    except: Option<LoginId>,
) -> Result<()> {
    sqlx::query!(
        "UPDATE players.logins SET ended = true
         WHERE player_id = $1 AND NOT ended AND id IS DISTINCT FROM $2",
        player as PlayerId,
        except as Option<LoginId>,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// A spent token is kept for a day, so that its second use gets the true reason.
pub(crate) async fn forget_expired(db: PgPool) -> Result<()> {
    sqlx::query!(
        "DELETE FROM players.refresh_tokens
         WHERE least(expires_at, spent_at) < now() - interval '1 day'"
    )
    .execute(&db)
    .await?;
    sqlx::query!(
        "DELETE FROM players.logins l
         WHERE access_expires_at < now() - interval '1 day'
           AND (ended OR NOT EXISTS (SELECT FROM players.refresh_tokens WHERE login_id = l.id))"
    )
    .execute(&db)
    .await?;
    Ok(())
}
