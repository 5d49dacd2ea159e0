//! A copy of the directory in memory, from which it is listed, and whose changes go to every watcher.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_ids::TableId;
use gps_platform::{Error, Page, Platform, Progress, Result, Topic, Version};
use gps_proto::v1::table_change::Kind;
use gps_proto::v1::{ListTablesResponse, Table, TableChange};
use parking_lot::{Mutex, MutexGuard};
use sqlx::PgPool;
use tokio::sync::broadcast;
use tonic::Status;

use crate::store::{self, Listing};

/// Streams that one process serves.
const WATCHERS: usize = 10_000;
/// Changes that a watcher may fall behind by.
const BACKLOG: usize = 4096;

/// A change. Watchers share the table, so a slow one holds only pointers.
type Change = (Kind, Option<Arc<Table>>);

pub(crate) struct Lobby {
    db: PgPool,
    /// Changes are sent under this lock, so that a new watcher misses none and gets none twice.
    state: Mutex<State>,
    changes: broadcast::Sender<Change>,
    progress: OnceLock<Progress>,
}

#[derive(Default)]
struct State {
    /// Each table with its own version.
    tables: BTreeMap<TableId, (i64, Arc<Table>)>,
    version: Version,
}

impl Lobby {
    pub(crate) async fn start(platform: &Platform) -> Result<Arc<Self>> {
        let (db, changes) = (platform.db.clone(), broadcast::Sender::new(BACKLOG));
        let lobby =
            Arc::new(Self { db, state: Mutex::default(), changes, progress: OnceLock::new() });
        lobby.clone().catch_up().await?;
        let follower = lobby.clone();
        let round = move || follower.clone().catch_up();
        let topics = &[Topic::Tables, Topic::People];
        let progress = platform.feed.follow("lobby", topics, Duration::from_secs(2), round);
        lobby.progress.get_or_init(|| progress);
        Ok(lobby)
    }

    /// `None` while a change that this process knows of has yet to be taken in.
    fn current(&self) -> Option<MutexGuard<'_, State>> {
        self.progress.get()?.is_up_to_date().then(|| self.state.lock())
    }

    pub(crate) fn version(&self) -> Option<Version> {
        Some(self.current()?.version)
    }

    /// A page of all the tables, unless the database must be asked.
    pub(crate) fn page(&self, page: &Page<1>) -> Option<(Version, ListTablesResponse)> {
        let ([after], state) = (page.after.unwrap_or([0]), self.current()?);
        let later = state.tables.range((Bound::Excluded(TableId(after)), Bound::Unbounded));
        let mut rows = Vec::from_iter(later.take(page.size + 1));
        let next_page_token = page.cut(&mut rows, |(id, _)| [id.0]);
        let tables = rows.into_iter().map(|(_, (_, table))| Table::clone(table)).collect();
        Some((state.version, ListTablesResponse { tables, next_page_token }))
    }

    async fn catch_up(self: Arc<Self>) -> Result<()> {
        let versions: HashMap<TableId, i64> =
            store::versions(&self.db).await?.into_iter().collect();
        let stale: Vec<TableId> = {
            let tables = &self.state.lock().tables;
            let is_stale =
                |id: &TableId| tables.get(id).is_none_or(|(known, _)| *known != versions[id]);
            versions.keys().copied().filter(is_stale).collect()
        };
        let listings = store::listings(&self.db, &stale).await?;

        // Sending fails only when nobody watches.
        let send = |kind, table| drop(self.changes.send((kind, Some(table))));
        let State { tables, version } = &mut *self.state.lock();
        for (_, (_, table)) in tables.extract_if(.., |id, _| !versions.contains_key(id)) {
            send(Kind::Closed, table);
        }
        for Listing { id, table } in listings {
            let table = Arc::new(table);
            match tables.insert(id, (versions[&id], table.clone())) {
                None => send(Kind::Opened, table),
                Some((_, before)) if before != table => send(Kind::Changed, table),
                Some(_) => {}
            }
        }
        *version = Version::of(Vec::from_iter(tables.iter().map(|(id, (own, _))| (id, own))));
        Ok(())
    }

    /// The tables as they are, and then each change.
    pub(crate) fn watch(&self) -> Result<BoxStream<'static, Result<TableChange, Status>>> {
        let tables = &self.state.lock().tables;
        if self.changes.receiver_count() >= WATCHERS {
            return Err(Error::PastLimit(format!(
                "the lobby has its limit of {WATCHERS} watchers"
            )));
        }
        let present = tables.values().map(|(_, table)| (Kind::Present, Some(table.clone())));
        let present: Vec<Change> = present.chain([(Kind::Synced, None)]).collect();
        let later = stream::unfold(Some(self.changes.subscribe()), async |changes| {
            let mut changes = changes?;
            Some(match changes.recv().await {
                Ok(change) => (Ok(change), Some(changes)),
                Err(_) => (Err(Status::aborted("this stream fell behind; watch again")), None),
            })
        });
        let message = |(kind, table): Change| TableChange {
            kind: kind.into(),
            table: table.map(Arc::unwrap_or_clone),
        };
        Ok(stream::iter(present).map(Ok).chain(later).map(move |next| next.map(message)).boxed())
    }
}
