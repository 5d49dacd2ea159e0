//! Long-lived keys for bot accounts.

use gps_platform::{Caller, Error, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::Key;
use time::{Duration, OffsetDateTime};

use crate::logins::Logins;
use crate::store::keys;

const LIFETIME: Duration = Duration::days(3653);

impl Logins {
    pub(crate) async fn make_key(&self, caller: Caller, label: &str) -> Result<Key> {
        let label = input::line("the label", label, limits::LINE_CHARS)?;
        match keys::is_bot_and_key(&self.db, caller).await? {
            (false, _) => {
                return Err(Error::Forbidden(
                    "only an account registered as a bot has keys".to_owned(),
                ));
            }
            // Otherwise a stolen key could make another, which would outlive its revocation.
            (_, true) => {
                return Err(Error::Forbidden("log in with the password to make a key".to_owned()));
            }
            _ => {}
        }
        let now = OffsetDateTime::now_utc();
        let login =
            keys::insert(&self.db, caller, label, now + LIFETIME).await?.ok_or_else(|| {
                Error::PastLimit(format!(
                    "the account has its limit of {} keys; revoke one",
                    limits::KEYS
                ))
            })?;
        Ok(Key {
            id: login.to_string(),
            label: label.to_owned(),
            created_at: Some(gps_platform::timestamp(now)),
            secret: Some(self.signer.sign(Caller { login, ..caller }, now, LIFETIME).await?),
        })
    }

    pub(crate) async fn revoke_key(&self, caller: Caller, id: &str) -> Result<()> {
        if !keys::revoke(&self.db, caller.player, input::id("key", id)?).await? {
            return Err(Error::NotFound(format!("you have no key {id}")));
        }
        self.feed.settle(Topic::Logins).await;
        Ok(())
    }
}
