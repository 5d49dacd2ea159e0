//! What running a table needs of each game, beyond its rules.

pub(crate) mod bridge;
mod set;
mod yahtzee;

use futures_util::future::{BoxFuture, FutureExt};
use gps_proto::v1::table_command::Command as SentCommand;
use gps_proto::v1::table_event::Event as SentEvent;
use gps_proto::v1::{self, TableCommand, TableView};
use gps_table::{Game, Table};
use tonic::Status;

use crate::robots::Thought;
use crate::{Finished, Running};

pub trait Hosted: Game {
    const GAME: v1::Game;

    /// What it remembers beside its events, in this process.
    type Notes: Default + Send + Sync;

    /// A command that is not one of every table's. `None` if it is another game's.
    fn read_command(
        sent: &SentCommand,
        whole: &TableCommand,
    ) -> Result<Option<Self::Command>, Status>;

    fn write_event(event: Self::Event) -> SentEvent;

    /// `None` if it is another game's.
    fn read_event(sent: &SentEvent) -> Result<Option<Self::Event>, Status>;

    /// The game's part of what one person knows.
    fn view(sight: &Table<Self>) -> TableView;

    /// Whether an event changes what is asked of the person who knows `sight`, so that a move which
    /// they chose before it is out of date.
    fn changes_turn(_sight: &Table<Self>, _: &Self::Event) -> bool {
        false
    }

    fn finished(before: &Table<Self>, after: &Table<Self>) -> Vec<Finished>;

    /// What the robot who knows `sight` has to think about, if anything.
    fn thought(_sight: &Table<Self>) -> Option<Thought> {
        None
    }

    /// Does what the table waits for, after each input.
    fn follow_up(_: &Running) -> BoxFuture<'_, ()> {
        async {}.boxed()
    }

    /// Does what time brings, about once a second. With `afresh`, time has not been watched lately.
    fn tick(_: &Running, _afresh: bool) -> BoxFuture<'_, Result<(), Status>> {
        async { Ok(()) }.boxed()
    }
}
