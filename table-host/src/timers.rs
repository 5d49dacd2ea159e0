//! Absences, the rate limit on commands, and the tick that runs the game's clocks. All of it is in
//! memory, so it starts from zero after an outage. A table with nothing to time needs no tick.

use std::collections::HashMap;
use std::time::Duration;

use gps_proto::limits;
use gps_table::PlayerId;
use tokio::time::{Instant, timeout_at};
use tonic::Status;

use crate::history::History;
use crate::{Input, RunningTable};

pub(crate) const TICK: Duration = Duration::from_secs(1);
/// For how long an append that gave no answer may yet commit.
const IN_DOUBT: Duration = Duration::from_secs(60);
/// Silence after which someone is shown as away.
const AWAY: Duration = Duration::from_secs(15);
/// The same, for someone who has hung up on their stream. It leaves time to load a page again.
const AWAY_AFTER_HANGING_UP: Duration = Duration::from_secs(6);
/// Commands that may come at once, and how many more than that get someone removed.
const BURST: f64 = 100.0;
const FLOOD: f64 = 1000.0;

#[derive(Default)]
pub(crate) struct Timers {
    /// When each person was last heard. Someone with an open stream is heard all the time.
    heard: HashMap<PlayerId, Instant>,
    /// When each person hung up on their last stream, unless they have been heard since.
    hung_up: HashMap<PlayerId, Instant>,
    /// Each person's leaky bucket: its level in commands, and when that was last worked out.
    buckets: HashMap<PlayerId, (f64, Instant)>,
    streams: HashMap<PlayerId, Streams>,
    /// Nobody has been running the game's clocks, so the next tick restarts them.
    must_restart_clocks: bool,
    /// When an append last failed or was cancelled, unless a later one has succeeded.
    doubted: Option<Instant>,
}

#[derive(Default)]
struct Streams {
    ever: usize,
    open: usize,
}

/// Held over an append. Unless it is dispelled, the store may have events that the table lacks.
pub(crate) struct Doubt<'a>(pub(crate) &'a RunningTable);

impl Doubt<'_> {
    pub(crate) fn dispel(self) {
        self.0.timers.lock().doubted = None;
        std::mem::forget(self);
    }
}

impl Drop for Doubt<'_> {
    fn drop(&mut self) {
        self.0.timers.lock().doubted = Some(Instant::now());
        self.0.wind();
    }
}

impl Timers {
    fn level(&mut self, person: PlayerId) -> &mut f64 {
        let (level, since) = self.buckets.entry(person).or_insert((0.0, Instant::now()));
        let drained = std::mem::replace(since, Instant::now()).elapsed().as_secs_f64();
        *level = (*level - drained * f64::from(limits::COMMANDS_A_SECOND)).max(0.0);
        level
    }

    /// True if they were not known.
    pub(crate) fn hear(&mut self, person: PlayerId) -> bool {
        self.hung_up.remove(&person);
        self.heard.insert(person, Instant::now()).is_none()
    }

    fn backdate(&mut self, person: PlayerId, silence: Duration) {
        self.heard.extend(Instant::now().checked_sub(silence).map(|when| (person, when)));
    }

    pub(crate) fn is_in_doubt(&self) -> bool {
        self.doubted.is_some()
    }

    fn is_watching(&self, person: PlayerId) -> bool {
        self.streams.get(&person).is_some_and(|streams| streams.open > 0)
    }

    fn away_after(&self, person: PlayerId) -> Duration {
        if self.hung_up.contains_key(&person) { AWAY_AFTER_HANGING_UP } else { AWAY }
    }

    pub(crate) fn open_stream(&mut self, person: PlayerId) -> usize {
        self.hear(person);
        let streams = self.streams.entry(person).or_default();
        (streams.ever, streams.open) = (streams.ever + 1, streams.open + 1);
        streams.ever
    }

    pub(crate) fn close_stream(&mut self, person: PlayerId, has_hung_up: bool) {
        self.hear(person);
        self.streams.entry(person).and_modify(|streams| streams.open -= 1);
        if has_hung_up && !self.is_watching(person) {
            self.hung_up.insert(person, Instant::now());
        }
    }

    /// The newest streams end the oldest, which are most likely of connections that have died.
    pub(crate) fn is_current(&self, person: PlayerId, stream: usize) -> bool {
        self.streams.get(&person).is_some_and(|own| own.ever < stream + limits::STREAMS_A_TABLE)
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
        if self.timers.lock().hear(person) {
            self.wind();
        }
    }

