//! Runs a table behind gRPC, for the house and for a player who hosts one.
//!
//! A [`Running`] table takes commands one at a time, and stores their events with its [`Keeper`]
//! before anyone hears of them. `stream` sends each person theirs, `timers` does what time brings,
//! `robots` moves for the robots, and `api` is the gRPC service. None of these knows a game's rules:
//! they see it through `state`, and each game in `games` is [`Hosted`]. [`wire`] turns the engine's
//! types into messages and back.

mod api;
mod games;
mod history;
mod robots;
mod running;
mod state;
mod stream;
mod timers;
pub mod wire;

use std::sync::Arc;
use std::time::Duration;

pub use api::{Api, Venue};
pub use games::Hosted;
use gps_bridge::{Deal, Method};
use gps_proto::inner::FinishRequest;
use gps_proto::v1::TableEvent;
use gps_table::bridge::{self, Heading};
use gps_table::{Bare, Id, set, yahtzee};
pub use running::Running;
use tonic::Status;

/// A table of any game, with the game left out.
pub type Table = gps_table::Table<Bare>;
pub type Input = gps_table::Input<Bare>;
pub type Occupant = gps_table::Occupant<gps_table::Place>;

/// An event as it is kept.
#[derive(Clone, Debug)]
pub struct Stored {
    pub event: TableEvent,
    /// Those who may ever be sent it.
    pub audience: Vec<Id>,
    /// On the first event that a command made: who sent it, and its id.
    pub command: Option<(Id, String)>,
}

/// All that one input brings about.
pub struct Change {
    pub events: Vec<Stored>,
    pub before: Table,
    pub after: Table,
    pub finished: Vec<Finished>,
}

/// Something that has ended, and that a scoreboard may count.
pub enum Finished {
    RankedBoard(FinishRequest),
    Set(set::Round),
    /// A person's card, full or abandoned.
    Yahtzee(yahtzee::Player),
}

/// Where one table keeps its events, and gets its ranked boards.
#[tonic::async_trait]
pub trait Keeper: Send + Sync + 'static {
    /// Stores a change for good, all or none. False if someone else has stored events of these
    /// numbers.
    async fn append(&self, change: &Change) -> Result<bool, Status>;

    /// Up to so many of the events that follow a number.
    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status>;

    /// A board for the four who are seated, and have `waited` so long. It is asked again after an
    /// error, which is shown to the table.
    async fn deal(
        &self,
        table: &bridge::Table,
        method: Method,
        waited: Duration,
    ) -> Result<(Deal, Heading), Status>;

    /// Whether this process thinks for the table's robots. If not, their commands must be sent to it.
    fn has_robots(&self) -> bool {
        true
    }
}
