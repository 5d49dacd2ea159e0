//! A table that runs in this process. Our own client comes to it over the network, as others do.
//!
//! `door` is the gRPC service that lets people in, `memory` keeps the events and gets ranked boards,
//! and `publishing` keeps the table in the directory.

mod door;
mod memory;
mod publishing;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use gps_proto::v1::Game;
use gps_proto::v1::door_server::DoorServer;
use gps_proto::v1::tables_server::TablesServer;
use gps_table::bridge;
use gps_table_host::{Api, Input, RunningTable};
use gps_table_wire as wire;
use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

use self::door::Admissions;
use self::memory::Memory;
use crate::account::AccountWatch;

/// The largest request that is read. Every valid command is far smaller.
const REQUEST_BYTES: usize = 16 << 10;
const PING: Duration = Duration::from_secs(10);

/// The table stops when this is dropped.
pub(crate) struct Served {
    /// Where others reach it.
    pub(crate) address: String,
    table: Arc<RunningTable>,
    login: AccountWatch,
    _tasks: JoinSet<()>,
    _stop: oneshot::Sender<()>,
}

/// On every address, unless `only` gives one.
pub(crate) async fn listen(only: Option<IpAddr>, port: u16) -> Result<TcpListener> {
    let listener = TcpListener::bind((only.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port)).await;
    listener.with_context(|| format!("cannot serve on port {port} (/SERVE PORT picks another)"))
}

impl Served {
    /// The host is given as their key, name and line about themselves.
    pub(crate) async fn start(
        game: Game,
        listener: TcpListener,
        my_address: Option<String>,
        login: AccountWatch,
        (key, name, about): (&str, &str, &str),
    ) -> Result<Self> {
        let host = match my_address {
            Some(given) if given.contains(':') && !given.starts_with('[') => format!("[{given}]"),
            Some(given) => given,
            None => own_address(&login).await,
        };
        let address = format!("{host}:{}", listener.local_addr()?.port());
        let table = RunningTable::new(game, Memory::new(login.clone()));
        let admissions = Arc::new(Admissions::new(table.clone(), login.clone()));
        // The first to enter becomes the host, so this precedes serving.
        admissions.admit_host(key, name, about).await?;

        let server = Server::builder()
            .http2_keepalive_interval(Some(PING))
            .http2_keepalive_timeout(Some(PING))
            .max_concurrent_streams(16)
            .add_service(
                TablesServer::new(Api(admissions.clone())).max_decoding_message_size(REQUEST_BYTES),
            )
            .add_service(DoorServer::from_arc(admissions).max_decoding_message_size(REQUEST_BYTES));
        let (stop, stopped) = oneshot::channel();
        let incoming = TcpIncoming::from(listener).with_nodelay(Some(true));
        tokio::spawn(server.serve_with_incoming_shutdown(incoming, async { drop(stopped.await) }));

        let (mut tasks, timed) = (JoinSet::new(), table.clone());
        tasks.spawn(async move {
            loop {
                tokio::time::sleep(Duration::from_secs(1)).await;
                let _ = timed.tick(&timed.silences()).await;
            }
        });
        tasks.spawn(publishing::keep_listed(table.clone(), address.clone(), login.clone()));
        Ok(Self { address, table, login, _tasks: tasks, _stop: stop })
    }

    /// Closes the table, and gives its last events time to go out.
    pub(crate) async fn stop(self) {
        drop(self._tasks);
        let _ = self.table.input(Input::Close("its host has left".to_owned())).await;
        let (listing, login) = (
            self.table.inspect(|table| table.room.terms.listing.clone()),
            self.login.borrow().clone(),
        );
        if let Some(login) = login.filter(|_| !listing.is_empty()) {
            crate::listing::leave(&login.client, listing).await;
            let report = self
                .table
                .inspect_game(|table: &bridge::Table| wire::report(table.game.board.as_ref()?));
            if let Some(unscored) = report.flatten().filter(|report| report.calls.is_empty()) {
                memory::abandon(&login.client, unscored.play_id).await;
            }
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

/// The address by which this machine reaches the service, or with no service its name.
async fn own_address(login: &AccountWatch) -> String {
    let service = login.borrow().as_ref().map(|login| login.client.url().replace("http://", ""));
    let routed = async {
        // Connecting a UDP socket sends nothing. It only chooses a route.
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await.ok()?;
        socket.connect(service?).await.ok()?;
        Some(socket.local_addr().ok()?.ip().to_string())
    };
    let named = || {
        Some(std::fs::read_to_string("/etc/hostname").ok()?.trim().to_owned())
            .filter(|name| !name.is_empty())
    };
    routed.await.or_else(named).unwrap_or_else(|| "localhost".to_owned())
}
