//! The open tables, kept up to date.

use std::collections::BTreeMap;
use std::time::Duration;

use gps_sdk::Client;
use gps_sdk::v1::table_change::Kind;
use gps_sdk::v1::{ListTablesRequest, Table, TableChange, WatchTablesRequest};
use tokio::task::JoinSet;

use crate::app::Post;

const SHOWN: usize = 500;

#[derive(Default)]
pub(crate) struct Lobby {
    /// By the length and text of the id, which is oldest first.
    tables: BTreeMap<(usize, String), Table>,
    /// `None` until the service has answered or failed to.
    pub(crate) is_reachable: Option<bool>,
    _watch: JoinSet<()>,
}

impl Lobby {
    pub(crate) fn watch(service: Client, post: Post) -> Self {
        let mut watch = JoinSet::new();
        watch.spawn(async move {
            loop {
                if let Ok(mut changes) =
                    call!(service, directory.watch_tables(WatchTablesRequest {}))
                {
                    post.send(|app| app.lobby.tables.clear()).await;
                    while let Ok(Some(change)) = changes.message().await {
                        post.send(|app| app.lobby.take(change)).await;
                    }
                }
                post.send(|app| app.lobby.is_reachable = Some(false)).await;
                tokio::time::sleep(Duration::from_secs(2)).await;
            }
        });
        Self { _watch: watch, ..Self::default() }
    }

    fn take(&mut self, change: TableChange) {
        self.is_reachable = Some(true);
        let (kind, Some(table)) = (change.kind(), change.table) else { return };
        let key = (table.id.len(), table.id.clone());
        self.tables.remove(&key);
        if kind != Kind::Closed && self.tables.len() < SHOWN {
            self.tables.insert(key, table);
        }
    }

    pub(crate) fn tables(&self) -> Vec<Table> {
        self.tables.values().cloned().collect()
    }
}

/// The first page of the tables that match, as the service has them now.
pub(crate) async fn fetch(
    service: &Client,
    host: &str,
    player: &str,
) -> Result<Vec<Table>, gps_sdk::Error> {
    let (host, player) = (host.to_owned(), player.to_owned());
    let request = ListTablesRequest { host, player, page_size: SHOWN as i32, ..Default::default() };
    Ok(call!(service, directory.list_tables(request))?.tables)
}
