//! The client as a whole: it holds the parts, routes each message to one, and carries out effects.

use std::time::Instant;

use anyhow::Result;
use ratatui::Frame;
use tokio::sync::mpsc::Sender;

use crate::boards::LogStyle;
use crate::commands::{self, Context};
use crate::draw::{self, Look, Scene};
use crate::message::{
    Effect, Exit, FilesMessage, InputMessage, Message, OutputMessage, error, now,
};
use crate::parts::{Files, Input, Lobby, Login, Output, People, Tables, Tournament};
use crate::question::Question;
use crate::settings::Settings;
use crate::talk::Tone;

pub(crate) struct App {
    settings: Settings,
    login: Login,
    lobby: Lobby,
    people: People,
    tournament: Tournament,
    tables: Tables,
    files: Files,
    input: Input,
    pub(crate) output: Output,
    /// Set once the program is to end.
    pub(crate) exit: Option<Exit>,
    /// Where tasks put their messages. They wait while it is full.
    queue: Sender<Message>,
}

impl App {
    /// Shows the warnings about the settings, opens the logs, and starts to log in.
    pub(crate) async fn start(
        settings: Settings,
        warnings: &[String],
        url: Option<String>,
        queue: Sender<Message>,
    ) -> Self {
        let mut effects: Vec<_> = warnings.iter().map(error).collect();
        if warnings.len() > 1 {
            let faults = warnings.len();
            effects
                .push(error(format!("the settings have {faults} faults; Page Up shows them all")));
        }
        let logs = [(LogStyle::Readable, &settings.log), (LogStyle::Compact, &settings.zlog)];
        for (style, name) in logs {
            effects.extend(name.clone().map(|name| now(FilesMessage::OpenLog(style, name))));
        }
        let mut login = Login::new(&settings);
        effects.extend(login.start(url, &settings).await);
        let (lobby, people, tournament, tables, files, input, output, exit) = Default::default();
        let mut app = Self {
            settings,
            login,
            lobby,
            people,
            tournament,
            tables,
            files,
            input,
            output,
            exit,
            queue,
        };
        app.carry_out(effects);
        app
    }

    pub(crate) fn update(&mut self, message: Message) {
        let effects = self.route(message).unwrap_or_else(|cause| vec![error(cause)]);
        self.carry_out(effects);
    }

    /// Does what depends on the table's state and not on any one message. Call it before drawing.
    pub(crate) fn settle(&mut self) {
        let deal = self.tables.current().map(|table| self.files.deal_if_due(table));
        self.carry_out(deal.unwrap_or_default());
        let moving = self.tournament.move_if_due(&self.tables);
        self.carry_out(moving);
        let meanings = self.tables.fetch_meanings_if_due();
        self.carry_out(Vec::from_iter(meanings));
        self.follow_prompt();
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame, look: Look) {
        let session = self.tables.session();
        let scene = Scene {
            login: &self.login,
            lobby: &self.lobby,
            people: &self.people,
            input: &self.input,
            table: session.map(|session| (session, session.view(&self.settings))),
            is_joining: self.tables.is_joining(),
            now: Instant::now(),
        };
        draw::screen(frame, &scene, &mut self.output, look);
    }

    /// Leaves any table, and gives back the settings as commands have changed them.
    pub(crate) async fn finish(mut self, exit: Exit) -> Settings {
        if let Some(goodbye) = self.tables.close(exit, &self.login) {
            goodbye.await;
        }
        self.settings
    }

    fn route(&mut self, message: Message) -> Result<Vec<Effect>> {
        match message {
            Message::Key(key) => {
                // An event in the same batch may have ended the turn that a suggestion was for.
                self.follow_prompt();
                let is_page_open = self.output.page.is_some();
                return Ok(self.input.press(key, &self.settings, &self.tables, is_page_open));
            }
            Message::Command(line) => return commands::run(&self.context(), &line),
            Message::Complete => {
                return Ok(commands::complete(&self.context(), self.input.line().text()));
            }
            Message::Confirm(question) => return Ok(self.confirm(question)),
            Message::Failed(cause, then) => return Ok(vec![error(cause), now(*then)]),
            Message::Login(message) => {
                let has_table = self.tables.current().is_some() || self.tables.is_joining();
                return self.login.update(message, &self.settings, has_table);
            }
            Message::Table(message) => {
                return self.tables.update(message, &self.settings, &self.login, &self.queue);
            }
            Message::Files(message) => return self.files.update(message, &self.tables),
            Message::Lobby(message) => self.lobby.update(message, &self.queue),
            Message::People(message) => {
                return Ok(self.people.update(
                    message,
                    self.tables.current().is_some(),
                    &self.queue,
                ));
            }
            Message::Tournament(message) => {
                return Ok(self.tournament.update(message, &self.queue));
            }
            Message::Input(message) => self.input.update(message),
            Message::Output(message) => self.output.update(message),
            Message::Settings(change) => self.settings.apply(change),
            // A seat that a signal has kept stays kept.
            Message::Exit(_) if self.exit == Some(Exit::KeepSeat) => {}
            Message::Exit(exit) => self.exit = Some(exit),
            Message::Nothing => {}
        }
        Ok(Vec::new())
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Now(message) => self.update(message),
                Effect::Later(task) => {
                    let queue = self.queue.clone();
                    tokio::spawn(async move { _ = queue.send(task.await).await });
                }
            }
        }
    }

    fn follow_prompt(&mut self) {
        let effects = self.input.follow_prompt(&self.settings, &self.tables);
        self.carry_out(effects);
    }

    fn confirm(&self, question: Question) -> Vec<Effect> {
        let cost = self.context().cost_of(&question);
        let warning = cost.map(|cost| now(OutputMessage::Say(Tone::Urgent, cost.to_owned())));
        let ask = [now(InputMessage::Ask(question)), now(OutputMessage::ClosePage)];
        ask.into_iter().chain(warning).collect()
    }

    fn context(&self) -> Context<'_> {
        let Self { settings, login, lobby, people, tables, files, .. } = self;
        Context { settings, login, lobby, people, tables, files }
    }
}
