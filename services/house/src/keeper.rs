//! One table's events in Postgres, and what must commit with them.

use std::sync::Arc;

use gps_bridge::{Deal, Method, Seat, Side};
use gps_platform::{Error, Platform, Result, Topic};
use gps_proto::inner::FinishRequest;
use gps_table::bridge::{Ending, Heading, Occupant, Table};
use gps_table_host::{Keeper, Stored, wire};
use tonic::Status;

use crate::outbox::Duplicate;
use crate::store::{self, Listing};

pub(crate) struct InPostgres {
    pub(crate) table: i64,
    pub(crate) platform: Platform,
    pub(crate) duplicate: Duplicate,
}

#[tonic::async_trait]
impl Keeper for InPostgres {
    async fn append(
        &self,
        entries: &[Stored],
        before: &Table,
        after: &Table,
    ) -> Result<bool, Status> {
        Ok(self.store(entries, before, after).await?)
    }

    async fn read(&self, after: u32, most: usize) -> Result<Vec<Arc<Stored>>, Status> {
        Ok(store::events(&self.platform.db, self.table, after, most).await?)
    }

    async fn deal(&self, table: &Table, method: Method) -> Result<(Deal, Heading), Status> {
        // Until it has the last board's result, the duplicate service gives that board again.
        self.duplicate.clone().deliver(Some(self.table)).await?;
        let players = Seat::ALL.iter().filter_map(|&seat| Some(table.room.sitter(seat)?.id));
        wire::board(&self.duplicate.deal(self.table, method, players.collect()).await?)
    }
}

impl InPostgres {
    async fn store(&self, entries: &[Stored], before: &Table, after: &Table) -> Result<bool> {
        let Platform { db, feed, .. } = &self.platform;
        let listing = Some(Listing::of(after)).filter(|listing| *listing != Listing::of(before));
        let finish = finish(before, after);
        if listing.is_none() && finish.is_none() {
            let is_stored = store::append(db, self.table, entries).await?;
            feed.announce_elsewhere(Topic::House);
            return Ok(is_stored);
        }

        let mut tx = db.begin().await?;
        if !store::append(&mut *tx, self.table, entries).await? {
            return Ok(false);
        }
        if let Some(listing) = &listing {
            store::list(&mut tx, self.table, listing).await?;
        }
        for newcomer in after.room.those(|person| before.room.person(person.id).is_none()) {
            if !store::admit(&mut tx, self.table, newcomer).await? {
                let cause = "you are playing this table's board at another table; finish it first";
                return Err(Error::Forbidden(cause.to_owned()));
            }
        }
        if let Some(finish) = &finish {
            store::post(&mut tx, self.table, finish).await?;
        }
        tx.commit().await?;
        feed.announce_elsewhere(Topic::House);
        let topics = [listing.map(|_| Topic::Tables), finish.map(|_| Topic::Outbox)];
        topics.into_iter().flatten().for_each(|topic| feed.announce(topic));
        Ok(true)
    }
}

/// What to tell the duplicate service, if a ranked board ended between these two states.
fn finish(before: &Table, after: &Table) -> Option<FinishRequest> {
    let board = after.game.board.as_ref().filter(|_| before.game.is_ranked_live())?;
    let mut finish = FinishRequest { report: Some(wire::report(board)?), ..Default::default() };
    if let Some(Ending::Forfeited(sides)) = board.ending {
        let forfeited = Side::ALL.into_iter().filter(|&side| sides[side]);
        finish.forfeited = forfeited.map(|side| side.to_string()).collect();
        let has_lost = |person: &Occupant| person.seat.is_some_and(|seat| sides[seat.side()]);
        finish.quitters = before.room.those(|person| {
            has_lost(person) && (person.away || after.room.person(person.id).is_none())
        });
        // With nobody gone, the side stalled until the board expired.
        if finish.quitters.is_empty() {
            finish.quitters = before.room.those(has_lost);
        }
    }
    Some(finish)
}
