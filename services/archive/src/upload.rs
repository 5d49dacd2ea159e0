//! Taking a file of games, whole or not at all.

use gps_ids::PlayerId;
use gps_platform::{Error, Result, input, people};
use gps_proto::limits;
use gps_proto::v1::{UploadGamesRequest, UploadGamesResponse};
use parking_lot::Mutex;
use sqlx::PgPool;
use time::OffsetDateTime;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tonic::Streaming;

use crate::filter;
use crate::spool::Spool;
use crate::store::uploads::{self, Label};

/// Uploads under way in one process, in all and of one player.
const UNDER_WAY: usize = 32;
const UNDER_WAY_A_PLAYER: usize = 4;
/// Uploads that write to the database at once.
const WRITERS: usize = 2;
/// After this many new games the planner's statistics are renewed, without waiting for autovacuum.
const MANY_GAMES: i32 = 10_000;

pub(crate) struct Uploads {
    /// The owner of each upload that is under way.
    owners: Mutex<Vec<PlayerId>>,
    writers: Semaphore,
}

/// Counts an upload as under way until it is dropped.
struct Permit<'a> {
    uploads: &'a Uploads,
    owner: PlayerId,
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut owners = self.uploads.owners.lock();
        if let Some(index) = owners.iter().position(|&owner| owner == self.owner) {
            owners.swap_remove(index);
        }
    }
}

impl Uploads {
    pub(crate) fn new() -> Self {
        Self { owners: Mutex::default(), writers: Semaphore::new(WRITERS) }
    }

    pub(crate) async fn take(
        &self,
        db: &PgPool,
        owner: PlayerId,
        pieces: Streaming<UploadGamesRequest>,
    ) -> Result<UploadGamesResponse> {
        let _permit = self.admit(owner)?;
        let received = tokio::time::timeout(limits::UPLOAD_TIME, receive(db, owner, pieces));
        let (label, spool) = received.await.map_err(|_| {
            let most = limits::UPLOAD_TIME.as_secs();
            Error::PastLimit(format!("the log took more than the limit of {most} s to arrive"))
        })??;
        let games = spool.games as i32;
        if games == 0 {
            return Err(Error::Invalid("the log has no games".to_owned()));
        }
        let _turn = self.writers.acquire().await.map_err(Error::internal)?;
        let added = store(db, &label, spool).await?;
        if added >= MANY_GAMES
            && let Err(cause) = uploads::analyse(db).await
        {
            tracing::warn!(%cause, "lists of games may be slow until the next autovacuum");
        }
        Ok(UploadGamesResponse { games, added })
    }

    fn admit(&self, owner: PlayerId) -> Result<Permit<'_>> {
        let mut owners = self.owners.lock();
        if owners.iter().filter(|&&other| other == owner).count() >= UNDER_WAY_A_PLAYER {
            let cause = format!("you have the limit of {UNDER_WAY_A_PLAYER} uploads under way");
            return Err(Error::PastLimit(cause));
        } else if owners.len() >= UNDER_WAY {
            let cause =
                format!("the limit of {UNDER_WAY} uploads are under way; try again shortly");
            return Err(Error::Busy(cause));
        }
        owners.push(owner);
        Ok(Permit { uploads: self, owner })
    }
}

async fn receive(
    db: &PgPool,
    owner: PlayerId,
    mut pieces: Streaming<UploadGamesRequest>,
) -> Result<(Label, Spool)> {
    let cut_off = || Error::Invalid("the upload ended before a message marked `last`".to_owned());
    let mut piece = pieces.message().await?.ok_or_else(cut_off)?;
    let label = label(db, owner, &piece).await?;
    let (mut spool, mut bytes) = (Spool::new(label.rules)?, 0);
    loop {
        let UploadGamesRequest { data, last, .. } = piece;
        bytes += data.len();
        if bytes > limits::UPLOAD_BYTES {
            let most = limits::UPLOAD_BYTES >> 20;
            let cause = format!("the log is larger than the limit of {most} MiB; send it in parts");
            return Err(Error::PastLimit(cause));
        }
        let checked = spawn_blocking(move || spool.push(&data, last).map(|()| spool));
        spool = checked.await.map_err(Error::internal)??;
        if last {
            return Ok((label, spool));
        }
        piece = pieces.message().await?.ok_or_else(cut_off)?;
    }
}

async fn label(db: &PgPool, owner: PlayerId, first: &UploadGamesRequest) -> Result<Label> {
    let today = OffsetDateTime::now_utc().date();
    let [date, _] = input::days(&first.date, "")?;
    let date = date.unwrap_or(today);
    // East of Greenwich it may be tomorrow already. A later date would head every list.
    if (date - today).whole_days() > 1 {
        return Err(Error::Invalid(format!("the date {date} is in the future")));
    }
    let player = match filter::player(&first.player)? {
        Some(name) => name.to_owned(),
        None => people::find(db, &format!("~{owner}")).await?.name,
    };
    Ok(Label { owner, player, date, rules: filter::rules(&first.rules)?.unwrap_or_default() })
}

/// Gives how many games were new.
async fn store(db: &PgPool, label: &Label, mut spool: Spool) -> Result<i32> {
    let mut tx = db.begin().await?;
    let before = uploads::count(&mut tx, label.owner, 0).await?;
    let mut added = 0;
    loop {
        let read = spawn_blocking(move || spool.batch().map(|batch| (batch, spool)));
        let (Some(batch), rest) = read.await.map_err(Error::internal)?? else { break };
        spool = rest;
        added += uploads::add(&mut tx, label, &batch).await?;
        if before + added > limits::UPLOADED_GAMES {
            let most = limits::UPLOADED_GAMES;
            let cause = format!("with your {before} games this would pass the limit of {most}");
            return Err(Error::PastLimit(cause));
        }
    }
    uploads::count(&mut tx, label.owner, added).await?;
    tx.commit().await?;
    Ok(added)
}
