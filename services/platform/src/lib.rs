//! What every service shares: the database, errors, callers, checks of input, shared statements,
//! the change feed, the caches that follow it, and links to other services; and the rules of clubs, their logs, and mail.

mod audit;
mod auth;
mod batches;
mod change_log;
mod changes;
pub mod club_ladders;
pub mod clubs;
pub mod database;
mod error;
mod feed;
pub mod input;
mod link;
pub mod links;
pub mod low_priority;
pub mod mail;
mod names;
mod origin;
mod page;
pub mod people;
mod people_cache;
mod replicas;
mod version;

use std::time::SystemTime;

pub use audit::Action;
pub use auth::{ACCESS_TOKEN_ALGORITHM, Auth, Caller, Claims};
pub use batches::Batches;
pub use change_log::{ChangeLog, Changed};
pub use changes::{Change, Subject, Undo};
pub use error::{Answer, Error, Result, patiently};
pub use feed::{Feed, Progress, Topic, announce_once};
pub use link::{Link, is_grpc};
pub use names::Names;
pub use origin::{Origin, REQUEST_ID};
pub use page::Page;
pub use people_cache::{PeopleCache, Who};
use sqlx::PgPool;
use time::OffsetDateTime;
use tokio_util::sync::CancellationToken;
pub use version::{VERSION, Version};

/// One process's share of the service. Clones are cheap.
#[derive(Clone)]
pub struct Platform {
    pub db: PgPool,
    pub feed: Feed,
    pub auth: Auth,
    /// Cancelled when the process is told to stop. It may go on serving for a while.
    pub leaving: CancellationToken,
    /// Cancelled when it serves no longer, so that endless streams end.
    pub draining: CancellationToken,
}

impl Platform {
    /// Starts the change feed, and learns the keys and the logins that have ended.
    pub async fn start(db: PgPool) -> Result<Self> {
        let feed = Feed::start(db.clone());
        let auth = Auth::start(db.clone(), &feed).await?;
        change_log::keep_short(&db, &feed);
        let (leaving, draining) = Default::default();
        Ok(Self { db, feed, auth, leaving, draining })
    }
}

/// A time from the database, as the API has it.
pub fn timestamp(time: OffsetDateTime) -> prost_types::Timestamp {
    SystemTime::from(time).into()
}
