//! Sending one person their events.

use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_proto::v1::TableEvent;
use gps_proto::v1::table_event::Event;
use gps_table::Id;
use tokio::sync::mpsc;
use tonic::Status;

use crate::running::STRIDE;
use crate::{Running, Stored, wire};

/// Events that wait for a reader.
const QUEUE: usize = 64;
/// How long a reader may leave the queue full.
const PATIENCE: Duration = Duration::from_secs(10);
/// How often an open stream counts as a sign of life, and its login is checked.
const BEAT: Duration = Duration::from_secs(2);

pub(crate) type Events = BoxStream<'static, Result<TableEvent, Status>>;

impl Running {
    /// A person's events after a number. The stream ends once `is_wanted` is false.
    pub(crate) async fn events(
        self: Arc<Self>,
        person: Id,
        after: u32,
        is_wanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Events, Status> {
        self.catch_up().await?;
        let stay = self.history.read().state.stay(person).ok_or_else(wire::not_here)?;
        if after > self.inspect(|table| table.last_event) {
            return Err(Status::invalid_argument(format!("there has been no event {after} yet")));
        } else if stay.is_over && after >= stay.last_event {
            return Err(wire::not_here());
        }
        let ticket = self.timers.lock().open_stream(person);
        let (sender, mut receiver) = mpsc::channel(QUEUE);
        tokio::spawn(async move {
            let is_wanted = || is_wanted() && self.timers.lock().is_current(person, ticket);
            if let Err(status) =
                self.send(person, after.max(stay.began - 1), &sender, is_wanted).await
            {
                let _ = sender.try_send(Err(status));
            }
        });
        let queued = stream::poll_fn(move |context| receiver.poll_recv(context));
        Ok(queued.map(|next| next.map(|stored| stored.event.clone())).boxed())
    }

    async fn send(
        &self,
        person: Id,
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
                None => self.keeper.read(after, STRIDE).await?,
            };
            for stored in entries {
                let Stored { event, audience, .. } = &*stored;
                after = event.number.unsigned_abs();
                if audience.contains(&person) {
                    let is_last = match &event.event {
                        Some(Event::Left(left)) => left.id == person.to_string(),
                        other => matches!(other, Some(Event::Closed(_))),
                    };
                    if sender.send_timeout(Ok(stored), PATIENCE).await.is_err() || is_last {
                        return Ok(());
                    }
                }
            }
            let news = async { drop(progress.wait_for(|&last| last > after).await) };
            let _ = tokio::time::timeout(BEAT, news).await;
        }
        Err(Status::aborted("this stream was ended; watch again"))
    }
}
