//! Removing players who have stopped sending heartbeats, or who are banned.

use std::time::Duration;

use gps_ids::PlayerId;
use gps_platform::{Platform, Result, Topic};

use crate::{seating, store};

const SWEEP_EVERY: Duration = Duration::from_millis(500);
/// With the time between sweeps, this is within the 30 seconds that are promised.
const SILENT_SECONDS: f64 = 29.0;
/// A gap this long between sweeps was an outage, and the silence in it was nobody's fault.
const OUTAGE_SECONDS: f64 = 5.0;

pub(crate) fn start(platform: &Platform) {
    let shared = platform.clone();
    platform.feed.follow("silence", &[Topic::People], SWEEP_EVERY, move || sweep(shared.clone()));
}

async fn sweep(Platform { db, feed, .. }: Platform) -> Result<()> {
    store::note_sweep(&db, OUTAGE_SECONDS).await?;
    let mut overdue = store::overdue(&db, None, SILENT_SECONDS).await?;
    overdue.dedup_by_key(|(table, _)| *table);
    for (table, _) in overdue {
        let mut tx = db.begin().await?;
        let Some(host) = store::hold_table(&mut tx, table).await? else { continue };
        // Asked again, as someone may have come back before the table was locked.
        let overdue = store::overdue(&mut *tx, Some(table), SILENT_SECONDS).await?;
        let players: Vec<PlayerId> = overdue.into_iter().map(|(_, player)| player).collect();
        seating::leave(&mut tx, table, host, &players).await?;
        tx.commit().await?;
        feed.announce(Topic::Tables);
    }
    Ok(())
}
