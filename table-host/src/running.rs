//! A table that takes inputs, one at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use gps_proto::inner::TableSnapshot;
use gps_proto::limits;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::{CallMeanings, Game, TableCommand, TableView};
use gps_robot_queue::{Queue, Robots};
use gps_table::PlayerId;
use parking_lot::{Mutex, RwLock};
use tokio::sync::watch;
use tonic::Status;

use crate::history::History;
use crate::robots::RobotTasks;
use crate::state::Decision;
use crate::timers::{Doubt, Timers};
use crate::{Hosted, Input, Stored, Table, TableStore, moving, not_here, wire};

/// Events that are read from the store at a time.
pub const PAGE: usize = 1000;

pub struct RunningTable {
    game: Game,
    pub(crate) me: Weak<Self>,
    pub(crate) robots: Arc<dyn Robots>,
    pub(crate) store: Box<dyn TableStore>,
    /// Held while the history grows.
    writing: tokio::sync::Mutex<()>,
    pub(crate) history: RwLock<History>,
    pub(crate) timers: Mutex<Timers>,
    pub(crate) robot_tasks: Mutex<RobotTasks>,
    /// Wakes the streams, when there is an event or one of them may have to end.
    pub(crate) news: watch::Sender<()>,
    /// How often it needs a tick.
    pub(crate) pace: watch::Sender<Option<Duration>>,
    is_retired: AtomicBool,
}

impl RunningTable {
    /// A table that knows nothing until it is given an input, or told to [resume](Self::resume).
    /// Its robots think in this process.
    pub fn new(game: Game, store: impl TableStore) -> Arc<Self> {
        Self::with_robots(game, store, Arc::new(Queue::shared()))
    }

