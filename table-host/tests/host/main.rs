//! A running table, through its gRPC methods, on a clock that the tests move.

mod games;
mod robots;
mod secrecy;
mod trouble;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use futures_util::stream::BoxStream;
use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_proto::v1::tables_server::Tables;
use gps_proto::v1::{
    Game, GetViewRequest, TableCommand, TableEvent, TableView, WatchEventsRequest,
};
use gps_table::PlayerId;
use gps_table::bridge::{Heading, Ranked, Table};
use gps_table_host::{
    Api, Change, Finished, Input, Occupant, RunningTable, Stored, TableHost, TableStore,
};
use parking_lot::Mutex;
use tonic::metadata::MetadataMap;
use tonic::{Request, Status};

use crate::robots::ScriptedRobots;

#[derive(Default)]
struct MemoryStore {
    events: Mutex<Vec<Arc<Stored>>>,
    boards: AtomicU32,
    /// While it is set, an append is stored but its answer is lost.
    loses_answers: Arc<AtomicBool>,
    /// When its boards expire, if that is soon.
    expires_at: Option<i64>,
    /// Each Yahtzee player whose game has ended, and whether they abandoned it.
    cards: Arc<Mutex<Vec<(PlayerId, bool)>>>,
}

#[tonic::async_trait]
impl TableStore for MemoryStore {
    async fn append(&self, change: &Change) -> Result<bool, Status> {
        self.events.lock().extend(change.events.iter().cloned().map(Arc::new));
        for finished in &change.finished {
            if let Finished::Yahtzee(player) = finished {
                self.cards.lock().push((player.id, player.abandoned));
            }
        }
        match self.loses_answers.load(Ordering::Relaxed) {
            true => Err(Status::unavailable("the answer was lost")),
            false => Ok(true),
        }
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
}

struct OneTable(Arc<RunningTable>);

#[tonic::async_trait]
impl TableHost for OneTable {
    fn caller(&self, metadata: &MetadataMap) -> Result<PlayerId, Status> {
        Ok(metadata.get("caller").unwrap().to_str().unwrap().parse().unwrap())
    }

    async fn table(&self, _: &str) -> Result<Arc<RunningTable>, Status> {
        Ok(self.0.clone())
    }
}

/// A house table at which `p1` to `p4` sit clockwise from North.
struct TestTable {
    table: Arc<RunningTable>,
    api: Api<OneTable>,
    /// Its robots answer only when a test does, so that each run is the same.
    robots: Arc<ScriptedRobots>,
}

fn from<T>(caller: PlayerId, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("caller", caller.0.into());
    request
}

impl TestTable {
    async fn empty(game: Game, store: MemoryStore) -> Self {
        let robots = Arc::<ScriptedRobots>::default();
        let table = RunningTable::with_robots(game, store, robots.clone());
        table.input(Input::Listed { house: true, listing: "1".to_owned() }).await.unwrap();
        Self { api: Api(Arc::new(OneTable(table.clone()))), table, robots }
    }

    async fn new() -> Self {
        Self::with(MemoryStore::default()).await
    }

    async fn with(store: MemoryStore) -> Self {
        let party = Self::empty(Game::Bridge, store).await;
        for (id, seat) in (1..).zip(Seat::ALL) {
            party.enter(id, Some(seat)).await.unwrap();
        }
        party
    }

    async fn enter(&self, id: impl Into<PlayerId>, seat: Option<Seat>) -> Result<(), Status> {
        let id = id.into();
        let person = Occupant::new(id, format!("p{id}"));
        let person = Occupant { seat: seat.map(Into::into), registered: true, ..person };
        self.table.hear(id);
        self.table.input(Input::Enter(person)).await
    }

    /// The table as its runner knows it.
    fn truth(&self) -> Table {
        self.table.inspect_game(Table::clone).unwrap()
    }

    async fn send(
        &self,
        by: impl Into<PlayerId>,
        command: impl Into<TableCommand>,
    ) -> Result<TableView, Status> {
        Ok(self.api.send_command(from(by.into(), command.into())).await?.into_inner())
    }

    async fn view(&self, by: impl Into<PlayerId>) -> Result<TableView, Status> {
        Ok(self.api.get_view(from(by.into(), GetViewRequest::default())).await?.into_inner())
    }

    async fn watch(
        &self,
        by: impl Into<PlayerId>,
        after: i32,
    ) -> Result<BoxStream<'static, Result<TableEvent, Status>>, Status> {
        Ok(self
            .api
            .watch_events(from(by.into(), WatchEventsRequest { after, id: String::new() }))
            .await?
            .into_inner())
    }
}
