//! Sending one person their events, or their view after each.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::ready;
use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use gps_proto::limits;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::{TableEvent, TableView};
use gps_table::PlayerId;
use tokio::sync::mpsc;
use tokio::time::sleep;
use tonic::Status;

use crate::running::PAGE;
use crate::{RunningTable, Stored, not_here};

/// Events that wait for a reader.
const QUEUE: usize = 64;
/// How long a reader may leave the queue full.
const UNREAD: Duration = Duration::from_secs(10);
/// How often the login of a stream that has no events is checked.
const RECHECK: Duration = Duration::from_secs(10);

pub(crate) type Events = BoxStream<'static, Result<TableEvent, Status>>;

impl RunningTable {
    /// A person's events after a number. The stream ends once `is_wanted` is false.
    pub(crate) async fn events(
        self: Arc<Self>,
        person: PlayerId,
        after: u32,
        is_wanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Events, Status> {
        self.catch_up().await?;
        let stay = self.history.read().state.stay(person).ok_or_else(not_here)?;
        if after > self.inspect(|table| table.last_event) {
            return Err(Status::invalid_argument(format!("there has been no event {after} yet")));
        } else if stay.is_over && after >= stay.last_event {
            return Err(not_here());
        }
        let stream_number = self.timers.lock().open_stream(person);
        if stream_number > limits::STREAMS_A_TABLE {
            self.news.send_replace(());
        }
        self.wind();
        let (sender, mut receiver) = mpsc::channel(QUEUE);
        tokio::spawn(async move {
            let is_current = || self.timers.lock().is_current(person, stream_number);
            let is_wanted = || !self.is_retired() && is_wanted() && is_current();
            if let Err(status) =
                self.send(person, after.max(stay.began - 1), &sender, is_wanted).await
            {
                let _ = sender.try_send(Err(status));
            }
            self.timers.lock().close_stream(person, sender.is_closed());
            self.wind();
        });
        let queued = stream::poll_fn(move |context| receiver.poll_recv(context));
        Ok(queued.map(|next| next.map(|stored| stored.event.clone())).boxed())
    }

    /// A person's view now, and whenever they have an event that the last view did not take in.
    pub(crate) async fn views(
        self: Arc<Self>,
        person: PlayerId,
        is_wanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<BoxStream<'static, Result<TableView, Status>>, Status> {
        let first = self.view(person).await?;
        let mut shown = first.last_event;
        let events = self.clone().events(person, shown.unsigned_abs(), is_wanted).await?;
        let later = events.try_filter_map(move |event| {
            let view = (event.number > shown).then(|| self.history.read().state.view(person));
            ready(Ok(view.flatten().inspect(|view| shown = view.last_event)))
        });
        Ok(stream::once(ready(Ok(first))).chain(later).boxed())
    }

    async fn send(
        &self,
        person: PlayerId,
        mut after: u32,
        sender: &mpsc::Sender<Result<Arc<Stored>, Status>>,
        is_wanted: impl Fn() -> bool,
    ) -> Result<(), Status> {
        let mut news = self.news.subscribe();
        let mut recheck = pin!(sleep(RECHECK));
        while is_wanted() && !sender.is_closed() {
            let recent = self.history.read().since(after);
            let entries = match recent {
                Some(entries) => entries,
                None => self.store.read(after, PAGE).await?,
            };
            for stored in entries {
                let Stored { event, audience, .. } = &*stored;
                after = event.number.unsigned_abs();
                if audience.contains(&person) {
                    let is_last = match &event.event {
                        Some(Event::Left(left)) => left.id == person.to_string(),
                        other => matches!(other, Some(Event::Closed(_))),
                    };
                    if sender.send_timeout(Ok(stored), UNREAD).await.is_err() || is_last {
                        return Ok(());
                    }
                }
            }
            if after < self.inspect(|table| table.last_event) {
                continue;
            }
            tokio::select! {
                biased;
                _ = news.changed() => {}
                () = sender.closed() => {}
                () = &mut recheck => recheck.set(sleep(RECHECK)),
            }
        }
        Err(Status::aborted("this stream was ended; watch again"))
    }
}
