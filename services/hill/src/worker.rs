//! Fighting the pairings in the queue.
//!
//! A worker leases a pairing, and renews the lease while it fights. If it dies, the lease lapses and
//! another starts afresh. If two do fight one pairing, they find the same, and the first is stored.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gps_ids::FleetId;
use gps_platform::{Error, Platform, Result, Topic};
use gps_skirmish::{Battle, Terms};
use sqlx::PgPool;
use tokio::time::timeout;

use crate::store::queue::{self, Fought};
use crate::store::{assemble, fleets};
use crate::{SEEDS, referee, threads};

const LEASE: Duration = Duration::from_secs(10);
const RENEWAL: Duration = Duration::from_secs(2);
/// A fleet is slow once its conditions have looked at so many ships and missiles in one pairing, which takes
/// a second or two.
const SLOW: u64 = 500_000_000;

pub(crate) async fn work(platform: Platform) -> Result<()> {
    let db = &platform.db;
    while let Some(pairing) = queue::lease(db, LEASE).await? {
        match fight(db, pairing).await {
            Ok(Some(battles)) => queue::finish(db, pairing, &battles).await?,
            Ok(None) => {}
            Err(Error::Internal(cause)) => {
                tracing::error!(pairing = ?pairing.map(|fleet| fleet.0), cause, "a pairing cannot be fought");
                referee::call_off(&platform, pairing).await?;
            }
            Err(transient) => return Err(transient),
        }
        platform.feed.announce(Topic::Battles);
    }
    Ok(())
}

/// Its battles, unless it leaves the queue before they are over.
async fn fight(db: &PgPool, pairing: [FleetId; 2]) -> Result<Option<Vec<Fought>>> {
    let bundles = [fleets::files(db, pairing[0]).await?, fleets::files(db, pairing[1]).await?];
    // The thread stops, after the battle that it is in, once this is dropped.
    let looks = Arc::new([AtomicU64::new(0), AtomicU64::new(0)]);
    let wanted = Arc::downgrade(&looks);
    let mut battles = pin!(threads::run(move || {
        let fleets = [assemble(&bundles[0])?, assemble(&bundles[1])?];
        let order = (1..=SEEDS).flat_map(|seed| [(seed, [0, 1]), (seed, [1, 0])]);
        let battles = order.map_while(|(seed, sides)| {
            let mut battle = Battle::new(sides.map(|n| &fleets[n]), seed as u64, Terms::default());
            let (outcome, looks) = (battle.finish(), wanted.upgrade()?);
            for (n, more) in sides.into_iter().zip(battle.looks()) {
                looks[n].fetch_add(more, Relaxed);
            }
            let ids = sides.map(|n| pairing[n]);
            let winner = outcome.winner.map(|side| ids[side as usize]);
            Some(Fought { ids, seed, winner, steps: outcome.steps.into() })
        });
        Ok(battles.collect())
    }));
    loop {
        let fought = timeout(RENEWAL, &mut battles).await;
        for (fleet, _) in pairing.iter().zip(&*looks).filter(|(_, own)| own.load(Relaxed) > SLOW) {
            fleets::mark_slow(db, *fleet).await?;
        }
        if let Ok(battles) = fought {
            return battles.map(Some);
        } else if !queue::renew(db, pairing, LEASE).await? {
            return Ok(None);
        }
    }
}
