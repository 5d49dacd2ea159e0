//! The commands, inputs and events of bridge.

use std::fmt;

use gps_bridge::{Call, Card, Deal, Hand, Method, Seat, Side, Tricks};

use super::{
    Alert, Direction, Ending, Heading, Held, Kibitzers, Question, Rules, Scoring, Sheet,
    Tournament, Upcoming,
};
use crate::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Call(Call),
    Card(Card),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call(call) => call.fmt(f),
            Self::Card(card) => card.fmt(f),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    /// A call may come with an alert, whose explanation may be empty.
    Move(Move, Option<String>),
    /// Alerts the partner's last call.
    Alert(String),
    /// Asks the opponent who made this call what it means.
    Ask(usize),
    /// Alerts or explains one's own call.
    Explain(usize, String),
    /// So many more tricks for one's own side; if negative, all but so many; if none, all.
    Claim(Option<i32>),
    Undo,
    Answer(bool),
    Ready,
    Spectate(Vec<Seat>),
    ConventionCard(String),
    Host(Order),
}

/// What only the host may say.
#[derive(Clone, Debug)]
pub enum Order {
    HostDeals(bool),
    /// The board that the table wants, while the host deals.
    Deal(Deal, Heading),
    Duplicate(Option<Method>),
    Score(Scoring),
    ClearScore,
    Skip(u32),
    Reset,
    Formal(bool),
    Practice(bool),
    Autopass(bool),
    Clock(u32),
    PlayForRobot(bool),
    Kibitzers(Kibitzers),
}

#[derive(Clone, Debug)]
pub enum Input {
    /// The board that the table [wants](super::Table::wants_board). One from the service has its
    /// own heading.
    Deal(Deal, Option<Heading>),
    /// The [clock](super::Table::clock) has run out.
    TimeUp,
    /// The service will soon stop waiting for this board. The side that has stalled, if one has, forfeits.
    Expire(Option<Side>),
    /// From the tournament that runs the table.
    Direction(Direction),
}

/// Something that needs consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// Declarer's total for the hand, whoever claims.
    Claim(Tricks),
    /// To go back to when so many calls and cards had been made.
    Undo(usize),
    Skip,
    Reset,
    Score(Scoring),
    Disconnect(PlayerId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub by: PlayerId,
    pub ask: Ask,
    /// Those who have yet to agree.
    pub waiting: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Rules(Rules),
    Sheet(Sheet),
    ConventionCard(Side, String),
    Reviewing(Vec<PlayerId>),
    Dealt(Heading),
    /// A seat's thirteen cards, those played included.
    Shown(Seat, Hand),
    Moved {
        seat: Seat,
        made: Move,
        by_clock: bool,
    },
    Alerted(Alert),
    Questioned {
        question: Question,
        answered: bool,
    },
    /// Whether the person in dummy's seat now plays both hands, for a robot declarer.
    DummyPlays(bool),
    /// For whom a seat is now held, if anyone.
    Held(Seat, Option<Held>),
    /// A request was made, or one more has agreed to it.
    Asked(Request),
    Settled {
        granted: bool,
    },
    /// Only so many calls and cards stand.
    Undone(usize),
    /// This person left this seat during a ranked board, which a robot finishes.
    Deserted(Seat, PlayerId),
    Ended(Ending),
    /// The table is a tournament's, or its clock has changed.
    Tournament(Tournament),
    /// It is for nobody but the table's runner.
    Upcoming(Upcoming),
}