    /// Takes the word of the table's last runner that someone has been silent for so long.
    pub fn note_silence(&self, person: PlayerId, silence: Duration) {
        self.timers.lock().backdate(person, silence);
        self.wind();
    }

    /// Counts something other than a command against someone's rate.
    pub fn throttle(&self, person: PlayerId) -> Result<(), Status> {
        let mut timers = self.timers.lock();
        timers.require_within_rate(person)?;
        *timers.level(person) += 1.0;
        Ok(())
    }

    /// How long each person at the table has been silent. It forgets those who have gone.
    pub fn silences(&self) -> HashMap<PlayerId, Duration> {
        let present = self.inspect(|table| table.room.those(|_| true));
        let Timers { heard, hung_up, buckets, streams, .. } = &mut *self.timers.lock();
        let now = Instant::now();
        heard.extend(streams.iter().filter(|(_, own)| own.open > 0).map(|(&id, _)| (id, now)));
        heard.retain(|id, when| present.contains(id) || now - *when < AWAY);
        // By then they are away in any case.
        hung_up.retain(|_, when| now - *when < 2 * AWAY);
        buckets.retain(|id, _| heard.contains_key(id));
        streams.retain(|id, _| heard.contains_key(id));
        let here = heard.iter().filter(|(id, _)| present.contains(id));
        here.map(|(&id, when)| (id, now - *when)).collect()
    }

    /// Starts the clocks and silences again, as after an outage. Whoever is away stays so.
    pub fn restart_timers(&self) {
        self.inspect(|table| {
            let mut timers = self.timers.lock();
            timers.must_restart_clocks = true;
            timers.heard.retain(|&id, _| table.room.person(id).is_some());
            timers.streams.retain(|_, own| own.open > 0);
            for person in table.room.people.iter().filter(|person| !person.is_robot()) {
                timers.backdate(person.id, if person.away { AWAY } else { Duration::ZERO });
            }
        });
        self.wind();
    }

    /// Works out how often a tick is needed. It follows whatever may change that.
    pub(crate) fn wind(&self) {
        self.pace.send_if_modified(|pace| {
            let (history, timers) = (self.history.read(), self.timers.lock());
            let (table, people) = (&history.table, &history.table.room.people);
            let is_settled = !table.closed
                && table.last_event < limits::EVENTS_A_TABLE
                && !timers.is_in_doubt()
                && !people.is_empty()
                && people.iter().all(|p| p.is_robot() || !p.away && timers.is_watching(p.id))
                && timers.heard.keys().all(|&id| table.room.person(id).is_some());
            let of_game = history.state.pace();
            let must_restart = timers.must_restart_clocks && of_game.is_some();
            let wanted = if is_settled && !must_restart { of_game } else { Some(TICK) };
            std::mem::replace(pace, wanted) != wanted
        });
    }

    /// Waits until a tick is due, which is never while there is nothing to time.
    pub async fn await_tick(&self) {
        self.wind();
        let (start, mut paces) = (Instant::now(), self.pace.subscribe());
        loop {
            let pace = *paces.borrow_and_update();
            match pace {
                Some(pace) if timeout_at(start + pace, paces.changed()).await.is_err() => return,
                Some(_) => {}
                None => drop(paces.changed().await),
            }
        }
    }

    /// Does what is due, given how long each person has been silent.
    pub async fn tick(&self, silences: &HashMap<PlayerId, Duration>) -> Result<(), Status> {
        self.catch_up().await?;
        let mut due = Vec::new();
        self.inspect(|table| {
            let mut timers = self.timers.lock();
            timers.doubted.take_if(|since| since.elapsed() > IN_DOUBT);
            for person in table.room.people.iter().filter(|person| !person.is_robot()) {
                let silence = silences.get(&person.id).copied().unwrap_or_default();
                if person.away != (silence >= timers.away_after(person.id)) {
                    due.push(Input::Away(person.id, !person.away));
                } else if silence >= limits::SEAT_HELD {
                    due.push(Input::Remove(person.id, "was away too long".to_owned()));
                }
            }
            let most = limits::EVENTS_A_TABLE;
            if table.last_event >= most && !table.game.is_at_stake {
                due.push(Input::Close(format!("it reached the limit of {most} events")));
            }
        });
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
        Ok(())
    }
}
