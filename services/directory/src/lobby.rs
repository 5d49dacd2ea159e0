//! A copy of the directory in memory, from which it is listed and watched.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_ids::TableId;
use gps_platform::{ChangeLog, Changed, Error, Page, Platform, Progress, Result, Topic, Version};
use gps_proto::v1::table_change::Kind;
use gps_proto::v1::{ListTablesResponse, Table, TableChange};
use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use prost::Message;
use sqlx::PgPool;
use tokio::sync::{broadcast, watch};
use tonic::Status;

use crate::pages::{self, Place};
use crate::store::{self, Listing};

/// Streams of every change that one process serves.
const WATCHERS: usize = 10_000;
/// Changes that a watcher may fall behind by.
const BACKLOG: usize = 4096;

/// A change. Watchers share the table, so a slow one holds only pointers.
type Change = (Kind, Option<Arc<Table>>);

pub(crate) struct Lobby {
    db: PgPool,
    /// Changes are sent under this lock, so that a new watcher misses none and gets none twice.
    pub(crate) state: RwLock<State>,
    changes: broadcast::Sender<Change>,
    /// Wakes the watchers of pages.
    pub(crate) news: watch::Sender<()>,
    /// How far the changes to tables, and to people, have been taken in.
    logs: Mutex<(ChangeLog, ChangeLog)>,
    progress: OnceLock<Progress>,
}

#[derive(Default)]
pub(crate) struct State {
    /// Each table with its own version.
    pub(crate) tables: BTreeMap<TableId, (Version, Arc<Table>)>,
    /// The tables in each order in which they can be watched.
    pub(crate) places: BTreeSet<Place>,
    version: Version,
}

impl State {
    fn remove(&mut self, id: TableId) -> Option<(Version, Arc<Table>)> {
        let (version, table) = self.tables.remove(&id)?;
        self.version.toggle(version);
        pages::places(id, &table).for_each(|place| _ = self.places.remove(&place));
        Some((version, table))
    }

    /// Takes in a table as it now is, or its closing, and gives any change that this makes.
    fn put(&mut self, id: TableId, now: Option<Table>) -> Option<Change> {
        let before = self.remove(id);
        let Some(table) = now.map(Arc::new) else {
            return before.map(|(_, table)| (Kind::Closed, Some(table)));
        };
        let version = Version::of(table.encode_to_vec());
        self.version.toggle(version);
        self.places.extend(pages::places(id, &table));
        self.tables.insert(id, (version, table.clone()));
        match before {
            None => Some((Kind::Opened, Some(table))),
            Some((was, _)) => (was != version).then_some((Kind::Changed, Some(table))),
        }
    }
}

impl Lobby {
    pub(crate) async fn start(platform: &Platform) -> Result<Arc<Self>> {
        let (db, changes) = (platform.db.clone(), broadcast::Sender::new(BACKLOG));
        let (state, news, logs, progress) = Default::default();
        let lobby = Arc::new(Self { db, state, changes, news, logs, progress });
        lobby.clone().catch_up().await?;
        let follower = lobby.clone();
        let round = move || follower.clone().catch_up();
        let topics = &[Topic::Tables, Topic::People];
        let progress = platform.feed.follow("lobby", topics, Duration::from_secs(2), round);
        lobby.progress.get_or_init(|| progress);
        Ok(lobby)
    }

    /// `None` while a change that this process knows of has yet to be taken in.
    fn current(&self) -> Option<RwLockReadGuard<'_, State>> {
        self.progress.get()?.is_up_to_date().then(|| self.state.read())
    }

    /// Waits until the changes that this process knows of have been taken in, or for some seconds.
    pub(crate) async fn caught_up(&self) {
        if let Some(progress) = self.progress.get() {
            progress.caught_up().await;
        }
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
        let (db, (tables, people)) = (&self.db, self.logs.lock().clone());
        let ((changed, tables), (revised, people)) =
            (tables.tables(db).await?, people.people(db).await?);
        let mut stale = BTreeSet::new();
        if let (Changed::These(changed), Changed::These(revised)) = (changed, revised) {
            stale.extend(changed.into_iter().map(TableId));
            // A change of name changes a listing too.
            if !revised.is_empty() {
                stale.extend(store::tables_of(db, &revised).await?);
            }
        } else {
            stale.extend(store::table_ids(db, None, None, TableId(0), i64::MAX).await?);
            stale.extend(self.state.read().tables.keys());
        }
        if !stale.is_empty() {
            let stale = Vec::from_iter(stale);
            self.take_in(&stale, store::listings(db, &stale).await?);
        }
        *self.logs.lock() = (tables, people);
        Ok(())
    }

    /// Both are in order of id. A table with no listing has closed.
    fn take_in(&self, stale: &[TableId], listings: Vec<Listing>) {
        let (mut state, mut listings) = (self.state.write(), listings.into_iter().peekable());
        for &id in stale {
            let now = listings.next_if(|listing| listing.id == id).map(|listing| listing.table);
            // Sending fails only when nobody watches.
            let _ = state.put(id, now).map(|change| self.changes.send(change));
        }
        drop(state);
        self.news.send_replace(());
    }

    /// The tables as they are, and then each change.
    pub(crate) fn watch(&self) -> Result<BoxStream<'static, Result<TableChange, Status>>> {
        let tables = &self.state.read().tables;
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