    /// A new table whose robots' moves come from `robots`.
    pub fn with_robots(game: Game, store: impl TableStore, robots: Arc<dyn Robots>) -> Arc<Self> {
        let (writing, timers, robot_tasks, news, pace, is_retired) = Default::default();
        let (store, history) = (Box::new(store), RwLock::new(History::new(game)));
        Arc::new_cyclic(|me| Self {
            game,
            me: me.clone(),
            robots,
            store,
            writing,
            history,
            timers,
            robot_tasks,
            news,
            pace,
            is_retired,
        })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// Reads who is at the table, and its settings.
    pub fn inspect<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.history.read().table)
    }

    /// Reads the whole state, every card included. `None` if the table plays another game.
    pub fn inspect_game<G: Hosted, T>(
        &self,
        look: impl FnOnce(&gps_table::Table<G>) -> T,
    ) -> Option<T> {
        self.history.read().of().map(|state| look(&state.table))
    }

    pub(crate) fn transient<G: Hosted>(&self) -> Arc<G::Transient> {
        self.history.read().of::<G>().map(|state| state.transient.clone()).unwrap_or_default()
    }

    /// Takes up a table from its store, given its snapshot and the first [`PAGE`] of the events after that.
    pub async fn resume(
        &self,
        snapshot: Option<TableSnapshot>,
        events: Vec<Arc<Stored>>,
    ) -> Result<(), Status> {
        let history = match snapshot {
            Some(snapshot) => History::restored(self.game, snapshot),
            None => Some(History::new(self.game)),
        };
        let is_all = history.is_some() && events.len() < PAGE;
        if let Some(history) = history {
            *self.history.write() = history;
            self.take(events)?;
        }
        if !is_all {
            self.read_new().await?;
        }
        self.restart_timers();
        self.start_robots();
        Ok(())
    }

    /// Ends its streams and robots and takes no more inputs, since another process may run the table now.
    pub fn retire(&self) {
        self.is_retired.store(true, Ordering::SeqCst);
        self.robot_tasks.lock().clear();
        self.news.send_replace(());
    }

    pub(crate) fn is_retired(&self) -> bool {
        self.is_retired.load(Ordering::SeqCst)
    }

    /// Reads any events that were stored by an append that seemed to fail. Nobody else writes.
    pub async fn catch_up(&self) -> Result<(), Status> {
        if self.is_retired() {
            return Err(moving());
        }
        if self.timers.lock().is_in_doubt() {
            let _writing = self.writing.lock().await;
            self.read_new().await?;
        }
        Ok(())
    }

    /// True if there was anything new.
    async fn read_new(&self) -> Result<bool, Status> {
        let start = self.inspect(|table| table.last_event);
        loop {
            let events = self.store.read(self.inspect(|table| table.last_event), PAGE).await?;
            let is_all = events.len() < PAGE;
            self.take(events)?;
            if is_all {
                self.start_robots();
                return Ok(self.inspect(|table| table.last_event) > start);
            }
        }
    }

    fn take(&self, events: impl IntoIterator<Item = Arc<Stored>>) -> Result<(), Status> {
        let note_arrival = |stored: &Arc<Stored>| {
            if let Some(Event::Welcome(_)) = stored.event.event {
                let people = stored.audience.iter().filter(|id| !id.is_robot());
                people.for_each(|&id| _ = self.timers.lock().hear(id));
            }
        };
        let mut history = self.history.write();
        let before = history.table.last_event;
        history.take(events.into_iter().inspect(note_arrival))?;
        self.cancel_overtaken_robots(&history);
        let has_news = history.table.last_event != before;
        drop(history);
        self.news.send_if_modified(|()| has_news);
        self.wind();
        Ok(())
    }

    /// Commits an input, and then any step that it makes due, such as dealing.
    pub async fn input(&self, input: Input) -> Result<(), Status> {
        if matches!(input, Input::Enter(_)) {
            self.require_below_event_limit()?;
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
    fn require_below_event_limit(&self) -> Result<(), Status> {
        let most = limits::EVENTS_A_TABLE;
        if self.inspect(|table| table.last_event) < most {
            return Ok(());
        }
        Err(Status::resource_exhausted(format!("the table has had its limit of {most} events")))
    }

    /// Decides and stores, and decides again if the store had events that were not known. False if
    /// there were no events.
    pub(crate) async fn commit(
        &self,
        decide: impl Fn(&History) -> Decision,
        command: Option<(PlayerId, String)>,
    ) -> Result<bool, Status> {
        let _writing = self.writing.lock().await;
        loop {
            if self.is_retired() {
                return Err(moving());
            }
            if command.as_ref().is_some_and(|(by, id)| self.history.read().has_done(*by, id)) {
                return Ok(false);
            }
            let decision = decide(&self.history.read());
            // In doubt, a refusal may come from a stale state. Only an append would reveal that, so
            // with nothing to append the store is read first.
            let is_in_doubt = self.timers.lock().is_in_doubt();
            let mut change = match decision {
                Ok(Some(change)) => change,
                _ if is_in_doubt && self.read_new().await? => continue,
                decided => return decided.map(|_| false),
            };
            change.events[0].command.clone_from(&command);
            change.snapshot = self.history.read().snapshot(&change.events);
            let doubt = Doubt(self);
            if self.store.append(&change).await? {
                doubt.dispel();
                if change.snapshot.is_some() {
                    self.history.write().snapshot_at = change.before.last_event;
                }
                self.take(change.events.into_iter().map(Arc::new))?;
                self.start_robots();
                return Ok(true);
            }
            self.read_new().await?;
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
    pub async fn command(&self, by: PlayerId, request: &TableCommand) -> Result<TableView, Status> {
        self.hear(by);
        let is_here = || self.inspect(|table| table.room.person(by).is_some());
        // The rules bound how many legal moves there can be, so those are not rate-limited.
        let is_move = matches!(request.command, Some(Command::Move(_)));
        let is_free = is_move || matches!(request.command, Some(Command::Leave(_)));
        let within_rate =
            if is_free && is_here() { Ok(()) } else { self.timers.lock().require_within_rate(by) };
        let outcome = match within_rate {
            Ok(()) => self.execute(by, request).await,
            Err(status) => Err(status),
        };
        let is_flooding =
            !(is_move && matches!(outcome, Ok(true))) && self.timers.lock().is_flooding(by);
        if is_flooding && is_here() {
            self.input(Input::Remove(by, "sent too many commands".to_owned())).await?;
        }
        outcome?;
        self.follow_up().await;
        self.history.read().state.view(by).ok_or_else(not_here)
    }

    /// True if it changed anything.
    pub(crate) async fn execute(
        &self,
        by: PlayerId,
        request: &TableCommand,
    ) -> Result<bool, Status> {
        wire::line("the command's id", &request.command_id, limits::COMMAND_ID_CHARS)?;
        let is_reply = matches!(request.command, Some(Command::Move(_) | Command::Answer(_)));
        let ends_play = matches!(
            request.command,
            Some(Command::Leave(_) | Command::Claim(_) | Command::ClaimRest(_))
        );
        if !is_reply && !ends_play {
            self.require_below_event_limit()?;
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
    pub async fn view(&self, person: PlayerId) -> Result<TableView, Status> {
        self.require_present(person).await?;
        self.history.read().state.view(person).ok_or_else(not_here)
    }

    pub(crate) async fn call_meanings(&self, person: PlayerId) -> Result<CallMeanings, Status> {
        self.require_present(person).await?;
        self.throttle(person)?;
        Ok(CallMeanings { meanings: self.history.read().state.call_meanings(person) })
    }

    async fn require_present(&self, person: PlayerId) -> Result<(), Status> {
        self.catch_up().await?;
        self.inspect(|table| table.room.person(person).map(drop).ok_or_else(not_here))?;
        self.hear(person);
        Ok(())
    }
}
