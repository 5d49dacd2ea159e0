//! What a visitor knows of a table, kept current from their events.

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::{FutureExt, Stream, stream};
use gps_proto::v1::{TableEvent, WatchEventsRequest};
use gps_table::{Event, Table};
use gps_table_wire::read_event;
use gps_views::table::{Line, narrate};
use tokio::time::{Instant, sleep_until, timeout};
use tonic::{Status, Streaming};

use super::Drawn;
use crate::visit::{Visit, ask};

/// Lines of talk and news that are shown.
const LOG_LINES: usize = 60;

pub(super) struct Stay<G: Drawn> {
    pub(super) visit: Visit,
    /// The table's.
    pub(super) id: String,
    pub(super) table: Table<G>,
    /// Each line with the number of its event.
    pub(super) log: VecDeque<(u32, Line)>,
    pub(super) fetched: G::Fetched,
}

/// A stay with the events that are still to come.
pub(super) struct Followed<G: Drawn> {
    pub(super) stay: Stay<G>,
    events: Streaming<TableEvent>,
    /// It has come, and waits for its pause.
    held: Option<TableEvent>,
    moved_at: Instant,
    fetch_after: Option<Duration>,
}

impl<G: Drawn> Stay<G> {
    /// Takes in the visitor's events up to the one of this number.
    pub(super) async fn open(visit: Visit, id: String, last: i32) -> Result<Followed<G>, Status> {
        let request = WatchEventsRequest { id: id.clone(), after: 0 };
        let mut events = ask!(visit, tables.watch_events(request))?;
        let (table, log, fetched) = Default::default();
        let mut stay = Self { visit, id, table, log, fetched };
        while stay.table.last_event < last.unsigned_abs() {
            let ended = || Status::unavailable("the table stopped answering; try again");
            stay.take(&events.message().await?.ok_or_else(ended)?)?;
        }
        let fetch_after = G::fetch(&mut stay).await;
        Ok(Followed { stay, events, held: None, moved_at: Instant::now(), fetch_after })
    }

    fn take(&mut self, sent: &TableEvent) -> Result<(), Status> {
        let number = sent.number.unsigned_abs();
        let Some(event) = read_event::<G>(sent)? else {
            self.table.last_event = number;
            return Ok(());
        };
        if let Some(line) = narrate(&self.table, &event).filter(|_| !sent.recap) {
            self.log.push_back((number, line));
            self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        }
        self.table.learn(number, &event).map_err(|cause| Status::internal(cause.to_string()))
    }

    /// At the pace that the visitor has chosen, where 100 is the usual one.
    fn pause(&self, sent: &TableEvent) -> Duration {
        let Ok(Some(Event::Game(event))) = read_event::<G>(sent) else { return Duration::ZERO };
        let pace = self.visit.query("pace").parse().unwrap_or(100_u32).min(300);
        G::pause(&self.table, &event) * pace / 100
    }
}

impl<G: Drawn> Followed<G> {
    /// A drawing of the stay now, and after each change. It ends when the events do.
    pub(super) fn follow<T: Send>(self, draw: fn(&Stay<G>) -> T) -> impl Stream<Item = T> + Send {
        stream::unfold((self, true), move |(mut followed, is_first)| async move {
            if !is_first {
                followed.change().await?;
            }
            Some((draw(&followed.stay), (followed, false)))
        })
    }

    /// Waits for an event, and takes in all that have come with it and need no pause.
    async fn change(&mut self) -> Option<()> {
        let wait = self.fetch_after.unwrap_or(Duration::MAX);
        let mut next = match self.held.take() {
            Some(held) => Some(held),
            None => match timeout(wait, self.events.message()).await {
                Ok(sent) => Some(sent.ok()??),
                Err(_) => None,
            },
        };
        if let Some(first) = &next {
            sleep_until(self.moved_at + self.stay.pause(first)).await;
            self.moved_at = Instant::now();
        }
        while let Some(sent) = next {
            self.stay.take(&sent).ok()?;
            next = self.events.message().now_or_never().and_then(|sent| sent.ok()?);
            self.held = next.take_if(|sent| !self.stay.pause(sent).is_zero());
        }
        self.fetch_after = G::fetch(&mut self.stay).await;
        Some(())
    }
}
