//! Mutes, whether registration is open, and the audit log.

use gps_ids::{AuditEntryId, PlayerId};
use gps_platform::{Result, timestamp};
use gps_proto::v1::AuditEntry;
use sqlx::{PgConnection, PgPool};

/// With no hours, it unmutes.
pub(crate) async fn mute(tx: &mut PgConnection, id: PlayerId, hours: Option<i32>) -> Result<()> {
    sqlx::query!(
        "UPDATE players.members SET muted_until = now() + make_interval(hours => $2) WHERE id = $1",
        id as PlayerId,
        hours,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn registration_is_open(db: &PgPool) -> Result<bool> {
    Ok(sqlx::query_scalar!("SELECT open FROM players.registration").fetch_one(db).await?)
}

pub(crate) async fn set_registration(tx: &mut PgConnection, open: bool) -> Result<()> {
    sqlx::query!("UPDATE players.registration SET open = $1", open).execute(tx).await?;
    Ok(())
}

/// The entries before an id, newest first, each with its id.
pub(crate) async fn audit(
    db: &PgPool,
    subject: Option<PlayerId>,
    before: AuditEntryId,
    most: i64,
) -> Result<Vec<(AuditEntryId, AuditEntry)>> {
    let query = sqlx::query!(
        r#"SELECT a.id, at, action, detail, actor.name "actor?", subject.name "player?"
           FROM players.audit a
           LEFT JOIN players.members actor ON actor.id = actor_id
           LEFT JOIN players.members subject ON subject.id = subject_id
           WHERE a.id < $2 AND ($1::bigint IS NULL OR subject_id = $1)
           ORDER BY a.id DESC LIMIT $3"#,
        subject as Option<PlayerId>,
        before as AuditEntryId,
        most,
    )
    .map(|row| {
        let entry = AuditEntry {
            id: row.id.to_string(),
            at: Some(timestamp(row.at)),
            actor: row.actor,
            action: row.action,
            player: row.player,
            detail: row.detail,
        };
        (AuditEntryId(row.id), entry)
    });
    Ok(query.fetch_all(db).await?)
}

/// Whether this account is the only admin who can log in. It locks the admins' rows until the
/// transaction ends.
pub(crate) async fn is_last_admin(tx: &mut PgConnection, id: PlayerId) -> Result<bool> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM players.members WHERE role = 'admin' AND ban_reason IS NULL
         ORDER BY id FOR NO KEY UPDATE"
    );
    Ok(query.fetch_all(tx).await? == [id.0])
}
