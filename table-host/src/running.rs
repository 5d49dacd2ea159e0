//! A table that takes inputs, one at a time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gps_bridge::Deal;
use gps_bridge_files::is_unprintable;
use gps_proto::limits;
use gps_proto::v1::{TableCommand, TableView};
use gps_table::bridge::{self, Table};
use gps_table::{Command, Id};
use parking_lot::{Mutex, RwLock};
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::SliceRandom;
use tokio::sync::watch;
use tonic::Status;

use crate::history::History;
use crate::timers::Timers;
use crate::{Input, Keeper, Stored, wire};

/// Entries that are read from the keeper at a time.
pub(crate) const STRIDE: usize = 1000;

pub struct Running {
    pub(crate) keeper: Box<dyn Keeper>,
    /// Held while the history grows.
    turn: tokio::sync::Mutex<()>,
    /// Held while a board is fetched, which must not hold up talk.
    dealing: tokio::sync::Mutex<Option<String>>,
    pub(crate) history: RwLock<History>,
    pub(crate) timers: Mutex<Timers>,
    /// The number of the last entry.
    pub(crate) progress: watch::Sender<u32>,
}

impl Running {
    /// A table that knows nothing until it is given an input, or told to [catch up](Self::catch_up).
    pub fn new(keeper: impl Keeper) -> Arc<Self> {
        let (turn, dealing, history, timers, progress) = Default::default();
        Arc::new(Self { keeper: Box::new(keeper), turn, dealing, history, timers, progress })
    }

