//! Robots that play for people who have gone, and people who play for a robot declarer.

use gps_bridge::Seat;

use super::{Event, Held, Occupant, Step, Table, announce, consent, dealing, not_now, seating};
use crate::Refusal;

impl Table {
    /// Whether this seat's player is away, or has gone and left it empty.
    pub fn lacks_its_player(&self, seat: Seat) -> bool {
        self.room.sitter(seat).map_or(self.game.held[seat].is_some(), |sitter| sitter.away)
    }

    /// Whether someone may have a robot stand in at a seat that lacks its player. The host cannot be
    /// the only one who may, since it may be the host who is away.
    pub fn may_call_stand_in(&self, by: &Occupant, seat: Seat) -> Result<(), Refusal> {
        let (game, terms) = (&self.game, &self.room.terms);
        if !terms.house && (game.rules.duplicate.is_some() || game.is_ranked_live()) {
            return not_now(seating::ROBOTS_UNRANKED);
        }
        if (game.is_ranked_live() || game.tournament.is_some()) && by.seat != Some(seat.after(2)) {
            let cause =
                "on a ranked board a stand-in costs that side, so only the partner may ask for one";
            return Err(Refusal::Forbidden(cause.to_owned()));
        }
        if by.seat.is_some() { Ok(()) } else { self.room.require_host(by.id) }
    }

    /// The person for whom a seat is held, if they are back and it can be theirs now.
    fn returner(&self, seat: Seat) -> Option<&Occupant> {
        let person = self.room.person(self.game.held[seat].as_ref()?.id)?;
        let mut kept = self.room.terms.reserved.iter().filter(|kept| kept.seat == seat);
        // The service dealt any later ranked board to the robot, and not to them.
        let ranked = self.game.live().filter(|board| board.heading.ranked.is_some());
        let ranked = ranked.filter(|_| self.game.tournament.is_none());
        let is_due = !person.away
            && person.seat.is_none()
            && self.room.sitter(seat).is_none_or(Occupant::is_robot)
            && kept.all(|kept| kept.name.eq_ignore_ascii_case(&person.name))
            && ranked.is_none_or(|board| board.deserters[seat] == Some(person.id));
        is_due.then_some(person)
    }
}

pub(super) fn hold(step: &mut Step, who: &Occupant, seat: Seat) {
    announce(step, Event::Held(seat, Some(Held { id: who.id, name: who.name.clone() })));
}

/// Frees the seat of an absent player for a robot. False if its player is not absent.
pub(super) fn make_way(step: &mut Step, by: &Occupant, seat: Seat) -> Result<bool, Refusal> {
    if !step.table.lacks_its_player(seat) {
        return Ok(false);
    }
    step.table.may_call_stand_in(by, seat)?;
    consent::lapse(step);
    if let Some(absent) = step.table.room.sitter(seat).cloned() {
        hold(step, &absent, seat);
        if step.table.game.is_ranked_live() {
            announce(step, Event::Deserted(seat, absent.id));
        }
        step.change_person(absent.id, |person| person.seat = None);
    }
    Ok(true)
}

/// Whether a change of seat is a robot making way for a player who has returned, or that player
/// sitting down. They have seen nothing that they did not see in that seat.
pub(super) fn is_giving_back(table: &Table, who: &Occupant, to: Option<Seat>) -> bool {
    match to {
        Some(seat) => table.returner(seat).is_some_and(|returner| returner.id == who.id),
        None => who.seat.is_some_and(|seat| table.returner(seat).is_some()),
    }
}

pub(super) fn give_seats_back(step: &mut Step) {
    for seat in Seat::ALL {
        if let Some(returner) = step.table.returner(seat).cloned() {
            consent::lapse(step);
            if let Some(robot) = step.table.room.sitter(seat).cloned() {
                step.leave(&robot, String::new());
            }
            step.change_person(returner.id, |person| person.seat = Some(seat));
        }
        let (room, held) = (&step.table.room, step.table.game.held[seat].as_ref());
        let is_taken = room.sitter(seat).is_some_and(|sitter| !sitter.is_robot());
        if held
            .is_some_and(|held| is_taken || room.person(held.id).is_some_and(|p| p.seat.is_some()))
        {
            announce(step, Event::Held(seat, None));
        }
    }
}

pub(super) fn seat_for_deserters(step: &mut Step) {
    for seat in Seat::ALL {
        let is_deserted = step.table.game.live().is_some_and(|b| b.deserters[seat].is_some());
        if is_deserted && step.table.room.sitter(seat).is_none() && step.stand_in(seat).is_err() {
            dealing::skip(step, 1);
        }
    }
}

/// Sends away the robots that finished a ranked board, so that the seats are free for people again.
pub(super) fn dismiss(step: &mut Step) {
    for seat in Seat::ALL {
        let was_deserted = step.table.game.board.as_ref().and_then(|board| board.deserters[seat]);
        let robot = was_deserted.and(step.table.room.sitter(seat)).filter(|p| p.is_robot());
        if let Some(robot) = robot.cloned() {
            step.leave(&robot, String::new());
        }
    }
}

/// Gives the hand to a robot declarer's partner, and back when either seat changes hands.
pub(super) fn settle_who_declares(step: &mut Step) {
    let (room, rules) = (&step.table.room, step.table.game.rules);
    let Some(board) = step.table.game.live() else { return };
    let Some(dummy) = board.dummy() else { return };
    let has_seen_a_defender =
        |person: &Occupant| [1, 3].iter().any(|&turn| board.has_seen(person.id, dummy.after(turn)));
    // A defender's claim shows cards to whoever is playing, and must not cost them the hand.
    let may_play = |p: &Occupant| !p.is_robot() && (board.dummy_plays || !has_seen_a_defender(p));
    let plays = rules.play_for_robot
        && !rules.practice
        && room.sitter(dummy.after(2)).is_some_and(Occupant::is_robot)
        && room.sitter(dummy).is_some_and(may_play);
    if plays != board.dummy_plays {
        consent::lapse(step);
        announce(step, Event::DummyPlays(plays));
    }
}
