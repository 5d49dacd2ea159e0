//! What the parts of the client are told, and the effects that they answer with.

use std::fmt::Display;
use std::pin::Pin;

use anyhow::Result;
use gps_bridge_files::Record;
use gps_sdk::Client;
use gps_sdk::v1::{self, TableCommand, TableEvent, TablePage};
use ratatui::crossterm::event::KeyEvent;
use tokio::sync::oneshot;

use crate::boards::{LogStyle, Pack};
use crate::joining::{Arrival, Target};
use crate::question::{LoginStep, Question};
use crate::session::Pick;
use crate::settings::Change;
use crate::talk::Tone;

pub(crate) enum Message {
    /// Changes nothing, though the screen is drawn again after it as after any other.
    Nothing,
    Key(KeyEvent),
    /// Runs a command line, given without its `/`.
    Command(String),
    /// Completes the command on the input line.
    Complete,
    /// Asks whether to quit or leave, and says what that would cost.
    Confirm(Question),
    Exit(Exit),
    /// A task has failed. The error is shown, and then the message is delivered.
    Failed(anyhow::Error, Box<Message>),
    Settings(Change),
    Input(InputMessage),
    Output(OutputMessage),
    Login(LoginMessage),
    Lobby(LobbyMessage),
    People(PeopleMessage),
    Tournament(TournamentMessage),
    Table(TableMessage),
    Files(FilesMessage),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    GiveUpSeat,
    /// After a signal or Ctrl-X the table is not told, so it holds our seat for a while.
    KeepSeat,
}

pub(crate) enum InputMessage {
    Ask(Question),
    DropQuestion,
    SetLine(String),
    /// Puts text on the line that typing replaces.
    Suggest(String),
    StopTalking,
}

pub(crate) enum OutputMessage {
    Say(Tone, String),
    ClearTalk,
    KeepOnlyErrors,
    ShowPage {
        title: &'static str,
        lines: Vec<String>,
    },
    /// Gives the open page new lines, if it still has the old ones.
    ReplacePage {
        old: Vec<String>,
        new: Vec<String>,
    },
    /// Shows all the talk as a page.
    ShowTalk,
    /// By so many rows, downwards.
    Scroll(isize),
    ClosePage,
    Ring,
    Redraw,
}

pub(crate) enum LoginMessage {
    AskAddress,
    AskName(Client),
    Answered(LoginStep, String),
    /// The user has pressed Esc at this step.
    Back(LoginStep),
    NameLookedUp {
        client: Client,
        name: String,
        is_new: bool,
    },
    LoggedIn {
        client: Client,
        name: String,
    },
    /// What the service says of a login: its name, and the tables that it is at.
    Checked(Client, Result<(String, Vec<v1::Table>), gps_sdk::Error>),
    /// With the account's client, if we were logged in.
    Renamed(String, Option<Client>),
    LoggedOut,
    /// Stops using the service, but keeps its login.
    GoOffline,
    /// Uses the service again, or asks which.
    GoOnline,
}

pub(crate) enum LobbyMessage {
    Watch(Client),
    Stop,
    Changed(TablePage),
    Unreachable,
}

pub(crate) enum PeopleMessage {
    Watch(Client),
    Stop,
    /// The first update of a stream has everything.
    Changed {
        update: Box<v1::LobbyUpdate>,
        is_first: bool,
    },
}

pub(crate) enum TournamentMessage {
    Watch(Client),
    Stop,
    Seat(Box<v1::TournamentSeat>),
}

/// Numbers our stays at tables, so that a late message for one is not applied to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SessionId(u64);

impl SessionId {
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

pub(crate) enum TableMessage {
    Join(Target),
    Joined(Box<Arrival>),
    JoinFailed,
    Leave,
    Send(Box<TableCommand>),
    /// Says yes to an unconfirmed result, or else to the table's request.
    Agree,
    Pick(Pick),
    DismissTrick,
    Event(SessionId, Box<TableEvent>),
    /// Whether the stream of events is open.
    Connected(SessionId, bool),
    /// The table will send us no more events, for this reason.
    Refused(SessionId, gps_sdk::Error),
    /// Dropping the sender lets the next board's traveller follow this one.
    Traveller(SessionId, Box<v1::Board>, oneshot::Sender<()>),
    /// With the number of the event after which they were asked for.
    Meanings(SessionId, u32, Vec<v1::CallMeaning>),
}

pub(crate) enum FilesMessage {
    /// With no name, closes the log.
    OpenLog(LogStyle, String),
    Load {
        name: String,
        is_replay: bool,
    },
    /// `last_event` is the table's, once it had been told that we deal.
    Loaded {
        session: SessionId,
        pack: Box<Pack>,
        last_event: u32,
    },
    LoadFailed,
    /// The table has answered our offer of a board. It may want another from `last_event` on.
    DealAnswered {
        session: SessionId,
        was_dealt: bool,
        last_event: u32,
    },
    /// Passes over so many boards of the loaded file.
    Skip(usize),
    HandScored(Box<Record>),
    Save(String),
    /// These hands need saving no more.
    Saved {
        hands: Vec<Record>,
        news: String,
    },
}

macro_rules! wrap {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Message {
            fn from(message: $inner) -> Self {
                Self::$variant(message)
            }
        }
    )*};
}

wrap!(
    Exit(Exit),
    Settings(Change),
    Input(InputMessage),
    Output(OutputMessage),
    Login(LoginMessage),
    Lobby(LobbyMessage),
    People(PeopleMessage),
    Table(TableMessage),
    Files(FilesMessage),
    Tournament(TournamentMessage)
);

impl Message {
    /// An error, with its causes, as a line of talk.
    pub(crate) fn error(cause: impl Display) -> Self {
        OutputMessage::Say(Tone::Error, format!("{cause:#}").chars().take(1000).collect()).into()
    }
}

/// What a part wants done outside itself.
pub(crate) enum Effect {
    /// Delivers a message, before the next effect and before any message that is waiting.
    Now(Message),
    /// Runs a task, and queues the message that it ends with.
    Later(Pin<Box<dyn Future<Output = Message> + Send>>),
}

pub(crate) fn now(message: impl Into<Message>) -> Effect {
    Effect::Now(message.into())
}

/// If the work fails, its error is shown.
pub(crate) fn later<M: Into<Message>>(
    work: impl Future<Output = Result<M>> + Send + 'static,
) -> Effect {
    later_or(work, Message::Nothing)
}

/// If the work fails, its error is shown and `on_failure` is delivered.
pub(crate) fn later_or<M: Into<Message>>(
    work: impl Future<Output = Result<M>> + Send + 'static,
    on_failure: impl Into<Message>,
) -> Effect {
    let on_failure = Box::new(on_failure.into());
    Effect::Later(Box::pin(async move {
        work.await.map_or_else(|cause| Message::Failed(cause, on_failure), Into::into)
    }))
}

pub(crate) fn news(text: impl Into<String>) -> Effect {
    now(OutputMessage::Say(Tone::News, text.into()))
}

pub(crate) fn error(cause: impl Display) -> Effect {
    now(Message::error(cause))
}

pub(crate) fn show(title: &'static str, lines: Vec<String>) -> Effect {
    now(OutputMessage::ShowPage { title, lines })
}

pub(crate) fn show_later(
    title: &'static str,
    work: impl Future<Output = Result<Vec<String>>> + Send + 'static,
) -> Effect {
    later(async move { Ok(OutputMessage::ShowPage { title, lines: work.await? }) })
}

pub(crate) fn to_table(command: impl Into<TableCommand>) -> Effect {
    now(TableMessage::Send(Box::new(command.into())))
}
