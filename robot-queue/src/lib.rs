//! The threads on which robots think, for the service and for a player who hosts a table.
//!
//! A table puts its questions to [`Robots`]. A [`Queue`] answers them in this process, and runs any
//! other job that needs the solver: `waiting` decides which job is next, `queue` owns the threads,
//! and `answer` works out a move. Nothing here limits thinking by the clock, so load makes an answer
//! later and never different.

mod answer;
mod queue;
#[cfg(test)]
mod tests;
mod waiting;

use gps_proto::inner::{RobotAnswer, RobotQuestion};
pub use queue::{Failure, LazySolver, Limits, Queue};
use tonic::Status;
pub use waiting::Priority;

/// Where a table gets its robots' moves.
#[tonic::async_trait]
pub trait Robots: Send + Sync + 'static {
    /// Dropping the future withdraws the question. After an error it is safe to ask again.
    async fn ask(&self, question: RobotQuestion) -> Result<RobotAnswer, Status>;
}

#[tonic::async_trait]
impl Robots for Queue {
    async fn ask(&self, question: RobotQuestion) -> Result<RobotAnswer, Status> {
        self.run(Priority::Seat, move |solver, is_dropped| {
            answer::answer(&question, solver, is_dropped)
        })
        .await?
    }
}

impl From<Failure> for Status {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Full(_) | Failure::NoThread(_) => Self::unavailable(failure.to_string()),
            Failure::Panicked => Self::internal(failure.to_string()),
        }
    }
}
