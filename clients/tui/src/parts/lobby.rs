//! The open tables, kept up to date.

use std::collections::BTreeMap;
use std::time::Duration;

use gps_sdk::Client;
use gps_sdk::v1::table_change::Kind;
use gps_sdk::v1::{Table, TableChange, WatchTablesRequest};
use tokio::sync::mpsc::Sender;
use tokio::task::JoinSet;

use crate::listing::MOST_TABLES;
use crate::message::{LobbyMessage, Message};

#[derive(Default)]
pub(crate) struct Lobby {
    /// By the length and text of the id, which is oldest first.
    tables: BTreeMap<(usize, String), Table>,
    /// `None` until the service has answered or failed to.
    is_reachable: Option<bool>,
    /// Dropping it ends the watch.
    task: JoinSet<()>,
}

impl Lobby {
    pub(crate) fn update(&mut self, message: LobbyMessage, queue: &Sender<Message>) {
        match message {
            LobbyMessage::Watch(service) => {
                *self = Self::default();
                self.task.spawn(watch(service, queue.clone()));
            }
            LobbyMessage::Stop => *self = Self::default(),
            LobbyMessage::Connected => self.tables.clear(),
            LobbyMessage::Changed(change) => self.apply(*change),
            LobbyMessage::Unreachable => self.is_reachable = Some(false),
        }
    }

    fn apply(&mut self, change: TableChange) {
        self.is_reachable = Some(true);
        let (kind, Some(table)) = (change.kind(), change.table) else { return };
        let key = (table.id.len(), table.id.clone());
        self.tables.remove(&key);
        if kind != Kind::Closed && self.tables.len() < MOST_TABLES {
            self.tables.insert(key, table);
        }
    }

    pub(crate) fn tables(&self) -> Vec<Table> {
        self.tables.values().cloned().collect()
    }

    pub(crate) fn is_reachable(&self) -> Option<bool> {
        self.is_reachable
    }
}

async fn watch(service: Client, queue: Sender<Message>) {
    loop {
        if let Ok(mut changes) = call!(service, directory.watch_tables(WatchTablesRequest {})) {
            let _ = queue.send(LobbyMessage::Connected.into()).await;
            while let Ok(Some(change)) = changes.message().await {
                let _ = queue.send(LobbyMessage::Changed(Box::new(change)).into()).await;
            }
        }
        let _ = queue.send(LobbyMessage::Unreachable.into()).await;
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}
