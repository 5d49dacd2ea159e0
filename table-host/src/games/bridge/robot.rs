//! A robot's call, card or answer, from what it has been shown.

use std::time::{Duration, Instant};

use gps_bridge::{Method, Seat};
use gps_bridge_robot::{Claim, Effort, Thinking, View, accepts_claim, choose_call, choose_card};
use gps_proto::limits;
use gps_proto::v1::TableCommand;
use gps_proto::v1::table_command::Command;
use gps_table::bridge::{Ask, Board, Scoring, Table};

use crate::robots::{Mind, Thought};

const PACE: Duration = Duration::from_millis(400);
/// A lead clears the last trick from the middle of the screen.
const PACE_OF_A_LEAD: Duration = Duration::from_millis(1000);

pub(super) fn thought(sight: &Table) -> Option<Thought> {
    let (seat, board) = (sight.me()?.seat?, sight.game.live()?);
    let is_due = match &board.request {
        Some(request) => request.waiting.contains(&seat),
        None => board.player_of(board.turn()) == seat,
    };
    let pace = match board.cards().len() {
        _ if sight.room.people.iter().all(|person| person.is_robot()) => Duration::ZERO,
        played if played > 0 && played % 4 == 0 && board.request.is_none() => PACE_OF_A_LEAD,
        _ => PACE,
    };
    let sight = is_due.then(|| sight.clone())?;
    Some(Thought::new(pace, sight.last_event, move |mind| choose(&sight, seat, mind)))
}

fn choose(sight: &Table, seat: Seat, mind: &mut Mind) -> Option<TableCommand> {
    let (board, deadline) = (sight.game.live()?, mind.deadline);
    let view = view(sight, board, seat)?;
    let stop = || Instant::now() >= deadline;
    let thinking = Thinking { effort: Effort::FULL, seed: rand::random(), stop: &stop };
    if let Some(request) = &board.request {
        let agrees = match request.ask {
            Ask::Claim(total) => {
                let (_, by) = board.contract()?;
                let claim = Claim { by, tricks: total.count(), shown: board.hands[by] };
                accepts_claim(&view, claim, mind.solver(), thinking)
            }
            Ask::Undo(_) => true,
            // Each of the rest would let someone out of a ranked board.
            Ask::Skip | Ask::Reset | Ask::Score(_) | Ask::Disconnect(_) => false,
        };
        return Some(Command::Answer(agrees).into());
    }
    if board.play.is_some() {
        return Some(
            Command::Move(choose_card(&view, mind.solver(), thinking)?.to_string()).into(),
        );
    }
    let chosen = choose_call(&view)?;
    let explanation = Some(chosen.meaning.chars().take(limits::LINE_CHARS).collect());
    Some(TableCommand { explanation, ..Command::Move(chosen.call.to_string()).into() })
}

/// A claim or a practice table shows it other hands too. It is not told of those.
fn view<'a>(sight: &Table, board: &'a Board, seat: Seat) -> Option<View<'a>> {
    let rules = sight.game.rules;
    let own = if rules.scoring == Scoring::Mp { Method::Matchpoints } else { Method::CrossImps };
    let is_claimed = board.request.is_some();
    let dummy = board.dummy().filter(|_| board.dummy_faced || is_claimed);
    Some(View {
        seat,
        dealer: board.heading.dealer,
        vulnerability: board.heading.vulnerability,
        scoring: rules.duplicate.unwrap_or(own),
        hand: board.hands[seat]?,
        dummy: dummy.and_then(|dummy| board.hands[dummy]),
        calls: board.calls(),
        cards: board.cards(),
    })
}
