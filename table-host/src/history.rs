//! What a running table remembers: its state, the latest events, and the commands that made them.

use std::any::Any;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use gps_proto::inner::TableSnapshot;
use gps_proto::v1::Game;
use gps_proto::v1::table_event::Event;
use gps_table::PlayerId;
use tonic::Status;

use crate::state::{self, AnyState, State};
use crate::{Hosted, Stored, Table};

/// Events kept for streams. Older ones are read from the store.
const RECENT: usize = 32;
/// Command ids kept for each person.
const COMMANDS: usize = 64;
/// The fewest events between snapshots. A board has about 80.
const SNAPSHOT_EVERY: u32 = 128;

pub(crate) struct History {
    pub(crate) state: Box<dyn AnyState>,
    /// The state with its game left out.
    pub(crate) table: Table,
    commands: HashMap<PlayerId, VecDeque<String>>,
    recent: VecDeque<Arc<Stored>>,
    /// The number of the last order of a tournament's that changed anything. It is stored as a
    /// command of nobody's.
    pub(crate) last_order: i64,
    /// The last event that the latest snapshot stands for.
    pub(crate) snapshot_at: u32,
}

impl History {
    pub(crate) fn new(game: Game) -> Self {
        let (state, (commands, recent)) = (state::of(game), Default::default());
        Self { table: state.bare(), state, commands, recent, last_order: 0, snapshot_at: 0 }
    }

    /// `None` if the snapshot cannot be read.
    pub(crate) fn restored(game: Game, snapshot: TableSnapshot) -> Option<Self> {
        let mut history = Self { last_order: snapshot.last_order, ..Self::new(game) };
        history.state.restore(&snapshot.sights)?;
        history.table = history.state.bare();
        history.snapshot_at = history.table.last_event;
        let sights = snapshot.sights.into_iter().filter(|sight| !sight.commands.is_empty());
        history.commands = sights.map(|own| (PlayerId(own.player), own.commands.into())).collect();
        Some(history)
    }

    /// A snapshot to store with these next events, if one is due.
    pub(crate) fn snapshot(&self, next: &[Stored]) -> Option<TableSnapshot> {
        let is_due = self.table.last_event >= self.snapshot_at + SNAPSHOT_EVERY;
        let mut sights = is_due.then(|| self.state.snapshot(next))??;
        for sight in &mut sights {
            let done = self.commands.get(&PlayerId(sight.player));
            sight.commands.extend(done.into_iter().flatten().cloned());
        }
        Some(TableSnapshot { sights, last_order: self.last_order })
    }

    /// The state, if it is of this game.
    pub(crate) fn of<G: Hosted>(&self) -> Option<&State<G>> {
        (&*self.state as &dyn Any).downcast_ref()
    }

    pub(crate) fn take(
        &mut self,
        events: impl IntoIterator<Item = Arc<Stored>>,
    ) -> Result<(), Status> {
        let outcome = events.into_iter().try_for_each(|stored| self.take_one(stored));
        self.table = self.state.bare();
        outcome
    }

    fn take_one(&mut self, stored: Arc<Stored>) -> Result<(), Status> {
        self.state.take(&stored)?;
        if let Some((PlayerId::NOBODY, order)) = &stored.command {
            self.last_order = order.parse().unwrap_or(self.last_order);
        } else if let Some((id, command)) = &stored.command {
            let commands = self.commands.entry(*id).or_default();
            commands.truncate(COMMANDS - 1);
            commands.push_front(command.clone());
        }
        if matches!(stored.event.event, Some(Event::Left(_))) {
            self.commands.retain(|&id, _| self.state.stay(id).is_some());
        }
        self.recent.drain(..(self.recent.len() + 1).saturating_sub(RECENT));
        self.recent.push_back(stored);
        Ok(())
    }

    pub(crate) fn has_done(&self, person: PlayerId, command: &str) -> bool {
        self.commands.get(&person).is_some_and(|done| done.iter().any(|id| id == command))
    }

    /// The events that follow a number, unless some of them are no longer in memory.
    pub(crate) fn since(&self, after: u32) -> Option<Vec<Arc<Stored>>> {
        let count = self.table.last_event.saturating_sub(after) as usize;
        let start = self.recent.len().checked_sub(count)?;
        Some(self.recent.range(start..).cloned().collect())
    }
}
