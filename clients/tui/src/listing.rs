//! Telling the directory where we sit at a self-hosted table. Only our own word counts there.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Result, ensure};
use gps_sdk::v1::{
    GetTableRequest, GetTicketRequest, HeartbeatRequest, JoinTableRequest, LeaveTableRequest, Table,
};
use gps_sdk::{Client, Error};
use tokio::net::lookup_host;
use tokio::sync::watch;

use crate::app::Account;
use crate::joining::Door;

const HEARTBEAT: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_millis(700);

/// Where the table itself says that we are.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) listing: String,
    pub(crate) seat: Option<gps_table::Place>,
    /// The name that the service has vouched for.
    pub(crate) vouched: Option<String>,
    pub(crate) about: String,
}

/// Where to find a listed table. One that names its own machine is on the service's.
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
    // Silence would take us off the list too.
    let _ = call!(service, directory.leave_table(LeaveTableRequest { id }));
}

pub(crate) async fn keep_up(
    door: Door,
    mut place: watch::Receiver<Place>,
    mut account: watch::Receiver<Option<Account>>,
) {
    let mut trusted = String::new();
    loop {
        let (now, login) = (place.borrow_and_update().clone(), account.borrow_and_update().clone());
        let mut pause = HEARTBEAT;
        if let Some(login) = login.filter(|_| !now.listing.is_empty())
            && tell(&door, &login, &now, &mut trusted).await.is_err()
        {
            pause = RETRY;
        }
        tokio::select! {
            () = tokio::time::sleep(pause) => {}
            Ok(()) = place.changed() => {}
            Ok(()) = account.changed() => {}
        }
    }
}

async fn tell(
    door: &Door,
    Account { client, name }: &Account,
    place: &Place,
    trusted: &mut String,
) -> Result<()> {
    let id = || place.listing.clone();
    if *trusted != place.listing {
        // A host who named another's table would get a ticket with which to pass for us there.
        let listed = call!(client, directory.get_table(GetTableRequest { id: id() }))?;
        ensure!(door.is_own || is_at(client, &listed, &door.address).await);
        *trusted = id();
    }
    let join = async |seat: String| {
        call!(client, directory.join_table(JoinTableRequest { id: id(), seat }))
    };
    let listed = match call!(client, directory.heartbeat(HeartbeatRequest { id: id() })) {
        Err(Error::Refused(_)) => join(String::new()).await?,
        listed => listed?,
    };
    let seat = place.seat.map(|seat| seat.to_string()).unwrap_or_default();
    if listed.seats.iter().find(|taken| taken.player == *name).map_or("", |taken| &taken.seat)
        != seat
    {
        // Getting up first lets two players change places.
        join(String::new()).await?;
        join(seat).await?;
    }
    if place.vouched.as_ref() != Some(name) {
        let ticket = call!(client, directory.get_ticket(GetTicketRequest { id: id() }))?.ticket;
        door.enter(ticket, name, &place.about).await?;
    }
    Ok(())
}
