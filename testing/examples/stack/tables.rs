//! House tables that play without end, and remember what the service has acknowledged.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use gps_bridge::Seat;
use gps_testing::{Caller, PASSWORD, Reply, Run, Table, eventually, program};
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

/// How long the service may be away.
const OUTAGE: Duration = Duration::from_secs(180);

/// Longer than a player with no stream may be silent.
const SILENCE: Duration = Duration::from_secs(17);

/// Asks until the service answers. A refusal is a failure.
pub(crate) async fn insist<F: Future<Output = Reply>>(ask: impl Fn() -> F) -> Value {
    let start = Instant::now();
    loop {
        match timeout(Duration::from_secs(15), ask()).await {
            Ok(reply) if !matches!(reply.status, 0 | 502..=504) => return reply.ok(),
            failed => assert!(start.elapsed() < OUTAGE, "still no answer: {failed:?}"),
        }
        sleep(Duration::from_millis(500)).await;
    }
}

#[derive(Default)]
struct Progress {
    moves: AtomicUsize,
    boards: AtomicUsize,
    last_board: AtomicBool,
}

/// A board's id, and the calls and cards that were acknowledged.
type Played = (String, Vec<Value>);

struct Playing {
    north: Caller,
    progress: Arc<Progress>,
    task: JoinHandle<Vec<Played>>,
}

pub(crate) struct Tables(Vec<Playing>);

impl Tables {
    pub(crate) async fn open(visitor: &Caller, count: usize, pause: Duration) -> Self {
        let mut players = Vec::new();
        for table in 0..count {
            players.push(register(visitor, &format!("t{table}")).await);
        }
        let mut tables = Vec::new();
        for four in &players {
            let (table, progress) = (Table::open_at(four.clone(), "").await, Arc::default());
            let task = tokio::spawn(play(table, Arc::clone(&progress), pause));
            tables.push(Playing { north: four[0].clone(), progress, task });
        }
        Self(tables)
    }

    /// Waits until every table has made a move that it began after this call.
    pub(crate) async fn play_on(&self) {
        let wanted =
            Vec::from_iter(self.0.iter().map(|table| table.progress.moves.load(Relaxed) + 2));
        self.wait(|number, progress| progress.moves.load(Relaxed) >= wanted[number]).await;
    }

    /// An upload is the one thing that needs a folder to write in.
    pub(crate) async fn upload_yahtzee(&self) {
        let log =
            Run::of(program("yzl").args(["cplayer1", "--seed", "1", "--games", "1", "-lq"]), &[])
                .ok();
        assert_eq!(self.0[0].north.send("post", "/v1/yahtzee/games", log).await.ok()["added"], 1);
    }

    pub(crate) async fn finish_one_each(&self) {
        self.wait(|_, progress| progress.boards.load(Relaxed) > 0).await;
    }

    async fn wait(&self, is_done: impl Fn(usize, &Progress) -> bool) {
        let start = Instant::now();
        for (number, table) in self.0.iter().enumerate() {
            while !is_done(number, &table.progress) {
                assert!(
                    !table.task.is_finished() && start.elapsed() < OUTAGE,
                    "t{number} has stopped"
                );
                sleep(Duration::from_millis(50)).await;
            }
        }
    }

    /// How many results have reached their travellers.
    pub(crate) fn boards(&self) -> usize {
        self.0.iter().map(|table| table.progress.boards.load(Relaxed)).sum()
    }

    /// Plays out the boards in hand, and compares every traveller with what was acknowledged.
    /// Returns how many moves and results that was.
    pub(crate) async fn finish_and_compare(self) -> (usize, usize) {
        self.0.iter().for_each(|table| table.progress.last_board.store(true, Relaxed));
        let (mut moves, mut boards) = (0, 0);
        for Playing { north, task, .. } in self.0 {
            for (board, acknowledged) in task.await.unwrap() {
                (moves, boards) = (moves + acknowledged.len(), boards + 1);
                let own = async || {
                    let reply = north.get(&format!("/v1/boards/{board}")).await;
                    // An open board is refused until the result has left the house's outbox.
                    let traveller =
                        if reply.status == 403 { json!({"results": []}) } else { reply.ok() };
                    let lines = traveller["results"].as_array().unwrap().iter();
                    Vec::from_iter(lines.filter(|line| line["north"] == *north.name).map(moves_in))
                };
                eventually(own, [acknowledged]).await;
            }
        }
        (moves, boards)
    }
}

