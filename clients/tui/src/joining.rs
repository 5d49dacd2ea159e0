//! Getting to a table.

use std::net::{IpAddr, Ipv6Addr};

use anyhow::{Context, Result, anyhow, bail};
use gps_bridge::Seat;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::{
    self, EnterRequest, Game, GetTableRequest, GetTicketRequest, JoinTableRequest, OpenTableRequest,
};
use gps_sdk::{Client, Error, Home};
use gps_table_host::wire;
use tokio::sync::watch;

use crate::app::{Account, App};
use crate::serving::Served;
use crate::sitting::Sitting;
use crate::{listing, lobby};

pub(crate) enum Target {
    /// The table of this id in the directory.
    Listed(String),
    /// What `/JOIN` was given: a host's name, an id or nothing.
    Named(String),
    /// `host:port`.
    Address(String),
    NewHouse,
    /// A new table in this process, on this port.
    Own(u16),
}

impl Target {
    /// `host` may have a port of its own.
    pub(crate) fn address(host: &str, port: u16) -> Self {
        Self::Address(match host.rsplit_once(':') {
            _ if host.parse::<Ipv6Addr>().is_ok() => format!("[{host}]:{port}"),
            Some((_, own)) if own.parse::<u16>().is_ok() => host.to_owned(),
            _ => format!("{host}:{port}"),
        })
    }
}

/// The way in to a self-hosted table.
#[derive(Clone)]
pub(crate) struct Door {
    pub(crate) client: Client,
    pub(crate) address: String,
    key: String,
    /// The table is ours.
    pub(crate) is_own: bool,
}

impl Door {
    /// Comes in or comes again, by a ticket or else by a name.
    pub(crate) async fn enter(&self, ticket: String, name: &str, about: &str) -> Result<(), Error> {
        let (key, name, about) = (self.key.clone(), name.to_owned(), about.to_owned());
        call!(
            self.client,
            door.enter(EnterRequest { key, ticket, name, about, seat: String::new() })
        )
        .map(drop)
    }
}

pub(crate) struct Arrival {
    pub(crate) table: gps_sdk::Table,
    pub(crate) door: Option<Door>,
    pub(crate) served: Option<Served>,
    /// We opened it.
    is_new: bool,
}

/// What the task that joins needs to know of us.
struct Visitor {
    name: String,
    about: String,
    home: Option<Home>,
    account: watch::Receiver<Option<Account>>,
    my_address: Option<String>,
    port: u16,
}

impl App {
    pub(crate) fn go_to(&mut self, target: Target) {
        if std::mem::replace(&mut self.is_joining, true) {
            return self.talk.trouble("wait: you are on your way to a table");
        }
        let visitor = Visitor {
            name: self.name.clone(),
            about: self.about(),
            home: self.home.clone(),
            account: self.account.subscribe(),
            my_address: self.settings.my_address.clone(),
            port: self.settings.port,
        };
        self.attempt(visitor.reach(target), |app, outcome| {
            app.is_joining = false;
            match outcome {
                Ok(arrival) => app.arrive(arrival),
                Err(cause) => app.talk.trouble(cause),
            }
        });
    }

    fn arrive(&mut self, arrival: Arrival) {
        let is_new = arrival.is_new;
        self.talk.0.retain(|(tone, _)| *tone == crate::talk::Tone::Trouble);
        if let Some(served) = &arrival.served {
            self.talk.news(format!(
                "You are serving a table. Others reach it with /CONNECT {}",
                served.address
            ));
        }
        let sitting = Sitting::start(arrival, self);
        let scoring =
            self.settings.scoring.filter(|_| is_new).map(wire::scoring_sent).map(Command::Score);
        // Someone who comes back has their seat already, and may not be free to change it.
        let seat = self.settings.seat.map(|seat: Seat| Command::Sit(seat.to_string()));
        scoring.into_iter().chain(seat).for_each(|command| sitting.send(command));
        (self.sitting, self.pager, self.is_talking) = (Some(sitting), None, false);
    }
}

impl Visitor {
    fn account(&self) -> Result<Account> {
        self.account
            .borrow()
            .clone()
            .ok_or_else(|| anyhow!("that needs a login; use /LOGIN, or /CONNECT to an address"))
    }

