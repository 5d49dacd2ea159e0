//! The open tables, kept up to date.

use std::time::Duration;

use gps_sdk::Client;
use gps_sdk::v1::watch_table_page_request::Room;
use gps_sdk::v1::{Table, WatchTablePageRequest};
use gps_views::open_tables::OpenTables;
use tokio::sync::mpsc::Sender;
use tokio::task::JoinSet;

use crate::message::{LobbyMessage, Message};

/// Enough for a tall screen.
const WATCHED: i32 = 60;

#[derive(Default)]
pub(crate) struct Lobby {
    open: OpenTables,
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
            LobbyMessage::Changed(page) => {
                self.is_reachable = Some(true);
                self.open.apply(page);
            }
            LobbyMessage::Unreachable => self.is_reachable = Some(false),
        }
    }

    /// Tables with a free seat are the ones watched, but each keeps its place as it fills.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let mut tables = self.open.tables.clone();
        tables.sort_by(|a, b| (a.id.len(), &a.id).cmp(&(b.id.len(), &b.id)));
        tables
    }

    /// Whether there are tables besides those.
    pub(crate) fn has_more(&self) -> bool {
        self.open.has_more
    }

    pub(crate) fn is_reachable(&self) -> Option<bool> {
        self.is_reachable
    }
}

async fn watch(service: Client, queue: Sender<Message>) {
    loop {
        let request = WatchTablePageRequest {
            room: Room::First.into(),
            page_size: WATCHED,
            ..Default::default()
        };
        if let Ok(mut pages) = call!(service, directory.watch_table_page(request)) {
            while let Ok(Some(page)) = pages.message().await {
                let _ = queue.send(LobbyMessage::Changed(page).into()).await;
            }
        }
        let _ = queue.send(LobbyMessage::Unreachable.into()).await;
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}
