//! A copy of the directory in memory, whose changes go to every watcher.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_platform::{Error, Platform, Result, Topic};
use gps_proto::v1::table_change::Kind;
use gps_proto::v1::{Table, TableChange};
use parking_lot::Mutex;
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
    /// Each table with its version. Changes are sent under this lock, so that a new watcher
    /// misses none and gets none twice.
    tables: Mutex<BTreeMap<i64, (i64, Arc<Table>)>>,
    changes: broadcast::Sender<Change>,
}

impl Lobby {
    pub(crate) async fn start(platform: &Platform) -> Result<Arc<Self>> {
        let changes = broadcast::Sender::new(BACKLOG);
        let lobby = Arc::new(Self { db: platform.db.clone(), tables: Mutex::default(), changes });
        lobby.clone().catch_up().await?;
        let follower = lobby.clone();
        let round = move || follower.clone().catch_up();
        platform.feed.follow(
            "lobby",
            &[Topic::Tables, Topic::People],
            Duration::from_secs(2),
            round,
        );
        Ok(lobby)
    }

    async fn catch_up(self: Arc<Self>) -> Result<()> {
        let versions: HashMap<i64, i64> = store::versions(&self.db).await?.into_iter().collect();
        let stale: Vec<i64> = {
            let tables = self.tables.lock();
            let is_stale =
                |id: &i64| tables.get(id).is_none_or(|(known, _)| *known != versions[id]);
            versions.keys().copied().filter(is_stale).collect()
        };
        let listings = store::listings(&self.db, &stale).await?;

        // Sending fails only when nobody watches.
        let send = |kind, table| drop(self.changes.send((kind, Some(table))));
        let mut tables = self.tables.lock();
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
        Ok(())
    }

    /// The tables as they are, and then each change.
    pub(crate) fn watch(&self) -> Result<BoxStream<'static, Result<TableChange, Status>>> {
        let tables = self.tables.lock();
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
