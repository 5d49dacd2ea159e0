//! Who is at a table, and on what terms.

use crate::{PlayerId, Refusal};

/// People at a table who have no seat.
pub const OBSERVERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant<Seat> {
    pub id: PlayerId,
    pub name: String,
    pub seat: Option<Seat>,
    /// The service vouches for the name.
    pub registered: bool,
    pub bot: bool,
    /// Not heard from lately.
    pub away: bool,
    /// The host seated them or the clock moved for them, and they have done nothing since.
    pub idle: bool,
    /// They want to play the next game, where the game asks for that.
    pub ready: bool,
    /// What they say of themselves, at a table with no service to ask.
    pub about: String,
}

impl<Seat> Occupant<Seat> {
    /// An observer for whom nobody vouches.
    pub fn new(id: PlayerId, name: String) -> Self {
        let (registered, bot, away, idle, ready, about) = Default::default();
        Self { id, name, seat: None, registered, bot, away, idle, ready, about }
    }

    pub fn in_seat<Other>(self, seat: Option<Other>) -> Occupant<Other> {
        let Self { id, name, registered, bot, away, idle, ready, about, .. } = self;
        Occupant { id, name, seat, registered, bot, away, idle, ready, about }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reservation<Seat> {
    pub seat: Seat,
    pub name: String,
    /// It lapses when they leave.
    pub by: PlayerId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms<Seat> {
    pub host: PlayerId,
    /// The service runs the table, so it outlives its host.
    pub house: bool,
    /// The table's id in the service's directory, or empty.
    pub listing: String,
    pub invitation_only: bool,
    pub invited: Vec<String>,
    /// Those whom the host has sent away. An invitation lets them back.
    pub barred: Vec<(PlayerId, String)>,
    pub reserved: Vec<Reservation<Seat>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room<Seat> {
    pub terms: Terms<Seat>,
    /// In order of arrival.
    pub people: Vec<Occupant<Seat>>,
}

impl<Seat> Default for Room<Seat> {
    fn default() -> Self {
        let terms = Terms {
            host: PlayerId::NOBODY,
            house: false,
            listing: String::new(),
            invitation_only: false,
            invited: Vec::new(),
            barred: Vec::new(),
            reserved: Vec::new(),
        };
        Self { terms, people: Vec::new() }
    }
}

impl<Seat: Copy + Eq> Room<Seat> {
    pub fn person(&self, id: PlayerId) -> Option<&Occupant<Seat>> {
        self.people.iter().find(|person| person.id == id)
    }

    pub fn sitter(&self, seat: Seat) -> Option<&Occupant<Seat>> {
        self.people.iter().find(|person| person.seat == Some(seat))
    }

    /// Whoever has this name, in any letter case.
    pub fn named(&self, name: &str) -> Result<&Occupant<Seat>, Refusal> {
        let found = self.people.iter().find(|person| person.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Refusal::Invalid(format!("{name} is not at this table")))
    }

    pub fn those(&self, test: impl Fn(&Occupant<Seat>) -> bool) -> Vec<PlayerId> {
        self.people.iter().filter(|person| test(person)).map(|person| person.id).collect()
    }

    pub(crate) fn require_host(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.terms.host == id {
            return Ok(());
        }
        Err(Refusal::Forbidden(match self.person(self.terms.host) {
            Some(host) => format!("only the host, {}, may do that", host.name),
            None => "only a host may do that, and this table has none".to_owned(),
        }))
    }
}
