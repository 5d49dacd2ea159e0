//! A self-hosted table's events, and its boards from the service.

use std::sync::Arc;
use std::time::Duration;

use gps_bridge::{Deal, Method};
use gps_sdk::v1::{self, AbandonPlayRequest, DealBoardRequest, GetTableRequest, Scoring};
use gps_sdk::{Client, Error};
use gps_table::bridge::{Heading, Table};
use gps_table_host::{Change, Finished, Stored, TableStore};
use gps_table_wire as wire;
use parking_lot::Mutex;
use tonic::Status;

use crate::account::AccountWatch;

/// How long a deal may wait for the players' clients before the table is told the reason.
const GRACE: Duration = Duration::from_secs(4);
/// How long a finished board waits for both sides' reports before it is abandoned.
const CONFIRMATION: Duration = Duration::from_secs(60);

pub(super) struct Memory {
    entries: Mutex<Vec<Arc<Stored>>>,
    login: AccountWatch,
    /// The id of the last ranked play that ended.
    ended: Mutex<String>,
}

impl Memory {
    pub(super) fn new(login: AccountWatch) -> Self {
        Self { entries: Mutex::default(), login, ended: Mutex::default() }
    }

    fn service(&self) -> Option<Client> {
        self.login.borrow().as_ref().map(|login| login.client.clone())
    }
}

#[tonic::async_trait]
impl TableStore for Memory {
    async fn append(&self, change: &Change) -> Result<bool, Status> {
        self.entries.lock().extend(change.events.iter().cloned().map(Arc::new));
        if let [Finished::RankedBoard(finish)] = &change.finished[..]
            && let Some(report) = finish.report.clone()
        {
            self.ended.lock().clone_from(&report.play_id);
            if let Some(service) = self.service().filter(|_| report.calls.is_empty()) {
                tokio::spawn(async move {
                    // The service blames those who have left the directory's table, so let them leave.
                    tokio::time::sleep(Duration::from_secs(1)).await;
                    abandon(&service, report.play_id).await;
                });
            }
        }
        Ok(true)
    }

    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status> {
        Ok(self.entries.lock().iter().skip(after as usize).take(most).cloned().collect())
    }

    async fn deal(
        &self,
        table: &Table,
        method: Method,
        waited: Duration,
    ) -> Result<(Deal, Heading), Status> {
        // The table is not shown an error that has no text.
        let wait =
            |cause: String| Status::unavailable(if waited < GRACE { String::new() } else { cause });
        let id = table.room.terms.listing.clone();
        let unlisted =
            || Status::unavailable("the table is not listed; the host types /PUBLISH, or /DUP END");
        let service = self.service().filter(|_| !id.is_empty()).ok_or_else(unlisted)?;
        let failed = |error: Error| {
            Status::unavailable(
                gps_text::printable(&error.to_string()).chars().take(300).collect::<String>(),
            )
        };

        let listed = call!(service, directory.get_table(GetTableRequest { id: id.clone() }))
            .map_err(failed)?;
        if let Some(name) = unlisted_person(table, &listed.seats, Some(&listed.observers)) {
            return Err(wait(format!("the service has not heard from {name} of their place here")));
        }
        let request = DealBoardRequest { table_id: id, scoring: Scoring::from(method).into() };
        let play = call!(service, duplicate.deal_board(request)).map_err(failed)?;
        let is_old = *self.ended.lock() == play.play_id;
        if is_old && waited < CONFIRMATION {
            return Err(wait("the last board's result has not come from both sides".to_owned()));
        }
        if is_old || unlisted_person(table, &play.seats, None).is_some() {
            abandon(&service, play.play_id).await;
            return Err(Status::unavailable(""));
        }
        wire::board(&play)
    }
}

/// Someone who is not where the service has them. With no list of observers, only seats are compared.
fn unlisted_person<'a>(
    table: &'a Table,
    seats: &[v1::Seated],
    observers: Option<&Vec<String>>,
) -> Option<&'a str> {
    let missing = table.room.people.iter().find(|person| match person.seat {
        _ if !person.registered => true,
        Some(seat) => {
            !seats.iter().any(|taken| taken.player == person.name && taken.seat == seat.to_string())
        }
        None => observers.is_some_and(|observers| !observers.contains(&person.name)),
    });
    missing.map(|person| person.name.as_str())
}

/// If this fails, asking for the next board tries again.
pub(super) async fn abandon(service: &Client, play_id: String) {
    let _ = call!(service, duplicate.abandon_play(AbandonPlayRequest { play_id }));
}
