//! What a robot is asked, from what its seat has been shown, and how it reads its partner's calls.

use std::time::Duration;

use gps_bridge::{BySide, Method, Seat, Side, join_list};
use gps_bridge_robot::{Setting, System, explain_next};
use gps_proto::inner::robot_question::Game;
use gps_proto::inner::{BridgeClaim, BridgeQuestion};
use gps_proto::v1;
use gps_proto::v1::table_command::Command;
use gps_table::bridge::{Ask, Board, Occupant, Scoring, Table};

use crate::robots::{Action, RobotTurn};

const PACE: Duration = Duration::from_millis(400);
/// A lead clears the last trick from the middle of the screen.
const PACE_OF_A_LEAD: Duration = Duration::from_millis(1000);

/// A robot then withdraws its claim and plays on, so a program that answers none cannot hold up the table.
const CLAIM_STANDS: Duration = Duration::from_secs(20);

pub(super) fn turn(sight: &Table) -> Option<RobotTurn> {
    let (seat, board) = (sight.me()?.seat?, sight.game.live()?);
    if board.request.as_ref().is_some_and(|request| Some(request.by) == sight.me().map(|me| me.id))
    {
        return Some(RobotTurn {
            pace: CLAIM_STANDS,
            action: Action::Send(Command::Answer(false).into()),
        });
    }
    let is_due = match &board.request {
        Some(request) => request.waiting.contains(&seat),
        None => board.player_of(board.turn()) == seat,
    };
    if !is_due {
        return None;
    }
    let pace = match board.cards().len() {
        _ if sight.room.people.iter().all(|person| person.is_robot()) => Duration::ZERO,
        played if played > 0 && played % 4 == 0 && board.request.is_none() => PACE_OF_A_LEAD,
        _ => PACE,
    };
    let ask = |claim| Some(Action::Ask(Game::Bridge(question(sight, board, seat, claim)?)));
    let action = match board.request.as_ref().map(|request| request.ask) {
        None => ask(None)?,
        Some(Ask::Claim(total)) => {
            let by = sight.claimer()?;
            let (tricks, shown) =
                (total.count().into(), board.hands[by].map(|hand| hand.to_string()));
            ask(Some(BridgeClaim { by: by.to_string(), tricks, shown }))?
        }
        Some(Ask::Undo(_)) => Action::Send(Command::Answer(true).into()),
        // Each of the rest would let someone out of a ranked board.
        Some(Ask::Skip | Ask::Reset | Ask::Score(_) | Ask::Disconnect(_)) => {
            Action::Send(Command::Answer(false).into())
        }
    };
    Some(RobotTurn { pace, action })
}

/// It needs no solver, so it does not wait in the robots' queue.
pub(super) fn call_meanings(sight: &Table) -> Vec<v1::CallMeaning> {
    let seat = sight.me().and_then(|me| me.seat);
    let Some(board) = sight.game.live().filter(|_| sight.calls_to_robot(seat)) else {
        return Vec::new();
    };
    let (dealer, vulnerability) = (board.heading.dealer, board.heading.vulnerability);
    let systems =
        BySide(sight.game.cards_in_force().0.each_ref().map(|card| System::of_card(card)));
    let all = explain_next(Setting { dealer, vulnerability, systems }, board.calls()).into_iter();
    all.map(|one| v1::CallMeaning { call: one.call.to_string(), meaning: one.meaning }).collect()
}

/// A claim or a practice table shows a seat other hands too. The question leaves those out.
fn question(
    sight: &Table,
    board: &Board,
    seat: Seat,
    claim: Option<BridgeClaim>,
) -> Option<BridgeQuestion> {
    let rules = sight.game.rules;
    let own = if rules.scoring == Scoring::Mp { Method::Matchpoints } else { Method::CrossImps };
    let dummy = board.dummy().filter(|_| board.dummy_faced || claim.is_some());
    let is_quick_to_answer = |person: &Occupant| {
        person.is_robot()
            || person.seat.is_none_or(|at| at.side() == seat.side())
            || !person.bot && !person.away
    };
    Some(BridgeQuestion {
        seat: seat.to_string(),
        dealer: board.heading.dealer.to_string(),
        vulnerable: board.heading.vulnerability.to_string(),
        scoring: v1::Scoring::from(rules.duplicate.unwrap_or(own)).into(),
        hand: board.hands[seat]?.to_string(),
        dummy: dummy.and_then(|dummy| board.hands[dummy]).map(|hand| hand.to_string()),
        calls: join_list(board.calls()),
        cards: join_list(board.cards()),
        claim,
        may_claim: board.claims == 0
            && [1, 3].iter().any(|&turns| sight.room.sitter(seat.after(turns)).is_some())
            && !rules.practice
            && sight.room.people.iter().all(is_quick_to_answer),
        card_ns: sight.game.cards_in_force()[Side::NorthSouth].clone(),
        card_ew: sight.game.cards_in_force()[Side::EastWest].clone(),
    })
}
