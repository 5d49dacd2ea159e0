//! The ladders that organisers and clubs define. A season counts whole events, and the clubs service
//! works it out. Any other counts a part of what `imp` or `mp` counts.

mod terms;

use gps_duplicate::{lock_scorer, rescore_ladder};
use gps_ids::{ClubId, PlayerId};
use gps_platform::{Error, Platform, Result, Subject, Undo, input};
use gps_proto::limits;
use gps_proto::v1::ClubLadder;
use sqlx::{PgConnection, PgPool};
use tonic::metadata::MetadataMap;

use crate::Official;
use crate::store::ladders::{self, Ladder};

/// The ladders of the other games, whether or not this service has them yet.
const RESERVED: [&str; 3] = ["set", "skirmish", "yahtzee"];

impl Ladder {
    fn require_keeper(&self, by: &Official) -> Result<()> {
        let is_own = by.club.is_some() || by.is_admin || by.id == self.made_by;
        match self.club == by.club && is_own {
            true => Ok(()),
            false => Err(Error::Forbidden(format!(
                "only {}, who made it, or an admin may change the ladder {}",
                self.maker, self.id
            ))),
        }
    }
}

/// The caller, who must be able to keep the ladders of the club that this one is in.
pub async fn keeper(platform: &Platform, metadata: &MetadataMap, id: &str) -> Result<Official> {
    let found = ladders::find(&platform.db, &[key(id)]).await?.pop();
    Official::of(platform, metadata, found.and_then(|ladder| ladder.club)).await
}

/// A club's ladders, or with none all that the viewer may read.
pub async fn list(
    db: &PgPool,
    club: Option<&ClubId>,
    viewer: Option<PlayerId>,
) -> Result<Vec<ClubLadder>> {
    let (mut db, mut all) = (db.acquire().await?, Vec::new());
    let ids = match club {
        Some(_) => ladders::of_club(&mut *db, club).await?,
        None => ladders::readable(&mut *db, viewer).await?,
    };
    for ladder in ladders::find(&mut *db, &ids).await? {
        all.push(ladder.message(&mut db, viewer).await?);
    }
    Ok(all)
}

/// One ladder, for a viewer who may read it.
pub async fn get(db: &mut PgConnection, id: &str, viewer: Option<PlayerId>) -> Result<ClubLadder> {
    find(db, id).await?.message(db, viewer).await
}

pub(crate) async fn set(db: &PgPool, request: &ClubLadder, by: &Official) -> Result<ClubLadder> {
    let mut ladder = Ladder::parse(db, request, by).await?;
    let mut tx = db.begin().await?;
    // Without the lock, a result could arrive after the boards are marked and be scored before this
    // commits, and the ladder would miss it.
    lock_scorer(&mut tx).await?;
    let old = claim_id(&mut tx, &mut ladder).await?;
    if let Some(old) = &old {
        old.require_keeper(by)?;
        if old.closed {
            return Err(Error::NotNow(format!("the season {} is closed; reopen it first", old.id)));
        }
        ladder.made_by = old.made_by;
    } else if ladders::of_club(&mut *tx, by.club.as_ref()).await?.len() >= limits::CLUB_LADDERS {
        let most = limits::CLUB_LADDERS;
        return Err(Error::PastLimit(format!("there are {most} club ladders, which is the limit")));
    }
    let (id, what) = (&ladder.id, if old.is_some() { "change season" } else { "make season" });
    by.log(&mut tx, what, Subject::Ladder(id), &ladder.title, Undo::Restore).await?;
    ladders::put(&mut tx, &ladder).await?;
    if !ladder.is_season || old.is_some_and(|old| !old.is_season) {
        rescore_ladder(&mut tx, id).await?;
    }
    let stored = get(&mut tx, id, Some(by.id)).await?;
    tx.commit().await?;
    Ok(stored)
}

/// Gives a ladder the id that it is to have, and returns the one that it defines anew, if any. A club
/// has the plain id unless that is taken, and `CLUB.ID` if it is.
async fn claim_id(tx: &mut PgConnection, ladder: &mut Ladder) -> Result<Option<Ladder>> {
    let qualified = ladder.club.as_ref().map(|club| format!("{club}.{}", ladder.id));
    let ids = Vec::from_iter([ladder.id.clone()].into_iter().chain(qualified));
    let found = ladders::find(&mut *tx, &ids).await?;
    let is_a_clubs = !found.is_empty();
    if let Some(old) = found.into_iter().find(|old| old.club == ladder.club) {
        ladder.id.clone_from(&old.id);
        return Ok(Some(old));
    }
    for id in ids {
        if !RESERVED.contains(&&*id) && !ladders::is_taken(tx, &id).await? {
            ladder.id = id;
            return Ok(None);
        }
    }
    let whose = if is_a_clubs { "a club's" } else { "the service's own" };
    Err(Error::Conflict(format!("{} is one of {whose} ladders", ladder.id)))
}

pub(crate) async fn remove(db: &PgPool, id: &str, by: &Official) -> Result<ClubLadder> {
    let mut tx = db.begin().await?;
    lock_scorer(&mut tx).await?;
    let ladder = find(&mut tx, id).await?;
    ladder.require_keeper(by)?;
    by.log(&mut tx, "remove season", Subject::Ladder(&ladder.id), &ladder.title, Undo::Restore)
        .await?;
    ladders::delete(&mut tx, &ladder.id).await?;
    if !ladder.is_season {
        rescore_ladder(&mut tx, &ladder.id).await?;
    }
    let removed = ladder.message(&mut tx, Some(by.id)).await?;
    tx.commit().await?;
    Ok(removed)
}

/// The caller keeps the seasons from being worked out meanwhile.
pub async fn set_closed(
    tx: &mut PgConnection,
    id: &str,
    is_closed: bool,
    by: &Official,
) -> Result<ClubLadder> {
    let ladder = find(tx, id).await?;
    ladder.require_keeper(by)?;
    if !ladder.is_season {
        return Err(Error::NotNow(format!("{id} is not a season; give it a club, or best nights")));
    } else if ladder.closed != is_closed {
        let what = if is_closed { "close season" } else { "reopen season" };
        by.log(tx, what, Subject::Ladder(&ladder.id), &ladder.title, Undo::Restore).await?;
        ladders::set_closed(tx, &ladder.id, is_closed).await?;
    }
    get(tx, id, Some(by.id)).await
}

async fn find(tx: &mut PgConnection, id: &str) -> Result<Ladder> {
    let found = ladders::find(tx, &[key(id)]).await?.pop();
    found.ok_or_else(|| Error::NotFound(format!("there is no club ladder {}", input::quoted(id))))
}

/// An id as it is stored. Postgres takes no NUL in text.
fn key(id: &str) -> String {
    id.to_ascii_lowercase().replace('\0', " ")
}
