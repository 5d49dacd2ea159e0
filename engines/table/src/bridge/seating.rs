//! Who may come, sit and go while a hand is being played.

use gps_bridge::{BySide, Seat, Side};

use super::{
    Ending, Event, Kibitzers, Occupant, Step, Table, announce, consent, dealing, hosting, not_now,
    stand_ins, tournament,
};
use crate::{PlayerId, Refusal};

pub(super) const ROBOTS_UNRANKED: &str = "robots play ranked boards only at a house table";

impl Table {
    /// Whether someone who has no seat may take this one now. A robot would make way for them.
    pub fn may_take(&self, who: &Occupant, seat: Seat) -> bool {
        let mut kept = self.room.terms.reserved.iter().filter(|kept| kept.seat == seat);
        let board = self.game.live().filter(|_| !self.game.rules.practice);
        who.seat.is_none()
            && self.game.tournament.is_none()
            && self.room.sitter(seat).is_none_or(Occupant::is_robot)
            && kept.all(|kept| kept.name.eq_ignore_ascii_case(&who.name))
            && board.is_none_or(|board| {
                board.heading.ranked.is_none()
                    && (board.calls().is_empty() || !board.knows_too_much(who.id, Some(seat)))
            })
    }

    /// Until the table is full, someone with no seat may be about to take one.
    fn is_unwanted_kibitzer(&self, who: &Occupant) -> bool {
        let is_full = Seat::ALL.iter().all(|&seat| self.room.sitter(seat).is_some());
        self.game.rules.kibitzers == Kibitzers::None
            && is_full
            && who.seat.is_none()
            && ![who.id, PlayerId::NOBODY].contains(&self.room.terms.host)
            && self.game.seat_held_for(who.id).is_none()
    }
}

pub(super) fn send_kibitzers_out(step: &mut Step) {
    for person in step.table.room.people.clone() {
        if step.table.is_unwanted_kibitzer(&person) {
            step.leave(&person, "may not kibitz here".to_owned());
        }
    }
}

pub(super) fn may_enter(table: &Table, who: &Occupant) -> Result<(), Refusal> {
    let belongs = table.room.person(who.id).is_some() || table.game.seat_held_for(who.id).is_some();
    if table.game.tournament.is_some() && !belongs {
        let cause = "a tournament's table has no kibitzers, since others have its boards to play";
        return Err(Refusal::Forbidden(cause.to_owned()));
    }
    if who.is_robot() && !who.registered && table.game.rules.duplicate.is_some() {
        return not_now(ROBOTS_UNRANKED);
    }
    if !who.registered && (table.game.rules.duplicate.is_some() || table.game.is_ranked_live()) {
        let cause = "this table plays ranked boards, so you must be logged in to its service";
        return Err(Refusal::Forbidden(cause.to_owned()));
    }
    if !who.is_robot() && table.room.person(who.id).is_none() && table.is_unwanted_kibitzer(who) {
        let cause = "the host allows no kibitzers, and every seat is taken";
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
    if game.tournament.is_some() && !stand_ins::is_giving_back(&step.table, who, seat) {
        return Err(Refusal::Forbidden(
            "in a tournament only the director changes seats".to_owned(),
        ));
    }
    let Some(board) = game.live().filter(|_| !game.rules.practice) else { return Ok(()) };
    if stand_ins::is_giving_back(&step.table, who, seat) {
        consent::lapse(step);
        return Ok(());
    }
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
    if who.is_robot() {
        return;
    } else if step.table.game.tournament.is_some() {
        return tournament::before_leaving(step, who, seat);
    }
    let is_sent_away = step.table.room.terms.barred.iter().any(|&(id, _)| id == who.id);
    if !is_sent_away && (who.away || step.table.game.live().is_some()) {
        stand_ins::hold(step, who, seat);
    }
    if step.table.game.is_ranked_live() && step.table.room.terms.house {
        announce(step, Event::Deserted(seat, who.id));
    } else if step.table.game.is_ranked_live() {
        let is_away = |&other: &Seat| step.table.room.sitter(other).is_none_or(|p| p.away);
        let has_quit =
            |side: Side| side == seat.side() || who.away && side.seats().iter().any(is_away);
        dealing::end(step, Ending::Forfeited(BySide(Side::ALL.map(has_quit))));
    }
}
