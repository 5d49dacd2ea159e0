//! All that the client knows, and the way back to it from a task.

use anyhow::{Result, anyhow};
use gps_sdk::{Client, Home};
use tokio::sync::{mpsc, watch};

use crate::files::Files;
use crate::line::Line;
use crate::lobby::Lobby;
use crate::prompt::Prompt;
use crate::settings::Settings;
use crate::sitting::Sitting;
use crate::talk::Talk;
use crate::welcome::Question;

pub(crate) type Update = Box<dyn FnOnce(&mut App) + Send>;

/// Carries what a task has learnt to the thread that draws. A task waits while that is busy.
#[derive(Clone)]
pub(crate) struct Post(pub(crate) mpsc::Sender<Update>);

impl Post {
    pub(crate) async fn send(&self, update: impl FnOnce(&mut App) + Send + 'static) {
        let _ = self.0.send(Box::new(update)).await;
    }
}

/// A login to a service that is in use.
#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) client: Client,
    pub(crate) name: String,
}

/// Text that covers the table until it is closed.
pub(crate) struct Pager {
    pub(crate) title: String,
    pub(crate) lines: Vec<String>,
    /// The first row that shows. Drawing keeps it within the text.
    pub(crate) top: usize,
}

pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) home: Option<Home>,
    /// The service's address, once one is known.
    pub(crate) url: Option<String>,
    /// The service, unless the client is offline.
    pub(crate) service: Option<Client>,
    /// Tasks follow it, as it can change while they run.
    pub(crate) account: watch::Sender<Option<Account>>,
    /// What others call us.
    pub(crate) name: String,
    pub(crate) lobby: Lobby,
    pub(crate) sitting: Option<Sitting>,
    /// A table is being joined or opened.
    pub(crate) is_joining: bool,
    pub(crate) files: Files,
    pub(crate) talk: Talk,
    pub(crate) line: Line,
    /// Typing is talk, though a move could be made.
    pub(crate) is_talking: bool,
    pub(crate) question: Option<Question>,
    /// What was last asked of the user, and at which move.
    pub(crate) prompted: Option<(Prompt, usize)>,
    pub(crate) pager: Option<Pager>,
    pub(crate) is_ringing: bool,
    pub(crate) needs_redraw: bool,
    pub(crate) is_done: bool,
    /// On ending, the client gives up its seat. After a signal or Ctrl-X the seat stays held.
    pub(crate) is_leaving: bool,
    pub(crate) post: Post,
}

impl App {
    pub(crate) fn new(settings: Settings, post: Post) -> Self {
        let login_name =
            std::env::var("USER").ok().filter(|name| gps_proto::check_name(name).is_ok());
        Self {
            name: settings.name.clone().or(login_name).unwrap_or_else(|| "guest".to_owned()),
            settings,
            home: Home::from_env(),
            url: None,
            service: None,
            account: watch::Sender::new(None),
            lobby: Lobby::default(),
            sitting: None,
            is_joining: false,
            files: Files::default(),
            talk: Talk::default(),
            line: Line::default(),
            is_talking: false,
            question: None,
            prompted: None,
            pager: None,
            is_ringing: false,
            needs_redraw: false,
            is_done: false,
            is_leaving: true,
            post,
        }
    }

    /// Does work in a task, and then `then` with its outcome.
    pub(crate) fn attempt<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<T>) + Send + 'static,
    ) {
        let post = self.post.clone();
        tokio::spawn(async move {
            let outcome = work.await;
            post.send(move |app| then(app, outcome)).await;
        });
    }

    /// As `attempt`, but an error is just shown.
    pub(crate) fn later<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.attempt(work, |app, outcome| match outcome {
            Ok(value) => then(app, value),
            Err(cause) => app.talk.trouble(cause),
        });
    }

    pub(crate) fn show(&mut self, title: impl Into<String>, lines: Vec<String>) {
        self.pager = Some(Pager { title: title.into(), lines, top: 0 });
    }

    /// Shows the lines that some work comes up with.
    pub(crate) fn show_later(
        &self,
        title: &'static str,
        work: impl Future<Output = Result<Vec<String>>> + Send + 'static,
    ) {
        self.later(work, move |app, lines| app.show(title, lines));
    }

    pub(crate) fn service(&self) -> Result<Client> {
        self.service
            .clone()
            .ok_or_else(|| anyhow!("that needs the service; /LOGIN connects to one"))
    }

    pub(crate) fn logged_in(&self) -> Result<Account> {
        self.account.borrow().clone().ok_or_else(|| anyhow!("that needs a login; use /LOGIN"))
    }

    pub(crate) fn sitting(&self) -> Result<&Sitting> {
        self.sitting
            .as_ref()
            .ok_or_else(|| anyhow!("you are not at a table; /JOIN one, or /SERVE your own"))
    }

    /// What leaving the table would cost, if anything, or with `for_good` ending the program.
    pub(crate) fn cost_of_leaving(&self, for_good: bool) -> Option<&'static str> {
        let unsaved = "The results of the loaded boards are not saved; /SAVE FILE keeps them.";
        let at_table = self.sitting.as_ref().and_then(Sitting::cost_of_leaving);
        at_table
            .filter(|_| self.sitting.as_ref().is_some_and(|s| s.table.game.is_at_stake))
            .or((for_good && !self.files.unsaved.is_empty()).then_some(unsaved))
            .or(at_table)
    }

    /// What a table with no service is told of us.
    pub(crate) fn about(&self) -> String {
        let email = self.settings.email.iter().map(|email| format!("<{email}>"));
        let parts: Vec<String> = self.settings.full_name.iter().cloned().chain(email).collect();
        parts.join(" ").chars().take(gps_proto::limits::LINE_CHARS).collect()
    }
}
