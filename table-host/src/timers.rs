//! Absences, the rate limit on commands, and the tick that runs the game's clocks. All of it is in
//! memory, so it starts from zero after an outage.

use std::collections::HashMap;
use std::time::Duration;

use gps_proto::limits;
use gps_table::PlayerId;
use tokio::time::Instant;
use tonic::Status;

use crate::history::History;
use crate::{Input, RunningTable, Table};

/// Silence after which someone is shown as away.
const AWAY: Duration = Duration::from_secs(15);
/// The same, for someone who has hung up on their stream. It leaves time to load a page again.
const AWAY_AFTER_HANGING_UP: Duration = Duration::from_secs(6);
/// Commands that may come at once, and how many more than that get someone removed.
const BURST: f64 = 100.0;
const FLOOD: f64 = 1000.0;

#[derive(Default)]
pub(crate) struct Timers {
    /// When each person was last heard by this process.
    heard: HashMap<PlayerId, Instant>,
    /// When each person hung up on a stream, unless this process has heard from them since.
    hung_up: HashMap<PlayerId, Instant>,
    /// Each person's leaky bucket: its level in commands, and when that was last worked out.
    buckets: HashMap<PlayerId, (f64, Instant)>,
    /// How many streams each person has opened.
    streams: HashMap<PlayerId, usize>,
    /// No process has been running the game's clocks, so the next tick restarts them.
    must_restart_clocks: bool,
    /// The table's last event at the last tick.
    ticked_at: u32,
}

impl Timers {
    fn level(&mut self, person: PlayerId) -> &mut f64 {
        let (level, since) = self.buckets.entry(person).or_insert((0.0, Instant::now()));
        let drained = std::mem::replace(since, Instant::now()).elapsed().as_secs_f64();
        *level = (*level - drained * f64::from(limits::COMMANDS_A_SECOND)).max(0.0);
        level
    }

    fn hear(&mut self, person: PlayerId) {
        self.heard.insert(person, Instant::now());
        self.hung_up.remove(&person);
    }

    pub(crate) fn note_hanging_up(&mut self, person: PlayerId) {
        self.hung_up.insert(person, Instant::now());
    }

    fn away_after(&self, person: PlayerId) -> Duration {
        if self.hung_up.contains_key(&person) { AWAY_AFTER_HANGING_UP } else { AWAY }
    }

    pub(crate) fn open_stream(&mut self, person: PlayerId) -> usize {
        self.hear(person);
        let count = self.streams.entry(person).or_default();
        *count += 1;
        *count
    }

    /// The newest streams end the oldest, which are most likely of connections that have died.
    pub(crate) fn is_current(&self, person: PlayerId, stream: usize) -> bool {
        self.streams.get(&person).is_some_and(|&count| count < stream + limits::STREAMS_A_TABLE)
    }

    pub(crate) fn require_within_rate(&mut self, person: PlayerId) -> Result<(), Status> {
        if *self.level(person) <= BURST {
            return Ok(());
        }
        let most = limits::COMMANDS_A_SECOND;
        Err(Status::resource_exhausted(format!(
            "you are past the limit of {most} commands a second"
        )))
    }

    /// Counts one more command.
    pub(crate) fn is_flooding(&mut self, person: PlayerId) -> bool {
        let level = self.level(person);
        *level += 1.0;
        *level > BURST + FLOOD
    }
}

impl RunningTable {
    /// Notes that someone is still there.
    pub fn hear(&self, person: PlayerId) {
        self.timers.lock().hear(person);
    }

    /// Counts something other than a command against someone's rate.
    pub fn throttle(&self, person: PlayerId) -> Result<(), Status> {
        let mut timers = self.timers.lock();
        timers.require_within_rate(person)?;
        *timers.level(person) += 1.0;
        Ok(())
    }

    /// How long this process has not heard from each person at the table. One whom it has never
    /// heard is left out.
    pub fn silences(&self) -> HashMap<PlayerId, Duration> {
        let present = self.inspect(|table| table.room.those(|_| true));
        let timers = &mut *self.timers.lock();
        timers.heard.retain(|id, when| present.contains(id) || when.elapsed() < AWAY);
        // By then they are away in any case, or have come back through another process.
        timers.hung_up.retain(|_, when| when.elapsed() < 2 * AWAY);
        timers.buckets.retain(|id, _| timers.heard.contains_key(id));
        timers.streams.retain(|id, _| timers.heard.contains_key(id));
        timers.heard.iter().map(|(&id, when)| (id, when.elapsed())).collect()
    }

    /// Restarts the game's clocks at the next tick, as after a time in which nobody ticked.
    pub fn restart_clock(&self) {
        self.timers.lock().must_restart_clocks = true;
    }

    /// Does what is due, given how long each person has been silent. One process calls it about once
    /// a second.
    pub async fn tick(&self, silences: &HashMap<PlayerId, Duration>) -> Result<(), Status> {
        let table = self.inspect(Table::clone);
        let mut due = Vec::new();
        for person in table.room.people.iter().filter(|person| !person.is_robot()) {
            let silence = silences.get(&person.id).copied().unwrap_or_default();
            if person.away != (silence >= self.timers.lock().away_after(person.id)) {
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
        let restart = std::mem::take(&mut self.timers.lock().must_restart_clocks);
        let clocks = self.history.read().state.tick(self, restart);
        clocks.await?;
        self.follow_up().await;
        // The process that stores an event starts the robots. A table that has not moved since the
        // last tick may have lost that process, so this one starts them too.
        if std::mem::replace(&mut self.timers.lock().ticked_at, table.last_event)
            == table.last_event
        {
            self.start_robots();
        }
        Ok(())
    }
}
