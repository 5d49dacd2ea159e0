//! What a table needs to know of the game that is played at it.

use std::fmt::Debug;

use crate::{Id, Nonsense, Occupant, Refusal, Step, Table, To};

/// A game's state, as someone knows it, and its rules.
pub trait Game: Clone + Debug + Default + PartialEq {
    type Seat: Copy + Debug + Eq + 'static;
    type Command: Clone + Debug;
    /// What only the table's runner may tell the game, such as a deal or the time.
    type Input: Clone + Debug;
    type Event: Clone + Debug + PartialEq;

    const SEATS: &[Self::Seat];

    fn seat_name(seat: Self::Seat) -> &'static str;

    fn partner(seat: Self::Seat) -> Option<Self::Seat>;

    fn apply(&mut self, event: &Self::Event, audience: &[Id]) -> Result<(), Nonsense>;

    /// The events that bring a newcomer to this state, as far as they may know it.
    fn recap(&self, to: Id) -> Vec<Self::Event>;

    fn command(
        step: &mut Step<Self>,
        by: &Occupant<Self::Seat>,
        command: Self::Command,
    ) -> Result<(), Refusal>;

    fn input(step: &mut Step<Self>, input: Self::Input) -> Result<(), Refusal>;

    /// Runs after every input, to do what needs nobody's say and show what has become visible.
    fn advance(step: &mut Step<Self>);

    /// Who hears talk that is meant for `to`, and whom it is then marked as being for.
    fn hearers(
        table: &Table<Self>,
        from: &Occupant<Self::Seat>,
        to: To,
    ) -> Result<(Vec<Id>, To), Refusal>;

    fn may_enter(table: &Table<Self>, who: &Occupant<Self::Seat>) -> Result<(), Refusal>;

    /// Refuses a change of seat, or makes way for it.
    fn before_seating(
        step: &mut Step<Self>,
        who: &Occupant<Self::Seat>,
        seat: Option<Self::Seat>,
    ) -> Result<(), Refusal>;

    /// Whether the host may send someone away at once. If not, the game has asked the players.
    fn before_disconnecting(
        step: &mut Step<Self>,
        who: &Occupant<Self::Seat>,
    ) -> Result<bool, Refusal>;

    fn before_leaving(step: &mut Step<Self>, who: &Occupant<Self::Seat>);

    /// Whether the host may close the table now.
    fn may_close(table: &Table<Self>) -> Result<(), Refusal>;

    fn before_closing(step: &mut Step<Self>);
}
