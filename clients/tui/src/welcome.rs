//! Starting up, and the questions that lead to a login.

use anyhow::Result;
use gps_sdk::v1::{
    Game, GetMeRequest, GetPlayerRequest, ListLaddersRequest, RegisterRequest, UpdateMeRequest,
};
use gps_sdk::{Client, Error};
use tonic::Code;

use crate::app::{Account, App};
use crate::joining::Target;
use crate::lobby::{self, Lobby};
use crate::words::on_or_off;

#[derive(Clone)]
pub(crate) enum Question {
    Address,
    Name(Client),
    Password(Client, String),
    /// With the first typing, once there is one.
    NewPassword(Client, String, Option<String>),
    /// The service has yet to answer.
    Waiting,
    Quit,
    Leave,
}

impl Question {
    /// The input line's label, and the question itself.
    pub(crate) fn text(&self) -> (&'static str, String) {
        match self {
            Self::Address => (
                "ADDRESS",
                "Where is your club's service? Type `none` to play without one.".to_owned(),
            ),
            Self::Name(_) => ("NAME", "What is your name? A new one makes an account.".to_owned()),
            Self::Password(_, name) => (
                "PASSWORD",
                format!("{name} has an account. What is its password? (Esc: another name)"),
            ),
            Self::NewPassword(_, name, None) => {
                ("PASSWORD", format!("Choose a password for {name}, of 8 characters or more."))
            }
            Self::NewPassword(..) => ("AGAIN", "Type the password again.".to_owned()),
            Self::Waiting => ("WAIT", "Asking the service.".to_owned()),
            Self::Quit => ("QUIT?", "Do you want to quit? (y or n)".to_owned()),
            Self::Leave => ("LEAVE?", "Do you want to leave? (y or n)".to_owned()),
        }
    }

    pub(crate) fn is_secret(&self) -> bool {
        matches!(self, Self::Password(..) | Self::NewPassword(..))
    }
}

impl App {
    /// Logs in, or asks how to. With a table named and no login kept, nothing is asked.
    pub(crate) async fn start(&mut self, url: Option<String>) {
        let last = self.home.as_ref().and_then(|home| home.last_url().ok().flatten());
        self.url = url.or(self.settings.url.clone()).or(last);
        let client = self.url.as_deref().filter(|_| self.settings.gps).map(|url| self.client(url));
        let client =
            client.and_then(|client| client.map_err(|cause| self.talk.trouble(cause)).ok());
        let mut kept = if let Some(client) = &client { client.name().await } else { None };
        kept.take_if(|kept| {
            self.settings.name.as_ref().is_some_and(|name| !name.eq_ignore_ascii_case(kept))
        });
        match (client, kept) {
            (Some(client), Some(name)) => self.enter_service(client, name),
            _ if !self.settings.gps
                || self.settings.server.is_some()
                || self.settings.solo.is_some() =>
            {
                self.go_to_first_table()
            }
            _ => self.ask_address(),
        }
    }

    fn client(&self, url: &str) -> Result<Client, Error> {
        self.home.iter().try_fold(Client::new(url)?, |client, home| client.with_home(home.clone()))
    }

    pub(crate) fn ask_address(&mut self) {
        self.question = Some(Question::Address);
        self.line.suggest(self.url.as_deref().unwrap_or(gps_proto::DEFAULT_URL));
    }

    fn ask_name(&mut self, client: Client) {
        self.question = Some(Question::Name(client));
        self.line.suggest(self.settings.name.as_deref().unwrap_or(""));
    }

    /// Goes back one question, or drops the first.
    pub(crate) fn withdraw_question(&mut self) {
        match self.question.take() {
            Some(Question::Password(client, _) | Question::NewPassword(client, ..)) => {
                self.ask_name(client)
            }
            Some(Question::Name(_)) => self.ask_address(),
            Some(Question::Waiting) => self.question = Some(Question::Waiting),
            _ => {}
        }
    }

    pub(crate) fn answer(&mut self, question: Question, answer: String) -> Result<()> {
        match question {
            Question::Waiting => {}
            Question::Quit | Question::Leave => {
                let agrees =
                    !answer.is_empty() && on_or_off(answer.trim()).map_err(anyhow::Error::msg)?;
                self.question = None;
                match question {
                    Question::Quit => self.is_done = agrees,
                    _ if agrees => self.leave_table(),
                    _ => {}
                }
            }
            Question::Address if answer.trim().eq_ignore_ascii_case("none") => {
                self.question = None;
                self.talk.news(format!(
                    "You are {}, with no service. /NAME changes that, and `gps -G` starts so.",
                    self.name
                ));
            }
            Question::Address => {
                let client = self.client(&answer)?;
                self.url = Some(answer.trim().to_owned());
                let work = async move {
                    call!(client, scoreboards.list_ladders(ListLaddersRequest {}))?;
                    Ok(client)
                };
                self.wait_for(work, Self::ask_name, Self::ask_address);
            }
            Question::Name(client) => self
                .look_up(client, gps_proto::check_name(answer.trim()).map_err(anyhow::Error::msg)?),
            Question::NewPassword(client, name, None) => {
                let least = *gps_proto::limits::PASSWORD_CHARS.start();
                anyhow::ensure!(
                    answer.chars().count() >= least,
                    "a password needs {least} characters or more"
                );
                self.question = Some(Question::NewPassword(client, name, Some(answer)));
            }
            Question::NewPassword(client, name, Some(first)) if first != answer => {
                self.question = Some(Question::NewPassword(client, name, None));
                anyhow::bail!("the two passwords differ");
            }
            Question::NewPassword(client, name, _) => self.log_in(client, name, answer, true),
            Question::Password(client, name) => self.log_in(client, name, answer, false),
        }
        Ok(())
    }

