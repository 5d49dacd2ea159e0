//! Getting the table its next board.

use gps_bridge::Deal;
use gps_bridge_files::is_unprintable;
use gps_table::Input;
use gps_table::bridge::{self, Table};
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::SliceRandom;
use tokio::time::Instant;

use crate::RunningTable;

#[derive(Default)]
pub(super) struct Wait {
    since: Option<Instant>,
    /// The last reason for the wait that the table was told.
    told: Option<String>,
}

pub(super) fn is_due(table: &Table) -> bool {
    table.game.live().is_none() && !table.game.rules.host_deals && table.wants_board()
}

/// Deals, if the table wants a board. A failure is told to the table, once, and the timers try again.
pub(super) async fn deal(running: &RunningTable) {
    let transient = running.transient::<bridge::Bridge>();
    let Ok(mut wait) = transient.wait.try_lock() else { return };
    let due = running.inspect_game(|table| is_due(table).then(|| table.clone()));
    let Some(table) = due.flatten() else {
        wait.since = None;
        return;
    };
    let board = match table.game.rules.duplicate {
        Some(method) => {
            let waited = wait.since.get_or_insert_with(Instant::now).elapsed();
            let board = running.store.deal(&table, method, waited).await;
            board.map(|(deal, heading)| (deal, Some(heading)))
        }
        None => Ok((Deal::shuffled(|pack| pack.shuffle(&mut UnwrapErr(SysRng))), None)),
    };
    // The service dealt for these people in these seats, by this method.
    let seating = |table: &Table| {
        let people: Vec<_> = table.room.people.iter().map(|p| (p.id, p.seat)).collect();
        (people, table.game.rules.duplicate, is_due(table))
    };
    let input = match board {
        Ok((deal, heading)) => Input::Game(bridge::Input::Deal(deal, heading)),
        Err(status) if ["", wait.told.as_deref().unwrap_or("")].contains(&status.message()) => {
            return;
        }
        Err(status) => {
            let cause = wait.told.insert(status.message().to_owned());
            Input::Notice(format!("No board yet: {:.300}.", cause.replace(is_unprintable, " ")))
        }
    };
    let choose = |now: &Table| (seating(now) == seating(&table)).then(|| input.clone());
    if matches!((running.commit_game(choose).await, &input), (Ok(true), Input::Game(_))) {
        *wait = Wait::default();
    }
}
