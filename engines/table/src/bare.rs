//! A table with its game left out, for those who deal with tables of every game alike.

use std::convert::Infallible;

use crate::{
    AnySeat, Command, Game, Input, InvalidEvent, Occupant, PlayerId, Progress, Refusal,
    Reservation, Room, Step, Table, Terms,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bare {
    pub is_ranked: bool,
    pub is_at_stake: bool,
    /// Set if a tournament runs the table.
    pub progress: Option<Progress>,
}

impl Game for Bare {
    type Seat = AnySeat;
    type Command = Infallible;
    type Input = Infallible;
    type Event = Infallible;

    /// As many as any game has.
    const SEATS: &[AnySeat] = crate::set::Set::SEATS;

    fn seat(seat: AnySeat) -> Result<AnySeat, Refusal> {
        Ok(seat)
    }

    fn apply(&mut self, event: &Infallible, _: &[PlayerId]) -> Result<(), InvalidEvent> {
        match *event {}
    }

    fn recap(&self, _: PlayerId) -> Vec<Infallible> {
        Vec::new()
    }

    fn command(
        _: &mut Step<Self>,
        _: &Occupant<AnySeat>,
        never: Infallible,
    ) -> Result<(), Refusal> {
        match never {}
    }

    fn input(_: &mut Step<Self>, never: Infallible) -> Result<(), Refusal> {
        match never {}
    }

    fn is_at_stake(table: &Table<Self>) -> bool {
        table.game.is_at_stake
    }
}

impl<G: Game> Table<G> {
    pub fn bare(&self) -> Table<Bare> {
        let Terms { host, house, listing, invitation_only, invited, barred, reserved } =
            self.room.terms.clone();
        let reserved = reserved
            .into_iter()
            .map(|Reservation { seat, name, by }| Reservation { seat: seat.into(), name, by })
            .collect();
        let terms = Terms { host, house, listing, invitation_only, invited, barred, reserved };
        let people = self.room.people.iter().map(|p| p.clone().in_seat(p.seat.map(Into::into)));
        Table {
            last_event: self.last_event,
            you: self.you,
            room: Room { terms, people: people.collect() },
            game: Bare {
                is_ranked: G::is_ranked(self),
                is_at_stake: G::is_at_stake(self),
                progress: G::progress(self),
            },
            closed: self.closed,
        }
    }
}

impl Input<Bare> {
    /// The same input, for a table of a game.
    pub fn for_game<G: Game>(self) -> Result<Input<G>, Refusal> {
        Ok(match self {
            Self::Listed { house, listing } => Input::Listed { house, listing },
            Self::Enter(person) => {
                let seat = person.seat.map(G::seat).transpose()?;
                Input::Enter(person.in_seat(seat))
            }
            Self::Command(id, command) => Input::Command(id, command.for_game()?),
            Self::Away(id, away) => Input::Away(id, away),
            Self::Remove(id, reason) => Input::Remove(id, reason),
            Self::Notice(text) => Input::Notice(text),
            Self::Close(reason) => Input::Close(reason),
        })
    }
}

impl Command<Bare> {
    pub fn for_game<G: Game>(self) -> Result<Command<G>, Refusal> {
        let own = |seat: Option<AnySeat>| seat.map(G::seat).transpose();
        Ok(match self {
            Self::Sit(seat) => Command::Sit(own(seat)?),
            Self::SitAnywhere => Command::SitAnywhere,
            Self::Leave => Command::Leave,
            Self::Say(to, text) => Command::Say(to, text),
            Self::Wake(name) => Command::Wake(name),
            Self::Reserve(seat, name) => Command::Reserve(own(seat)?, name),
            Self::Invite(name) => Command::Invite(name),
            Self::InvitationOnly(on) => Command::InvitationOnly(on),
            Self::Assign(name, seat) => Command::Assign(name, own(seat)?),
            Self::Disconnect(name) => Command::Disconnect(name),
            Self::Robot(seat) => Command::Robot(own(seat)?),
            Self::AllRobots => Command::AllRobots,
            Self::NoRobots => Command::NoRobots,
            Self::Close => Command::Close,
        })
    }
}
