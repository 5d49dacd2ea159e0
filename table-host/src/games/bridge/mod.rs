//! Running a bridge table: `dealing` gets its boards, `clock` times its moves, `robot` chooses a
//! robot's, and `reading` and `writing` are its messages.

mod clock;
mod dealing;
mod reading;
mod robot;
mod writing;

use futures_util::future::{BoxFuture, FutureExt};
use gps_bridge::{BySide, Seat, Side};
use gps_proto::inner::FinishRequest;
use gps_proto::v1::{self, BridgeScoring, TableCommand, table_command, table_event};
use gps_table::bridge::{Bridge, Command, Ending, Event, Occupant, Scoring, Table};
use parking_lot::Mutex;
pub use reading::board;
pub use writing::{host_board, report, scoring as scoring_sent};

use crate::robots::Thought;
use crate::wire::{Result, texts};
use crate::{Finished, Hosted, Running};

const SCORINGS: [(Scoring, BridgeScoring); 6] = [
    (Scoring::Rubber, BridgeScoring::Rubber),
    (Scoring::Rubber1992, BridgeScoring::Rubber1992),
    (Scoring::Chicago, BridgeScoring::Chicago),
    (Scoring::Duplicate, BridgeScoring::Duplicate),
    (Scoring::Imp, BridgeScoring::Imp),
    (Scoring::Mp, BridgeScoring::Mp),
];

#[derive(Default)]
pub struct Notes {
    /// Held while a board is fetched, which must not hold up talk.
    wait: tokio::sync::Mutex<dealing::Wait>,
    clock: Mutex<clock::Clock>,
}

impl Hosted for Bridge {
    const GAME: v1::Game = v1::Game::Bridge;

    type Notes = Notes;

    fn read_command(
        sent: &table_command::Command,
        whole: &TableCommand,
    ) -> Result<Option<Command>> {
        reading::command(sent, whole)
    }

    fn write_event(event: Event) -> table_event::Event {
        writing::event(event)
    }

    fn read_event(sent: &table_event::Event) -> Result<Option<Event>> {
        reading::event(sent)
    }

    fn view(sight: &Table) -> v1::TableView {
        writing::view(sight)
    }

    fn changes_turn(sight: &Table, event: &Event) -> bool {
        match event {
            Event::Asked(_) => sight.game.live().is_none_or(|board| board.request.is_none()),
            _ => matches!(event, Event::Dealt(_) | Event::Moved { .. } | Event::Undone(_)),
        }
    }

    fn finished(before: &Table, after: &Table) -> Vec<Finished> {
        finish(before, after).map(Finished::RankedBoard).into_iter().collect()
    }

    fn thought(sight: &Table) -> Option<Thought> {
        robot::thought(sight)
    }

    fn follow_up(table: &Running) -> BoxFuture<'_, ()> {
        dealing::deal(table).boxed()
    }

    fn tick(table: &Running, afresh: bool) -> BoxFuture<'_, Result<()>> {
        clock::tick(table, afresh).boxed()
    }
}

/// What to tell the duplicate service, if a ranked board ended between these two states.
fn finish(before: &Table, after: &Table) -> Option<FinishRequest> {
    let board = after.game.board.as_ref().filter(|_| before.game.is_ranked_live())?;
    let report = Some(report(board)?);
    let mut quitters: Vec<_> = Seat::ALL.iter().filter_map(|&seat| board.deserters[seat]).collect();
    let sides = board.deserted_sides();
    let named = |sides: BySide<bool>| texts(Side::ALL.into_iter().filter(|&side| sides[side]));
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
    quitters.retain(|&id| id > 0);
    Some(FinishRequest { quitters, ..finish })
}