    /// Looks at the table as its runner knows it, every card included.
    pub fn inspect<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.history.read().table)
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
            let entries = self.keeper.read(self.inspect(|table| table.last_event), STRIDE).await?;
            let is_all = entries.len() < STRIDE;
            self.take(entries)?;
            if is_all {
                return Ok(self.inspect(|table| table.last_event) > start);
            }
        }
    }

    fn take(&self, entries: impl IntoIterator<Item = Arc<Stored>>) -> Result<(), Status> {
        let mut history = self.history.write();
        for stored in entries {
            history.take(stored).map_err(|cause| {
                Status::internal(format!("the table's history is damaged: {cause}"))
            })?;
        }
        let last = history.table.last_event;
        self.progress.send_if_modified(|known| std::mem::replace(known, last) != last);
        Ok(())
    }

    /// Takes an input, and deals if the table then wants a board.
    pub async fn input(&self, input: Input) -> Result<(), Status> {
        self.commit(|_| Some(input.clone()), None).await?;
        self.deal().await;
        Ok(())
    }

    /// Decides and stores. `choose` sees the table as it then is, and may find nothing to do.
    pub(crate) async fn commit(
        &self,
        choose: impl Fn(&Table) -> Option<Input>,
        command: Option<(Id, String)>,
    ) -> Result<(), Status> {
        let _turn = self.turn.lock().await;
        loop {
            if command.as_ref().is_some_and(|(by, id)| self.history.read().has_done(*by, id)) {
                return Ok(());
            }
            let before = self.inspect(Table::clone);
            let Some(input) = choose(&before) else { return Ok(()) };
            if before.last_event >= limits::EVENTS_A_TABLE && !winds_up(&input) {
                let most = limits::EVENTS_A_TABLE;
                return Err(Status::resource_exhausted(format!(
                    "the table has had its limit of {most} events"
                )));
            }
            // Only a write would show that another process is ahead, so anything else must look.
            let entries = match before.decide(input) {
                Ok(entries) if !entries.is_empty() => entries,
                _ if self.read_on().await? => continue,
                decided => return decided.map(drop).map_err(wire::status),
            };
            let mut after = before.clone();
            entries
                .iter()
                .try_for_each(|entry| after.record(entry))
                .map_err(|cause| Status::internal(cause.0))?;
            let mut command = command.clone();
            let stored = entries.into_iter().map(|entry| Stored { entry, command: command.take() });
            let stored: Vec<_> = stored.collect();
            if self.keeper.append(&stored, &before, &after).await? {
                return self.take(stored.into_iter().map(Arc::new));
            }
            self.read_on().await?;
        }
    }

    /// Does what someone asks, and answers with their view.
    pub async fn command(&self, by: Id, request: &TableCommand) -> Result<TableView, Status> {
        self.hear(by);
        let outcome = self.obey(by, request).await;
        let is_flooding = !matches!(outcome, Ok(true)) && self.timers.lock().is_flooding(by);
        if is_flooding && self.inspect(|table| table.room.person(by).is_some()) {
            self.input(Input::Remove(by, "sent too many commands".to_owned())).await?;
        }
        outcome?;
        self.deal().await;
        self.sight(by)
    }

    /// True if it was a step of the game, which the turns keep from being a flood.
    async fn obey(&self, by: Id, request: &TableCommand) -> Result<bool, Status> {
        let command = wire::command(request)?;
        let is_move = matches!(command, Command::Game(bridge::Command::Move(..)));
        let is_here = self.inspect(|table| table.room.person(by).is_some());
        if !is_here || !is_move && !matches!(command, Command::Leave) {
            self.timers.lock().require_calm(by)?;
        }
        let id = Some((by, request.command_id.clone())).filter(|(_, id)| !id.is_empty());
        let last = self.inspect(|table| table.last_event);
        let is_reply = is_move || matches!(command, Command::Game(bridge::Command::Answer(_)));
        let seen = request.seen_event.filter(|_| is_reply).map(i64::from);
        let is_stale = AtomicBool::new(false);
        let choose = |_: &Table| {
            is_stale.store(
                seen.is_some_and(|seen| seen < self.history.read().turn_began.into()),
                Relaxed,
            );
            (!is_stale.load(Relaxed)).then(|| Input::Command(by, command.clone()))
        };
        self.commit(choose, id).await?;
        if is_stale.into_inner() {
            return Err(Status::failed_precondition("the table has moved on; look again"));
        }
        Ok(is_move && self.inspect(|table| table.last_event) > last)
    }

    /// What someone who is at the table may see.
    pub async fn view(&self, person: Id) -> Result<TableView, Status> {
        self.catch_up().await?;
        self.inspect(|table| table.room.person(person).map(drop).ok_or_else(wire::not_here))?;
        self.hear(person);
        self.sight(person)
    }

    fn sight(&self, person: Id) -> Result<TableView, Status> {
        Ok(wire::view(&self.history.read().stay(person).ok_or_else(wire::not_here)?.sight))
    }

    /// Deals, if the table wants a board. A failure is told to the table, once, and the timers try again.
    pub(crate) async fn deal(&self) {
        let Ok(mut told) = self.dealing.try_lock() else { return };
        let Some(table) = self.inspect(|table| table.wants_board().then(|| table.clone())) else {
            return;
        };
        let board = match table.game.rules.duplicate {
            Some(method) => {
                self.keeper.deal(&table, method).await.map(|(deal, heading)| (deal, Some(heading)))
            }
            None => Ok((Deal::shuffled(|pack| pack.shuffle(&mut UnwrapErr(SysRng))), None)),
        };
        // The service dealt for these people in these seats, by this method.
        let places = |table: &Table| {
            let people: Vec<_> =
                table.room.people.iter().map(|person| (person.id, person.seat)).collect();
            (people, table.game.rules.duplicate, table.wants_board())
        };
        let input = match board {
            Ok((deal, heading)) => Input::Game(bridge::Input::Deal(deal, heading)),
            Err(status)
                if status.message().is_empty() || told.as_deref() == Some(status.message()) =>
            {
                return;
            }
            Err(status) => Input::Notice(format!(
                "No board yet: {:.300}.",
                told.insert(status.message().to_owned()).replace(is_unprintable, " ")
            )),
        };
        let choose = |now: &Table| (places(now) == places(&table)).then(|| input.clone());
        if self.commit(choose, None).await.is_ok() && matches!(input, Input::Game(_)) {
            *told = None;
        }
    }
}

/// Whether an input is needed to finish the hand in play, or to end the table.
fn winds_up(input: &Input) -> bool {
    use bridge::Command::{Answer, Claim, Move};
    match input {
        Input::Command(_, command) => {
            matches!(command, Command::Leave | Command::Game(Move(..) | Claim(_) | Answer(_)))
        }
        input => !matches!(input, Input::Enter(_)),
    }
}
