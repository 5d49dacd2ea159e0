//! The house tables that this process has loaded.

use std::collections::HashMap;
use std::sync::Arc;

use gps_ids::{PlayerId, TableId};
use gps_platform::{Batches, Error, Platform, Result, input};
use gps_proto::v1::Game;
use gps_table_host::{RunningTable, TableHost};
use parking_lot::Mutex;
use tonic::Status;
use tonic::metadata::MetadataMap;

use crate::duplicate::Duplicate;
use crate::robots::RobotsRole;
use crate::store::{self, Append};
use crate::table_store::PostgresStore;
use crate::tournaments::{self, Report};

pub(crate) struct Tables {
    pub(crate) platform: Platform,
    pub(crate) duplicate: Duplicate,
    robots: Arc<RobotsRole>,
    appends: Batches<Append, bool>,
    reports: Batches<Report, bool>,
    loaded: Mutex<HashMap<TableId, Arc<RunningTable>>>,
}

impl Tables {
    pub(crate) fn new(platform: Platform, duplicate: Duplicate, robots: RobotsRole) -> Self {
        let appends = Batches::start(&platform.db, |db, all| Box::pin(store::append(db, all)));
        let reports =
            Batches::start(&platform.db, |db, all| Box::pin(tournaments::store_reports(db, all)));
        Self {
            platform,
            duplicate,
            robots: Arc::new(robots),
            appends,
            reports,
            loaded: Mutex::default(),
        }
    }

    /// A table, which may be behind the database. It reads newer events before it refuses a command
    /// or gives a view, and when an append fails.
    pub(crate) async fn get(&self, id: TableId) -> Result<Arc<RunningTable>> {
        if let Some(table) = self.loaded.lock().get(&id) {
            return Ok(table.clone());
        }
        let game = store::game(&self.platform.db, id).await?;
        let game = game.ok_or_else(|| Error::NotFound(format!("there is no house table {id}")))?;
        Ok(self.load(id, game))
    }

    /// The same, for a table that a tournament has made.
    pub(crate) fn of_tournament(&self, id: TableId) -> Arc<RunningTable> {
        self.load(id, Game::Bridge)
    }

    fn load(&self, id: TableId, game: Game) -> Arc<RunningTable> {
        let store = PostgresStore {
            table: id,
            platform: self.platform.clone(),
            duplicate: self.duplicate.clone(),
            appends: self.appends.clone(),
            reports: self.reports.clone(),
        };
        let load = || RunningTable::with_robots(game, store, self.robots.clone());
        self.loaded.lock().entry(id).or_insert_with(load).clone()
    }

    pub(crate) fn loaded(&self) -> HashMap<TableId, Arc<RunningTable>> {
        self.loaded.lock().clone()
    }

    /// Reads what other replicas have stored, and unloads the tables that have closed.
    pub(crate) async fn catch_up(self: Arc<Self>) -> Result<()> {
        let loaded = self.loaded();
        let ids: Vec<TableId> = loaded.keys().copied().collect();
        for (id, last_event) in store::last_events(&self.platform.db, &ids).await? {
            if loaded[&id].inspect(|table| table.last_event) < last_event
                && let Err(cause) = loaded[&id].catch_up().await
            {
                tracing::warn!(table = id.0, %cause, "a table could not be read");
            }
        }
        self.loaded.lock().retain(|_, table| !table.inspect(|table| table.closed));
        Ok(())
    }
}

#[tonic::async_trait]
impl TableHost for Tables {
    fn caller(&self, metadata: &MetadataMap) -> Result<PlayerId, Status> {
        if self.platform.draining.is_cancelled() {
            return Err(Status::unavailable("the service is stopping; try again shortly"));
        }
        Ok(self.platform.auth.player(metadata)?.player)
    }

    fn require_voice(&self, caller: PlayerId) -> Result<(), Status> {
        Ok(self.platform.auth.require_voice(caller)?)
    }

    async fn table(&self, id: &str) -> Result<Arc<RunningTable>, Status> {
        Ok(self.get(input::id("house table", id)?).await?)
    }
}
