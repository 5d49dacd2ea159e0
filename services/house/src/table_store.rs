//! One table's events in Postgres, and what must commit with them.

use std::sync::Arc;
use std::time::Duration;

use gps_bridge::{Deal, Method, Seat};
use gps_ids::TableId;
use gps_platform::{Batches, Error, Platform, Result, Topic};
use gps_table::bridge::{Heading, Table};
use gps_table_host::{Change, Finished, Stored, TableStore, moving};
use gps_table_wire as wire;
use sqlx::PgExecutor;
use tonic::Status;

use crate::duplicate::Duplicate;
use crate::ratings;
use crate::store::events::{self, Append};
use crate::store::{self, Listing, Senders};
use crate::tournaments::Report;

pub(crate) struct PostgresStore {
    pub(crate) table: TableId,
    /// The term in which this process loaded it.
    pub(crate) term: i64,
    pub(crate) platform: Platform,
    pub(crate) duplicate: Duplicate,
    pub(crate) appends: Batches<Append, bool>,
    pub(crate) reports: Batches<Report, bool>,
}

#[tonic::async_trait]
impl TableStore for PostgresStore {
    async fn append(&self, change: &Change) -> Result<bool, Status> {
        let Some(report) = Report::of(self.table, self.term, change) else {
            return Ok(self.store(change).await?);
        };
        let Platform { db, feed, .. } = &self.platform;
        if !self.reports.ask(report).await? {
            self.require_term(db).await?;
            return Ok(false);
        }
        feed.announce(Topic::Tournaments);
        if Listing::of(&change.before) != Listing::of(&change.after) {
            feed.announce(Topic::Tables);
        }
        Ok(true)
    }

    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status> {
        Ok(events::read(&self.platform.db, self.table, after, most).await?)
    }

    async fn deal(
        &self,
        table: &Table,
        method: Method,
        _: Duration,
    ) -> Result<(Deal, Heading), Status> {
        // Until it has the last board's result, the duplicate service gives that board again.
        self.duplicate.deliver(Senders::Table(self.table)).await?;
        let players = Seat::ALL.iter().filter_map(|&seat| Some(table.room.sitter(seat)?.id));
        wire::board(&self.duplicate.deal(self.table, method, players.collect()).await?)
    }
}

impl PostgresStore {
    /// Locks the table's row, and fails if a later owner has claimed it.
    async fn require_term(&self, tx: impl PgExecutor<'_>) -> Result<()> {
        match events::lock(tx, self.table).await? == Some(self.term) {
            true => Ok(()),
            false => Err(moving().into()),
        }
    }

    async fn store(&self, change: &Change) -> Result<bool> {
        let Change { before, after, finished, .. } = change;
        // A table whose host has yet to come in keeps the listing that it was opened with.
        let is_new = after.room.people.is_empty() && !after.closed;
        let listing = Some(Listing::of(after)).filter(|now| !is_new && *now != Listing::of(before));
        let is_result = |finished: &Finished| matches!(finished, Finished::RankedBoard(_));
        let is_simple = listing.is_none() && finished.iter().all(is_result);
        let is_stored = is_simple
            && self.appends.ask(Append::of(self.table, self.term, change)).await?
            || Box::pin(self.store_alone(change, listing)).await?;
        if is_stored && finished.iter().any(is_result) {
            self.platform.feed.announce_here(Topic::Outbox);
        }
        Ok(is_stored)
    }

    /// For when other rows must commit with the events, or the batch did not store them.
    async fn store_alone(&self, change: &Change, listing: Option<Listing>) -> Result<bool> {
        let (Change { before, after, finished, .. }, Platform { db, feed, .. }) =
            (change, &self.platform);
        let mut tx = db.begin().await?;
        self.require_term(&mut *tx).await?;
        if events::append(&mut tx, &[Append::of(self.table, self.term, change)]).await? != [true] {
            tx.rollback().await?;
            return Ok(false);
        }
        let mut topics = Vec::new();
        if let Some(listing) = &listing {
            store::list(&mut tx, self.table, listing).await?;
            topics.push(Topic::Tables);
        }
        for newcomer in after.room.those(|person| before.room.person(person.id).is_none()) {
            if !store::admit(&mut tx, self.table, newcomer).await? {
                let cause = "you are playing this table's board at another table; finish it first";
                return Err(Error::Forbidden(cause.to_owned()));
            }
        }
        for finished in finished {
            topics.push(match finished {
                Finished::RankedBoard(_) => continue,
                Finished::TournamentBoard(_) => {
                    return Err(Error::internal("a tournament's board ended with no report"));
                }
                Finished::Set(round) => {
                    ratings::rate(&mut tx, round).await.map(|()| Topic::Standings)?
                }
                Finished::Yahtzee(player) => {
                    store::archive(&mut tx, player).await.map(|()| Topic::Standings)?
                }
            });
        }
        tx.commit().await?;
        topics.into_iter().for_each(|topic| feed.announce(topic));
        Ok(true)
    }
}
