//! A table that takes inputs, one at a time.

use std::sync::{Arc, Weak};

use gps_proto::limits;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::{Game, TableCommand, TableView};
use gps_table::Id;
use parking_lot::{Mutex, RwLock};
use tokio::sync::watch;
use tonic::Status;

use crate::history::History;
use crate::robots::Robots;
use crate::state::Decision;
use crate::timers::Timers;
use crate::{Hosted, Input, Keeper, Stored, Table, wire};

/// Events that are read from the keeper at a time.
pub(crate) const STRIDE: usize = 1000;

pub struct Running {
    game: Game,
    pub(crate) me: Weak<Self>,
    pub(crate) keeper: Box<dyn Keeper>,
    /// Held while the history grows.
    turn: tokio::sync::Mutex<()>,
    pub(crate) history: RwLock<History>,
    pub(crate) timers: Mutex<Timers>,
    pub(crate) robots: Mutex<Robots>,
    /// The number of the last event.
    pub(crate) progress: watch::Sender<u32>,
}

impl Running {
    /// A table that knows nothing until it is given an input, or told to [catch up](Self::catch_up).
    pub fn new(game: Game, keeper: impl Keeper) -> Arc<Self> {
        let (turn, timers, robots, progress) = Default::default();
        let (keeper, history) = (Box::new(keeper), RwLock::new(History::new(game)));
        Arc::new_cyclic(|me| Self {
            game,
            me: me.clone(),
            keeper,
            turn,
            history,
            timers,
            robots,
            progress,
        })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// Looks at who is there, and on what terms.
    pub fn inspect<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.history.read().table)
    }

    /// Looks at the table as its runner knows it, every card included, if it plays this game.
    pub fn inspect_game<G: Hosted, T>(
        &self,
        look: impl FnOnce(&gps_table::Table<G>) -> T,
    ) -> Option<T> {
        self.history.read().of().map(|state| look(&state.table))
    }

    pub(crate) fn notes<G: Hosted>(&self) -> Arc<G::Notes> {
        self.history.read().of::<G>().map(|state| state.notes.clone()).unwrap_or_default()
    }

    /// Takes in what others have stored.
    pub async fn catch_up(&self) -> Result<(), Status> {
        // Most often there is nothing, and then no command has to wait.
        if self.keeper.read(self.inspect(|table| table.last_event), 1).await?.is_empty() {
            return Ok(());
        }
        let _turn = self.turn.lock().await;
        self.read_on().await.map(drop)
    }

    /// True if there was anything new.
    async fn read_on(&self) -> Result<bool, Status> {
        let start = self.inspect(|table| table.last_event);
        loop {
            let events = self.keeper.read(self.inspect(|table| table.last_event), STRIDE).await?;
            let is_all = events.len() < STRIDE;
            self.take(events)?;
            if is_all {
                return Ok(self.inspect(|table| table.last_event) > start);
            }
        }
    }

    fn take(&self, events: impl IntoIterator<Item = Arc<Stored>>) -> Result<(), Status> {
        let mut history = self.history.write();
        history.take(events)?;
        let last = history.table.last_event;
        self.progress.send_if_modified(|known| std::mem::replace(known, last) != last);
        Ok(())
    }

    /// Takes an input, and does what the table then waits for.
    pub async fn input(&self, input: Input) -> Result<(), Status> {
        if matches!(input, Input::Enter(_)) {
            self.require_room()?;
        }
        self.commit(|history| history.state.input(input.clone()), None).await?;
        self.follow_up().await;
        Ok(())
    }

    pub(crate) async fn follow_up(&self) {
        let work = self.history.read().state.follow_up(self);
        work.await;
    }

    /// Past its limit a table takes only what is needed to finish the game in play, or to end it.
    fn require_room(&self) -> Result<(), Status> {
        let most = limits::EVENTS_A_TABLE;
        if self.inspect(|table| table.last_event) < most {
            return Ok(());
        }
        Err(Status::resource_exhausted(format!("the table has had its limit of {most} events")))
    }

    /// Decides and stores. `decide` sees the table as it then is. False if nothing came of it.
    pub(crate) async fn commit(
        &self,
        decide: impl Fn(&History) -> Decision,
        command: Option<(Id, String)>,
    ) -> Result<bool, Status> {
        let _turn = self.turn.lock().await;
        loop {
            if command.as_ref().is_some_and(|(by, id)| self.history.read().has_done(*by, id)) {
                return Ok(false);
            }
            let decision = decide(&self.history.read());
            // Only a write would show that another process is ahead, so anything else must look.
            let mut change = match decision {
                Ok(Some(change)) => change,
                _ if self.read_on().await? => continue,
                decided => return decided.map(|_| false),
            };
            change.events[0].command.clone_from(&command);
            if self.keeper.append(&change).await? {
                self.take(change.events.into_iter().map(Arc::new))?;
                self.wake_robots();
                return Ok(true);
            }
            self.read_on().await?;
        }
    }

    /// Commits an input of the table's game, if `choose` finds one.
    pub(crate) async fn commit_game<G: Hosted>(
        &self,
        choose: impl Fn(&gps_table::Table<G>) -> Option<gps_table::Input<G>>,
    ) -> Result<bool, Status> {
        let decide = |history: &History| {
            let state = history.of().filter(|state| !state.table.closed);
            state.and_then(|state| Some(state.decide(choose(&state.table)?))).unwrap_or(Ok(None))
        };
        self.commit(decide, None).await
    }

    /// Does what someone asks, and answers with their view.
    pub async fn command(&self, by: Id, request: &TableCommand) -> Result<TableView, Status> {
        self.hear(by);
        let is_here = || self.inspect(|table| table.room.person(by).is_some());
        // The game keeps its moves from being a flood.
        let is_move = matches!(request.command, Some(Command::Move(_)));
        let is_free = is_move || matches!(request.command, Some(Command::Leave(_)));
        let calm = if is_free && is_here() { Ok(()) } else { self.timers.lock().require_calm(by) };
        let outcome = match calm {
            Ok(()) => self.obey(by, request).await,
            Err(status) => Err(status),
        };
        let is_flooding =
            !(is_move && matches!(outcome, Ok(true))) && self.timers.lock().is_flooding(by);
        if is_flooding && is_here() {
            self.input(Input::Remove(by, "sent too many commands".to_owned())).await?;
        }
        outcome?;
        self.follow_up().await;
        self.history.read().state.view(by).ok_or_else(wire::not_here)
    }

    /// True if it changed anything.
    pub(crate) async fn obey(&self, by: Id, request: &TableCommand) -> Result<bool, Status> {
        wire::line("the command's id", &request.command_id, limits::COMMAND_ID_CHARS)?;
        let is_reply = matches!(request.command, Some(Command::Move(_) | Command::Answer(_)));
        let winds_up = matches!(
            request.command,
            Some(Command::Leave(_) | Command::Claim(_) | Command::ClaimRest(_))
        );
        if !is_reply && !winds_up {
            self.require_room()?;
        }
        let seen = request.seen_event.filter(|_| is_reply).map(i64::from);
        let decide = |History { state, .. }: &History| match seen.zip(state.stay(by)) {
            Some((seen, stay)) if seen < stay.turn_began.into() => {
                Err(Status::failed_precondition("the table has moved on; look again"))
            }
            _ => state.command(by, request),
        };
        let id = Some((by, request.command_id.clone())).filter(|(_, id)| !id.is_empty());
        self.commit(decide, id).await
    }

    /// What someone who is at the table may see.
    pub async fn view(&self, person: Id) -> Result<TableView, Status> {
        self.catch_up().await?;
        self.inspect(|table| table.room.person(person).map(drop).ok_or_else(wire::not_here))?;
        self.hear(person);
        self.history.read().state.view(person).ok_or_else(wire::not_here)
    }
}
