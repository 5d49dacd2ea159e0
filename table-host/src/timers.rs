//! What time brings: people fall silent, and the game has its clocks. All of it is in memory, so it
//! starts afresh after an outage.

use std::collections::HashMap;
use std::time::Duration;

use gps_proto::limits;
use gps_table::Id;
use tokio::time::Instant;
use tonic::Status;

use crate::history::History;
use crate::{Input, Running, Table};

/// Silence after which someone is shown as away.
const AWAY: Duration = Duration::from_secs(15);
/// Commands that may come at once, and how many more than that get someone removed.
const BURST: f64 = 100.0;
const FLOOD: f64 = 1000.0;

#[derive(Default)]
pub(crate) struct Timers {
    /// When each person was last heard by this process.
    heard: HashMap<Id, Instant>,
    /// Each person's commands that time has not yet paid for, as of when.
    debts: HashMap<Id, (f64, Instant)>,
    /// How many streams each person has opened.
    streams: HashMap<Id, usize>,
    /// The game's clocks have not been watched lately.
    is_afresh: bool,
    /// The table's last event at the last tick.
    ticked_at: u32,
}

impl Timers {
    fn debt(&mut self, person: Id) -> &mut f64 {
        let (debt, since) = self.debts.entry(person).or_insert((0.0, Instant::now()));
        let paid = std::mem::replace(since, Instant::now()).elapsed().as_secs_f64();
        *debt = (*debt - paid * f64::from(limits::COMMANDS_A_SECOND)).max(0.0);
        debt
    }

    pub(crate) fn open_stream(&mut self, person: Id) -> usize {
        self.heard.insert(person, Instant::now());
        let count = self.streams.entry(person).or_default();
        *count += 1;
        *count
    }

    /// The newest streams end the oldest, which are most likely of connections that have died.
    pub(crate) fn is_current(&self, person: Id, stream: usize) -> bool {
        self.streams.get(&person).is_some_and(|&count| count < stream + limits::STREAMS_A_TABLE)
    }

    pub(crate) fn require_calm(&mut self, person: Id) -> Result<(), Status> {
        if *self.debt(person) <= BURST {
            return Ok(());
        }
        let most = limits::COMMANDS_A_SECOND;
        Err(Status::resource_exhausted(format!(
            "you are past the limit of {most} commands a second"
        )))
    }

    /// Counts one more command.
    pub(crate) fn is_flooding(&mut self, person: Id) -> bool {
        let debt = self.debt(person);
        *debt += 1.0;
        *debt > BURST + FLOOD
    }
}

impl Running {
    /// Notes that someone is still there.
    pub fn hear(&self, person: Id) {
        self.timers.lock().heard.insert(person, Instant::now());
    }

    /// Counts something other than a command against someone's rate.
    pub fn throttle(&self, person: Id) -> Result<(), Status> {
        let mut timers = self.timers.lock();
        timers.require_calm(person)?;
        *timers.debt(person) += 1.0;
        Ok(())
    }

    /// How long this process has not heard from each person at the table. One whom it has never
    /// heard is left out.
    pub fn silences(&self) -> HashMap<Id, Duration> {
        let present = self.inspect(|table| table.room.those(|_| true));
        let timers = &mut *self.timers.lock();
        timers.heard.retain(|id, when| present.contains(id) || when.elapsed() < AWAY);
        timers.debts.retain(|id, _| timers.heard.contains_key(id));
        timers.streams.retain(|id, _| timers.heard.contains_key(id));
        timers.heard.iter().map(|(&id, when)| (id, when.elapsed())).collect()
    }

    /// Starts the clock of this move again, as when it has not been watched.
    pub fn restart_clock(&self) {
        self.timers.lock().is_afresh = true;
    }

    /// Does what is due, given how long each person has been silent. One process calls it about once
    /// a second.
    pub async fn tick(&self, silences: &HashMap<Id, Duration>) -> Result<(), Status> {
        let table = self.inspect(Table::clone);
        let mut due = Vec::new();
        for person in table.room.people.iter().filter(|person| !person.is_robot()) {
            let silence = silences.get(&person.id).copied().unwrap_or_default();
            if person.away != (silence >= AWAY) {
                due.push(Input::Away(person.id, !person.away));
            } else if silence >= limits::SEAT_HELD {
                due.push(Input::Remove(person.id, "was away too long".to_owned()));
            }
        }
        let most = limits::EVENTS_A_TABLE;
        if table.last_event >= most && !table.game.is_at_stake {
            due.push(Input::Close(format!("it reached the limit of {most} events")));
        }
        for input in due {
            let decide = |history: &History| match history.table.closed {
                true => Ok(None),
                false => history.state.input(input.clone()),
            };
            self.commit(decide, None).await?;
        }
        let afresh = std::mem::take(&mut self.timers.lock().is_afresh);
        let clocks = self.history.read().state.tick(self, afresh);
        clocks.await?;
        self.follow_up().await;
        // Robots are woken by the process that stored the last event, unless that has died.
        if std::mem::replace(&mut self.timers.lock().ticked_at, table.last_event)
            == table.last_event
        {
            self.wake_robots();
        }
        Ok(())
    }
}
