//! Completing a round: every board that a table did not finish gets a score.

use std::collections::HashMap;

use gps_bridge::{Auction, BySeat, BySide, Call, Contract, Doubling, Play, Seat, Side, Strain};
use gps_platform::{Error, Result};
use gps_robot_queue::{Priority, Queue};
use gps_tournament::{clear_tricks, slow_side};
use sqlx::PgConnection;

use crate::field::Field;
use crate::store::entries;
use crate::store::results::{self, Board, TableResult};
use crate::store::tables::Table;
use crate::tournament::Tournament;

/// The auction that these calls make, as far as they are legal.
pub(crate) fn auction(dealer: Seat, calls: &[Call]) -> Auction {
    let mut auction = Auction::new(dealer);
    let _ = calls.iter().try_for_each(|&call| auction.call(call));
    auction
}

pub(crate) fn slow(tournament: &Tournament, table: &Table) -> Option<Side> {
    slow_side(table.seconds, tournament.round_length().as_seconds_f64())
}

pub(crate) async fn complete_round(
    tx: &mut PgConnection,
    tournament: &Tournament,
    tables: &[Table],
) -> Result<()> {
    let numbers = tournament.boards_of(tournament.round);
    let boards = results::boards(tx, tournament.id, numbers.clone()).await?;
    let reported = results::of(tx, tournament.id, numbers, None).await?;
    if reported.len() == boards.len() * tables.len() && reported.iter().all(|one| one.is_finished) {
        return Ok(());
    }
    let reported = reported.into_iter().map(|one| ([one.board, one.table], one));
    let mut reported = HashMap::<_, _>::from_iter(reported);
    let field = Field::of(entries::of(tx, tournament.id, None).await?);
    let mut settled = Vec::new();
    for table in tables {
        let at_fault = at_fault(tournament, &field, table)?;
        let mut players = BySeat::default();
        for board in &boards {
            let mut result =
                reported.remove(&[board.number, table.number]).unwrap_or_else(|| TableResult {
                    board: board.number,
                    table: table.number,
                    players,
                    ..TableResult::default()
                });
            players = result.players;
            if !result.is_finished {
                credit_the_innocent(tournament, &field, table, &mut result, at_fault)?;
                settled.push(settle(board, result, at_fault).await?);
            }
        }
    }
    results::put(tx, tournament.id, &settled).await
}

/// Whose fault it is if a table has not finished: a side that is not there, or else the slow one.
fn at_fault(tournament: &Tournament, field: &Field, table: &Table) -> Result<BySide<bool>> {
    let mut at_fault = BySide([false; 2]);
    for side in Side::ALL {
        let Some(pair) = table.pairs[side] else { continue };
        let members = field.pair(tournament, pair)?;
        at_fault[side] =
            tournament.is_solo() || members.iter().any(|one| one.is_active && one.is_absent);
    }
    if let Some(side) = slow(tournament, table).filter(|_| at_fault.0 == [false; 2]) {
        at_fault[side] = true;
    }
    Ok(at_fault)
}

/// Someone who was at the table, and was given no turn, has still had the board.
fn credit_the_innocent(
    tournament: &Tournament,
    field: &Field,
    table: &Table,
    result: &mut TableResult,
    at_fault: BySide<bool>,
) -> Result<()> {
    for side in Side::ALL.into_iter().filter(|&side| !at_fault[side] && !result.at_fault[side]) {
        let Some(pair) = table.pairs[side] else { continue };
        for member in field.pair(tournament, pair)?.into_iter().filter(|one| one.is_active) {
            result.players[member.seat_on(side)].get_or_insert(member.account.id);
        }
    }
    Ok(())
}

/// Whether an auction that is not over has all but reached its contract: one more pass would end it,
/// or a game is doubled. An average would let a side stall its way out of that contract.
fn is_all_but_over(auction: &Auction, calls: &[Call]) -> bool {
    auction.contract().is_some_and(|(Contract { bid, doubling }, _)| {
        let is_high = bid.level() >= 4 || (bid.level(), bid.strain()) == (3, Strain::NoTrump);
        calls.ends_with(&[Call::Pass; 2]) || is_high && doubling != Doubling::Undoubled
    })
}

/// A board that has no contract is averaged. One that has is scored as it must end, if that is clear.
/// If not, it is scored by perfect play from where it stopped, so that stalling cannot escape a bad
/// result. Unless it is clear or was not begun, it is marked for the director.
async fn settle(
    board: &Board,
    mut result: TableResult,
    at_fault: BySide<bool>,
) -> Result<TableResult> {
    let mut auction = auction(board.dealer, &result.calls);
    let (mut is_clear, was_over) = (false, auction.is_over());
    if is_all_but_over(&auction, &result.calls) {
        while !auction.is_over() && auction.call(Call::Pass).is_ok() {
            result.calls.push(Call::Pass);
        }
    }
    if let Some((contract, declarer)) = auction.contract().filter(|_| auction.is_over()) {
        let tricks;
        (tricks, is_clear) = play_out(board, &result, contract, declarer).await?;
        (result.is_finished, result.tricks) = (true, Some(tricks));
    }
    if !(is_clear && was_over) {
        result.is_unsettled = !result.calls.is_empty();
        result.at_fault = BySide(Side::ALL.map(|side| result.at_fault[side] || at_fault[side]));
    }
    Ok(result)
}

/// Declarer's total, and whether it is clear.
async fn play_out(
    board: &Board,
    result: &TableResult,
    contract: Contract,
    declarer: Seat,
) -> Result<(u8, bool)> {
    let (deal, strain, cards) = (board.deal, contract.bid.strain(), result.cards.clone());
    let work = Queue::shared().run(Priority::Seat, move |solver, _| {
        let mut play = Play::new(&deal, strain, declarer);
        let _ = cards.iter().try_for_each(|&card| play.play(card));
        match clear_tricks(&play, declarer.side()) {
            Some(tricks) => (tricks, true),
            None => (solver.review(&deal, strain, declarer, &cards).at_end, false),
        }
    });
    work.await.map_err(Error::internal)
}