    fn wait_for<T: Send + 'static>(
        &mut self,
        work: impl Future<Output = Result<T>> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
        again: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        self.question = Some(Question::Waiting);
        self.attempt(work, |app, outcome| match outcome {
            Ok(value) => then(app, value),
            Err(cause) => {
                app.talk.trouble(cause);
                again(app);
            }
        });
    }

    fn look_up(&mut self, client: Client, name: &str) {
        let (name, asker, back) = (name.to_owned(), client.clone(), client.clone());
        let request = GetPlayerRequest { name: name.clone() };
        let work = async move {
            match call!(asker, players.get_player(request)) {
                Err(Error::Refused(status)) if status.code() == Code::NotFound => Ok(true),
                found => Ok(found?.guest),
            }
        };
        let then = |app: &mut Self, is_new| match std::env::var("GPS_PASSWORD") {
            Ok(password) => app.log_in(client, name, password, is_new),
            _ if is_new => app.question = Some(Question::NewPassword(client, name, None)),
            _ => app.question = Some(Question::Password(client, name)),
        };
        self.wait_for(work, then, |app| app.ask_name(back));
    }

    fn log_in(&mut self, client: Client, name: String, password: String, is_new: bool) {
        let again = if is_new {
            Question::Name(client.clone())
        } else {
            Question::Password(client.clone(), name.clone())
        };
        let work = async move {
            let player = match is_new {
                true => {
                    client.register(RegisterRequest { name, password, ..Default::default() }).await
                }
                false => client.log_in(&name, &password).await,
            };
            Ok((client, player?.name))
        };
        self.wait_for(
            work,
            |app, (client, name)| app.enter_service(client, name),
            |app| app.question = Some(again),
        );
    }

    /// Starts to use a service that has a login, and goes back to any table that we are still at.
    pub(crate) fn enter_service(&mut self, client: Client, name: String) {
        self.question = None;
        self.url = Some(client.url().to_owned());
        self.lobby = Lobby::watch(client.clone(), self.post.clone());
        self.service = Some(client.clone());
        self.set_account(client.clone(), name);

        let (full_name, email) = (self.settings.full_name.clone(), self.settings.email.clone());
        let asker = client.clone();
        let work = async move {
            let me = call!(asker, players.get_me(GetMeRequest {}))?;
            Ok((lobby::fetch(&asker, "", &me.name).await?, me.name))
        };
        self.attempt(work, move |app, outcome| {
            match outcome {
                Ok((mut tables, name)) => {
                    app.talk.news(format!("You are logged in as {name}. /HELP tells you more."));
                    // A table that we served went with the process that ran it.
                    tables.retain(|table| table.address.is_empty() || table.host != name);
                    app.set_account(client, name);
                    if full_name.is_some() || email.is_some() {
                        app.update_profile(UpdateMeRequest { full_name, email, name: None });
                    }
                    if let Some(table) = tables
                        .pop()
                        .filter(|_| app.sitting.is_none() && app.settings.server.is_none())
                    {
                        app.settings.solo = None;
                        app.go_to(Target::Listed(table.id));
                    }
                }
                Err(cause) if cause.downcast_ref::<Error>().is_some_and(Error::is_passing) => {
                    app.talk.trouble(cause)
                }
                Err(_) => {
                    app.account.send_replace(None);
                    app.talk.trouble("your login has ended");
                    return app.ask_name(client);
                }
            }
            app.go_to_first_table();
        });
    }

    pub(crate) fn set_account(&mut self, client: Client, name: String) {
        self.name.clone_from(&name);
        self.account.send_replace(Some(Account { client, name }));
    }

    pub(crate) fn update_profile(&self, request: UpdateMeRequest) {
        if let Ok(Account { client, .. }) = self.logged_in() {
            self.later(async move { Ok(call!(client, players.update_me(request))?) }, |_, _| {});
        }
    }

    /// Stops using the service, but keeps its login.
    pub(crate) fn go_offline(&mut self) {
        (self.service, self.lobby) = (None, Lobby::default());
        self.account.send_replace(None);
    }

    /// Uses the service again, or asks which.
    pub(crate) fn go_online(&mut self) -> Result<()> {
        let Some(url) = self.url.clone() else {
            self.ask_address();
            return Ok(());
        };
        let client = self.client(&url)?;
        self.later(async move { Ok((client.name().await, client)) }, |app, (name, client)| {
            match name {
                Some(name) => app.enter_service(client, name),
                None => app.ask_name(client),
            }
        });
        Ok(())
    }

    /// Goes to the table that the command line or the settings name, once.
    fn go_to_first_table(&mut self) {
        let server = self.settings.server.take();
        if let Some(game) = self.settings.solo.take() {
            return self.go_to(Target::Solo(game));
        }
        match server {
            Some(server) if server.eq_ignore_ascii_case("me") => {
                self.go_to(Target::Own(Game::Bridge, self.settings.port))
            }
            Some(server) => self.go_to(Target::address(&server, self.settings.port)),
            None => {}
        }
    }
}
