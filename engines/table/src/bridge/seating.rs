//! Who may come, sit and go while a hand is being played.

use gps_bridge::{BySide, Seat, Side};

use super::{Ending, Event, Occupant, Step, Table, announce, consent, dealing, hosting, not_now};
use crate::Refusal;

pub(super) const ROBOTS_UNRANKED: &str = "robots play ranked boards only at a house table";

pub(super) fn may_enter(table: &Table, who: &Occupant) -> Result<(), Refusal> {
    if who.is_robot() && !who.registered && table.game.rules.duplicate.is_some() {
        return not_now(ROBOTS_UNRANKED);
    }
    if !who.registered && (table.game.rules.duplicate.is_some() || table.game.is_ranked_live()) {
        let cause = "this table plays ranked boards, so you must be logged in to its service";
        return Err(Refusal::Forbidden(cause.to_owned()));
    }
    Ok(())
}

pub(super) fn before_seating(
    step: &mut Step,
    who: &Occupant,
    seat: Option<Seat>,
) -> Result<(), Refusal> {
    let game = &step.table.game;
    let Some(board) = game.live().filter(|_| !game.rules.practice) else { return Ok(()) };
    if board.heading.ranked.is_some() {
        return not_now("nobody changes seats during a ranked board");
    }
    if seat.is_some() && board.knows_too_much(who.id, seat) {
        if !board.calls().is_empty() {
            return not_now(&format!(
                "{} has seen other cards, so must wait for the next hand",
                who.name
            ));
        }
        dealing::skip(step, 0);
    }
    consent::lapse(step);
    Ok(())
}

/// At a house table a robot finishes a ranked board for whoever leaves it. Elsewhere leaving forfeits
/// it, for the other side too if one of them is away as well.
pub(super) fn before_leaving(step: &mut Step, who: &Occupant) {
    if who.id == step.table.room.terms.host {
        hosting::change_rules(step, |rules| rules.host_deals = false);
    }
    let Some(seat) = who.seat else { return };
    consent::lapse(step);
    if step.table.game.is_ranked_live() && step.table.room.terms.house {
        announce(step, Event::Deserted(seat, who.id));
    } else if step.table.game.is_ranked_live() {
        let is_away = |&other: &Seat| step.table.room.sitter(other).is_none_or(|p| p.away);
        let has_quit =
            |side: Side| side == seat.side() || who.away && side.seats().iter().any(is_away);
        dealing::end(step, Ending::Forfeited(BySide(Side::ALL.map(has_quit))));
    }
}

pub(super) fn seat_stand_ins(step: &mut Step) {
    for seat in Seat::ALL {
        let is_deserted = step.table.game.live().is_some_and(|b| b.deserters[seat].is_some());
        if is_deserted && step.table.room.sitter(seat).is_none() && step.stand_in(seat).is_err() {
            dealing::skip(step, 1);
        }
    }
}

/// So that the seats are free for people again.
pub(super) fn dismiss_stand_ins(step: &mut Step) {
    for seat in Seat::ALL {
        let was_deserted = step.table.game.board.as_ref().and_then(|board| board.deserters[seat]);
        if let Some(robot) = was_deserted.and(step.table.room.sitter(seat)).cloned() {
            step.leave(&robot, String::new());
        }
    }
}
