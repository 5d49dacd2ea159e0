//! The network side of a stay at a table: tasks that follow its events, send it our commands in
//! order, and keep our seat listed.

use std::time::Duration;

use gps_sdk::Client;
use gps_sdk::v1::TableCommand;
use gps_sdk::v1::table_command::Command;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use crate::account::AccountWatch;
use crate::host_client::HostClient;
use crate::joining::Arrival;
use crate::listing::{self, Presence};
use crate::message::{Message, SessionId, TableMessage};
use crate::serving::Served;

/// Commands that may wait to be sent.
const QUEUE: usize = 32;
/// How long leaving may take.
const GOODBYE: Duration = Duration::from_secs(3);

pub(crate) struct Connection {
    /// For a call whose answer is needed. It bypasses the queue of commands.
    pub(crate) remote: gps_sdk::Table,
    /// If the table is self-hosted.
    pub(crate) host: Option<HostClient>,
    served: Option<Served>,
    commands: mpsc::Sender<TableCommand>,
    presence: watch::Sender<Presence>,
    tasks: JoinSet<()>,
}

impl Connection {
    pub(crate) fn open(
        id: SessionId,
        Arrival { table: remote, host, served, .. }: Arrival,
        account: AccountWatch,
        queue: &mpsc::Sender<Message>,
    ) -> Self {
        let (commands, unsent) = mpsc::channel(QUEUE);
        let (presence, mut tasks) = (watch::Sender::new(Presence::default()), JoinSet::new());
        tasks.spawn(send_in_order(remote.clone(), unsent, queue.clone()));
        tasks.spawn(follow(id, remote.events(0), queue.clone()));
        if let Some(host) = &host {
            tasks.spawn(listing::keep_seat_listed(host.clone(), presence.subscribe(), account));
        }
        Self { remote, host, served, commands, presence, tasks }
    }

    /// A refusal is shown when it comes. If the queue is full, the command is dropped.
    pub(crate) fn send(&self, command: TableCommand) {
        let _ = self.commands.try_send(command);
    }

    pub(crate) fn set_presence(&self, presence: Presence) {
        if *self.presence.borrow() != presence {
            self.presence.send_replace(presence);
        }
    }

    /// Stops the tasks at once. The future closes a table that this process runs, and with
    /// `gives_up_seat` tells any other table and the directory that we have left.
    pub(crate) fn close(
        self,
        service: Option<Client>,
        listing: String,
        gives_up_seat: bool,
    ) -> impl Future<Output = ()> {
        let Self { remote, served, host, tasks, .. } = self;
        drop(tasks);
        let goodbye = async move {
            if gives_up_seat || served.is_some() {
                let _ = remote.send(Command::Leave(true)).await;
            }
            if let Some(served) = served {
                served.stop().await;
            } else if let Some(service) = service.filter(|_| gives_up_seat && host.is_some()) {
                listing::leave(&service, listing).await;
            }
        };
        async { _ = tokio::time::timeout(GOODBYE, goodbye).await }
    }
}

async fn send_in_order(
    table: gps_sdk::Table,
    mut commands: mpsc::Receiver<TableCommand>,
    queue: mpsc::Sender<Message>,
) {
    while let Some(command) = commands.recv().await {
        if let Err(refusal) = table.send(command).await {
            let _ = queue.send(Message::error(refusal)).await;
        }
    }
}

/// Reconnects for as long as it takes, unless the table refuses us.
async fn follow(id: SessionId, mut events: gps_sdk::Events, queue: mpsc::Sender<Message>) {
    let tell = async |message: TableMessage| _ = queue.send(message.into()).await;
    let mut is_cut_off = false;
    loop {
        let connected = events.connect().await;
        if connected.is_ok() && std::mem::take(&mut is_cut_off) {
            tell(TableMessage::Connected(id, true)).await;
        }
        let next = if let Err(error) = connected { Err(error) } else { events.try_next().await };
        match next {
            Ok(Some(event)) => tell(TableMessage::Event(id, Box::new(event))).await,
            Ok(None) => return,
            Err(error) if !error.is_passing() => {
                return tell(TableMessage::Refused(id, error)).await;
            }
            Err(_) => {
                is_cut_off = true;
                tell(TableMessage::Connected(id, false)).await;
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        }
    }
}
