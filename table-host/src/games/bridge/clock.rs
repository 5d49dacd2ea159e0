//! The time limits on a move and on a ranked board. Time spent waiting for a robot counts against
//! nobody, since it depends on the service's load.

use std::time::Duration;

use gps_bridge::{BySide, Seat, Side};
use gps_table::Input;
use gps_table::bridge::{self, Ask, Table, Turn};
use tokio::time::Instant;
use tonic::Status;

use crate::RunningTable;
use crate::state::milliseconds_since_1970;
use crate::timers::TICK;

/// A side has stalled if a board expires after waiting so long for it. Less means an outage.
const STALLING: Duration = Duration::from_secs(30 * 60);
/// Seconds before a board expires at which robots take over from such a side.
const ROBOTS_NEED: i64 = 600;
/// Between ticks, while no limit is as near as this.
const SLOW_TICK: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(super) struct Clock {
    /// What the table has been waiting for since it was last looked at.
    wait: Option<Wait>,
    /// How long each side has kept this hand waiting, absences included.
    delays: BySide<Duration>,
    /// How long robots have.
    robots_delay: Duration,
}

struct Wait {
    turn: Turn,
    since: Instant,
    /// The time that the turn had used by then.
    used: Duration,
    /// The clock stands still while the player is away, or a robot thinks.
    is_timed: bool,
    /// `None` for a robot.
    side: Option<Side>,
}

impl Clock {
    /// The side that is most to blame for the hand's length, if it is more so than the robots.
    fn stalled_side(&self) -> Option<Side> {
        let slower = Side::ALL.into_iter().max_by_key(|&side| self.delays[side]);
        slower.filter(|&side| self.delays[side] >= STALLING.max(self.robots_delay))
    }

    /// Counts the time since the last run, and gives what is left for the move if it is timed.
    fn run(&mut self, table: &Table) -> Option<Duration> {
        let (turn, mut used) = (table.timed_turn(), Duration::ZERO);
        match (self.wait.take(), &turn) {
            (Some(was), Some(now)) if was.turn.heading == now.heading => {
                let waited = was.since.elapsed();
                *was.side.map_or(&mut self.robots_delay, |side| &mut self.delays[side]) += waited;
                if was.turn == *now {
                    used = was.used + waited * was.is_timed.into();
                }
            }
            _ => *self = Self::default(),
        }
        let side = table.delaying_side().filter(|_| !waits_for_robot(table));
        let (limit, since) = (side.and(table.clock()), Instant::now());
        self.wait = Some(Wait { turn: turn?, since, used, is_timed: limit.is_some(), side });
        Some(Duration::from_secs(limit?.into()).saturating_sub(used))
    }

    /// The turn whose time is up. Its clock starts again.
    fn take_late(&mut self, table: &Table) -> Option<Turn> {
        self.run(table).filter(Duration::is_zero)?;
        self.wait.as_mut()?.used = Duration::ZERO;
        table.timed_turn()
    }

    /// Follows a change to the table, and says how soon a limit must be looked at.
    pub(super) fn pace(&mut self, table: &Table) -> Option<Duration> {
        let left = self.run(table);
        let soon = milliseconds_since_1970() / 1000 + ROBOTS_NEED + SLOW_TICK.as_secs() as i64;
        match left.is_some_and(|left| left <= SLOW_TICK) || table.is_overdue(soon) {
            true => Some(TICK),
            false => (left.is_some() || table.game.is_ranked_live()).then_some(SLOW_TICK),
        }
    }
}

/// Whether a robot has yet to answer a claim or, with no claim open, to make the next move.
fn waits_for_robot(table: &Table) -> bool {
    let is_robot = |&seat: &Seat| table.room.sitter(seat).is_some_and(|sitter| sitter.is_robot());
    table.game.live().is_some_and(|board| match &board.request {
        Some(request) if matches!(request.ask, Ask::Claim(_)) => {
            request.waiting.iter().any(is_robot)
        }
        _ => is_robot(&board.player_of(board.turn())),
    })
}

pub(super) async fn tick(running: &RunningTable, restart: bool) -> Result<(), Status> {
    let transient = running.transient::<bridge::Bridge>();
    if restart {
        *transient.clock.lock() = Clock::default();
    }
    // Stalling must not get a side a flat average-minus in place of a worse result.
    let stalled = transient.clock.lock().stalled_side();
    for seat in stalled.into_iter().flat_map(Side::seats) {
        let removal = |table: &Table| {
            let is_late = table.is_overdue(milliseconds_since_1970() / 1000 + ROBOTS_NEED);
            let sitter = table.room.sitter(seat).filter(|p| !p.is_robot());
            let sitter = sitter.filter(|_| is_late && table.room.terms.house)?;
            Some(Input::Remove(sitter.id, "took too long over the board".to_owned()))
        };
        if running.inspect_game(removal).flatten().is_some() {
            running.commit_game(removal).await?;
        }
    }
    let is_overdue = |table: &Table| table.is_overdue(milliseconds_since_1970() / 1000);
    if running.inspect_game(is_overdue) == Some(true) {
        let expiry = Input::Game(bridge::Input::Expire(stalled));
        for input in [Input::Notice("This board has taken too long.".to_owned()), expiry] {
            running.commit_game(|table| is_overdue(table).then(|| input.clone())).await?;
        }
    }
    let late = running.inspect_game(|table| transient.clock.lock().take_late(table));
    if let Some(late @ Some(_)) = late {
        let time_up = Input::Game(bridge::Input::TimeUp);
        running
            .commit_game(|table: &Table| (table.timed_turn() == late).then(|| time_up.clone()))
            .await?;
    }
    Ok(())
}
