//! Finding or opening a table, and entering it.

use std::net::{IpAddr, Ipv6Addr};

use anyhow::{Context, Result, anyhow, bail};
use gps_sdk::v1::{
    self, Game, GetTableRequest, GetTicketRequest, JoinTableRequest, OpenTableRequest,
    TournamentRequest,
};
use gps_sdk::{Client, Error, Home};
use tokio::sync::watch;

use crate::account::{Account, AccountWatch};
use crate::host_client::HostClient;
use crate::listing;
use crate::serving::Served;
use crate::session::Purpose;

pub(crate) enum Target {
    /// The table of this id in the directory.
    Listed(String),
    /// What `/JOIN` was given: a host's name, an id or nothing.
    Named(String),
    /// `host:port`.
    Address(String),
    NewHouse(Game),
    /// Our seat in the tournament of this id.
    Tournament(String),
    /// A new table in this process, on this port.
    Own(Game, u16),
    /// A new table at which to play at once: the service's, or with no login one on loopback.
    Solo(Game),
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

/// A table that we have entered.
pub(crate) struct Arrival {
    pub(crate) table: gps_sdk::Table,
    /// If it is self-hosted.
    pub(crate) host: Option<HostClient>,
    /// If this process runs it.
    pub(crate) served: Option<Served>,
    pub(crate) purpose: Purpose,
}

/// What the task that joins needs to know of us.
pub(crate) struct Visitor {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) home: Option<Home>,
    pub(crate) account: AccountWatch,
    pub(crate) my_address: Option<String>,
    pub(crate) port: u16,
}

impl Visitor {
    fn account(&self) -> Result<Account> {
        self.account
            .borrow()
            .clone()
            .ok_or_else(|| anyhow!("that needs a login; use /LOGIN, or /CONNECT to an address"))
    }

    pub(crate) async fn reach(self, target: Target) -> Result<Arrival> {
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
            Target::Tournament(id) => self.take_seat(id).await,
            Target::Listed(id) => {
                let client = self.account()?.client;
                self.join(call!(client, directory.get_table(GetTableRequest { id }))?).await
            }
            Target::Named(name) => {
                self.join(choose(
                    listing::open_tables(&self.account()?.client, "", "").await?,
                    &name,
                )?)
                .await
            }
            Target::Address(address) => {
                if let Ok(account) = self.account() {
                    for table in
                        listing::open_tables(&account.client, "", "").await.unwrap_or_default()
                    {
                        if listing::is_at(&account.client, &table, &address).await {
                            return self.join(table).await;
                        }
                    }
                }
                self.enter_self_hosted(address, String::new()).await
            }
        }
    }

    /// The table may take a moment to open, or to let us back.
    async fn take_seat(&self, id: String) -> Result<Arrival> {
        let client = self.account()?.client;
        for _ in 0..60 {
            match call!(client, tournaments.get_seat(TournamentRequest { id: id.clone() })) {
                Ok(v1::TournamentSeat { table: Some(table), .. }) => {
                    let table = client.table(&table);
                    return Ok(Arrival {
                        table,
                        host: None,
                        served: None,
                        purpose: Purpose::Seated,
                    });
                }
                Err(error) if !error.is_passing() => return Err(error.into()),
                _ => tokio::time::sleep(std::time::Duration::from_millis(500)).await,
            }
        }
        bail!("you have no seat in tournament {id} just now; /TOURNAMENT {id} tries again")
    }

    /// `None` if there is no login, or the service does not answer.
    async fn open_house(&self, game: Game, purpose: Purpose) -> Result<Option<Arrival>> {
        let Ok(Account { client, .. }) = self.account() else { return Ok(None) };
        let request = OpenTableRequest { game: game.into(), ..Default::default() };
        match call!(client, directory.open_table(request)) {
            Err(error) if error.is_passing() => Ok(None),
            opened => Ok(Some(Arrival {
                table: client.table(&opened?.id),
                host: None,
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
                host: None,
                served: None,
                purpose: Purpose::Join,
            });
        }
        let ticket =
            call!(client, directory.get_ticket(GetTicketRequest { id: id.clone() }))?.ticket;
        let arrival = self.enter_self_hosted(listing::address(&client, &table), ticket).await;
        if arrival.is_err() && !is_there {
            listing::leave(&client, id).await;
        }
        arrival
    }

    fn host_client(&self, address: String, is_own: bool) -> Result<HostClient> {
        let kept = self.home.as_ref().and_then(|home| home.table_key(&address, &self.name).ok());
        let key = kept.unwrap_or_else(|| format!("{:032x}", rand::random::<u128>()));
        Ok(HostClient { client: Client::new(&address)?.with_key(&key), address, key, is_own })
    }

    async fn enter_self_hosted(&self, address: String, ticket: String) -> Result<Arrival> {
        let host = self.host_client(address, false)?;
        let entered = tokio::time::timeout(
            std::time::Duration::from_secs(20),
            host.enter(ticket, &self.name, &self.about),
        );
        match entered
            .await
            .with_context(|| format!("the table at {} does not answer", host.address))?
        {
            Err(Error::Unreachable { .. }) => {
                bail!("no table answers at {}; is its host serving?", host.address)
            }
            Err(Error::Refused(status)) if status.code() == tonic::Code::Unimplemented => {
                bail!("what answers at {} is not a table", host.address)
            }
            entered => entered?,
        }
        Ok(Arrival {
            table: host.client.table(""),
            host: Some(host),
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
        let host = self.host_client(local.to_string(), true)?;
        let served = Served::start(
            game,
            listener,
            self.my_address.clone(),
            self.account.clone(),
            (&host.key, &self.name, &self.about),
        );
        Ok(Arrival {
            table: host.client.table(""),
            served: Some(served.await?),
            host: Some(host),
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
