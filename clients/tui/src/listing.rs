//! The service's directory: reading its tables, and keeping our seat at a self-hosted one listed.
//! The directory takes that seat from each player's own client, and never from the host.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Result, ensure};
use gps_sdk::v1::{
    GetTableRequest, GetTicketRequest, HeartbeatRequest, JoinTableRequest, LeaveTableRequest,
    ListTablesRequest, Table,
};
use gps_sdk::{Client, Error};
use tokio::net::lookup_host;
use tokio::sync::watch;

use crate::account::{Account, AccountWatch};
use crate::host_client::HostClient;

/// The most tables that the client lists.
const MOST_TABLES: usize = 500;
const HEARTBEAT: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_millis(700);

/// What a self-hosted table's events say of us.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Presence {
    listing: String,
    seat: Option<gps_table::AnySeat>,
    /// Our name there, if a ticket from the service has proved it.
    verified_name: Option<String>,
    about: String,
}

impl Presence {
    pub(crate) fn of(table: &gps_table_host::Table, about: String) -> Self {
        Self {
            listing: table.room.terms.listing.clone(),
            seat: table.me().and_then(|me| me.seat),
            verified_name: table.me().filter(|me| me.registered).map(|me| me.name.clone()),
            about,
        }
    }
}

/// The first page of the tables that match, as the service has them now.
pub(crate) async fn open_tables(
    service: &Client,
    host: &str,
    player: &str,
) -> Result<Vec<Table>, Error> {
    let (host, player, page_size) = (host.to_owned(), player.to_owned(), MOST_TABLES as i32);
    let request = ListTablesRequest { host, player, page_size, ..Default::default() };
    Ok(call!(service, directory.list_tables(request))?.tables)
}

/// Where to find a listed table. One listed at a loopback address is on the service's machine.
pub(crate) fn address(service: &Client, table: &Table) -> String {
    let host = service.url().trim_start_matches("http://").rsplit_once(':').map(|(host, _)| host);
    match (table.address.parse::<SocketAddr>(), host) {
        (Ok(listed), Some(host)) if listed.ip().is_loopback() => {
            format!("{host}:{}", listed.port())
        }
        _ => table.address.clone(),
    }
}

/// Whether a listed table is the one at an address.
pub(crate) async fn is_at(service: &Client, table: &Table, ours: &str) -> bool {
    let listed = address(service, table);
    if listed.rsplit(':').next() != ours.rsplit(':').next() {
        return false;
    }
    let (Ok(mut listed), Ok(ours)) = (lookup_host(listed).await, lookup_host(ours).await) else {
        return false;
    };
    let ours: Vec<_> = ours.collect();
    listed.any(|address| ours.contains(&address))
}

pub(crate) async fn leave(service: &Client, id: String) {
    // If this fails, the directory drops us when our heartbeats stop.
    let _ = call!(service, directory.leave_table(LeaveTableRequest { id }));
}

/// Sends heartbeats, and tells the directory of each change of seat or login.
pub(crate) async fn keep_seat_listed(
    host: HostClient,
    mut presence: watch::Receiver<Presence>,
    mut account: AccountWatch,
) {
    let mut checked = String::new();
    loop {
        let (now, login) =
            (presence.borrow_and_update().clone(), account.borrow_and_update().clone());
        let mut pause = HEARTBEAT;
        if let Some(login) = login.filter(|_| !now.listing.is_empty())
            && update_directory(&host, &login, &now, &mut checked).await.is_err()
        {
            pause = RETRY;
        }
        tokio::select! {
            () = tokio::time::sleep(pause) => {}
            Ok(()) = presence.changed() => {}
            Ok(()) = account.changed() => {}
        }
    }
}

/// `checked` is the listing that has been found to be this host's.
async fn update_directory(
    host: &HostClient,
    Account { client, name }: &Account,
    presence: &Presence,
    checked: &mut String,
) -> Result<()> {
    let id = || presence.listing.clone();
    if *checked != presence.listing {
        // A host who named another's table would get a ticket with which to pass for us there.
        let listed = call!(client, directory.get_table(GetTableRequest { id: id() }))?;
        ensure!(host.is_own || is_at(client, &listed, &host.address).await);
        *checked = id();
    }
    let join = async |seat: String| {
        call!(client, directory.join_table(JoinTableRequest { id: id(), seat }))
    };
    let listed = match call!(client, directory.heartbeat(HeartbeatRequest { id: id() })) {
        Err(Error::Refused(_)) => join(String::new()).await?,
        listed => listed?,
    };
    let seat = presence.seat.map(|seat| seat.to_string()).unwrap_or_default();
    if listed.seats.iter().find(|taken| taken.player == *name).map_or("", |taken| &taken.seat)
        != seat
    {
        // Getting up first lets two players change places.
        join(String::new()).await?;
        join(seat).await?;
    }
    if presence.verified_name.as_ref() != Some(name) {
        let ticket = call!(client, directory.get_ticket(GetTicketRequest { id: id() }))?.ticket;
        host.enter(ticket, name, &presence.about).await?;
    }
    Ok(())
}
