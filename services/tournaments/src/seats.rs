//! Telling players where they sit.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, Stream};
use gps_ids::{PlayerId, TournamentId};
use gps_platform::{Platform, Result, Topic};
use gps_proto::inner::table_order::Order;
use gps_proto::v1::TournamentSeat;
use sqlx::PgPool;
use tokio::sync::watch;
use tonic::Status;
use tonic::metadata::MetadataMap;

use crate::store::tables::Seat;
use crate::store::{self, entries, tournaments};
use crate::{solo, tables};

/// How often a stream's login is checked, and seats are read if nothing announces a change.
const POLL: Duration = Duration::from_secs(5);

type Everyone = HashMap<PlayerId, Seat>;

/// Everyone who is playing, read once for all of this process's streams.
pub(crate) struct Seats(watch::Receiver<Everyone>);

impl Seats {
    pub(crate) fn start(platform: &Platform) -> Self {
        let (sender, receiver) = watch::channel(Everyone::new());
        let (db, sender) = (platform.db.clone(), Arc::new(sender));
        platform
            .feed
            .follow("seats", &[Topic::Tournaments], POLL, move || read(db.clone(), sender.clone()));
        Self(receiver)
    }

    /// A player's seat now, and after each change. It ends with their login, or with the process.
    pub(crate) fn watch(
        &self,
        platform: Platform,
        login: MetadataMap,
        player: PlayerId,
    ) -> impl Stream<Item = Result<TournamentSeat, Status>> + use<> {
        let start = (self.0.clone(), None::<TournamentSeat>, platform, login);
        stream::unfold(start, move |(mut everyone, sent, platform, login)| async move {
            loop {
                platform.auth.player(&login).ok()?;
                let seat =
                    everyone.borrow_and_update().get(&player).map(message).unwrap_or_default();
                if sent.as_ref() != Some(&seat) {
                    return Some((Ok(seat.clone()), (everyone, Some(seat), platform, login)));
                }
                let change = tokio::time::timeout(POLL, everyone.changed());
                platform.draining.run_until_cancelled(change).await?.unwrap_or(Ok(())).ok()?;
            }
        })
    }
}

async fn read(db: PgPool, everyone: Arc<watch::Sender<Everyone>>) -> Result<()> {
    let seats = store::tables::seats(&db).await?.into_iter();
    let now = Everyone::from_iter(seats.map(|seat| (seat.player, seat)));
    if *everyone.borrow() != now {
        everyone.send_replace(now);
    }
    Ok(())
}

fn message(seat: &Seat) -> TournamentSeat {
    let table = seat.table.filter(|_| !(seat.is_solo && seat.is_finished == Some(true)));
    let [there, held] = [true, false]
        .map(|is_there| table.filter(|_| seat.is_there == is_there).map(|id| id.to_string()));
    TournamentSeat {
        tournament_id: seat.tournament.to_string(),
        round: seat.round,
        table: there,
        seat: table.and(seat.seat.clone()),
        table_number: table.and(seat.number),
        held_table: held,
    }
}

/// A player's seat, which they get back if they have lost it. `None` unless they are playing.
pub(crate) async fn take(
    platform: &Platform,
    id: TournamentId,
    player: PlayerId,
) -> Result<Option<TournamentSeat>> {
    let Platform { db, feed, .. } = platform;
    let Some(seat) = store::tables::seat(db, id, player).await? else { return Ok(None) };
    let known = message(&seat);
    if known.table.is_some() || !seat.is_solo && known.held_table.is_none() {
        return Ok(Some(known));
    }
    let mut tx = db.begin().await?;
    let tournament = tournaments::hold(&mut tx, id).await?;
    if tournament.is_solo() {
        solo::sit(&mut tx, &tournament, player).await?;
    } else if let Some(table) =
        store::tables::seat(&mut *tx, id, player).await?.and_then(|now| now.table)
        && !store::tables::has_orders(&mut tx, id, Some(table)).await?
    {
        let sitter = entries::account(&mut *tx, &format!("~{player}")).await?.sitter("");
        tables::seat(&mut tx, &tournament, table, Order::Admit(sitter)).await?;
    }
    let has_orders = store::tables::has_orders(&mut tx, id, None).await?;
    tx.commit().await?;
    if has_orders {
        feed.settle(Topic::Orders).await;
    }
    Ok(store::tables::seat(db, id, player).await?.as_ref().map(message))
}
