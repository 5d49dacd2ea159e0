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

/// A side has stalled if a board expires after waiting so long for it. Less means an outage.
const STALLING: Duration = Duration::from_secs(30 * 60);
/// Seconds before a board expires at which robots take over from such a side.
const ROBOTS_NEED: i64 = 600;

#[derive(Default)]
pub(super) struct Clock {
    /// The turn that is being timed, the time that it has used, and as of when.
    turn: Option<(Turn, Duration, Instant)>,
    /// The last run found a limit in force. Without one, the table may not have ticked since.
    was_running: bool,
    /// How long each side has kept this hand waiting, absences included.
    delays: BySide<Duration>,
    /// How long robots have.
    robots_delay: Duration,
}

impl Clock {
    /// The side that is most to blame for the hand's length, if it is more so than the robots.
    fn stalled_side(&self) -> Option<Side> {
        let slower = Side::ALL.into_iter().max_by_key(|&side| self.delays[side]);
        slower.filter(|&side| self.delays[side] >= STALLING.max(self.robots_delay))
    }

    /// Adds the time since the last run, and returns the turn if its time is up.
    fn run(&mut self, table: &Table) -> Option<Turn> {
        let waits_for_robot = waits_for_robot(table);
        let (current, limit) = (table.timed_turn(), table.clock().filter(|_| !waits_for_robot));
        match (&self.turn, &current, table.delaying_side()) {
            (Some((was, _, since)), Some(now), Some(side)) if was.heading == now.heading => {
                let delay =
                    if waits_for_robot { &mut self.robots_delay } else { &mut self.delays[side] };
                *delay += since.elapsed();
            }
            (None, Some(_), _) => {}
            _ => (self.delays, self.robots_delay) = Default::default(),
        }
        let same = self.turn.take().filter(|(turn, ..)| Some(turn) == current.as_ref());
        // The clock stands still while the player is away, or a robot thinks.
        let has_run = std::mem::replace(&mut self.was_running, limit.is_some()) && limit.is_some();
        let used = same.map_or(
            Duration::ZERO,
            |(_, used, since)| {
                if has_run { used + since.elapsed() } else { used }
            },
        );
        if limit.is_some_and(|seconds| used.as_secs() >= seconds.into()) {
            return current;
        }
        self.turn = current.map(|turn| (turn, used, Instant::now()));
        None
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
    if let Some(late @ Some(_)) = running.inspect_game(|table| transient.clock.lock().run(table)) {
        let time_up = Input::Game(bridge::Input::TimeUp);
        running
            .commit_game(|table: &Table| (table.timed_turn() == late).then(|| time_up.clone()))
            .await?;
    }
    Ok(())
}
