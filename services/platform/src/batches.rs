//! One statement for many requests.
//!
//! Requests that come while a statement runs wait, and then go together in the next. So a lone
//! request waits for nothing, and a crowd shares one round trip and one commit.

use std::io::{self, ErrorKind};
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures_util::future::{BoxFuture, FutureExt};
use sqlx::{Connection, PgConnection, PgPool};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use tonic::Status;

use crate::database::{self, PING_AFTER, TIMEOUT};
use crate::{Error, Result};

/// Requests in one statement.
const MOST: usize = 128;
/// Requests that may wait.
const QUEUE: usize = 4096;
/// A statement that takes this long is abandoned with its connection, as later requests wait on it.
const LOST_AFTER: Duration = Duration::from_secs(20);

type Answers<'a, O> = BoxFuture<'a, Result<Vec<O>>>;
type Work<I, O> = Box<dyn for<'a> Fn(&'a mut PgConnection, &'a [I]) -> Answers<'a, O> + Send>;
type Reply<O> = oneshot::Sender<Result<O>>;

pub struct Batches<I, O>(mpsc::Sender<(I, Reply<O>)>);

impl<I: Send + Sync + 'static, O: Send + 'static> Batches<I, O> {
    /// It has a connection of its own, which is opened when first needed.
    ///
    /// `work` gives an answer for each item, in order. It must reach rows by their keys and wait for
    /// no lock, as all later requests wait for it. If it writes, it must be one statement.
    pub fn start(
        db: &PgPool,
        work: impl for<'a> Fn(&'a mut PgConnection, &'a [I]) -> Answers<'a, O> + Send + 'static,
    ) -> Self {
        let work = Box::new(work);
        let (sender, queue) = mpsc::channel(QUEUE);
        tokio::spawn(Worker { db: database::by_keys(db), held: None, work }.serve(queue));
        Self(sender)
    }

    pub async fn ask(&self, item: I) -> Result<O> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send((item, reply)).map_err(|_| {
            Error::Busy(format!(
                "the limit of {QUEUE} requests wait for the database; try again shortly"
            ))
        })?;
        answer.await.map_err(|_| Error::internal("a batch left a request unanswered"))?
    }
}

impl<I, O> Clone for Batches<I, O> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

struct Worker<I, O> {
    db: PgPool,
    /// The connection is kept until it fails, since returning it to a pool costs a round trip.
    held: Option<PgConnection>,
    work: Work<I, O>,
}

impl<I, O> Worker<I, O> {
    async fn serve(mut self, mut queue: mpsc::Receiver<(I, Reply<O>)>) {
        let mut batch = Vec::new();
        loop {
            let since = Instant::now();
            queue.recv_many(&mut batch, MOST).await;
            if let Some(held) = &mut self.held
                && since.elapsed() > PING_AFTER
                && !matches!(timeout(TIMEOUT, held.ping()).await, Ok(Ok(())))
            {
                self.held = None;
            }
            if batch.is_empty() {
                return;
            }
            let (items, replies): (Vec<I>, Vec<_>) = batch.drain(..).unzip();
            for (reply, answer) in replies.into_iter().zip(self.answers(&items).await) {
                let _ = reply.send(answer);
            }
        }
    }

    async fn answers(&mut self, items: &[I]) -> Vec<Result<O>> {
        match self.run(items).await {
            Ok(answers) => answers.into_iter().map(Ok).collect(),
            Err(error) if items.len() == 1 => vec![Err(error)],
            // Nothing was written, and one bad item must not fail the others.
            Err(error) if error.may_be_caused_by_input() => {
                let mut answers = Vec::new();
                for item in items.chunks(1) {
                    answers.push(self.run(item).await.map(|mut one| one.remove(0)));
                }
                answers
            }
            Err(error) => {
                let status = Status::from(error);
                items.iter().map(|_| Err(status.clone().into())).collect()
            }
        }
    }

    async fn run(&mut self, items: &[I]) -> Result<Vec<O>> {
        let mut connection = match self.held.take() {
            Some(connection) => connection,
            None => self.db.acquire().await?.detach(),
        };
        let work = AssertUnwindSafe((self.work)(&mut connection, items)).catch_unwind();
        let answers = timeout(LOST_AFTER, work)
            .await
            .map_err(|_| sqlx::Error::Io(io::Error::from(ErrorKind::TimedOut)))?
            .map_err(|_| Error::internal("a batch panicked"))?;
        if answers.as_ref().err().is_none_or(Error::may_be_caused_by_input) {
            self.held = Some(connection);
        }
        answers
    }
}
