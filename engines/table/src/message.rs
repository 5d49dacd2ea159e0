//! What goes into a table, and what comes out.

use crate::{Game, Occupant, PlayerId, Terms};

/// Something that happens to a table. Only a command comes from a person; whoever runs the table
/// vouches for the rest.
#[derive(Clone, Debug)]
pub enum Input<G: Game> {
    /// Says where the table runs, and what its id in the directory is.
    Listed {
        house: bool,
        listing: String,
    },
    /// Someone comes, asking for any seat that they have here. The first is the host. For someone
    /// who is there already, it brings their name and details up to date.
    Enter(Occupant<G::Seat>),
    Command(PlayerId, Command<G>),
    Away(PlayerId, bool),
    /// Someone is put out, for this reason.
    Remove(PlayerId, String),
    Notice(String),
    Close(String),
    Game(G::Input),
}

#[derive(Clone, Debug)]
pub enum Command<G: Game> {
    /// With no seat, to observe.
    Sit(Option<G::Seat>),
    /// Takes the first free seat, unless they have one.
    SitAnywhere,
    Leave,
    Say(To, String),
    /// A name, `ALL`, or with none the partner.
    Wake(Option<String>),
    /// Keeps a seat for a name, or with none frees it. With no seat, it is the partner's.
    Reserve(Option<G::Seat>, Option<String>),
    Invite(String),
    InvitationOnly(bool),
    Assign(String, Option<G::Seat>),
    Disconnect(String),
    /// Seats a robot there, or in the first free seat. It may stand in for someone who is absent.
    Robot(Option<G::Seat>),
    AllRobots,
    NoRobots,
    Close,
    Game(G::Command),
}

/// Whom talk is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum To {
    Table,
    Opponents,
    /// The opponent who plays next after the speaker.
    Left,
    Right,
    /// Those who see hands that the players do not.
    Spectators,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event<G: Game> {
    /// The first event of a stay. What was known before is forgotten, and a recap follows.
    Welcome(PlayerId),
    Terms(Terms<G::Seat>),
    /// Someone came, or something about them changed.
    Present(Occupant<G::Seat>),
    /// With the reason, unless they chose to go.
    Left(PlayerId, String),
    Said {
        from: String,
        to: To,
        text: String,
    },
    Woke {
        from: String,
    },
    Notice(String),
    Closed(String),
    Game(G::Event),
}

/// An event in a table's history.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry<G: Game> {
    /// From 1, with no gaps.
    pub number: u32,
    /// Those who may ever be sent it.
    pub audience: Vec<PlayerId>,
    /// It tells a newcomer how things stand, and changes nothing.
    pub recap: bool,
    pub event: Event<G>,
}

/// Why an input changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Against the rules, or out of turn.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotNow(String),
    #[error("{0}")]
    Forbidden(String),
    /// Someone else has that seat or name.
    #[error("{0}")]
    Taken(String),
    #[error("{0}")]
    PastLimit(String),
    #[error("the table has closed")]
    Closed,
}

/// An event that no honest table would send.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidEvent(pub String);

impl InvalidEvent {
    pub fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
