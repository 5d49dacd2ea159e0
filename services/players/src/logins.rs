//! Starting, renewing and ending logins.

use gps_ids::PlayerId;
use gps_platform::{Caller, Error, Feed, Result, Topic};
use gps_proto::v1::Login;
use sqlx::PgPool;
use time::{Duration, OffsetDateTime};

use crate::store::{logins, members};
use crate::tokens::{RefreshToken, Signer};

const REFRESH_LIFETIME: Duration = Duration::days(90);
const RETRY_WINDOW: Duration = Duration::seconds(60);

pub(crate) struct Logins {
    pub(crate) db: PgPool,
    pub(crate) feed: Feed,
    pub(crate) signer: Signer,
}

impl Logins {
    /// Logs in a player who has shown the password of this hash.
    pub(crate) async fn start(&self, player: PlayerId, password_hash: &str) -> Result<Login> {
        let (now, token) = (OffsetDateTime::now_utc(), RefreshToken::random());
        let mut tx = self.db.begin().await?;
        let login = logins::insert(&mut tx, player, password_hash, now + self.signer.lifetime)
            .await?
            .ok_or_else(|| refused("the account has just changed; log in again"))?;
        logins::add_token(&mut tx, login, &token.hash(), now + REFRESH_LIFETIME).await?;
        tx.commit().await?;
        self.answer(Caller { player, login }, now, token).await
    }

    pub(crate) async fn renew(&self, token: RefreshToken, request_id: &str) -> Result<Login> {
        let mut tx = self.db.begin().await?;
        let held = logins::hold_token(&mut tx, &token.hash()).await?.ok_or_else(unknown_token)?;
        let now = OffsetDateTime::now_utc();
        if held.ended {
            return Err(refused("this login has ended; log in again"));
        }
        let (at, next) = if let (Some(spent_at), Some(salt)) = (held.spent_at, &held.salt) {
            let next = token.next(salt, request_id);
            let is_retry = !request_id.is_empty()
                && now - spent_at <= RETRY_WINDOW
                && logins::has_token(&mut tx, &next.hash()).await?;
            if !is_retry {
                return Err(refused("the refresh token has been used; log in again"));
            }
            (spent_at, next)
        } else if held.expires_at <= now {
            return Err(refused("the refresh token has expired; log in again"));
        } else {
            let salt: [u8; 32] = rand::random();
            let next = token.next(&salt, request_id);
            logins::spend_token(&mut tx, &token.hash(), &salt, now, now + self.signer.lifetime)
                .await?;
            logins::add_token(&mut tx, held.login, &next.hash(), now + REFRESH_LIFETIME).await?;
            (now, next)
        };
        tx.commit().await?;
        self.answer(Caller { player: held.player, login: held.login }, at, next).await
    }

    pub(crate) async fn end(&self, token: RefreshToken) -> Result<()> {
        if !logins::end_by_token(&self.db, &token.hash()).await? {
            return Err(unknown_token());
        }
        self.feed.settle(Topic::Logins).await;
        Ok(())
    }

    async fn answer(
        &self,
        caller: Caller,
        at: OffsetDateTime,
        token: RefreshToken,
    ) -> Result<Login> {
        Ok(Login {
            player: members::whois(&self.db, caller.player).await?,
            access_token: self.signer.access_token(caller, at).await?,
            refresh_token: token.0,
            expires_in_seconds: self.signer.lifetime.whole_seconds() as i32,
        })
    }
}

fn unknown_token() -> Error {
    refused("the refresh token is not one that this service knows; log in again")
}

fn refused(message: &str) -> Error {
    Error::Unauthenticated(message.to_owned())
}
