//! Playing at a table, through outages.

use std::time::{Duration, Instant};

use gps_proto::limits::SEAT_HELD;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::table_event::Event;
use gps_proto::v1::{GetViewRequest, TableCommand, TableEvent, TableView, WatchEventsRequest};
use tonic::Streaming;

use crate::{Client, Error};

const PAUSE: Duration = Duration::from_millis(500);

/// A table that the client has joined. While no answer comes, each call is tried again for as long
/// as a seat is held.
#[derive(Clone)]
pub struct Table {
    client: Client,
    id: String,
}

/// Waits before another try, or gives the error back if there is to be none.
async fn pause(error: Error, start: Instant) -> Result<(), Error> {
    if !error.is_passing() || start.elapsed() > SEAT_HELD {
        return Err(error);
    }
    tokio::time::sleep(PAUSE).await;
    Ok(())
}

impl Table {
    pub(crate) fn new(client: Client, id: &str) -> Self {
        Self { client, id: id.to_owned() }
    }

    /// Does one thing, exactly once, and answers with the view after it.
    pub async fn send(&self, command: impl Into<TableCommand>) -> Result<TableView, Error> {
        let command_id = format!("{:032x}", rand::random::<u128>());
        let request = TableCommand { id: self.id.clone(), command_id, ..command.into() };
        let start = Instant::now();
        loop {
            let request = request.clone();
            match self
                .client
                .call(async move |api| api.tables().send_command(request.clone()).await)
                .await
            {
                Err(error) => pause(error, start).await?,
                view => return view,
            }
        }
    }

    /// Makes a call or plays a card.
    pub async fn play(&self, call_or_card: &str) -> Result<TableView, Error> {
        self.send(Command::Move(call_or_card.to_owned())).await
    }

    /// All that the client may see there now.
    pub async fn view(&self) -> Result<TableView, Error> {
        let start = Instant::now();
        loop {
            let request = GetViewRequest { id: self.id.clone() };
            match self
                .client
                .call(async move |api| api.tables().get_view(request.clone()).await)
                .await
            {
                Err(error) => pause(error, start).await?,
                view => return view,
            }
        }
    }

    /// What the client's robot partner would take each legal call to mean. It is empty unless the
    /// client is to call. It is asked once, since the turn may not outlast an outage.
    pub async fn call_meanings(&self) -> Result<Vec<gps_proto::v1::CallMeaning>, Error> {
        let request = GetViewRequest { id: self.id.clone() };
        let ask = self
            .client
            .call(async move |api| api.tables().get_call_meanings(request.clone()).await);
        Ok(ask.await?.meanings)
    }

    /// The client's events after the one of this number, or with 0 since it came.
    pub fn events(&self, after: i32) -> Events {
        Events { table: self.clone(), after, you: None, stream: None, has_ended: false }
    }
}

/// A table's events, each once and in order, over as many connections as that takes.
pub struct Events {
    table: Table,
    after: i32,
    you: Option<String>,
    stream: Option<Streaming<TableEvent>>,
    has_ended: bool,
}

impl Events {
    /// The next event, or `None` once the table has closed or the client has left it.
    pub async fn next(&mut self) -> Result<Option<TableEvent>, Error> {
        let mut start = None;
        loop {
            match self.connect().await {
                Ok(()) => match self.try_next().await {
                    Err(error) => pause(error, *start.insert(Instant::now())).await?,
                    event => return event,
                },
                Err(error) => pause(error, *start.get_or_insert_with(Instant::now)).await?,
            }
        }
    }

    /// Opens the stream, unless it is open.
    pub async fn connect(&mut self) -> Result<(), Error> {
        if self.stream.is_none() && !self.has_ended {
            let request = WatchEventsRequest { id: self.table.id.clone(), after: self.after };
            let watch = self
                .table
                .client
                .call(async move |api| api.tables().watch_events(request.clone()).await);
            self.stream = Some(watch.await?);
        }
        Ok(())
    }

    /// As [`next`](Self::next), but a lost connection is an error. The next call resumes.
    pub async fn try_next(&mut self) -> Result<Option<TableEvent>, Error> {
        self.connect().await?;
        let Some(stream) = self.stream.as_mut().filter(|_| !self.has_ended) else {
            return Ok(None);
        };
        let event = match stream.message().await {
            Ok(Some(event)) => event,
            ended => {
                self.stream = None;
                let cause = ended
                    .err()
                    .map_or("the stream ended".to_owned(), |status| status.message().to_owned());
                return Err(Error::Unreachable { url: self.table.client.url().to_owned(), cause });
            }
        };
        self.after = event.number;
        match &event.event {
            Some(Event::Welcome(you)) => self.you = Some(you.id.clone()),
            Some(Event::Left(left)) => self.has_ended = self.you.as_ref() == Some(&left.id),
            Some(Event::Closed(_)) => self.has_ended = true,
            _ => {}
        }
        Ok(Some(event))
    }
}
