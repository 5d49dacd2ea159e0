//! What a running table remembers: its state, each person's share of it, and the latest entries.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use gps_table::bridge::{self, Table};
use gps_table::{Id, Nonsense};

use crate::{Event, Stored};

/// Entries kept for streams and retries. Older ones are read from the keeper.
const RECENT: usize = 512;
/// Command ids kept for each person.
const COMMANDS: usize = 64;

#[derive(Default)]
pub(crate) struct History {
    pub(crate) table: Table,
    /// The number of the last entry that changed whose move or answer is due, or to what.
    pub(crate) turn_began: u32,
    stays: HashMap<Id, Stay>,
    recent: VecDeque<Arc<Stored>>,
}

/// One person's time at the table. It is kept a while after they leave, so that they hear why.
#[derive(Default)]
pub(crate) struct Stay {
    /// What their own events add up to. Views are made from this, so they can show no more.
    pub(crate) sight: Table,
    /// The number of their welcome.
    pub(crate) began: u32,
    commands: VecDeque<String>,
}

impl History {
    pub(crate) fn take(&mut self, stored: Arc<Stored>) -> Result<(), Nonsense> {
        let entry = &stored.entry;
        let has_request = self.table.game.live().is_some_and(|board| board.request.is_some());
        let changes_turn = match &entry.event {
            Event::Game(bridge::Event::Asked(_)) => !has_request,
            Event::Game(event) => matches!(
                event,
                bridge::Event::Dealt(_) | bridge::Event::Moved { .. } | bridge::Event::Undone(_)
            ),
            _ => false,
        };
        if changes_turn && !entry.recap {
            self.turn_began = entry.number;
        }
        self.table.record(entry)?;
        if let Event::Welcome(id) = entry.event {
            self.stays.entry(id).or_default().began = entry.number;
        }
        for id in &entry.audience {
            if let Some(stay) = self.stays.get_mut(id) {
                stay.sight.learn(entry.number, &entry.event)?;
            }
        }
        if let Some((id, command)) = &stored.command
            && let Some(stay) = self.stays.get_mut(id)
        {
            stay.commands.truncate(COMMANDS - 1);
            stay.commands.push_front(command.clone());
        }
        if matches!(entry.event, Event::Left(..)) {
            let is_recent =
                |stay: &Stay| stay.sight.last_event as usize + RECENT > entry.number as usize;
            self.stays.retain(|_, stay| stay.sight.me().is_some() || is_recent(stay));
        }
        self.recent.drain(..(self.recent.len() + 1).saturating_sub(RECENT));
        self.recent.push_back(stored);
        Ok(())
    }

    pub(crate) fn stay(&self, person: Id) -> Option<&Stay> {
        self.stays.get(&person)
    }

    pub(crate) fn has_done(&self, person: Id, command: &str) -> bool {
        self.stay(person).is_some_and(|stay| stay.commands.iter().any(|done| done == command))
    }

    /// The entries that follow a number, unless some of them have been forgotten.
    pub(crate) fn since(&self, after: u32) -> Option<Vec<Arc<Stored>>> {
        let count = self.table.last_event.saturating_sub(after) as usize;
        let start = self.recent.len().checked_sub(count)?;
        Some(self.recent.range(start..).cloned().collect())
    }
}
