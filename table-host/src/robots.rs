//! Moving for the robots at a table. They think on a few threads that all tables share, and then
//! send commands as people do.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Weak};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use gps_bridge_robot::Solver;
use gps_proto::v1::TableCommand;
use gps_table::Id;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::Running;

/// The most that a move may take, its wait for a thread included. So under load robots play faster
/// and worse, and no table stalls.
const THINKING: Duration = Duration::from_millis(2500);
const MOST_THREADS: usize = 4;
/// A thread that has been idle so long gives up its solver's memory.
const IDLE: Duration = Duration::from_secs(60);

/// What a robot thinks with.
pub(crate) struct Mind {
    solver: Option<Solver>,
    pub(crate) deadline: Instant,
}

impl Mind {
    pub(crate) fn solver(&mut self) -> &mut Solver {
        self.solver.get_or_insert_with(Solver::new)
    }
}

type Think = Box<dyn FnOnce(&mut Mind) -> Option<TableCommand> + Send>;

/// A robot's next command, still to be worked out.
pub struct Thought {
    /// The least that it takes, so that people can follow the play.
    pace: Duration,
    /// The robot's last event.
    seen: u32,
    think: Think,
}

impl Thought {
    pub(crate) fn new(
        pace: Duration,
        seen: u32,
        think: impl FnOnce(&mut Mind) -> Option<TableCommand> + Send + 'static,
    ) -> Self {
        Self { pace, seen, think: Box::new(think) }
    }

    async fn work_out(self) -> Option<TableCommand> {
        let (pause, (answer, answered)) = (tokio::time::sleep(self.pace), oneshot::channel());
        let deadline = Instant::now() + THINKING;
        let job = move |mind: &mut Mind| {
            mind.deadline = deadline;
            drop(answer.send((self.think)(mind)));
        };
        THINKERS.send(Box::new(job)).ok()?;
        let command = answered.await.ok()??;
        pause.await;
        Some(TableCommand { seen_event: Some(self.seen as i32), ..command })
    }
}

type Job = Box<dyn FnOnce(&mut Mind) + Send>;

/// A table has at most one job here for each of its robots, which bounds the queue.
static THINKERS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
    let (jobs, queue) = mpsc::channel();
    let queue = Arc::new(Mutex::new(queue));
    // One core is left for people's requests.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for _ in 0..(cores - 1).clamp(1, MOST_THREADS) {
        let thread = std::thread::Builder::new().name("robot".to_owned());
        let queue = queue.clone();
        thread
            .stack_size(Solver::STACK_BYTES)
            .spawn(move || think(&queue))
            .expect("a thread starts");
    }
    jobs
});

fn think(queue: &Mutex<mpsc::Receiver<Job>>) {
    let mut mind = Mind { solver: None, deadline: Instant::now() };
    loop {
        let job = queue.lock().recv_timeout(IDLE);
        let is_sound = match job {
            Ok(job) => catch_unwind(AssertUnwindSafe(|| job(&mut mind))).is_ok(),
            Err(RecvTimeoutError::Timeout) => false,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        mind.solver.take_if(|_| !is_sound);
    }
}

#[derive(Default)]
pub(crate) struct Robots {
    /// A task is moving for them.
    are_awake: bool,
    /// Something has happened since that task last looked.
    have_news: bool,
}

impl Running {
    pub(crate) fn wake_robots(&self) {
        let is_any_there = self.inspect(|table| table.room.people.iter().any(|p| p.is_robot()));
        if is_any_there && self.keeper.has_robots() {
            let robots = &mut *self.robots.lock();
            robots.have_news = true;
            if !std::mem::replace(&mut robots.are_awake, true) {
                tokio::spawn(play(self.me.clone()));
            }
        }
    }

    /// What the robots have to do now. With no news they go back to sleep.
    fn thoughts(&self) -> Option<Vec<(Id, Thought)>> {
        let has_news = {
            let robots = &mut *self.robots.lock();
            robots.are_awake = std::mem::take(&mut robots.have_news);
            robots.are_awake
        };
        has_news.then(|| self.history.read().state.thoughts())
    }
}

/// A command that fails was overtaken, or is tried again at a later tick.
async fn play(table: Weak<Running>) {
    while let Some(thoughts) = table.upgrade().and_then(|table| table.thoughts()) {
        let moves: Vec<_> =
            thoughts.into_iter().map(|(robot, thought)| make(&table, robot, thought)).collect();
        join_all(moves).await;
    }
}

async fn make(table: &Weak<Running>, robot: Id, thought: Thought) -> Option<()> {
    let (command, table) = (thought.work_out().await?, table.upgrade()?);
    table.obey(robot, &command).await.ok()?;
    table.follow_up().await;
    Some(())
}
