//! Starting a game that any number can play: it begins when all who are seated are ready.

use crate::{Game, Occupant, Refusal, Step};

impl<G: Game> Step<G> {
    pub(crate) fn get_ready(&mut self, who: &Occupant<G::Seat>) -> Result<(), Refusal> {
        if who.seat.is_none() {
            self.seat(who, Some(self.free_seat(&who.name)?))?;
        }
        self.change_person(who.id, |person| person.ready = true);
        Ok(())
    }

    /// Those who start a game now, if any do. With `at_once` nobody is waited for.
    pub(crate) fn starters(&mut self, at_once: bool) -> Vec<Occupant<G::Seat>> {
        let room = &self.table.room;
        let seated = G::SEATS.iter().filter_map(|&seat| room.sitter(seat));
        let (ready, late): (Vec<_>, Vec<_>) =
            seated.filter(|p| !p.away).cloned().partition(|p| p.ready || p.is_robot());
        if ready.iter().all(Occupant::is_robot) || !at_once && !late.is_empty() {
            return Vec::new();
        }
        for id in room.those(|person| person.ready) {
            self.change_person(id, |person| person.ready = false);
        }
        ready
    }
}
