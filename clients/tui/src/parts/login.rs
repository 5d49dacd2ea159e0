//! Which service we use and as whom, and the questions that lead to a login.

use anyhow::{Context, Result, ensure};
use gps_sdk::v1::{
    self, Game, GetMeRequest, GetPlayerRequest, ListLaddersRequest, RegisterRequest,
    UpdateMeRequest,
};
use gps_sdk::{Client, Error, Home};
use tokio::sync::watch;
use tonic::Code;

use crate::account::{Account, AccountWatch};
use crate::joining::{Target, Visitor};
use crate::listing;
use crate::message::{
    Effect, InputMessage, LobbyMessage, LoginMessage, Message, PeopleMessage, TableMessage,
    TournamentMessage, error, later, later_or, news, now,
};
use crate::question::{LoginStep, Question};
use crate::settings::{Change, Settings};

pub(crate) struct Login {
    home: Option<Home>,
    /// The service's address, once one is known.
    url: Option<String>,
    /// The service, unless the client is offline.
    service: Option<Client>,
    /// Tasks subscribe to it, as it can change while they run.
    account: watch::Sender<Option<Account>>,
    /// What others call us.
    name: String,
    /// The table that the command line or the settings name, until we have gone there.
    first_table: Option<Target>,
}

impl Login {
    pub(crate) fn new(settings: &Settings) -> Self {
        let user = std::env::var("USER").ok().filter(|name| gps_proto::check_name(name).is_ok());
        let named_server = settings.server.as_ref().map(|server| {
            if server.eq_ignore_ascii_case("me") {
                Target::Own(Game::Bridge, settings.port)
            } else {
                Target::address(server, settings.port)
            }
        });
        Self {
            home: Home::from_env(),
            url: None,
            service: None,
            account: watch::Sender::new(None),
            name: settings.name.clone().or(user).unwrap_or_else(|| "guest".to_owned()),
            first_table: settings.solo.map(Target::Solo).or(named_server),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn service(&self) -> Result<Client> {
        self.service.clone().context("that needs the service; /LOGIN connects to one")
    }

    pub(crate) fn service_url(&self) -> Option<&str> {
        self.service.as_ref().map(Client::url)
    }

    pub(crate) fn account(&self) -> Result<Account> {
        self.account.borrow().clone().context("that needs a login; use /LOGIN")
    }

    pub(crate) fn visitor(&self, settings: &Settings) -> Visitor {
        Visitor {
            name: self.name.clone(),
            about: settings.about(),
            home: self.home.clone(),
            account: self.account.subscribe(),
            my_address: settings.my_address.clone(),
            port: settings.port,
        }
    }

    pub(crate) fn watch_account(&self) -> AccountWatch {
        self.account.subscribe()
    }

    /// The task that changes our profile at the service, if we are logged in.
    pub(crate) fn update_profile(&self, request: UpdateMeRequest) -> Option<Effect> {
        let client = self.account().ok()?.client;
        Some(later(async move {
            call!(client, players.update_me(request))?;
            Ok(Message::Nothing)
        }))
    }

    /// Uses a saved login, or asks for one. With a table named and no login saved, nothing is asked.
    pub(crate) async fn start(&mut self, url: Option<String>, settings: &Settings) -> Vec<Effect> {
        let last = self.home.as_ref().and_then(|home| home.last_url().ok().flatten());
        self.url = url.or(settings.url.clone()).or(last);
        let mut effects = Vec::new();
        match self.url.as_deref().filter(|_| settings.gps).map(|url| self.client(url)) {
            Some(Ok(client)) => {
                let is_wanted = |saved: &String| {
                    settings.name.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(saved))
                };
                if let Some(name) = client.name().await.filter(is_wanted) {
                    return self.use_login(client, name);
                }
            }
            Some(Err(cause)) => effects.push(error(cause)),
            None => {}
        }
        match self.go_to_first_table() {
            None if settings.gps => effects.extend(self.ask_address()),
            join => effects.extend(join),
        }
        effects
    }

    pub(crate) fn update(
        &mut self,
        message: LoginMessage,
        settings: &Settings,
        is_at_table: bool,
    ) -> Result<Vec<Effect>> {
        Ok(match message {
            LoginMessage::AskAddress | LoginMessage::Back(LoginStep::Name(_)) => self.ask_address(),
            LoginMessage::AskName(client)
            | LoginMessage::Back(
                LoginStep::Password(client, _) | LoginStep::NewPassword(client, ..),
            ) => ask_name(client, settings),
            LoginMessage::Back(LoginStep::Address) => vec![now(InputMessage::DropQuestion)],
            LoginMessage::Back(LoginStep::Waiting) => Vec::new(),
            LoginMessage::Answered(step, answer) => self.answer(step, answer)?,
            LoginMessage::NameLookedUp { client, name, is_new } => {
                match std::env::var("GPS_PASSWORD") {
                    Ok(password) => log_in(client, name, password, is_new),
                    _ if is_new => vec![ask(LoginStep::NewPassword(client, name, None))],
                    _ => vec![ask(LoginStep::Password(client, name))],
                }
            }
            LoginMessage::LoggedIn { client, name } => self.use_login(client, name),
            LoginMessage::Checked(client, Ok((name, tables))) => {
                self.resume(Account { client, name }, tables, settings, is_at_table)
            }
            LoginMessage::Checked(_, Err(cause)) if cause.is_passing() => {
                [error(anyhow::Error::new(cause))]
                    .into_iter()
                    .chain(self.go_to_first_table())
                    .collect()
            }
            LoginMessage::Checked(client, Err(_)) => {
                self.account.send_replace(None);
                vec![error("your login has ended"), now(LoginMessage::AskName(client))]
            }
            LoginMessage::Renamed(name, client) => {
                self.name.clone_from(&name);
                if let Some(client) = client {
                    self.set_account(Account { client, name: name.clone() });
                }
                vec![news(format!("Your name is now {name}.")), now(Change::Name(name))]
            }
            LoginMessage::LoggedOut => {
                self.go_offline().into_iter().chain([news("You are logged out.")]).collect()
            }
            LoginMessage::GoOffline => self.go_offline().into(),
            LoginMessage::GoOnline => self.go_online()?,
        })
    }

    fn client(&self, url: &str) -> Result<Client, Error> {
        self.home.iter().try_fold(Client::new(url)?, |client, home| client.with_home(home.clone()))
    }

    fn set_account(&mut self, account: Account) {
        self.name.clone_from(&account.name);
        self.account.send_replace(Some(account));
    }

    fn ask_address(&self) -> Vec<Effect> {
        let url = self.url.as_deref().unwrap_or(gps_proto::DEFAULT_URL);
        vec![ask(LoginStep::Address), now(InputMessage::Suggest(url.to_owned()))]
    }

    fn answer(&mut self, step: LoginStep, answer: String) -> Result<Vec<Effect>> {
        Ok(match step {
            LoginStep::Waiting => Vec::new(),
            LoginStep::Address if answer.trim().eq_ignore_ascii_case("none") => vec![
                now(InputMessage::DropQuestion),
                news(format!(
                    "You are {}, with no service. /NAME changes that, and `gps -G` starts so.",
                    self.name
                )),
            ],
            LoginStep::Address => {
                let client = self.client(&answer)?;
                self.url = Some(answer.trim().to_owned());
                let work = async move {
                    call!(client, scoreboards.list_ladders(ListLaddersRequest {}))?;
                    Ok(LoginMessage::AskName(client))
                };
                wait_for(work, LoginMessage::AskAddress)
            }
            LoginStep::Name(client) => {
                look_up(client, gps_proto::check_name(answer.trim()).map_err(anyhow::Error::msg)?)
            }
            LoginStep::NewPassword(client, name, None) => {
                let least = *gps_proto::limits::PASSWORD_CHARS.start();
                ensure!(
                    answer.chars().count() >= least,
                    "a password needs {least} characters or more"
                );
                vec![ask(LoginStep::NewPassword(client, name, Some(answer)))]
            }
            LoginStep::NewPassword(client, name, Some(first)) if first != answer => {
                vec![
                    ask(LoginStep::NewPassword(client, name, None)),
                    error("the two passwords differ"),
                ]
            }
            LoginStep::NewPassword(client, name, _) => log_in(client, name, answer, true),
            LoginStep::Password(client, name) => log_in(client, name, answer, false),
        })
    }

    /// Starts to use a service that we have a login to, and asks it whether that is still good.
    fn use_login(&mut self, client: Client, name: String) -> Vec<Effect> {
        self.url = Some(client.url().to_owned());
        self.service = Some(client.clone());
        self.set_account(Account { client: client.clone(), name });
        let watch = now(LobbyMessage::Watch(client.clone()));
        let listen = now(PeopleMessage::Watch(client.clone()));
        let follow = now(TournamentMessage::Watch(client.clone()));
        let check = later(async move {
            let outcome = own_tables(&client).await;
            Ok(LoginMessage::Checked(client, outcome))
        });
        vec![now(InputMessage::DropQuestion), watch, listen, follow, check]
    }

    /// Goes back to a table that we are still at, unless a server was named for this start.
    fn resume(
        &mut self,
        account: Account,
        mut tables: Vec<v1::Table>,
        settings: &Settings,
        is_at_table: bool,
    ) -> Vec<Effect> {
        let name = &account.name;
        let mut effects = vec![news(format!("You are logged in as {name}. /HELP tells you more."))];
        // A table that we served ended with the process that ran it.
        tables.retain(|table| table.address.is_empty() || table.host != *name);
        self.set_account(account);
        let (full_name, email) = (settings.full_name.clone(), settings.email.clone());
        if full_name.is_some() || email.is_some() {
            let profile = UpdateMeRequest { full_name, email, ..Default::default() };
            effects.extend(self.update_profile(profile));
        }
        let is_server_named = self.first_table.is_some() && settings.server.is_some();
        if let Some(table) = tables.pop().filter(|_| !is_at_table && !is_server_named) {
            self.first_table = Some(Target::Listed(table.id));
        }
        effects.extend(self.go_to_first_table());
        effects
    }

    fn go_offline(&mut self) -> [Effect; 3] {
        self.service = None;
        self.account.send_replace(None);
        [now(LobbyMessage::Stop), now(PeopleMessage::Stop), now(TournamentMessage::Stop)]
    }

    fn go_online(&self) -> Result<Vec<Effect>> {
        let Some(url) = &self.url else { return Ok(self.ask_address()) };
        let client = self.client(url)?;
        Ok(vec![later(async move {
            Ok(match client.name().await {
                Some(name) => LoginMessage::LoggedIn { client, name },
                None => LoginMessage::AskName(client),
            })
        })])
    }

    fn go_to_first_table(&mut self) -> Option<Effect> {
        self.first_table.take().map(|target| now(TableMessage::Join(target)))
    }
}

fn ask(step: LoginStep) -> Effect {
    now(InputMessage::Ask(Question::Login(step)))
}

fn ask_name(client: Client, settings: &Settings) -> Vec<Effect> {
    let name = settings.name.clone().unwrap_or_default();
    vec![ask(LoginStep::Name(client)), now(InputMessage::Suggest(name))]
}

/// Holds the input line until the service has answered.
fn wait_for(
    work: impl Future<Output = Result<LoginMessage>> + Send + 'static,
    on_failure: impl Into<Message>,
) -> Vec<Effect> {
    vec![ask(LoginStep::Waiting), later_or(work, on_failure)]
}

fn look_up(client: Client, name: &str) -> Vec<Effect> {
    let (name, ask_again) = (name.to_owned(), LoginMessage::AskName(client.clone()));
    let request = GetPlayerRequest { name: name.clone() };
    let work = async move {
        let is_new = match call!(client, players.get_player(request)) {
            Err(Error::Refused(status)) if status.code() == Code::NotFound => true,
            found => found?.guest,
        };
        Ok(LoginMessage::NameLookedUp { client, name, is_new })
    };
    wait_for(work, ask_again)
}

fn log_in(client: Client, name: String, password: String, is_new: bool) -> Vec<Effect> {
    let ask_again = if is_new {
        LoginStep::Name(client.clone())
    } else {
        LoginStep::Password(client.clone(), name.clone())
    };
    let work = async move {
        let player = if is_new {
            client.register(RegisterRequest { name, password, ..Default::default() }).await
        } else {
            client.log_in(&name, &password).await
        };
        Ok(LoginMessage::LoggedIn { client, name: player?.name })
    };
    wait_for(work, InputMessage::Ask(Question::Login(ask_again)))
}

/// Our name as the service has it, and the tables that it lists us at.
async fn own_tables(client: &Client) -> Result<(String, Vec<v1::Table>), Error> {
    let name = call!(client, players.get_me(GetMeRequest {}))?.name;
    let tables = listing::open_tables(client, "", &name).await?;
    Ok((name, tables))
}
