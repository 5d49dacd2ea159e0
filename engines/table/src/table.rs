//! A table's state, and the two ways in which events change it.

use crate::{
    Entry, Event, Game, Input, InvalidEvent, Moment, OBSERVERS, Occupant, PlayerId, Refusal, Room,
    Step,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Table<G: Game> {
    /// The number of the last event taken in.
    pub last_event: u32,
    /// Whose knowledge this is. It is `NOBODY` for the table's runner, who knows all.
    pub you: PlayerId,
    pub room: Room<G::Seat>,
    pub game: G,
    pub closed: bool,
}

impl<G: Game> Default for Table<G> {
    fn default() -> Self {
        Self {
            last_event: 0,
            you: PlayerId::NOBODY,
            room: Room::default(),
            game: G::default(),
            closed: false,
        }
    }
}

impl<G: Game> Table<G> {
    /// What an input brings about. The table changes only when the entries are recorded.
    pub fn decide(&self, input: Input<G>, moment: Moment) -> Result<Vec<Entry<G>>, Refusal> {
        if self.closed {
            return Err(Refusal::Closed);
        }
        Step::new(self.clone(), moment).run(input)
    }

    /// Takes in the next entry of the whole history.
    pub fn record(&mut self, entry: &Entry<G>) -> Result<(), InvalidEvent> {
        self.last_event = entry.number;
        if entry.recap { Ok(()) } else { self.apply(&entry.event, &entry.audience) }
    }

    /// Takes in the next event that one person is sent. After an error the state is of no use.
    pub fn learn(&mut self, number: u32, event: &Event<G>) -> Result<(), InvalidEvent> {
        if number <= self.last_event {
            return Err(InvalidEvent(format!("event {number} came after {}", self.last_event)));
        }
        self.apply(event, &[self.you])?;
        self.last_event = number;
        Ok(())
    }

    /// The person whose knowledge this is, while they are there.
    pub fn me(&self) -> Option<&Occupant<G::Seat>> {
        self.room.person(self.you)
    }

    fn apply(&mut self, event: &Event<G>, audience: &[PlayerId]) -> Result<(), InvalidEvent> {
        let people = &mut self.room.people;
        match event {
            Event::Welcome(you) => *self = Self { you: *you, ..Self::default() },
            Event::Terms(terms) => self.room.terms = terms.clone(),
            Event::Present(person) => match people.iter().position(|known| known.id == person.id) {
                Some(place) => people[place] = person.clone(),
                None if people.len() < OBSERVERS + G::SEATS.len() => people.push(person.clone()),
                None => return Err(InvalidEvent::of("more people came than a table holds")),
            },
            Event::Left(id, _) => people.retain(|person| person.id != *id),
            Event::Said { .. } | Event::Woke { .. } | Event::Notice(_) => {}
            Event::Closed(_) => self.closed = true,
            Event::Game(event) => self.game.apply(event, audience)?,
        }
        Ok(())
    }
}
