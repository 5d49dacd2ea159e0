//! Putting mail in the outbox, from which the players service sends it.

use gps_ids::PlayerId;
use sqlx::PgExecutor;

use crate::{Error, Result};

pub struct Mail<'a> {
    /// Whom it is for. It is dropped if they are erased first.
    pub player: PlayerId,
    pub address: &'a str,
    pub subject: &'a str,
    pub body: &'a str,
    /// The page that it leads to. The link ends the mail.
    pub path: &'a str,
}

impl Mail<'_> {
    /// Call it in the transaction of what it tells of, and then announce [`Topic::Mail`](crate::Topic).
    /// With no mail server it does nothing.
    pub async fn send(self, tx: impl PgExecutor<'_>) -> Result<()> {
        let Self { player, address, subject, body, path } = self;
        let query = sqlx::query!(
            "SELECT players.send_mail($1, $2, $3, $4, $5)",
            player.0,
            address,
            subject,
            body,
            path
        );
        Ok(query.execute(tx).await.map(drop)?)
    }
}

pub async fn is_on(db: impl PgExecutor<'_>) -> Result<bool> {
    Ok(sqlx::query_scalar!(r#"SELECT players.sends_mail() "is!""#).fetch_one(db).await?)
}

/// `remedy` says what to do without mail.
pub async fn require_on(db: impl PgExecutor<'_>, remedy: &str) -> Result<()> {
    match is_on(db).await? {
        true => Ok(()),
        false => Err(Error::NotNow(format!("this service sends no e-mail; {remedy}"))),
    }
}
