//! Running a bridge table: `dealing` gets its boards, `clock` times its moves, and `robot` makes a
//! robot's question. A `tournament`'s table is given its boards.

mod clock;
mod dealing;
mod robot;
mod tournament;

use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt};
use gps_bridge::{BySide, Seat, Side};
use gps_proto::inner::FinishRequest;
use gps_proto::v1::CallMeaning;
use gps_table::bridge::{Bridge, Ending, Event, Occupant, Table};
use gps_table_wire::report;
use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::Status;
pub use tournament::{Delay, TournamentBoard};

use crate::robots::RobotTurn;
use crate::timers::TICK;
use crate::{Finished, Hosted, RunningTable};

#[derive(Default)]
pub struct Transient {
    /// Held while a board is fetched, which must not hold up talk.
    wait: tokio::sync::Mutex<dealing::Wait>,
    clock: Mutex<clock::Clock>,
    /// At a tournament's table, the board that is being looked at, and since when.
    review: Mutex<Option<(u32, Instant)>>,
}

impl Hosted for Bridge {
    type Transient = Transient;

    fn changes_turn(sight: &Table, event: &Event) -> bool {
        match event {
            Event::Asked(_) => sight.game.live().is_none_or(|board| board.request.is_none()),
            Event::Dealt(_) | Event::Moved { .. } | Event::Undone(_) | Event::DummyPlays(_) => true,
            _ => false,
        }
    }

    fn begins_afresh(event: &Event) -> bool {
        matches!(event, Event::Dealt(_))
    }

    fn pace(table: &Table, transient: &Transient) -> Option<Duration> {
        let of_clock = transient.clock.lock().pace(table);
        (table.game.tournament.is_some() || dealing::is_due(table)).then_some(TICK).or(of_clock)
    }

    fn finished(before: &Table, after: &Table) -> Vec<Finished> {
        Vec::from_iter(match after.game.tournament {
            Some(_) => tournament::ended(before, after).map(Finished::TournamentBoard),
            None => finish(before, after).map(Finished::RankedBoard),
        })
    }

    fn robot_seed(table: &Table) -> Option<u64> {
        let board = table.game.tournament.as_ref().and(table.game.live())?;
        let place =
            (board.heading.number as usize) << 10 | (board.calls().len() + board.cards().len());
        Some(table.game.upcoming.robot_seed ^ place as u64)
    }

    fn robot_turn(sight: &Table) -> Option<RobotTurn> {
        robot::turn(sight)
    }

    fn call_meanings(sight: &Table) -> Vec<CallMeaning> {
        robot::call_meanings(sight)
    }

    fn follow_up(table: &RunningTable) -> BoxFuture<'_, ()> {
        dealing::deal(table).boxed()
    }

    fn tick(table: &RunningTable, restart: bool) -> BoxFuture<'_, Result<(), Status>> {
        async move {
            clock::tick(table, restart).await?;
            tournament::end_review(table).await
        }
        .boxed()
    }
}

/// What to tell the duplicate service, if a ranked board ended between these two states.
fn finish(before: &Table, after: &Table) -> Option<FinishRequest> {
    let board = after.game.board.as_ref().filter(|_| before.game.is_ranked_live())?;
    let report = Some(report(board)?);
    let mut quitters: Vec<_> = Seat::ALL.iter().filter_map(|&seat| board.deserters[seat]).collect();
    let sides = board.deserted_sides();
    let named = |sides: BySide<bool>| {
        Vec::from_iter(Side::ALL.iter().filter(|&&side| sides[side]).map(Side::to_string))
    };
    let mut finish = FinishRequest { report, deserted: named(sides), ..Default::default() };
    if let Some(Ending::Forfeited(forfeited)) = board.ending {
        // A side that nobody left has stalled until the board expired: those who are away, or both.
        for side in Side::ALL.into_iter().filter(|&side| forfeited[side] && !sides[side]) {
            let is_of_side = |person: &Occupant| person.seat.is_some_and(|s| s.side() == side);
            let gone = before.room.those(|person| {
                is_of_side(person) && (person.away || after.room.person(person.id).is_none())
            });
            quitters.extend(if gone.is_empty() { before.room.those(is_of_side) } else { gone });
        }
        (finish.forfeited, finish.deserted) = (named(forfeited), Vec::new());
    }
    let quitters = quitters.into_iter().filter(|id| !id.is_robot()).map(|id| id.0).collect();
    Some(FinishRequest { quitters, ..finish })
}
