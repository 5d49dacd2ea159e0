//! What time brings: people fall silent, clocks run out, and a board that did not come is asked for
//! again. All of it is in memory, so it starts afresh after an outage.

use std::collections::HashMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use gps_bridge::{BySide, Side};
use gps_proto::limits;
use gps_table::Id;
use gps_table::bridge::{self, Table, Turn};
use tokio::time::Instant;
use tonic::Status;

use crate::{Input, Running};

/// Silence after which someone is shown as away.
const AWAY: Duration = Duration::from_secs(15);
/// A side has stalled if a board expires after waiting so long for it. Less means an outage.
const STALLING: Duration = Duration::from_secs(30 * 60);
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
    /// The turn that is being timed, the time that it has used, and as of when.
    turn: Option<(Turn, Duration, Instant)>,
    /// How long each side has kept this hand waiting, absences included.
    delays: BySide<Duration>,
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
        let timers = &mut *self.timers.lock();
        (timers.turn, timers.delays) = Default::default();
    }

    /// Does what is due, given how long each person has been silent. One process calls it about once
    /// a second.
    pub async fn tick(&self, silences: &HashMap<Id, Duration>) -> Result<(), Status> {
        let table = self.inspect(Table::clone);
        let mut due = Vec::new();
        for person in &table.room.people {
            let silence = silences.get(&person.id).copied().unwrap_or_default();
            if person.away != (silence >= AWAY) {
                due.push(Input::Away(person.id, !person.away));
            } else if silence >= limits::SEAT_HELD {
                due.push(Input::Remove(person.id, "was away too long".to_owned()));
            }
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        if table.is_overdue(now as i64) {
            let delays = self.timers.lock().delays;
            let stalled = Side::ALL
                .into_iter()
                .max_by_key(|&side| delays[side])
                .filter(|&side| delays[side] >= STALLING);
            due.push(Input::Notice("This board has taken too long.".to_owned()));
            due.push(Input::Game(bridge::Input::Expire(stalled)));
        }
        if table.last_event >= limits::EVENTS_A_TABLE && !table.game.is_ranked_live() {
            due.push(Input::Close(format!(
                "it reached the limit of {} events",
                limits::EVENTS_A_TABLE
            )));
        }
        for input in due {
            self.commit(|table| (!table.closed).then(|| input.clone()), None).await?;
        }
        self.watch_clock().await?;
        self.deal().await;
        Ok(())
    }

    async fn watch_clock(&self) -> Result<(), Status> {
        let current = self.inspect(Table::timed_turn);
        let (limit, side) = self.inspect(|table| (table.clock(), table.delaying_side()));
        let is_up = {
            let Timers { turn: timed, delays, .. } = &mut *self.timers.lock();
            match (&*timed, &current, side) {
                (Some((was, _, since)), Some(now), Some(side)) if was.heading == now.heading => {
                    delays[side] += since.elapsed()
                }
                (None, Some(_), _) => {}
                _ => *delays = BySide::default(),
            }
            let same = timed.take().filter(|(turn, ..)| Some(turn) == current.as_ref());
            // The clock stands still while the player is away.
            let used = same.map_or(Duration::ZERO, |(_, used, since)| {
                used + limit.map_or(Duration::ZERO, |_| since.elapsed())
            });
            let is_up = limit.is_some_and(|seconds| used.as_secs() >= seconds.into());
            *timed = current.clone().filter(|_| !is_up).map(|turn| (turn, used, Instant::now()));
            is_up
        };
        let time_up = |table: &Table| {
            (table.timed_turn() == current).then_some(Input::Game(bridge::Input::TimeUp))
        };
        if is_up { self.commit(time_up, None).await } else { Ok(()) }
    }
}
