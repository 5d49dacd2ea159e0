//! Many tables that play ranked boards, each on its own, over a few HTTP/2 connections.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gps_testing::{Caller, Server};
use parking_lot::Mutex;
use rand::RngExt;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::table::Table;
use crate::drive::{Timing, bearer};
use crate::grpc::SharedGrpc;
use crate::hands::{self, Hand};

/// A table's four players are on four of these, so a move is never one write.
const CONNECTIONS: usize = 64;
/// Tables that are being set up at once.
const SETTING_UP: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// The time from one move to the next.
    pub(super) pace: Duration,
    /// The four then open another table.
    pub(super) closes_after_a_board: bool,
}

/// Its tables stop playing when it is dropped.
pub(super) struct Crowd {
    shared: Arc<Shared>,
    tables: JoinSet<Result<()>>,
}

struct Shared {
    habits: Habits,
    setting_up: Semaphore,
    is_playing: watch::Sender<bool>,
    /// The tables that have sat down, and later those that are playing.
    ready: AtomicUsize,
    /// When each move was due, and when the last of the other three had it.
    moves: Mutex<Vec<(Instant, Instant)>>,
}

impl Crowd {
    /// Each four open a table, sit down and watch it. Nobody moves yet.
    pub(super) async fn seat(
        server: &Server,
        fours: &[[Caller; 4]],
        habits: Habits,
    ) -> Result<Self> {
        let (is_playing, ready, moves) = Default::default();
        let setting_up = Semaphore::new(SETTING_UP);
        let shared = Arc::new(Shared { habits, setting_up, is_playing, ready, moves });
        let connections = Vec::from_iter((0..CONNECTIONS).map(|_| SharedGrpc::new(server.url())));
        let tables = fours.iter().enumerate().map(|(number, four)| {
            let player = |seat: usize| {
                (connections[(4 * number + seat) % CONNECTIONS].clone(), bearer(&four[seat]))
            };
            live(shared.clone(), number, [0, 1, 2, 3].map(player))
        });
        let mut crowd = Self { tables: tables.collect(), shared };
        crowd.await_ready().await?;
        Ok(crowd)
    }

    /// Starts ranked boards. Each table hurries some way into its first, so that boards end evenly.
    pub(super) async fn play(&mut self) -> Result<()> {
        self.shared.is_playing.send_replace(true);
        self.await_ready().await
    }

    async fn await_ready(&mut self) -> Result<()> {
        while self.shared.ready.load(Relaxed) < self.tables.len() {
            self.wait(Duration::from_millis(50)).await?;
        }
        self.shared.ready.store(0, Relaxed);
        Ok(())
    }

    /// Fails if a table does meanwhile.
    pub(super) async fn wait(&mut self, time: Duration) -> Result<()> {
        tokio::select! {
            () = sleep(time) => Ok(()),
            Some(ended) = self.tables.join_next() => { ended??; bail!("a table stopped") }
        }
    }

    /// The moves that have reached their tables since this was last asked.
    pub(super) fn take_moves(&self) -> Vec<(Instant, Instant)> {
        std::mem::take(&mut self.shared.moves.lock())
    }

    /// The same, as the waits from when each was due. A move that is sent late counts its lateness.
    pub(super) fn take_timing(&self, whole: Duration) -> Result<Timing> {
        let waits = Vec::from_iter(self.take_moves().into_iter().map(|(due, had)| had - due));
        ensure!(!waits.is_empty(), "no table moved");
        Ok(Timing::of(waits, whole))
    }

    /// Times the moves of the next while.
    pub(super) async fn watch(&mut self, time: Duration) -> Result<Timing> {
        self.take_moves();
        self.wait(time).await?;
        self.take_timing(time)
    }
}

async fn live(
    shared: Arc<Shared>,
    number: usize,
    players: [(SharedGrpc, String); 4],
) -> Result<()> {
    let Shared { habits: Habits { pace, closes_after_a_board }, setting_up, ready, .. } = &*shared;
    let turn = setting_up.acquire().await?;
    let mut table = Table::open(players.clone()).await?;
    drop(turn);
    ready.fetch_add(1, Relaxed);
    shared.is_playing.subscribe().wait_for(|&is_playing| is_playing).await?;

    let turn = setting_up.acquire().await?;
    table.rank().await?;
    for _ in 0..number % Hand::MOVES {
        table.make_move().await?;
    }
    drop(turn);
    ready.fetch_add(1, Relaxed);

    let mut due = Instant::now() + pace.mul_f64(hands::luck(number as u64).random());
    loop {
        while !table.is_over() {
            sleep_until(due).await;
            let had = table.make_move().await?;
            shared.moves.lock().push((due, had));
            due += *pace;
        }
        if *closes_after_a_board {
            table.close().await?;
            table = Table::open(players.clone()).await?;
            table.rank().await?;
        } else {
            table.next_board().await?;
        }
    }
}
