//! Limits on guessing passwords, making accounts and asking for mail.

use std::time::Duration;

use gps_ids::PlayerId;
use gps_platform::{Error, Origin, Result};
use sqlx::PgPool;

use crate::store::attempts;

struct Limit {
    what: &'static str,
    most: i32,
    within: Duration,
}

/// It is counted for each address separately, so that a stranger cannot lock a player out.
const GUESSES_AT_ONE: Limit =
    Limit { what: "wrong passwords for one account", most: 10, within: Duration::from_mins(15) };
const GUESSES: Limit = Limit { what: "failed logins", most: 200, within: Duration::from_mins(15) };
const ACCOUNTS: Limit = Limit { what: "new accounts", most: 1000, within: Duration::from_mins(60) };

const MAILS: Limit = Limit { what: "requests for mail", most: 60, within: Duration::from_mins(60) };

/// The counts that one kind of attempt, from the caller's address, goes towards.
pub(crate) struct Attempt<'a> {
    db: &'a PgPool,
    counts: Vec<(String, Limit)>,
}

pub(crate) struct Attempts {
    pub(crate) db: PgPool,
    pub(crate) are_limited: bool,
}

impl Attempts {
    /// `account` is `None` if the name is nobody's.
    pub(crate) fn guess(&self, account: Option<PlayerId>) -> Attempt<'_> {
        let at_one = account.map(|id| (format!("guess {id}"), GUESSES_AT_ONE));
        self.attempt(at_one.into_iter().chain([("guess".to_owned(), GUESSES)]))
    }

    pub(crate) fn registration(&self) -> Attempt<'_> {
        self.attempt([("register".to_owned(), ACCOUNTS)].into_iter())
    }

    pub(crate) fn mail(&self) -> Attempt<'_> {
        self.attempt([("mail".to_owned(), MAILS)].into_iter())
    }

    fn attempt(&self, counts: impl Iterator<Item = (String, Limit)>) -> Attempt<'_> {
        let from = Origin::current().filter(|_| self.are_limited).map(|origin| origin.network());
        let counts =
            counts.filter_map(|(key, limit)| Some((format!("{key} from {}", from?), limit)));
        Attempt { db: &self.db, counts: counts.collect() }
    }
}

impl Attempt<'_> {
    pub(crate) async fn require_allowed(&self) -> Result<()> {
        for (key, Limit { what, most, within }) in &self.counts {
            if let Some(wait) = attempts::minutes_barred(self.db, key, *most).await? {
                let minutes = within.as_secs() / 60;
                let cause = format!(
                    "this address has reached its limit of {most} {what} in {minutes} minutes; \
                     try again in {wait} min"
                );
                return Err(Error::PastLimitFor(cause, 60 * wait.unsigned_abs()));
            }
        }
        Ok(())
    }

    /// Counts it, if it is allowed.
    pub(crate) async fn take(&self) -> Result<()> {
        self.require_allowed().await?;
        self.count().await
    }

    pub(crate) async fn count(&self) -> Result<()> {
        for (key, limit) in &self.counts {
            attempts::count(self.db, key, limit.within).await?;
        }
        Ok(())
    }
}
