//! Runs a table behind gRPC, for the house and for a player who hosts one.
//!
//! A [`RunningTable`] takes commands one at a time, and puts their events in its [`TableStore`]
//! before anyone is sent them. `stream` sends each person their events, `timers` runs the clocks and
//! notices absences, `robots` asks [`Robots`] for robots' moves, a `snapshot` saves reading old events,
//! and `api` is the gRPC service. None of these knows a game's rules: they reach it through `state`,
//! and each game in `games` implements [`Hosted`].

mod api;
mod games;
mod history;
mod robots;
mod running;
mod snapshot;
mod state;
mod stream;
mod timers;

use std::sync::Arc;
use std::time::Duration;

pub use api::{Api, TableHost};
pub use games::{Delay, Hosted, TournamentBoard};
use gps_bridge::{Deal, Method};
use gps_proto::inner::{FinishRequest, TableSnapshot};
use gps_proto::v1::TableEvent;
pub use gps_robot_queue::Robots;
use gps_table::bridge::{self, Heading};
use gps_table::{Bare, PlayerId, set, yahtzee};
use gps_table_wire as wire;
pub use running::{PAGE, RunningTable};
use tonic::Status;

/// A table of any game, with the game left out.
pub type Table = gps_table::Table<Bare>;
pub type Input = gps_table::Input<Bare>;
pub type Occupant = gps_table::Occupant<gps_table::AnySeat>;

/// An event as it is stored.
#[derive(Clone, Debug)]
pub struct Stored {
    pub event: TableEvent,
    /// Those who may ever be sent it.
    pub audience: Vec<PlayerId>,
    /// On the first event that a command made: who sent it, and its id.
    pub command: Option<(PlayerId, String)>,
}

/// The events that one input causes, with the table before and after them.
pub struct Change {
    pub events: Vec<Stored>,
    pub before: Table,
    pub after: Table,
    pub finished: Vec<Finished>,
    /// Of the table `before`. With these events, it stands for all the earlier ones.
    pub snapshot: Option<TableSnapshot>,
}

/// Something that has ended, and that a scoreboard may count.
pub enum Finished {
    RankedBoard(FinishRequest),
    TournamentBoard(TournamentBoard),
    Set(set::Round),
    /// A person's card, full or abandoned.
    Yahtzee(yahtzee::Player),
}

/// Where one table keeps its events, and gets its ranked boards.
#[tonic::async_trait]
pub trait TableStore: Send + Sync + 'static {
    /// Stores a change durably and atomically. False if it was not stored, as when there are events
    /// with these numbers. After an error it may or may not have been.
    async fn append(&self, change: &Change) -> Result<bool, Status>;

    /// The events that follow the one numbered `after`, and at most `most` of them.
    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status>;

    /// A board for the four who are seated, and have `waited` so long. It is asked again after an
    /// error, which is shown to the table.
    async fn deal(
        &self,
        table: &bridge::Table,
        method: Method,
        waited: Duration,
    ) -> Result<(Deal, Heading), Status>;
}

fn not_here() -> Status {
    Status::permission_denied("you are not at this table; join it")
}

/// What a table answers once another process may be running it. Nothing has been done.
pub fn moving() -> Status {
    Status::unavailable("the table is moving to another process; try again shortly")
}
