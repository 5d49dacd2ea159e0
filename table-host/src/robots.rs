//! Moving for the robots at a table. Each robot that is due has a task, which asks [`Robots`] for its
//! move and then sends a command as a person does.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use gps_proto::inner::{RobotQuestion, robot_question};
use gps_proto::v1::TableCommand;
use gps_robot_queue::Robots;
use gps_table::PlayerId;
use tokio::sync::oneshot;
use tokio::time::sleep;

use crate::RunningTable;
use crate::history::History;

/// The pause before a question that failed is asked again.
const RETRY: Duration = Duration::from_secs(1);

/// What a robot has to do now.
#[derive(Clone)]
pub struct RobotTurn {
    /// The least time that it takes, so that people can follow the play.
    pub(crate) pace: Duration,
    pub(crate) action: Action,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Ask(robot_question::Game),
    /// A command that needs no thinking.
    Send(TableCommand),
}

/// A robot's turn at one point in the table's history.
#[derive(Clone)]
pub(crate) struct DueRobot {
    pub(crate) robot: PlayerId,
    /// The number of the event with which the turn began.
    pub(crate) since: u32,
    pub(crate) turn: RobotTurn,
    pub(crate) seed: Option<u64>,
}

/// The task of each robot that is due. Dropping a sender cancels its task.
pub(crate) type RobotTasks = HashMap<PlayerId, (DueRobot, oneshot::Sender<()>)>;

impl RunningTable {
    /// Starts a task for each robot that is due and has none.
    pub(crate) fn start_robots(&self) {
        // Held to the end, so that no event can overtake a turn before its task is listed.
        let history = self.history.read();
        for due in history.state.due_robots() {
            let mut tasks = self.robot_tasks.lock();
            if self.is_retired() {
                return;
            }
            tasks.entry(due.robot).or_insert_with(|| {
                let (cancel, cancelled) = oneshot::channel();
                tokio::spawn(play(self.me.clone(), self.robots.clone(), due.clone(), cancelled));
                (due, cancel)
            });
        }
    }

    /// Cancels each task whose turn is over. Talk, and whatever else leaves the question as it was,
    /// must not cost a robot its place in the queue.
    pub(crate) fn cancel_overtaken_robots(&self, history: &History) {
        let mut tasks = self.robot_tasks.lock();
        if tasks.is_empty() {
            return;
        }
        let still_due = history.state.due_robots();
        tasks.retain(|&robot, (asked, _)| {
            still_due.iter().any(|due| {
                (due.robot, due.since) == (robot, asked.since)
                    && due.turn.action == asked.turn.action
            })
        });
    }
}

/// Tries until it is cancelled, which the events of its own command do. It is not cancelled while
/// that command is being stored.
async fn play(
    table: Weak<RunningTable>,
    robots: Arc<dyn Robots>,
    due: DueRobot,
    mut cancelled: oneshot::Receiver<()>,
) {
    let mut pause = Duration::ZERO;
    loop {
        let command = tokio::select! {
            biased;
            _ = &mut cancelled => return,
            command = choose(&*robots, &due, pause) => command,
        };
        if let (Some(command), Some(table)) = (command, table.upgrade()) {
            let command = TableCommand { seen_event: Some(due.since as i32), ..command };
            if table.execute(due.robot, &command).await.is_ok() {
                table.follow_up().await;
            }
        }
        pause = RETRY;
    }
}

async fn choose(robots: &dyn Robots, due: &DueRobot, pause: Duration) -> Option<TableCommand> {
    let DueRobot { turn, seed, .. } = due;
    if !pause.is_zero() {
        sleep(pause).await;
    }
    let pace = sleep(turn.pace);
    let command = match turn.action.clone() {
        Action::Send(command) => command,
        Action::Ask(game) => {
            let question =
                RobotQuestion { seed: seed.unwrap_or_else(rand::random), game: Some(game) };
            robots.ask(question).await.ok()?.command?
        }
    };
    pace.await;
    Some(command)
}
