//! Coming, sitting down and going.

use crate::{Event, Game, OBSERVERS, Occupant, PlayerId, Refusal, Reservation, Step, Terms};

/// Names that are kept as invited, or as barred. The oldest makes way.
const NAMES: usize = 200;

fn add<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
    list.drain(..list.len().saturating_sub(NAMES));
}

impl<Seat> Terms<Seat> {
    fn invite(&mut self, name: &str) {
        self.barred.retain(|(_, barred)| !barred.eq_ignore_ascii_case(name));
        if !self.invites(name) {
            add(&mut self.invited, name.to_owned());
        }
    }

    fn invites(&self, name: &str) -> bool {
        self.invited.iter().any(|invited| invited.eq_ignore_ascii_case(name))
    }

    /// Neither a new name nor a new id gets round it.
    fn bars(&self, person: &Occupant<Seat>) -> bool {
        self.barred
            .iter()
            .any(|(id, name)| *id == person.id || name.eq_ignore_ascii_case(&person.name))
    }
}

impl<G: Game> Step<G> {
    pub(crate) fn enter(&mut self, person: Occupant<G::Seat>) -> Result<(), Refusal> {
        let room = &self.table.room;
        if room.named(&person.name).is_ok_and(|namesake| namesake.id != person.id) {
            return Err(Refusal::Taken(format!("someone at this table is called {}", person.name)));
        }
        G::may_enter(&self.table, &person)?;
        let (id, wanted) = (person.id, person.seat);
        if room.person(id).is_some() {
            self.change_person(id, |known| {
                *known =
                    Occupant { seat: known.seat, idle: known.idle, ready: known.ready, ..person }
            });
        } else {
            self.admit(person)?;
        }
        wanted.map_or(Ok(()), |seat| self.seat(&self.person(id)?, Some(seat)))
    }

    fn admit(&mut self, person: Occupant<G::Seat>) -> Result<(), Refusal> {
        let terms = &self.table.room.terms;
        let is_in_tournament = G::progress(&self.table).is_some();
        let is_expected = is_in_tournament
            || terms.invites(&person.name)
            || terms.reserved.iter().any(|kept| kept.name.eq_ignore_ascii_case(&person.name));
        if terms.bars(&person) {
            let cause = "the host has sent you away from this table, and must invite you back";
            return Err(Refusal::Forbidden(cause.to_owned()));
        }
        if terms.invitation_only && !is_expected {
            return Err(Refusal::Forbidden("this table is by invitation only".to_owned()));
        }
        let room = &self.table.room;
        let is_full = room.people.len() == OBSERVERS + G::SEATS.len();
        if is_full || person.seat.is_none() && room.those(|p| p.seat.is_none()).len() >= OBSERVERS {
            let cause = format!("the table has its limit of {OBSERVERS} observers");
            return Err(Refusal::PastLimit(cause));
        }

        if terms.host == PlayerId::NOBODY && !is_in_tournament {
            self.change_terms(|terms| terms.host = person.id);
        }
        self.welcome(person);
        Ok(())
    }

    /// Lets someone in as an observer, and tells them how things stand.
    pub(crate) fn welcome(&mut self, person: Occupant<G::Seat>) {
        let id = person.id;
        self.announce(Event::Present(Occupant { seat: None, ..person }));
        let room = self.table.room.clone();
        let recap = [Event::Welcome(id), Event::Terms(room.terms)].into_iter();
        let recap = recap.chain(room.people.into_iter().map(Event::Present));
        for event in recap.chain(self.table.game.recap(id).into_iter().map(Event::Game)) {
            self.push(vec![id], true, event);
        }
    }

    pub(crate) fn seat(
        &mut self,
        who: &Occupant<G::Seat>,
        seat: Option<G::Seat>,
    ) -> Result<(), Refusal> {
        if who.seat == seat {
            return Ok(());
        }
        if let Some(seat) = seat {
            // A robot makes way for a person.
            let robot = self.table.room.sitter(seat).filter(|p| p.is_robot() && !who.is_robot());
            if let Some(robot) = robot.cloned() {
                self.dismiss(&robot)?;
            }
            self.require_free(seat, &who.name)?;
        }
        G::before_seating(self, who, seat)?;
        self.change_person(who.id, |person| {
            person.seat = seat;
            person.ready &= seat.is_some();
        });
        Ok(())
    }

    pub(crate) fn free_seat(&self, for_name: &str) -> Result<G::Seat, Refusal> {
        let free = G::SEATS.iter().find(|&&seat| self.require_free(seat, for_name).is_ok());
        free.copied().ok_or_else(|| Refusal::Taken("every seat is taken".to_owned()))
    }