/// A player who only listens is there for as long as the stream is open, and is shown as away once it is closed.
pub(crate) async fn a_player_who_hangs_up_is_away(visitor: &Caller) {
    let table = Table::open_at(register(visitor, "gone").await, "").await;
    let is_away = async || {
        let seen = view(&table, 0).await;
        let mut people = seen["people"].as_array().unwrap().iter();
        people.find(|person| person["seat"] == "E").unwrap()["away"] == true
    };
    let events = table.players[1].request("get", &format!("{}/events", table.path()));
    let mut stream = events.send().await.unwrap();
    stream.chunk().await.unwrap().expect("the stream flows");
    sleep(SILENCE).await;
    assert!(!is_away().await, "a player with an open stream is away");
    drop(stream);
    eventually(is_away, true).await;
}

async fn register(visitor: &Caller, table: &str) -> [Caller; 4] {
    let mut players = Vec::new();
    for name in Seat::ALL.map(|seat| format!("{table}.{seat}")) {
        let login = visitor.post("/v1/players", json!({"name": name, "password": PASSWORD})).await;
        players.push(visitor.with_login(&login.ok()));
    }
    players.try_into().ok().expect("there are four seats")
}

fn moves_in(record: &Value) -> Vec<Value> {
    ["calls", "cards"].iter().flat_map(|part| record[part].as_array().unwrap().clone()).collect()
}

async fn view(table: &Table, seat: usize) -> Value {
    let path = format!("{}/view", table.path());
    insist(|| table.players[seat].get(&path)).await
}

/// The id stays the same through every retry.
async fn send(table: &Table, seat: usize, id: String, mut command: Value) -> Value {
    command["commandId"] = id.into();
    insist(|| table.act(&table.players[seat], "commands", command.clone())).await
}

async fn play(table: Table, progress: Arc<Progress>, pause: Duration) -> Vec<Played> {
    let mut played: Vec<Played> = Vec::new();
    let mut seen = send(&table, 0, "rank".to_owned(), json!({"duplicate": "SCORING_IMP"})).await;
    loop {
        while seen["phase"] != "PHASE_AUCTION" {
            sleep(pause).await;
            seen = view(&table, 0).await;
        }
        // The house deals again only once the last result has been delivered.
        progress.boards.store(played.len(), Relaxed);
        let board =
            seen["heading"]["boardId"].as_str().expect("the board is not ranked").to_owned();
        let mut moves = Vec::new();
        while seen["phase"] != "PHASE_REVIEW" {
            sleep(if progress.last_board.load(Relaxed) { Duration::ZERO } else { pause }).await;
            let seat =
                |field: &str| Seat::ALL.iter().position(|seat| seen[field] == seat.to_string());
            let (turn, dummy) =
                (seat("turn").unwrap(), seat("declarer").map(|seat| (seat + 2) % 4));
            if let Some(dummy) = dummy.filter(|_| moves.len() % 4 == 0) {
                assert_eq!(moves_in(&view(&table, dummy).await), moves, "dummy at {}", table.id);
            }
            let mover = if Some(turn) == dummy { (turn + 2) % 4 } else { turn };
            let legal = view(&table, mover).await["legalMoves"].take();
            // Tables differ in their contracts, so that the ranks do.
            let bid = format!("{}NT", 1 + table.id.parse::<usize>().unwrap() % 7);
            let choice = if moves.is_empty() { bid.into() } else { legal[0].clone() };
            seen = send(&table, mover, format!("{board}.{}", moves.len()), json!({"move": choice}))
                .await;
            moves.push(choice);
            assert_eq!(moves_in(&seen), moves, "at table {}", table.id);
            progress.moves.fetch_add(1, Relaxed);
        }
        played.push((board.clone(), moves));
        if progress.last_board.load(Relaxed) {
            return played;
        }
        for seat in 0..4 {
            seen = send(&table, seat, format!("{board}.ready"), json!({"ready": true})).await;
        }
    }
}
