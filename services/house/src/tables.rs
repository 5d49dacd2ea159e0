//! The house tables that this process owns.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use futures_util::stream::{self, StreamExt};
use gps_ids::{PlayerId, TableId};
use gps_platform::{Batches, Error, Platform, Result, input};
use gps_table_host::{RunningTable, TableHost, moving};
use tonic::metadata::MetadataMap;
use tonic::{Code, Status};

use crate::duplicate::Duplicate;
use crate::leases::Leases;
use crate::people::Revised;
use crate::robots::RobotsRole;
use crate::shards::{self, Shard};
use crate::store::events::{self, Append, Saved};
use crate::table_store::PostgresStore;
use crate::tournaments::{self, Report};
use crate::{store, timer};

/// How often a shard is searched for a table that nobody has asked for, as when its opener died.
const SEARCH_EVERY: Duration = Duration::from_secs(30);
/// Tables that are loaded at once when a shard is taken over.
const LOADING: usize = 128;

pub(crate) struct Tables {
    me: Weak<Self>,
    pub(crate) platform: Platform,
    pub(crate) leases: Leases,
    pub(crate) duplicate: Duplicate,
    pub(crate) revised: Revised,
    robots: Arc<RobotsRole>,
    loads: Batches<(TableId, i64), Option<Saved>>,
    appends: Batches<Append, bool>,
    reports: Batches<Report, bool>,
}

impl Tables {
    pub(crate) fn new(
        platform: Platform,
        leases: Leases,
        duplicate: Duplicate,
        robots: RobotsRole,
    ) -> Arc<Self> {
        let db = &platform.db;
        Arc::new_cyclic(|me| Self {
            me: me.clone(),
            platform: platform.clone(),
            leases,
            duplicate,
            revised: Revised::default(),
            robots: Arc::new(robots),
            loads: Batches::start(db, |db, all| Box::pin(events::claim_and_load(db, all))),
            appends: Batches::start(db, |db, all| Box::pin(events::append(db, all))),
            reports: Batches::start(db, |db, all| Box::pin(tournaments::store_reports(db, all))),
        })
    }

    /// A table of one of this process's shards.
    pub(crate) async fn get(&self, id: TableId) -> Result<Arc<RunningTable>> {
        let shard = self.leases.shard_of(id).await?;
        let cell = shard.tables.lock().entry(id).or_default().clone();
        // Boxed, since nearly every call finds its table loaded.
        cell.get_or_try_init(|| Box::pin(self.load(shard, id))).await.cloned()
    }

    async fn load(&self, shard: Arc<Shard>, id: TableId) -> Result<Arc<RunningTable>> {
        let saved = self.loads.ask((id, shard.term)).await?;
        let saved =
            saved.ok_or_else(|| Error::NotFound(format!("there is no house table {id}")))?;
        if saved.term != shard.term {
            return Err(moving().into());
        }
        let store = PostgresStore {
            table: id,
            term: shard.term,
            platform: self.platform.clone(),
            duplicate: self.duplicate.clone(),
            appends: self.appends.clone(),
            reports: self.reports.clone(),
        };
        let (game, awaits_host) = (saved.game()?, !saved.is_of_tournament);
        let table = RunningTable::with_robots(game, store, self.robots.clone());
        let (snapshot, events) = saved.decode()?;
        table.resume(snapshot, events).await?;
        let tables = self.me.upgrade().ok_or_else(moving)?;
        tokio::spawn(timer::run(tables, shard, id, table.clone(), awaits_host));
        Ok(table)
    }

    pub(crate) fn loaded(&self) -> Vec<(TableId, Arc<RunningTable>)> {
        let mut loaded = Vec::new();
        for shard in self.leases.shards() {
            let tables = shard.tables.lock();
            loaded.extend(tables.iter().filter_map(|(&id, cell)| Some((id, cell.get()?.clone()))));
        }
        loaded
    }

    /// Loads the open tables of each shard that is new, so that their clocks and robots run.
    pub(crate) async fn load_shards(self: Arc<Self>) -> Result<()> {
        let mut due = self.leases.shards();
        let count: usize = due.iter().map(|shard| shard.tables.lock().len()).sum();
        metrics::gauge!("gps_house_tables").set(count as f64);
        due.retain(|shard| shard.loaded_at.lock().is_none_or(|at| at.elapsed() > SEARCH_EVERY));
        if due.is_empty() {
            return Ok(());
        }
        let numbers = Vec::from_iter(due.iter().map(|shard| shard.number));
        let open = store::open_tables(&self.platform.db, &numbers).await?;
        let tables = &self;
        let load = |id| async move { tables.get(id).await.err().map(|cause| (id, cause.into())) };
        let loads = stream::iter(open).map(load).buffer_unordered(LOADING);
        let failures: Vec<(TableId, Status)> = loads.filter_map(std::future::ready).collect().await;
        for (id, cause) in failures {
            match cause.code() {
                Code::Unavailable => due.retain(|shard| shard.number as usize != shards::of(id)),
                _ => tracing::warn!(table = id.0, %cause, "a table could not be loaded"),
            }
        }
        for shard in due {
            shard.tables.lock().retain(|_, cell| cell.initialized() || Arc::strong_count(cell) > 1);
            *shard.loaded_at.lock() = Some(Instant::now());
        }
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
