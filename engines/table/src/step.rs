//! Working out what one input brings about.

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::{Command, Entry, Event, Game, Input, Occupant, PlayerId, Refusal, Table, Terms};

/// What the world adds to an input.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Milliseconds since 1970.
    pub time: i64,
    /// Seeds any dice or draw. It is fresh each time, so no state foretells them.
    pub luck: [u8; 32],
}

/// A copy of the table that takes in each event as it is made. A refusal drops it all.
pub struct Step<G: Game> {
    pub table: Table<G>,
    pub(crate) time: i64,
    pub(crate) luck: StdRng,
    entries: Vec<Entry<G>>,
}

impl<G: Game> Step<G> {
    pub(crate) fn new(table: Table<G>, Moment { time, luck }: Moment) -> Self {
        Self { table, time, luck: StdRng::from_seed(luck), entries: Vec::new() }
    }

    pub(crate) fn run(mut self, input: Input<G>) -> Result<Vec<Entry<G>>, Refusal> {
        let has_opened = !self.table.room.people.is_empty();
        match input {
            Input::Listed { house, listing } => {
                self.change_terms(|terms| (terms.house, terms.listing) = (house, listing));
            }
            Input::Enter(person) => self.enter(person)?,
            Input::Command(id, command) => {
                self.change_person(id, |person| (person.away, person.idle) = (false, false));
                self.command(&self.person(id)?, command)?;
            }
            Input::Away(id, away) => self.change_person(id, |person| person.away = away),
            Input::Remove(id, reason) => self.leave(&self.person(id)?, reason),
            Input::Notice(text) => self.announce(Event::Notice(text)),
            Input::Close(reason) => self.close(reason),
            Input::Game(input) => G::input(&mut self, input)?,
        }
        if !self.table.closed {
            G::advance(&mut self);
            if has_opened
                && self.table.room.terms.host == PlayerId::NOBODY
                && !G::must_finish(&self.table)
            {
                self.close("everyone has left".to_owned());
            }
        }
        Ok(self.entries)
    }

    fn command(&mut self, by: &Occupant<G::Seat>, command: Command<G>) -> Result<(), Refusal> {
        if matches!(
            command,
            Command::InvitationOnly(_)
                | Command::Assign(..)
                | Command::Disconnect(_)
                | Command::AllRobots
                | Command::NoRobots
                | Command::Close
        ) {
            self.table.room.require_host(by.id)?;
        }
        match command {
            Command::Sit(seat) => self.seat(by, seat)?,
            Command::SitAnywhere if by.seat.is_some() => {}
            Command::SitAnywhere => self.seat(by, Some(self.free_seat(&by.name)?))?,
            Command::Leave => self.leave(by, String::new()),
            Command::Say(to, text) => self.say(by, to, text)?,
            Command::Wake(name) => self.wake(by, name.as_deref())?,
            Command::Reserve(seat, name) => self.reserve(by, seat, name)?,
            Command::Invite(name) => self.invite(by, name)?,
            Command::InvitationOnly(on) => self.set_invitation_only(on),
            Command::Assign(name, seat) => self.assign(&name, seat)?,
            Command::Disconnect(name) => self.disconnect(by, &name)?,
            Command::Robot(seat) => self.call_robot(by, seat)?,
            Command::AllRobots => self.fill_with_robots()?,
            Command::NoRobots => self.dismiss_robots()?,
            Command::Close if G::is_at_stake(&self.table) => {
                return Err(Refusal::NotNow("finish this ranked game first".to_owned()));
            }
            Command::Close => self.close(format!("{} closed it", by.name)),
            Command::Game(command) => G::command(self, by, command)?,
        }
        Ok(())
    }

    /// Makes an event for these people. With none, only the table's runner learns it.
    pub fn tell(&mut self, audience: Vec<PlayerId>, event: Event<G>) {
        self.push(audience, false, event);
    }

    /// Makes an event for everyone who is there.
    pub fn announce(&mut self, event: Event<G>) {
        self.tell(self.table.room.those(|_| true), event);
    }

    /// Makes an event of the game for everyone who is there.
    pub(crate) fn show(&mut self, event: G::Event) {
        self.announce(Event::Game(event));
    }

    pub(crate) fn push(&mut self, audience: Vec<PlayerId>, recap: bool, event: Event<G>) {
        let entry = Entry { number: self.table.last_event + 1, audience, recap, event };
        self.table.record(&entry).expect("the rules make only events that fit");
        self.entries.push(entry);
    }

    pub(crate) fn person(&self, id: PlayerId) -> Result<Occupant<G::Seat>, Refusal> {
        let absent = || Refusal::Forbidden("you are not at this table; join it".to_owned());
        self.table.room.person(id).cloned().ok_or_else(absent)
    }

    pub(crate) fn change_terms(&mut self, change: impl FnOnce(&mut Terms<G::Seat>)) {
        let mut terms = self.table.room.terms.clone();
        change(&mut terms);
        if terms != self.table.room.terms {
            self.announce(Event::Terms(terms));
        }
    }

    pub(crate) fn change_person(
        &mut self,
        id: PlayerId,
        change: impl FnOnce(&mut Occupant<G::Seat>),
    ) {
        let Some(before) = self.table.room.person(id) else { return };
        let mut person = before.clone();
        change(&mut person);
        if person != *before {
            self.announce(Event::Present(person));
        }
    }
}
