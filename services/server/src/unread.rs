//! Dropping an answer whose reader has stopped.
//!
//! A body that is not read is not polled, so it cannot time itself out. It notes when it last gave a
//! piece, and the task that sends it, a connection's or an HTTP/2 stream's, keeps the time.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use hyper::body::{Body as HttpBody, Frame, SizeHint};
use tokio::time::{Instant, Sleep, sleep_until};
use tonic::Status;
use tonic::body::Body;

/// How long an answer may go unread.
pub(crate) const UNREAD: Duration = Duration::from_secs(30);
/// hyper takes a whole frame as soon as its reader has room for a byte, so none is larger than this.
const PIECE_BYTES: usize = 16 << 10;

tokio::task_local! {
    /// Since when this task's answer has waited for its reader.
    static WAITING: Cell<Option<Instant>>;
}

fn note(is_waiting: bool) {
    let _ = WAITING.try_with(|since| since.set(is_waiting.then(Instant::now)));
}

/// Runs work that sends [`Answer`]s, until it ends or one of them goes unread.
pub(crate) async fn while_read(work: Pin<&mut impl Future>) {
    let (mut work, mut timer) = (work, pin!(None::<Sleep>));
    let run = poll_fn(|context| {
        if work.as_mut().poll(context).is_ready() {
            return Poll::Ready(());
        }
        let deadline = WAITING.with(Cell::get).map(|since| since + UNREAD);
        if (*timer).as_ref().map(Sleep::deadline) != deadline {
            timer.set(deadline.map(sleep_until));
        }
        timer.as_mut().as_pin_mut().map_or(Poll::Pending, |timer| timer.poll(context))
    });
    WAITING.scope(Cell::new(None), run).await;
}

/// Gives each HTTP/2 stream a task that runs [`while_read`].
#[derive(Clone)]
pub(crate) struct Executor;

impl<F: Future + Send + 'static> hyper::rt::Executor<F> for Executor {
    fn execute(&self, stream: F) {
        // Boxed first, or the task would hold room for it twice.
        let mut stream = Box::pin(stream);
        tokio::spawn(async move { while_read(stream.as_mut()).await });
    }
}

pub(crate) struct Answer {
    body: Body,
    /// What is left of the last frame.
    rest: Bytes,
}

impl Answer {
    pub(crate) fn new(body: Body) -> Self {
        note(true);
        Self { body, rest: Bytes::new() }
    }

    fn next(&mut self, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        if self.rest.is_empty() {
            match std::task::ready!(Pin::new(&mut self.body).poll_frame(context)?)
                .map(Frame::into_data)
            {
                Some(Ok(data)) => self.rest = data,
                other => return Poll::Ready(other.and_then(Result::err).map(Ok)),
            }
        }
        Poll::Ready(Some(Ok(Frame::data(self.rest.split_to(self.rest.len().min(PIECE_BYTES))))))
    }
}

impl HttpBody for Answer {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let next = self.next(context);
        note(next.is_ready());
        next
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty() && self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        match self.body.size_hint().exact() {
            Some(length) => SizeHint::with_exact(length + self.rest.len() as u64),
            None => SizeHint::new(),
        }
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        note(false);
    }
}