    async fn reach(self, target: Target) -> Result<Arrival> {
        match target {
            Target::Own(port) => self.serve(port).await,
            Target::NewHouse => {
                let Ok(Account { client, .. }) = self.account() else {
                    return self.serve(self.port).await;
                };
                let request = OpenTableRequest { game: Game::Bridge.into(), ..Default::default() };
                match call!(client, directory.open_table(request)) {
                    Err(error) if error.is_passing() => self.serve(self.port).await,
                    opened => Ok(Arrival {
                        table: client.table(&opened?.id),
                        door: None,
                        served: None,
                        is_new: true,
                    }),
                }
            }
            Target::Listed(id) => {
                let client = self.account()?.client;
                self.join(call!(client, directory.get_table(GetTableRequest { id }))?).await
            }
            Target::Named(name) => {
                self.join(choose(lobby::fetch(&self.account()?.client, "", "").await?, &name)?)
                    .await
            }
            Target::Address(address) => {
                if let Ok(account) = self.account() {
                    for table in lobby::fetch(&account.client, "", "").await.unwrap_or_default() {
                        if listing::is_at(&account.client, &table, &address).await {
                            return self.join(table).await;
                        }
                    }
                }
                self.knock(address, String::new()).await
            }
        }
    }

    async fn join(&self, table: v1::Table) -> Result<Arrival> {
        let Account { client, name } = self.account()?;
        let id = table.id.clone();
        let is_there =
            table.observers.contains(&name) || table.seats.iter().any(|taken| taken.player == name);
        if !is_there {
            call!(
                client,
                directory.join_table(JoinTableRequest { id: id.clone(), seat: String::new() })
            )?;
        }
        if table.address.is_empty() {
            return Ok(Arrival {
                table: client.table(&id),
                door: None,
                served: None,
                is_new: false,
            });
        }
        let ticket =
            call!(client, directory.get_ticket(GetTicketRequest { id: id.clone() }))?.ticket;
        let arrival = self.knock(listing::address(&client, &table), ticket).await;
        if arrival.is_err() && !is_there {
            listing::leave(&client, id).await;
        }
        arrival
    }

    fn door(&self, address: String, is_own: bool) -> Result<Door> {
        let kept = self.home.as_ref().and_then(|home| home.table_key(&address, &self.name).ok());
        let key = kept.unwrap_or_else(|| format!("{:032x}", rand::random::<u128>()));
        Ok(Door { client: Client::new(&address)?.with_key(&key), address, key, is_own })
    }

    async fn knock(&self, address: String, ticket: String) -> Result<Arrival> {
        let door = self.door(address, false)?;
        let entered = tokio::time::timeout(
            std::time::Duration::from_secs(20),
            door.enter(ticket, &self.name, &self.about),
        );
        match entered
            .await
            .with_context(|| format!("the table at {} does not answer", door.address))?
        {
            Err(Error::Unreachable { .. }) => {
                bail!("no table answers at {}; is its host serving?", door.address)
            }
            Err(Error::Refused(status)) if status.code() == tonic::Code::Unimplemented => {
                bail!("what answers at {} is not a table", door.address)
            }
            entered => entered?,
        }
        Ok(Arrival { table: door.client.table(""), door: Some(door), served: None, is_new: false })
    }

    async fn serve(&self, port: u16) -> Result<Arrival> {
        let only = self
            .my_address
            .as_ref()
            .and_then(|text| text.parse::<IpAddr>().ok())
            .filter(IpAddr::is_loopback);
        let listener = crate::serving::listen(only, port).await?;
        let local = std::net::SocketAddr::new(
            only.unwrap_or([127, 0, 0, 1].into()),
            listener.local_addr()?.port(),
        );
        let door = self.door(local.to_string(), true)?;
        let served = Served::start(
            listener,
            self.my_address.clone(),
            self.account.clone(),
            (&door.key, &self.name, &self.about),
        );
        Ok(Arrival {
            table: door.client.table(""),
            served: Some(served.await?),
            door: Some(door),
            is_new: true,
        })
    }
}

/// The table of a host, of an id, or of any player; or with no name the first.
fn choose(tables: Vec<v1::Table>, name: &str) -> Result<v1::Table> {
    let has = |table: &&v1::Table| {
        table.seats.iter().any(|taken| taken.player.eq_ignore_ascii_case(name))
    };
    let hosted =
        tables.iter().find(|table| name.is_empty() || table.host.eq_ignore_ascii_case(name));
    match hosted.or(tables.iter().find(|table| table.id == name)).or(tables.iter().find(has)) {
        Some(table) => Ok(table.clone()),
        None if name.is_empty() => bail!("no table is open; /SERVE opens one"),
        None => bail!("{name} has no table; /TABLES lists them"),
    }
}
