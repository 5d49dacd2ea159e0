//! A running table, through its gRPC methods, on a clock that the tests move.

mod games;
mod secrecy;
mod trouble;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_util::stream::BoxStream;
use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_proto::v1::tables_server::Tables;
use gps_proto::v1::{
    Game, GetViewRequest, TableCommand, TableEvent, TableView, WatchEventsRequest,
};
use gps_table::Id;
use gps_table::bridge::{Heading, Ranked, Table};
use gps_table_host::{Api, Change, Finished, Input, Keeper, Occupant, Running, Stored, Venue};
use parking_lot::Mutex;
use tonic::metadata::MetadataMap;
use tonic::{Request, Status};

#[derive(Default)]
struct Shelf {
    events: Mutex<Vec<Arc<Stored>>>,
    boards: AtomicU32,
    /// When its boards expire, if that is soon.
    expires_at: Option<i64>,
    /// Each Yahtzee player whose game has ended, and whether they abandoned it.
    cards: Arc<Mutex<Vec<(Id, bool)>>>,
}

#[tonic::async_trait]
impl Keeper for Shelf {
    async fn append(&self, change: &Change) -> Result<bool, Status> {
        self.events.lock().extend(change.events.iter().cloned().map(Arc::new));
        for finished in &change.finished {
            if let Finished::Yahtzee(player) = finished {
                self.cards.lock().push((player.id, player.abandoned));
            }
        }
        Ok(true)
    }

    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status> {
        Ok(self.events.lock().iter().skip(after as usize).take(most).cloned().collect())
    }

    async fn deal(&self, _: &Table, _: Method, _: Duration) -> Result<(Deal, Heading), Status> {
        let number = self.boards.fetch_add(1, Ordering::Relaxed) + 1;
        let ranked = Ranked {
            play_id: number.to_string(),
            board_id: number.to_string(),
            expires_at: self.expires_at.unwrap_or(u32::MAX.into()),
        };
        let heading = Heading {
            number,
            dealer: Seat::North,
            vulnerability: Vulnerability::None,
            ranked: Some(ranked),
        };
        Ok((Deal::shuffled(|pack| pack.rotate_left(number as usize % 52)), heading))
    }

    // The tests move for them, so that each run is the same.
    fn has_robots(&self) -> bool {
        false
    }
}

struct Hall(Arc<Running>);

#[tonic::async_trait]
impl Venue for Hall {
    fn caller(&self, metadata: &MetadataMap) -> Result<Id, Status> {
        Ok(metadata.get("caller").unwrap().to_str().unwrap().parse().unwrap())
    }

    async fn table(&self, _: &str) -> Result<Arc<Running>, Status> {
        Ok(self.0.clone())
    }
}

/// A house table at which `p1` to `p4` sit clockwise from North.
struct Party {
    table: Arc<Running>,
    api: Api<Hall>,
}

fn from<T>(caller: Id, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("caller", caller.into());
    request
}

impl Party {
    async fn empty(game: Game, shelf: Shelf) -> Self {
        let table = Running::new(game, shelf);
        table.input(Input::Place { house: true, listing: "1".to_owned() }).await.unwrap();
        Self { api: Api(Arc::new(Hall(table.clone()))), table }
    }

    async fn new() -> Self {
        Self::with(Shelf::default()).await
    }

    async fn with(shelf: Shelf) -> Self {
        let party = Self::empty(Game::Bridge, shelf).await;
        for (id, seat) in (1..).zip(Seat::ALL) {
            party.enter(id, Some(seat)).await.unwrap();
        }
        party
    }

    async fn enter(&self, id: Id, seat: Option<Seat>) -> Result<(), Status> {
        let person = Occupant::new(id, format!("p{id}"));
        let person = Occupant { seat: seat.map(Into::into), registered: true, ..person };
        self.table.hear(id);
        self.table.input(Input::Enter(person)).await
    }

    /// The table as its runner knows it.
    fn truth(&self) -> Table {
        self.table.inspect_game(Table::clone).unwrap()
    }

    async fn send(&self, by: Id, command: impl Into<TableCommand>) -> Result<TableView, Status> {
        Ok(self.api.send_command(from(by, command.into())).await?.into_inner())
    }

    async fn view(&self, by: Id) -> Result<TableView, Status> {
        Ok(self.api.get_view(from(by, GetViewRequest::default())).await?.into_inner())
    }

    async fn watch(
        &self,
        by: Id,
        after: i32,
    ) -> Result<BoxStream<'static, Result<TableEvent, Status>>, Status> {
        Ok(self
            .api
            .watch_events(from(by, WatchEventsRequest { after, id: String::new() }))
            .await?
            .into_inner())
    }
}
