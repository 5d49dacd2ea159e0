//! What a table needs to know of the game that is played at it.

use std::fmt::{Debug, Display};

use crate::{AnySeat, InvalidEvent, Occupant, PlayerId, Refusal, Step, Table, To};

/// How far a table that a tournament runs has got with its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The number of the board in play.
    pub board: Option<u32>,
    /// It has no board in play, and none to come.
    pub is_finished: bool,
    /// Nor is anyone still looking at the last.
    pub is_ready: bool,
}

/// A game's state, as someone knows it, and its rules.
pub trait Game: Clone + Debug + Default + PartialEq + Send + Sync + 'static {
    type Seat: Copy + Debug + Display + Eq + Into<AnySeat> + Send + Sync + 'static;
    type Command: Clone + Debug + Send + Sync;
    /// What only the table's runner may tell the game, such as a board from the service.
    type Input: Clone + Debug + Send + Sync;
    type Event: Clone + Debug + PartialEq + Send + Sync;

    const SEATS: &[Self::Seat];
    const HAS_ROBOTS: bool = false;

    /// This seat as the game knows it, if the game has it.
    fn seat(wanted: AnySeat) -> Result<Self::Seat, Refusal> {
        Self::SEATS.iter().copied().find(|&seat| seat.into() == wanted).ok_or_else(|| {
            let (first, last) = (Self::SEATS[0], Self::SEATS[Self::SEATS.len() - 1]);
            Refusal::Invalid(format!("there is no seat {wanted}; they go from {first} to {last}"))
        })
    }

    fn partner(_: Self::Seat) -> Option<Self::Seat> {
        None
    }

    fn apply(&mut self, event: &Self::Event, audience: &[PlayerId]) -> Result<(), InvalidEvent>;

    /// The events that bring a newcomer to this state, as far as they may know it.
    fn recap(&self, to: PlayerId) -> Vec<Self::Event>;

    fn command(
        step: &mut Step<Self>,
        by: &Occupant<Self::Seat>,
        command: Self::Command,
    ) -> Result<(), Refusal>;

    fn input(step: &mut Step<Self>, input: Self::Input) -> Result<(), Refusal>;

    /// Runs after every input, to do what needs nobody's say and show what has become visible.
    fn advance(_: &mut Step<Self>) {}

    /// Whether what is played here counts on a scoreboard.
    fn is_ranked(table: &Table<Self>) -> bool {
        table.room.terms.house
    }

    /// Whether something that counts is being played now. The host cannot close the table then.
    fn is_at_stake(table: &Table<Self>) -> bool;

    /// Whether robots would have to play on if everyone left.
    fn must_finish(_: &Table<Self>) -> bool {
        false
    }

    /// `None` unless a tournament runs the table. It then has no host, and the game says who may come.
    fn progress(_: &Table<Self>) -> Option<Progress> {
        None
    }

    /// Who hears talk that is meant for `to`, and whom it is then marked as being for.
    fn hearers(
        table: &Table<Self>,
        _from: &Occupant<Self::Seat>,
        to: To,
    ) -> Result<(Vec<PlayerId>, To), Refusal> {
        match to {
            To::Table => Ok((table.room.those(|_| true), to)),
            _ => Err(Refusal::Invalid("in this game all talk is for the whole table".to_owned())),
        }
    }

    /// The partner, if neither talk nor a bell may reach them now.
    fn partner_out_of_earshot(_: &Table<Self>, _from: &Occupant<Self::Seat>) -> Option<PlayerId> {
        None
    }

    /// Frees an absent player's seat, for a robot to stand in. False if nobody is absent from it.
    fn make_way_for_robot(
        _: &mut Step<Self>,
        _by: &Occupant<Self::Seat>,
        _: Self::Seat,
    ) -> Result<bool, Refusal> {
        Ok(false)
    }

    fn may_enter(_: &Table<Self>, _who: &Occupant<Self::Seat>) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether someone has seen what they must not, to play in this seat now.
    fn knows_too_much(_: &Table<Self>, _who: PlayerId, _: Self::Seat) -> bool {
        false
    }

    /// Refuses a change of seat, or makes way for it.
    fn before_seating(
        _: &mut Step<Self>,
        _who: &Occupant<Self::Seat>,
        _seat: Option<Self::Seat>,
    ) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the host may send someone away at once. If not, the game has asked the players.
    fn before_disconnecting(
        _: &mut Step<Self>,
        _who: &Occupant<Self::Seat>,
    ) -> Result<bool, Refusal> {
        Ok(true)
    }

    fn before_leaving(_: &mut Step<Self>, _who: &Occupant<Self::Seat>) {}

    fn before_closing(_: &mut Step<Self>) {}
}
