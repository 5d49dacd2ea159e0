//! The outbox, confirmed addresses, and what links do to accounts.

use gps_ids::{ClubId, PlayerId};
use gps_platform::Result;
use gps_platform::links::Link;
use sqlx::{PgConnection, PgPool};

/// With no mail server, what waits is dropped, since it may hold links.
pub(crate) async fn set_on(db: &PgPool, is_on: bool) -> Result<()> {
    let update = sqlx::query!(
        "WITH dropped AS (DELETE FROM players.outbox WHERE NOT $1) UPDATE players.mail SET is_on = $1",
        is_on
    );
    Ok(update.execute(db).await.map(drop)?)
}

pub(crate) struct Waiting {
    pub(crate) id: i64,
    pub(crate) address: String,
    pub(crate) subject: String,
    pub(crate) body: String,
    pub(crate) path: String,
    /// This one included.
    pub(crate) tries: i32,
}

/// Takes a mail that is due. Unless it is deleted, it is due again in a minute for each try so far.
pub(crate) async fn claim(db: &PgPool) -> Result<Option<Waiting>> {
    let update = sqlx::query_as!(
        Waiting,
        "UPDATE players.outbox SET tries = tries + 1, due_at = now() + make_interval(mins => tries + 1)
        WHERE id = (
            SELECT id FROM players.outbox WHERE due_at <= now() ORDER BY due_at
            LIMIT 1 FOR UPDATE SKIP LOCKED
        )
        RETURNING id, address, subject, body, path, tries"
    );
    Ok(update.fetch_optional(db).await?)
}

pub(crate) async fn delete(db: &PgPool, id: i64) -> Result<()> {
    Ok(sqlx::query!("DELETE FROM players.outbox WHERE id = $1", id).execute(db).await.map(drop)?)
}

pub(crate) async fn forget_expired_links(db: PgPool) -> Result<()> {
    let delete = sqlx::query!("DELETE FROM players.links WHERE expires_at < now()");
    Ok(delete.execute(&db).await.map(drop)?)
}

pub(crate) struct Reachable {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) email: String,
}

/// Locks the accounts with a confirmed address that have this name or this address. A couple may
/// share one.
pub(crate) async fn hold_reachable(tx: &mut PgConnection, given: &str) -> Result<Vec<Reachable>> {
    let query = sqlx::query_as!(
        Reachable,
        "SELECT id, name, email FROM players.members
        WHERE email_confirmed AND ban_reason IS NULL
            AND (name_key = lower($1) OR lower(email) = lower($1))
        ORDER BY id LIMIT 10 FOR NO KEY UPDATE",
        given,
    );
    Ok(query.fetch_all(tx).await?)
}

/// False if the account's address is no longer this one.
pub(crate) async fn confirm(tx: &mut PgConnection, id: PlayerId, address: &str) -> Result<bool> {
    let update = sqlx::query!(
        "UPDATE players.members SET email_confirmed = true WHERE id = $1 AND lower(email) = lower($2)",
        id.0,
        address,
    );
    Ok(update.execute(tx).await?.rows_affected() == 1)
}

/// Gives a new account the invitation that it was made with. An address that the link went to is
/// confirmed, and hidden since its owner gave it only to the club.
pub(crate) async fn take_invitation(
    tx: &mut PgConnection,
    account: PlayerId,
    link: &Link,
) -> Result<()> {
    sqlx::query!(
        "WITH taken AS (
            UPDATE players.links SET made_account = $1 WHERE player_id = $2 AND purpose = 'invitation'
        )
        UPDATE players.members SET made_by_club = $3, email_hidden = true,
            email = coalesce(nullif(email, ''), $4, ''),
            email_confirmed = $4 IS NOT NULL AND lower(email) IN ('', lower($4))
        WHERE id = $1",
        account.0,
        link.player.0,
        link.club.as_deref(),
        link.address,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Whether this club's manager may hand the account a link to a new password.
pub(crate) async fn is_kept_by(tx: &mut PgConnection, club: &ClubId, id: PlayerId) -> Result<bool> {
    let query = sqlx::query_scalar!(r#"SELECT clubs.keeps_account($1, $2) "is!""#, &club.0, id.0);
    Ok(query.fetch_one(tx).await?)
}
