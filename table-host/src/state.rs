//! A table's state and what each person knows of it, behind one trait for every game.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use futures_util::future::BoxFuture;
use gps_proto::inner::table_snapshot::Sight;
use gps_proto::v1::{CallMeaning, Game, TableCommand, TableView};
use gps_table::bridge::Bridge;
use gps_table::set::Set;
use gps_table::yahtzee::Yahtzee;
use gps_table::{Entry, Event, Input, InvalidEvent, Moment, PlayerId, Table};
use tonic::Status;

use crate::robots::DueRobot;
use crate::{Change, Hosted, RunningTable, Stored, snapshot, wire};

/// For how many events someone's sight is kept after they leave, so that they can still be sent why.
const LINGER: u32 = 512;

/// The change that an input would make, if any.
pub(crate) type Decision = Result<Option<Change>, Status>;

pub(crate) trait AnyState: Any + Send + Sync {
    fn bare(&self) -> crate::Table;
    fn take(&mut self, stored: &Stored) -> Result<(), Status>;
    fn input(&self, input: crate::Input) -> Decision;
    fn command(&self, by: PlayerId, request: &TableCommand) -> Decision;
    fn stay(&self, person: PlayerId) -> Option<Stay>;
    fn view(&self, person: PlayerId) -> Option<TableView>;
    fn call_meanings(&self, person: PlayerId) -> Vec<CallMeaning>;
    /// Each robot that has something to do.
    fn due_robots(&self) -> Vec<DueRobot>;
    /// What each knows now, if that and these next events are enough to rebuild the state.
    fn snapshot(&self, next: &[Stored]) -> Option<Vec<Sight>>;
    fn restore(&mut self, sights: &[Sight]) -> Option<()>;
    fn pace(&self) -> Option<Duration>;
    fn follow_up<'a>(&self, table: &'a RunningTable) -> BoxFuture<'a, ()>;
    fn tick<'a>(&self, table: &'a RunningTable, restart: bool)
    -> BoxFuture<'a, Result<(), Status>>;
}

pub(crate) fn of(game: Game) -> Box<dyn AnyState> {
    match game {
        Game::Unspecified | Game::Bridge => Box::<State<Bridge>>::default(),
        Game::Set => Box::<State<Set>>::default(),
        Game::Yahtzee => Box::<State<Yahtzee>>::default(),
    }
}

#[derive(Default)]
pub(crate) struct State<G: Hosted> {
    pub(crate) table: Table<G>,
    pub(crate) transient: Arc<G::Transient>,
    /// Each person's sight: the table as folded from only the events that they were sent. Views and
    /// robots' questions are made from this, so they can hold no more.
    pub(crate) sights: HashMap<PlayerId, (Table<G>, Stay)>,
}

/// One person's time at the table, in the numbers of events.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Stay {
    /// The event that welcomed them.
    pub(crate) began: u32,
    /// The last event that changed what is asked of them.
    pub(crate) turn_began: u32,
    pub(crate) last_event: u32,
    pub(crate) is_over: bool,
}

fn damaged(cause: impl std::fmt::Display) -> Status {
    Status::internal(format!("the table's history is damaged: {cause}"))
}

pub(crate) fn entry<G: Hosted>(
    Stored { event, audience, .. }: &Stored,
) -> Result<Entry<G>, Status> {
    let read = wire::read_event(event).map_err(|status| damaged(status.message()))?;
    Ok(Entry {
        number: event.number.unsigned_abs(),
        audience: audience.clone(),
        recap: event.recap,
        event: read.ok_or_else(|| damaged("a newer release stored an event"))?,
    })
}

pub(crate) fn milliseconds_since_1970() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

impl<G: Hosted> State<G> {
    pub(crate) fn decide(&self, input: Input<G>) -> Decision {
        let moment = Moment { time: milliseconds_since_1970(), luck: rand::random() };
        let entries = self.table.decide(input, moment).map_err(wire::status)?;
        if entries.is_empty() {
            return Ok(None);
        }
        let (mut after, mut events) = (self.table.clone(), Vec::new());
        for made in entries {
            let stored =
                Stored { event: wire::event(&made), audience: made.audience, command: None };
            // Decoded again from the message, so that no event is stored that cannot be read back.
            after.record(&entry(&stored)?).map_err(damaged)?;
            events.push(stored);
        }
        let finished = G::finished(&self.table, &after);
        let (before, after) = (self.table.bare(), after.bare());
        Ok(Some(Change { events, before, after, finished, snapshot: None }))
    }

    pub(crate) fn record(&mut self, entry: &Entry<G>) -> Result<(), InvalidEvent> {
        self.table.record(entry)?;
        if let Event::Welcome(id) = entry.event {
            self.sights.entry(id).or_default().1.began = entry.number;
        }
        for id in &entry.audience {
            let Some((sight, stay)) = self.sights.get_mut(id) else { continue };
            if !entry.recap && matches!(&entry.event, Event::Game(e) if G::changes_turn(sight, e)) {
                stay.turn_began = entry.number;
            }
            sight.learn(entry.number, &entry.event)?;
            (stay.last_event, stay.is_over) = (entry.number, sight.me().is_none() || sight.closed);
        }
        if matches!(entry.event, Event::Left(..)) {
            let is_recent = |stay: &Stay| stay.last_event + LINGER > entry.number;
            self.sights.retain(|_, (_, stay)| !stay.is_over || is_recent(stay));
        }
        Ok(())
    }
}

impl<G: Hosted> AnyState for State<G> {
    fn bare(&self) -> crate::Table {
        self.table.bare()
    }

    fn take(&mut self, stored: &Stored) -> Result<(), Status> {
        self.record(&entry(stored)?).map_err(damaged)
    }

    fn input(&self, input: crate::Input) -> Decision {
        self.decide(input.for_game().map_err(wire::status)?)
    }

    fn command(&self, by: PlayerId, request: &TableCommand) -> Decision {
        self.decide(Input::Command(by, wire::command(request)?))
    }

    fn stay(&self, person: PlayerId) -> Option<Stay> {
        self.sights.get(&person).map(|(_, stay)| *stay)
    }

    fn view(&self, person: PlayerId) -> Option<TableView> {
        self.sights.get(&person).map(|(sight, _)| wire::view(sight))
    }

    fn call_meanings(&self, person: PlayerId) -> Vec<CallMeaning> {
        self.sights.get(&person).map(|(sight, _)| G::call_meanings(sight)).unwrap_or_default()
    }

    fn due_robots(&self) -> Vec<DueRobot> {
        let robots = self.table.room.people.iter().filter(|p| p.is_robot() && !self.table.closed);
        let due = robots.filter_map(|robot| {
            let (sight, stay) = self.sights.get(&robot.id)?;
            let (turn, seed) = (G::robot_turn(sight)?, G::robot_seed(&self.table));
            Some(DueRobot { robot: robot.id, since: stay.turn_began, turn, seed })
        });
        due.collect()
    }

    fn snapshot(&self, next: &[Stored]) -> Option<Vec<Sight>> {
        snapshot::take(self, next)
    }

    fn restore(&mut self, sights: &[Sight]) -> Option<()> {
        *self = snapshot::restore(sights)?;
        Some(())
    }

    fn pace(&self) -> Option<Duration> {
        G::pace(&self.table, &self.transient)
    }

    fn follow_up<'a>(&self, table: &'a RunningTable) -> BoxFuture<'a, ()> {
        G::follow_up(table)
    }

    fn tick<'a>(
        &self,
        table: &'a RunningTable,
        restart: bool,
    ) -> BoxFuture<'a, Result<(), Status>> {
        G::tick(table, restart)
    }
}
