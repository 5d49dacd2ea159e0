//! Runs a table behind gRPC, for the house and for a player who hosts one.
//!
//! A [`Running`] table takes commands one at a time, and stores their events with its [`Keeper`]
//! before anyone hears of them. `stream` sends each person theirs, `timers` does what time brings,
//! and [`wire`] turns the engine's types into messages and back. `api` is the gRPC service.

mod api;
mod history;
mod running;
mod stream;
mod timers;
pub mod wire;

use std::sync::Arc;

pub use api::{Api, Venue};
use gps_bridge::{Deal, Method};
use gps_table::Id;
use gps_table::bridge::{Bridge, Heading, Table};
pub use running::Running;
use tonic::Status;

pub type Entry = gps_table::Entry<Bridge>;
pub type Event = gps_table::Event<Bridge>;
pub type Input = gps_table::Input<Bridge>;

/// An entry as it is kept.
#[derive(Clone, Debug)]
pub struct Stored {
    pub entry: Entry,
    /// On the first entry that a command made: who sent it, and its id.
    pub command: Option<(Id, String)>,
}

/// Where one table keeps its events, and gets its ranked boards.
#[tonic::async_trait]
pub trait Keeper: Send + Sync + 'static {
    /// Stores entries for good, all or none. `before` and `after` are the table on either side of
    /// them. False if someone else has stored entries of these numbers.
    async fn append(
        &self,
        entries: &[Stored],
        before: &Table,
        after: &Table,
    ) -> Result<bool, Status>;

    /// Up to so many of the entries that follow a number.
    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status>;

    /// A board for the four who are seated. It is asked again after an error, which is shown to
    /// the table.
    async fn deal(&self, table: &Table, method: Method) -> Result<(Deal, Heading), Status>;
}
