//! The jobs that fit a rating again once its results have changed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gps_ids::PlayerId;
use gps_platform::{Error, Platform, Result, Topic, database, low_priority};
use gps_proto::v1;
use gps_rating::Provisional;
use sqlx::{Postgres, Transaction};
use time::Date;
use tokio::runtime::Handle;

use crate::Scope;
use crate::history::{self, Histories, Row};
use crate::store::figures::{self, Digests, Standing};
use crate::store::fits::{self, Seen};
use crate::store::{self, results};

const NICENESS: i32 = 10;
/// A fit owes a rest so many times as long as it took. In the long run, events keep the service's fit
/// running for a quarter of the time at most, and ranked boards for a tenth.
const REST_AFTER_EVENTS: u32 = 4;
const REST_AFTER_TABLES: u32 = 9;
/// A fit that failed is tried again after this long.
const RETRY: Duration = Duration::from_secs(30);

/// How a fit differs from what is stored.
pub(crate) struct Changes {
    pub(crate) day: Option<Date>,
    pub(crate) players: usize,
    /// One who is no longer rated has a standing of no boards.
    pub(crate) standings: Vec<(PlayerId, Standing)>,
    pub(crate) histories: Vec<Row>,
    pub(crate) dropped_histories: Vec<PlayerId>,
    /// How long the results took to read.
    pub(crate) reading: Duration,
}

pub(crate) async fn of_service(platform: Platform) -> Result<()> {
    if fits::is_due(&platform.db, &Scope(None)).await? {
        attempt(&platform, Scope(None)).await?;
    }
    Ok(())
}

pub(crate) async fn of_clubs(platform: Platform) -> Result<()> {
    for club in fits::due_clubs(&platform.db).await? {
        attempt(&platform, Scope(Some(club))).await?;
    }
    Ok(())
}

/// A failure leaves the last ratings standing, and holds up no other rating.
async fn attempt(platform: &Platform, scope: Scope) -> Result<()> {
    let Err(cause) = fit(platform, &scope).await else { return Ok(()) };
    tracing::error!(ladder = scope.ladder(), %cause, "a fit failed, so the last ratings stand");
    metrics::counter!("gps_rating_fits_total", "outcome" => "failed").increment(1);
    fits::put_off(&platform.db, &scope, RETRY).await
}

async fn fit(Platform { db, feed, .. }: &Platform, scope: &Scope) -> Result<()> {
    let (start, mut tx) = (Instant::now(), db.begin().await?);
    if !fits::try_lock(&mut tx, scope).await? || !fits::is_due(&mut *tx, scope).await? {
        return Ok(());
    }
    // It is taken under the lock, so it has all that the last fit wrote.
    let mut snapshot = database::snapshot(db).await?;
    let Seen { marks, scorer_batch, .. } = fits::seen(&mut snapshot, scope).await?;
    let changes = changes(snapshot, scope.clone(), Digests::Stored).await?;
    let fitted = start.elapsed();
    figures::write(&mut tx, scope, &changes).await?;
    let rest =
        start.elapsed() * if marks.is_empty() { REST_AFTER_TABLES } else { REST_AFTER_EVENTS };
    fits::finish(&mut tx, scope, &marks, scorer_batch, rest).await?;
    tx.commit().await?;
    feed.announce(Topic::Seasons);
    feed.announce(Topic::Profiles);
    if scope.0.is_none() {
        feed.announce(Topic::Standings);
    }

    metrics::counter!("gps_rating_fits_total", "outcome" => "done").increment(1);
    metrics::histogram!("gps_rating_fit_seconds").record(start.elapsed());
    let Changes { players, reading, .. } = changes;
    let (fitting, writing) = (fitted - reading, start.elapsed() - fitted);
    tracing::debug!(ladder = scope.ladder(), players, ?reading, ?fitting, ?writing, "fitted");
    Ok(())
}

/// Rates the results in a snapshot, and compares that with the ratings in it. Reading millions of rows
/// is work too, so all of it is done on a thread that gives way.
pub(crate) async fn changes(
    mut snapshot: Transaction<'static, Postgres>,
    scope: Scope,
    digests: Digests,
) -> Result<Changes> {
    let (start, runtime) = (Instant::now(), Handle::current());
    low_priority::run("rating", NICENESS, move || {
        let (results, unlisted, mut stored, mut digests) = runtime.block_on(async move {
            let results = results::read(&mut snapshot, &scope).await?;
            let unlisted = store::unlisted(&mut snapshot, results.players()).await?;
            let standings = figures::standings(&mut snapshot, &scope).await?;
            let digests = figures::digests(&mut snapshot, &scope, digests).await?;
            snapshot.commit().await?;
            Ok::<_, Error>((results, unlisted, standings, digests))
        })?;
        let (reading, mut histories) = (start.elapsed(), Histories::default());
        let ratings = results.rate(None, &mut |night| histories.add(&night, &unlisted));
        let mut ratings = ratings.map_err(Error::internal)?;
        ratings.players.retain(|own| history::is_listed(own.player, &unlisted));

        let standings = ratings.players.iter().map(|own| (own.player, standing(own)));
        let mut standings = Vec::from_iter(
            standings.filter(|(player, new)| stored.remove(player).as_ref() != Some(new)),
        );
        standings.extend(stored.into_keys().map(|player| (player, Standing::default())));
        let is_changed =
            |row: &Row| digests.remove(&row.player).is_none_or(|old| old != row.digest);
        let histories = histories.into_rows().filter(is_changed).collect();
        let dropped_histories = HashMap::into_keys(digests).collect();
        let (day, players) = (ratings.day, ratings.players.len());
        Ok(Changes { day, players, standings, histories, dropped_histories, reading })
    })
    .await
}

fn standing(rating: &gps_rating::Rating) -> Standing {
    let provisional = match rating.provisional {
        None => v1::Provisional::Unspecified,
        Some(Provisional::FewBoards) => v1::Provisional::FewBoards,
        Some(Provisional::FewOpponents) => v1::Provisional::FewOpponents,
        Some(Provisional::FewRecentBoards) => v1::Provisional::FewRecentBoards,
        Some(Provisional::Apart) => v1::Provisional::Apart,
    };
    Standing {
        rating: rating.rating,
        uncertainty: rating.uncertainty,
        boards: rating.boards.try_into().unwrap_or(i32::MAX),
        provisional: provisional.into(),
    }
}
