//! Sending one person their events, or their view after each.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::ready;
use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use gps_proto::v1::table_event::Event;
use gps_proto::v1::{TableEvent, TableView};
use gps_table::PlayerId;
use tokio::sync::mpsc;
use tonic::Status;

use crate::running::PAGE;
use crate::{RunningTable, Stored, not_here};

/// Events that wait for a reader.
const QUEUE: usize = 64;
/// How long a reader may leave the queue full.
const UNREAD: Duration = Duration::from_secs(10);
/// How often an open stream counts as a sign of life, and its login is checked.
const HEARTBEAT: Duration = Duration::from_secs(2);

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
        let (sender, mut receiver) = mpsc::channel(QUEUE);
        tokio::spawn(async move {
            let is_wanted = || is_wanted() && self.timers.lock().is_current(person, stream_number);
            if let Err(status) =
                self.send(person, after.max(stay.began - 1), &sender, is_wanted).await
            {
                let _ = sender.try_send(Err(status));
            }
            if sender.is_closed() {
                self.timers.lock().note_hanging_up(person);
            }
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
        let mut progress = self.progress.subscribe();
        while is_wanted() && !sender.is_closed() {
            self.hear(person);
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
            let news = async { drop(progress.wait_for(|&last| last > after).await) };
            let _ = tokio::time::timeout(HEARTBEAT, news).await;
        }
        Err(Status::aborted("this stream was ended; watch again"))
    }
}
