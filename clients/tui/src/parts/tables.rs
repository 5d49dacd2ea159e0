//! The table that we are at or on our way to. It joins a session to its connection, and turns the
//! session's effects into the client's.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gps_sdk::v1::{self, Scoring};
use tokio::sync::mpsc::Sender;
use tokio::sync::oneshot;

use super::login::Login;
use crate::connection::Connection;
use crate::joining::Arrival;
use crate::listing::Presence;
use crate::message::{
    Effect, Exit, FilesMessage, InputMessage, Message, OutputMessage, SessionId, TableMessage,
    error, later, later_or, news, now,
};
use crate::session::{Hosting, OwnResult, Purpose, Session, SessionEffect};
use crate::settings::{Change, Settings};
use crate::{results, review};

/// How long a board's score waits for that of the board before. On coming back to a table, all are
/// fetched at once.
const EARLIER_SCORE: Duration = Duration::from_secs(3);

pub(crate) struct JoinedTable {
    pub(crate) id: SessionId,
    pub(crate) session: Session,
    pub(crate) connection: Connection,
    /// It ends when the last board's score has been told.
    last_score: Option<oneshot::Receiver<()>>,
}

#[derive(Default)]
pub(crate) struct Tables {
    current: Option<JoinedTable>,
    last_id: SessionId,
    /// A table is being joined or opened.
    is_joining: bool,
}

impl Tables {
    pub(crate) fn current(&self) -> Option<&JoinedTable> {
        self.current.as_ref()
    }

    pub(crate) fn require(&self) -> Result<&JoinedTable> {
        self.current().context("you are not at a table; /JOIN one, or /SERVE your own")
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.current().map(|table| &table.session)
    }

    pub(crate) fn is_joining(&self) -> bool {
        self.is_joining
    }

    /// Called once for a batch of events, so that turns long past are not asked about.
    pub(crate) fn fetch_meanings_if_due(&mut self) -> Option<Effect> {
        let table = self.current.as_mut()?;
        let (id, asked_at) = (table.id, table.session.ask_for_meanings()?);
        let remote = table.connection.remote.clone();
        // A table of an earlier release has none to give, and the call can be made without them.
        Some(later(async move {
            Ok(TableMessage::Meanings(
                id,
                asked_at,
                remote.call_meanings().await.unwrap_or_default(),
            ))
        }))
    }

    pub(crate) fn update(
        &mut self,
        message: TableMessage,
        settings: &Settings,
        login: &Login,
        queue: &Sender<Message>,
    ) -> Result<Vec<Effect>> {
        let time = Instant::now();
        let Some(table) = self.current.as_mut() else {
            return self.come_or_go(message, settings, login, queue);
        };
        let session = &mut table.session;
        let effects = match message {
            TableMessage::Send(command) => vec![session.send(*command)],
            TableMessage::Agree => vec![session.agree()],
            TableMessage::Pick(pick) => Vec::from_iter(session.pick(pick, time)),
            TableMessage::DismissTrick => {
                session.dismiss_trick();
                Vec::new()
            }
            TableMessage::Connected(id, is_connected) if id == table.id => {
                session.set_connected(is_connected);
                Vec::new()
            }
            TableMessage::Meanings(id, asked_at, meanings) if id == table.id => {
                session.set_meanings(asked_at, meanings);
                Vec::new()
            }
            TableMessage::Event(id, event) if id == table.id => {
                let effects = match session.receive(&event, settings, time) {
                    Ok(effects) => effects,
                    Err(cause) => {
                        let text = format!("the table sent nonsense, so you have left it: {cause}");
                        return Ok(self.abandon(text, login));
                    }
                };
                table.connection.set_presence(Presence::of(session.table(), settings.about()));
                effects
            }
            TableMessage::Refused(id, cause) if id == table.id => {
                let text = format!("the table no longer has a place for you ({cause})");
                return Ok(self.abandon(text, login));
            }
            other => return self.come_or_go(other, settings, login, queue),
        };
        Ok(effects.into_iter().flat_map(|effect| table.carry_out(effect, login)).collect())
    }

    /// The messages that need no session. One for a session that has ended is dropped here.
    fn come_or_go(
        &mut self,
        message: TableMessage,
        settings: &Settings,
        login: &Login,
        queue: &Sender<Message>,
    ) -> Result<Vec<Effect>> {
        Ok(match message {
            TableMessage::Join(target) => {
                ensure!(!self.is_joining, "wait: you are on your way to a table");
                self.is_joining = true;
                let arrival = login.visitor(settings).reach(target);
                let work = async { Ok(TableMessage::Joined(Box::new(arrival.await?))) };
                vec![later_or(work, TableMessage::JoinFailed)]
            }
            TableMessage::JoinFailed => {
                self.is_joining = false;
                Vec::new()
            }
            TableMessage::Joined(arrival) => self.arrive(*arrival, login, queue),
            TableMessage::Leave => Vec::from_iter(self.leave(Exit::GiveUpSeat, login)),
            TableMessage::Traveller(id, board, _told) => {
                Vec::from_iter(self.add_traveller(id, *board, login.name()))
            }
            TableMessage::Send(_)
            | TableMessage::Agree
            | TableMessage::Pick(_)
            | TableMessage::DismissTrick
            | TableMessage::Meanings(..)
            | TableMessage::Event(..)
            | TableMessage::Connected(..)
            | TableMessage::Refused(..) => Vec::new(),
        })
    }