    fn require_free(&self, seat: G::Seat, for_name: &str) -> Result<(), Refusal> {
        let room = &self.table.room;
        let kept = room.terms.reserved.iter().find(|kept| kept.seat == seat);
        let how = match (room.sitter(seat), kept) {
            (Some(sitter), _) => format!("taken by {}", sitter.name),
            (_, Some(kept)) if !kept.name.eq_ignore_ascii_case(for_name) => {
                format!("reserved for {}", kept.name)
            }
            _ => return Ok(()),
        };
        Err(Refusal::Taken(format!("{} is {how}", seat.into().in_a_sentence())))
    }

    /// The host's word beats a reservation, and whoever has the seat changes places.
    pub(crate) fn assign(&mut self, name: &str, seat: Option<G::Seat>) -> Result<(), Refusal> {
        let who = self.table.room.named(name)?.clone();
        if who.is_robot() && seat.is_none() {
            return self.dismiss(&who);
        }
        let is_willing = who.seat.is_some() || who.id == self.table.room.terms.host;
        self.change_person(who.id, |person| person.idle |= !is_willing);
        self.change_terms(|terms| terms.reserved.retain(|kept| Some(kept.seat) != seat));
        let sitter = seat.and_then(|seat| self.table.room.sitter(seat));
        let stays = |sitter: &&Occupant<_>| !sitter.is_robot() || who.seat.is_some();
        let Some(sitter) = sitter.filter(|sitter| sitter.id != who.id).filter(stays).cloned()
        else {
            return self.seat(&who, seat);
        };
        self.seat(&sitter, None)?;
        self.seat(&who, seat)?;
        self.seat(&self.person(sitter.id)?, who.seat)
    }

    pub(crate) fn reserve(
        &mut self,
        by: &Occupant<G::Seat>,
        seat: Option<G::Seat>,
        name: Option<String>,
    ) -> Result<(), Refusal> {
        let partners = by.seat.and_then(G::partner);
        let no_seat = || Refusal::NotNow("take a seat first, to keep your partner's".to_owned());
        let seat = seat.or(partners).ok_or_else(no_seat)?;
        if Some(seat) != partners {
            self.table.room.require_host(by.id)?;
        }
        self.change_terms(|terms| terms.reserved.retain(|kept| kept.seat != seat));
        if let Some(name) = name {
            self.require_free(seat, &name)?;
            self.change_terms(|terms| terms.reserved.push(Reservation { seat, name, by: by.id }));
        }
        Ok(())
    }

    pub(crate) fn invite(&mut self, by: &Occupant<G::Seat>, name: String) -> Result<(), Refusal> {
        self.table.room.require_host(by.id)?;
        self.change_terms(|terms| terms.invite(&name));
        Ok(())
    }

    /// Those who are there count as invited, so that they can come back.
    pub(crate) fn set_invitation_only(&mut self, on: bool) {
        let people = self.table.room.people.clone();
        self.change_terms(|terms| {
            terms.invitation_only = on;
            for person in people.iter().filter(|_| on) {
                terms.invite(&person.name);
            }
        });
    }

    /// `name` may be a seat's.
    pub(crate) fn disconnect(&mut self, by: &Occupant<G::Seat>, name: &str) -> Result<(), Refusal> {
        let room = &self.table.room;
        let seat = G::SEATS.iter().find(|&&seat| seat.into().name().eq_ignore_ascii_case(name));
        let who =
            room.named(name).or_else(|unknown| seat.and_then(|&s| room.sitter(s)).ok_or(unknown));
        let who = who?.clone();
        if who.id == by.id {
            return Err(Refusal::Invalid(
                "you cannot disconnect yourself; leave the table".to_owned(),
            ));
        }
        if who.is_robot() {
            return self.dismiss(&who);
        }
        if G::before_disconnecting(self, &who)? {
            self.send_away(&who);
        }
        Ok(())
    }

    pub fn send_away(&mut self, who: &Occupant<G::Seat>) {
        self.change_terms(|terms| {
            terms.invited.retain(|name| !name.eq_ignore_ascii_case(&who.name));
            add(&mut terms.barred, (who.id, who.name.clone()));
        });
        self.leave(who, "was sent away by the host".to_owned());
    }

    pub(crate) fn leave(&mut self, who: &Occupant<G::Seat>, reason: String) {
        G::before_leaving(self, who);
        self.announce(Event::Left(who.id, reason));
        self.change_terms(|terms| terms.reserved.retain(|kept| kept.by != who.id));
        let room = &self.table.room;
        if room.terms.host == who.id {
            let people = room.people.iter().filter(|person| !person.is_robot());
            let heir = people.min_by_key(|p| (p.away, p.bot, p.seat.is_none())).map(|heir| heir.id);
            // Robots play on with no host, until someone comes.
            let heir = heir.or(G::must_finish(&self.table).then_some(PlayerId::NOBODY));
            match heir.filter(|_| room.terms.house) {
                Some(heir) => self.change_terms(|terms| terms.host = heir),
                None => self.close("its host has left".to_owned()),
            }
        }
    }

    pub(crate) fn close(&mut self, reason: String) {
        G::before_closing(self);
        self.announce(Event::Closed(reason));
    }
}
