//! One table's events in Postgres, and what must commit with them.

use std::sync::Arc;
use std::time::Duration;

use gps_bridge::{Deal, Method, Seat};
use gps_ids::TableId;
use gps_platform::{Batches, Error, Platform, Result, Topic};
use gps_table::bridge::{Heading, Table};
use gps_table_host::{Change, Finished, Stored, TableStore};
use gps_table_wire as wire;
use tonic::Status;

use crate::duplicate::Duplicate;
use crate::ratings;
use crate::store::{self, Append, Listing};
use crate::tournaments::Report;

pub(crate) struct PostgresStore {
    pub(crate) table: TableId,
    pub(crate) platform: Platform,
    pub(crate) duplicate: Duplicate,
    pub(crate) appends: Batches<Append, bool>,
    pub(crate) reports: Batches<Report, bool>,
}

#[tonic::async_trait]
impl TableStore for PostgresStore {
    async fn append(&self, change: &Change) -> Result<bool, Status> {
        let Some(report) = Report::of(self.table, change) else {
            return Ok(self.store(change).await?);
        };
        let is_stored = self.reports.ask(report).await?;
        let feed = &self.platform.feed;
        feed.announce_elsewhere(Topic::House);
        feed.announce(Topic::Tournaments);
        if Listing::of(&change.before) != Listing::of(&change.after) {
            feed.announce(Topic::Tables);
        }
        Ok(is_stored)
    }

    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status> {
        Ok(store::events(&self.platform.db, self.table, after, most).await?)
    }

    async fn deal(
        &self,
        table: &Table,
        method: Method,
        _: Duration,
    ) -> Result<(Deal, Heading), Status> {
        // Until it has the last board's result, the duplicate service gives that board again.
        self.duplicate.clone().deliver(Some(self.table)).await?;
        let players = Seat::ALL.iter().filter_map(|&seat| Some(table.room.sitter(seat)?.id));
        wire::board(&self.duplicate.deal(self.table, method, players.collect()).await?)
    }
}

impl PostgresStore {
    async fn store(&self, Change { events, before, after, finished }: &Change) -> Result<bool> {
        let Platform { db, feed, .. } = &self.platform;
        // A table whose host has yet to come in keeps the listing that it was opened with.
        let is_new = after.room.people.is_empty() && !after.closed;
        let listing = Some(Listing::of(after)).filter(|now| !is_new && *now != Listing::of(before));
        if listing.is_none()
            && finished.is_empty()
            && self.appends.ask((self.table, events.clone())).await?
        {
            feed.announce_elsewhere(Topic::House);
            return Ok(true);
        }

        // Either other rows must commit with the events, or the batch did not store them: SKIP LOCKED
        // skipped the table's row, or another replica had appended first.
        let mut tx = db.begin().await?;
        store::lock(&mut tx, self.table).await?;
        if store::append(&mut tx, &[(self.table, events.clone())]).await? != [true] {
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
                Finished::RankedBoard(finish) => store::add_to_outbox(&mut tx, self.table, finish)
                    .await
                    .map(|()| Topic::Outbox)?,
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
        feed.announce_elsewhere(Topic::House);
        topics.into_iter().for_each(|topic| feed.announce(topic));
        Ok(true)
    }
}