    fn arrive(&mut self, arrival: Arrival, login: &Login, queue: &Sender<Message>) -> Vec<Effect> {
        let mut effects = vec![
            now(OutputMessage::KeepOnlyErrors),
            now(OutputMessage::ClosePage),
            now(InputMessage::StopTalking),
        ];
        if let Some(served) = arrival.served.as_ref().filter(|_| arrival.purpose != Purpose::Solo) {
            effects.push(news(format!(
                "You are serving a table. Others reach it with /CONNECT {}",
                served.address
            )));
        }
        let hosting = match (&arrival.served, &arrival.host) {
            (Some(_), _) => Hosting::ThisProcess,
            (None, Some(_)) => Hosting::AnotherPlayer,
            (None, None) => Hosting::House,
        };
        let id = self.last_id.next();
        let session = Session::new(hosting, arrival.purpose, Instant::now());
        let connection = Connection::open(id, arrival, login.watch_account(), queue);
        *self = Self {
            current: Some(JoinedTable { id, session, connection, last_score: None }),
            last_id: id,
            is_joining: false,
        };
        effects
    }

    /// Ends the session at once. The future says our goodbyes.
    pub(crate) fn close(
        &mut self,
        exit: Exit,
        login: &Login,
    ) -> Option<impl Future<Output = ()> + use<>> {
        let JoinedTable { session, connection, .. } = self.current.take()?;
        let listing = session.table().room.terms.listing.clone();
        Some(connection.close(login.service().ok(), listing, exit == Exit::GiveUpSeat))
    }

    fn leave(&mut self, exit: Exit, login: &Login) -> Option<Effect> {
        let goodbye = self.close(exit, login)?;
        Some(later(async {
            goodbye.await;
            Ok(Message::Nothing)
        }))
    }

    /// Ends the session with a table that cannot be followed, and sends it nothing more.
    fn abandon(&mut self, cause: String, login: &Login) -> Vec<Effect> {
        [error(cause)].into_iter().chain(self.leave(Exit::KeepSeat, login)).collect()
    }

    /// Our score is told even if we have left that table since.
    fn add_traveller(&mut self, id: SessionId, board: v1::Board, name: &str) -> Option<Effect> {
        let OwnResult { points, other_tables } = OwnResult::find(&board, name)?;
        let unit = if board.scoring() == Scoring::Mp { "" } else { " IMPs" };
        let against = match other_tables {
            None => "as an artificial score".to_owned(),
            Some(0) => "until another table plays it".to_owned(),
            Some(others) => format!("against {}", gps_text::count(others, "other table")),
        };
        let (number, figure) = (board.number, board.scoring().figure(points));
        if let Some(table) = self.current.as_mut().filter(|table| table.id == id) {
            table.session.add_traveller(board, points);
        }
        Some(news(format!("Board {number}: you score {figure}{unit} {against}.")))
    }
}

impl JoinedTable {
    fn carry_out(&mut self, effect: SessionEffect, login: &Login) -> Vec<Effect> {
        match effect {
            SessionEffect::Send(command) => {
                self.connection.send(command);
                Vec::new()
            }
            SessionEffect::Say(tone, text) => vec![now(OutputMessage::Say(tone, text))],
            SessionEffect::Ring => vec![now(OutputMessage::Ring)],
            SessionEffect::ShowTable => vec![now(OutputMessage::ClosePage)],
            SessionEffect::LoadFile { name, is_replay } => {
                vec![now(Change::FileLoaded), now(FilesMessage::Load { name, is_replay })]
            }
            SessionEffect::AwaitTraveller { board_id, report } => {
                let Ok(account) = login.account() else { return Vec::new() };
                let (id, board) = (self.id, results::traveller(account.client, board_id, report));
                let (told, score) = oneshot::channel();
                let earlier = self.last_score.replace(score);
                vec![later(async move {
                    let board = Box::new(board.await?);
                    if let Some(earlier) = earlier {
                        let _ = tokio::time::timeout(EARLIER_SCORE, earlier).await;
                    }
                    Ok(TableMessage::Traveller(id, board, told))
                })]
            }
            SessionEffect::Report(report) => {
                let Ok(account) = login.account() else { return Vec::new() };
                // The task of `AwaitTraveller` is still polling, and will bring the traveller.
                let sent = results::traveller(account.client, String::new(), Some(report));
                vec![later(async { sent.await.map(|_| Message::Nothing) })]
            }
            SessionEffect::HandScored(hand) => vec![now(FilesMessage::HandScored(hand))],
            SessionEffect::YahtzeeCardFilled(game) => vec![review::sum_up_yahtzee(game)],
            SessionEffect::Leave => vec![now(TableMessage::Leave)],
        }
    }
}
