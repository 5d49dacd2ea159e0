//! Getting to a table.

use std::net::{IpAddr, Ipv6Addr};

use anyhow::{Context, Result, anyhow, bail};
use gps_bridge::Seat;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::{
    self, EnterRequest, Game, GetTableRequest, GetTicketRequest, JoinTableRequest, OpenTableRequest,
};
use gps_sdk::{Client, Error, Home};
use gps_table::bridge::Scoring;
use gps_table_host::wire;
use tokio::sync::watch;

use crate::app::{Account, App};
use crate::serving::Served;
use crate::settings::Settings;
use crate::sitting::Sitting;
use crate::{listing, lobby};

pub(crate) enum Target {
    /// The table of this id in the directory.
    Listed(String),
    /// What `/JOIN` was given: a host's name, an id or nothing.
    Named(String),
    /// `host:port`.
    Address(String),
    NewHouse(Game),
    /// A new table in this process, on this port.
    Own(Game, u16),
    /// A new table at which to play at once: the service's, or with no login one that nobody else can reach.
    Solo(Game),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Join,
    Host,
    Solo,
}

impl Purpose {
    /// What we send as soon as we know a table's game.
    pub(crate) fn first_commands(
        self,
        game: Game,
        is_house: bool,
        settings: &Settings,
    ) -> Vec<Command> {
        let (is_solo, robot) = (self == Self::Solo, |seats: &str| Command::Robot(seats.to_owned()));
        if game != Game::Bridge {
            let rival = (is_solo && game == Game::Yahtzee).then(|| robot("ANY"));
            return [Command::Sit("ANY".to_owned())].into_iter().chain(rival).collect();
        }
        // Before anyone sits, so that the table deals no board of its own first.
        let loads =
            (self != Self::Join && settings.load.is_some()).then_some(Command::HostDeals(true));
        let is_ranked = is_solo && is_house && loads.is_none();
        let scoring = match settings.scoring.or(is_solo.then_some(Scoring::Imp)) {
            Some(Scoring::Mp) if is_ranked => Some(Command::Duplicate(v1::Scoring::Mp.into())),
            Some(Scoring::Imp) if is_ranked => Some(Command::Duplicate(v1::Scoring::Imp.into())),
            own => own.filter(|_| self != Self::Join).map(wire::scoring_sent).map(Command::Score),
        };
        // Someone who comes back has their seat already, and may not be free to change it.
        let seat = settings.seat.or(is_solo.then_some(Seat::South));
        let seat = seat.map(|seat| Command::Sit(seat.to_string()));
        scoring.into_iter().chain(loads).chain(seat).chain(is_solo.then(|| robot("ALL"))).collect()
    }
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
    pub(crate) purpose: Purpose,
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
        self.talk.0.retain(|(tone, _)| *tone == crate::talk::Tone::Trouble);
        if let Some(served) = arrival.served.as_ref().filter(|_| arrival.purpose != Purpose::Solo) {
            self.talk.news(format!(
                "You are serving a table. Others reach it with /CONNECT {}",
                served.address
            ));
        }
        let sitting = Sitting::start(arrival, self);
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
            Target::Own(game, port) => self.serve(game, port).await,
            Target::NewHouse(game) => match self.open_house(game, Purpose::Host).await? {
                Some(arrival) => Ok(arrival),
                None => self.serve(game, self.port).await,
            },
            Target::Solo(game) => match self.open_house(game, Purpose::Solo).await? {
                Some(arrival) => Ok(arrival),
                None => {
                    let (my_address, account) =
                        (Some("127.0.0.1".to_owned()), watch::channel(None).1);
                    let alone = Self { my_address, account, home: None, ..self };
                    Ok(Arrival { purpose: Purpose::Solo, ..alone.serve(game, 0).await? })
                }
            },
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

    /// `None` if there is no login, or the service does not answer.
    async fn open_house(&self, game: Game, purpose: Purpose) -> Result<Option<Arrival>> {
        let Ok(Account { client, .. }) = self.account() else { return Ok(None) };
        let request = OpenTableRequest { game: game.into(), ..Default::default() };
        match call!(client, directory.open_table(request)) {
            Err(error) if error.is_passing() => Ok(None),
            opened => Ok(Some(Arrival {
                table: client.table(&opened?.id),
                door: None,
                served: None,
                purpose,
            })),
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
                purpose: Purpose::Join,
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
        Ok(Arrival {
            table: door.client.table(""),
            door: Some(door),
            served: None,
            purpose: Purpose::Join,
        })
    }

    async fn serve(&self, game: Game, port: u16) -> Result<Arrival> {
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
            game,
            listener,
            self.my_address.clone(),
            self.account.clone(),
            (&door.key, &self.name, &self.about),
        );
        Ok(Arrival {
            table: door.client.table(""),
            served: Some(served.await?),
            door: Some(door),
            purpose: Purpose::Host,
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
