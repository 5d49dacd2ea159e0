//! Links that expire and work once. Only the hash of a link's token is kept.

use gps_ids::{ClubId, PlayerId};
use gps_proto::v1::OneTimeLink;
use sqlx::{PgConnection, PgExecutor};

use crate::{Error, Result, timestamp};

#[derive(Clone, Copy)]
pub enum Purpose {
    /// To join a club, as one of the members on its list.
    Invitation,
    /// To set a new password.
    Password,
    /// To confirm an address.
    Address,
}

impl Purpose {
    /// Its name in the database, and the page that takes it.
    fn terms(self) -> (&'static str, &'static str) {
        match self {
            Self::Invitation => ("invitation", "/invitations"),
            Self::Password => ("password", "/password"),
            Self::Address => ("address", "/email"),
        }
    }
}

pub struct Link {
    pub player: PlayerId,
    /// The club whose manager asked for it.
    pub club: Option<ClubId>,
    /// Set if it goes by mail alone, so that using it proves the address.
    pub address: Option<String>,
    /// The account that was made with an invitation, and alone can now accept it.
    pub made_account: Option<PlayerId>,
}

impl Link {
    pub async fn make(
        &self,
        tx: impl PgExecutor<'_>,
        purpose: Purpose,
        hours: i32,
    ) -> Result<OneTimeLink> {
        let (token, (name, page)) = (format!("{:032x}", rand::random::<u128>()), purpose.terms());
        let insert = sqlx::query_scalar!(
            "INSERT INTO players.links (hash, purpose, player_id, club, address, expires_at)
            VALUES (sha256($1), $2, $3, $4, $5, now() + make_interval(hours => $6))
            RETURNING expires_at",
            token.as_bytes(),
            name,
            self.player.0,
            self.club.as_deref(),
            self.address,
            hours,
        );
        let expires_at = Some(timestamp(insert.fetch_one(tx).await?));
        Ok(OneTimeLink { path: format!("{page}/{token}"), token, expires_at })
    }
}

/// The link of a token, locked until the transaction ends. Whoever uses it then calls [`spend`].
pub async fn hold(tx: &mut PgConnection, purpose: Purpose, token: &str) -> Result<Link> {
    let query = sqlx::query_as!(
        Link,
        r#"SELECT player_id AS player, club "club: ClubId", address, made_account "made_account: PlayerId"
        FROM players.links WHERE hash = sha256($1) AND purpose = $2 AND expires_at > now()
        FOR UPDATE"#,
        token.trim().as_bytes(),
        purpose.terms().0,
    );
    query.fetch_optional(tx).await?.ok_or_else(spent)
}

pub fn spent() -> Error {
    Error::NotFound("this link has expired or has been used; ask for a new one".to_owned())
}

/// Ends every link that these people have for this purpose.
pub async fn spend(tx: impl PgExecutor<'_>, purpose: Purpose, people: &[PlayerId]) -> Result<()> {
    let delete = sqlx::query!(
        "DELETE FROM players.links WHERE player_id = ANY ($1) AND purpose = $2",
        people as &[PlayerId],
        purpose.terms().0,
    );
    Ok(delete.execute(tx).await.map(drop)?)
}

/// How many good links have been mailed to someone for this purpose in the last so many hours.
pub async fn mailed(
    db: impl PgExecutor<'_>,
    purpose: Purpose,
    player: PlayerId,
    hours: i32,
) -> Result<i64> {
    let query = sqlx::query_scalar!(
        r#"SELECT count(*) "count!" FROM players.links
        WHERE player_id = $1 AND purpose = $2 AND address IS NOT NULL AND expires_at > now()
            AND made_at > now() - make_interval(hours => $3)"#,
        player.0,
        purpose.terms().0,
        hours,
    );
    Ok(query.fetch_one(db).await?)
}
