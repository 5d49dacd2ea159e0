//! What running a table needs of each game, beyond its rules.

mod bridge;
mod set;
mod yahtzee;

use std::time::Duration;

pub use bridge::{Delay, TournamentBoard};
use futures_util::future::{BoxFuture, FutureExt};
use gps_proto::v1::CallMeaning;
use gps_table::Table;
use gps_table_wire::Wire;
use tonic::Status;

use crate::robots::RobotTurn;
use crate::{Finished, RunningTable};

pub trait Hosted: Wire {
    /// State that only this process keeps and that no event records, such as clocks.
    type Transient: Default + Send + Sync;

    /// Whether an event changes what is asked of the person who knows `sight`, so that a move which
    /// they chose before it is out of date.
    fn changes_turn(_sight: &Table<Self>, _: &Self::Event) -> bool {
        false
    }

    /// Whether an event starts a hand or a game, after which little of the last one matters.
    fn begins_afresh(event: &Self::Event) -> bool;

    fn finished(before: &Table<Self>, after: &Table<Self>) -> Vec<Finished>;

    /// What the robot who knows `sight` has to do now, if anything.
    fn robot_turn(_sight: &Table<Self>) -> Option<RobotTurn> {
        None
    }

    /// What robots' choices start from, where it must not be left to chance.
    fn robot_seed(_: &Table<Self>) -> Option<u64> {
        None
    }

    /// What the robot partner of the person who knows `sight` would make of each call.
    fn call_meanings(_sight: &Table<Self>) -> Vec<CallMeaning> {
        Vec::new()
    }

    /// Takes any step that an input has made due, such as dealing.
    fn follow_up(_: &RunningTable) -> BoxFuture<'_, ()> {
        async {}.boxed()
    }

    /// How often the game needs a tick as things stand, if at all. It is asked after each change.
    fn pace(_: &Table<Self>, _: &Self::Transient) -> Option<Duration> {
        None
    }

    /// Runs the game's clocks. With `restart`, they start again from zero.
    fn tick(_: &RunningTable, _restart: bool) -> BoxFuture<'_, Result<(), Status>> {
        async { Ok(()) }.boxed()
    }
}
