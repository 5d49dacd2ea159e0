//! The house tables that this process has loaded.

use std::collections::HashMap;
use std::sync::Arc;

use gps_platform::{Batches, Error, Platform, Result, input};
use gps_table::Id;
use gps_table_host::{Running, Venue};
use parking_lot::Mutex;
use tonic::Status;
use tonic::metadata::MetadataMap;

use crate::keeper::InPostgres;
use crate::outbox::Duplicate;
use crate::store::{self, Append};

pub(crate) struct Tables {
    pub(crate) platform: Platform,
    duplicate: Duplicate,
    appends: Batches<Append, bool>,
    loaded: Mutex<HashMap<i64, Arc<Running>>>,
}

impl Tables {
    pub(crate) fn new(platform: Platform, duplicate: Duplicate) -> Self {
        let appends = Batches::start(&platform.db, |db, all| Box::pin(store::append(db, all)));
        Self { platform, duplicate, appends, loaded: Mutex::default() }
    }

    /// A table, which may be behind the database. It catches up when that matters.
    pub(crate) async fn get(&self, id: i64) -> Result<Arc<Running>> {
        if let Some(table) = self.loaded.lock().get(&id) {
            return Ok(table.clone());
        }
        let game = store::game(&self.platform.db, id).await?;
        let game = game.ok_or_else(|| Error::NotFound(format!("there is no house table {id}")))?;
        let keeper = InPostgres {
            table: id,
            platform: self.platform.clone(),
            duplicate: self.duplicate.clone(),
            appends: self.appends.clone(),
        };
        Ok(self.loaded.lock().entry(id).or_insert_with(|| Running::new(game, keeper)).clone())
    }

    pub(crate) fn loaded(&self) -> HashMap<i64, Arc<Running>> {
        self.loaded.lock().clone()
    }

    /// Takes in what other replicas have stored, and lets go of the tables that have closed.
    pub(crate) async fn catch_up(self: Arc<Self>) -> Result<()> {
        let loaded = self.loaded();
        let ids: Vec<i64> = loaded.keys().copied().collect();
        for (id, last_event) in store::last_events(&self.platform.db, &ids).await? {
            if loaded[&id].inspect(|table| table.last_event) < last_event
                && let Err(cause) = loaded[&id].catch_up().await
            {
                tracing::warn!(table = id, %cause, "a table could not be read");
            }
        }
        self.loaded.lock().retain(|_, table| !table.inspect(|table| table.closed));
        Ok(())
    }
}

#[tonic::async_trait]
impl Venue for Tables {
    fn caller(&self, metadata: &MetadataMap) -> Result<Id, Status> {
        if self.platform.draining.is_cancelled() {
            return Err(Status::unavailable("the service is stopping; try again shortly"));
        }
        Ok(self.platform.auth.player(metadata)?.player)
    }

    fn require_voice(&self, caller: Id) -> Result<(), Status> {
        Ok(self.platform.auth.require_voice(caller)?)
    }

    async fn table(&self, id: &str) -> Result<Arc<Running>, Status> {
        Ok(self.get(input::id("house table", id)?).await?)
    }
}
