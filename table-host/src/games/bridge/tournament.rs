//! Running a tournament's table: its orders, the pause between boards, and what it reports.

use gps_bridge::{BySeat, BySide, Call, Card, Outcome, Seat};
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_table::bridge::{self, Ask, Bridge, Direction, Ending, Table};
use gps_table::{Input, PlayerId};
use tokio::time::Instant;
use tonic::Status;

use crate::history::History;
use crate::{RunningTable, wire};

/// A board that has ended at a tournament's table.
#[derive(Clone, Debug)]
pub struct TournamentBoard {
    pub number: u32,
    /// Whom it counts for.
    pub players: BySeat<Option<PlayerId>>,
    pub absent: BySide<bool>,
    /// `None` if it was not played to its end.
    pub outcome: Option<Outcome>,
    pub calls: Vec<Call>,
    pub cards: Vec<Card>,
    /// Each is a call's place in the auction, and its explanation.
    pub alerts: Vec<(usize, String)>,
}

/// Whom a tournament's table is waiting for.
pub struct Delay {
    /// `None` if it is a robot, the director or nobody.
    pub awaited: Option<Seat>,
    /// How many calls and cards the board has had.
    pub moves: usize,
    pub away: Vec<PlayerId>,
}

impl RunningTable {
    /// Does what a tournament says, unless the table has had that order or a later one. An order that
    /// no longer makes sense changes nothing.
    pub async fn obey(&self, listing: &str, number: i64, order: &Order) -> Result<(), Status> {
        let input = wire::order(listing, order)?;
        let decide = |history: &History| {
            let state = history.of::<Bridge>().filter(|_| history.last_order < number);
            Ok(state.and_then(|state| state.decide(input.clone()).ok()?))
        };
        self.commit(decide, Some((PlayerId::NOBODY, number.to_string()))).await.map(drop)
    }

    /// `None` unless the table plays a tournament's round against the clock.
    pub fn delay(&self) -> Option<Delay> {
        self.inspect_game(delay).flatten()
    }
}

fn delay(table: &Table) -> Option<Delay> {
    let tournament = table.game.tournament.as_ref().filter(|own| !own.is_solo && !table.closed)?;
    let board = table.game.live().filter(|_| !tournament.is_paused);
    let awaited = board.and_then(|board| match &board.request {
        Some(request) if matches!(request.ask, Ask::Claim(_)) => request.waiting.first().copied(),
        _ => Some(board.player_of(board.turn())),
    });
    Some(Delay {
        awaited: awaited.filter(|&seat| table.room.sitter(seat).is_some_and(|p| !p.is_robot())),
        moves: board.map_or(0, |board| board.calls().len() + board.cards().len()),
        away: table.room.those(|person| person.away),
    })
}

/// The board that ended between these two states, if one did.
pub(super) fn ended(before: &Table, after: &Table) -> Option<TournamentBoard> {
    let board = after.game.board.as_ref().filter(|_| before.game.live().is_some())?;
    let outcome = if let Ending::Scored(outcome) = board.ending? { Some(outcome) } else { None };
    Some(TournamentBoard {
        number: board.heading.number,
        players: after.board_players(),
        absent: after.absent_sides(),
        outcome,
        calls: board.calls().to_vec(),
        cards: board.cards().to_vec(),
        alerts: board
            .alerts_to_keep()
            .map(|alert| (alert.call, alert.explanation.clone()))
            .collect(),
    })
}

/// Ends the pause after a board once it has lasted long enough.
pub(super) async fn end_review(running: &RunningTable) -> Result<(), Status> {
    let reviewed = |table: &Table| {
        let is_pausing = table.game.tournament.is_some() && table.is_reviewing();
        table.game.board.as_ref().filter(|_| is_pausing).map(|board| board.heading.number)
    };
    let Some(number) = running.inspect_game(reviewed).flatten() else { return Ok(()) };
    let since = {
        let transient = running.transient::<Bridge>();
        let mut review = transient.review.lock();
        review.take_if(|(board, _)| *board != number);
        review.get_or_insert_with(|| (number, Instant::now())).1
    };
    if since.elapsed() >= limits::PAUSE_AFTER_A_BOARD {
        let input = Input::Game(bridge::Input::Direction(Direction::EndReview));
        let choose = |table: &Table| (reviewed(table) == Some(number)).then(|| input.clone());
        running.commit_game(choose).await?;
    }
    Ok(())
}
