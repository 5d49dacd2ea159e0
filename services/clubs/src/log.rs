//! Listing what has been changed in a club, and undoing a change.
//!
//! A change keeps what it overwrote. It can be undone for as long as no later one has changed the
//! same thing.

use gps_duplicate::{event_boards, lock_scorer};
use gps_events::{Official, guests};
use gps_ids::ChangeId;
use gps_platform::{Error, Page, Result, Subject, Undo, input, timestamp};
use gps_proto::v1::{ClubChange, ClubRole, ListChangesRequest, ListChangesResponse};
use sqlx::{PgConnection, PgPool};

use crate::Actor;
use crate::members::{end_links, reread};
use crate::store::log::{self, Entry};
use crate::store::members::{self, Row};
use crate::store::{clubs, seasons};

impl Entry {
    fn role(&self) -> ClubRole {
        match self.kind.as_deref() {
            Some("members" | "settings") => ClubRole::Manager,
            _ => ClubRole::Director,
        }
    }

    fn message(mut self, to: ClubRole) -> ClubChange {
        let can_undo = self.is_saved && self.later.is_none() && to >= self.role();
        let more = self.people as usize - self.players.len();
        self.players.extend((more > 0).then(|| format!("{more} more")));
        ClubChange {
            id: self.id.to_string(),
            at: Some(timestamp(self.at)),
            local_time: self.local_time,
            actor: self.actor,
            action: self.action,
            players: self.players,
            event_id: self.event.map(|id| id.to_string()),
            event_title: self.event_title.unwrap_or_default(),
            detail: self.detail,
            undone: self.undone,
            can_undo,
        }
    }
}

pub(crate) async fn list(
    db: &PgPool,
    by: &Actor,
    request: &ListChangesRequest,
) -> Result<ListChangesResponse> {
    let page = Page::new(request.page_size, 100, &request.page_token)?;
    let event = Some(&request.event).filter(|id| !id.is_empty()).map(|id| input::id("event", id));
    let [before] = page.after.unwrap_or([i64::MAX]);
    let mut entries = log::entries(db, &by.club, event.transpose()?, (before, page.rows())).await?;
    let next_page_token = page.cut(&mut entries, |entry| [entry.id.0]);
    let changes = entries.into_iter().map(|entry| entry.message(by.role)).collect();
    Ok(ListChangesResponse { changes, next_page_token })
}

async fn find(tx: &mut PgConnection, by: &Actor, id: ChangeId) -> Result<Entry> {
    let found = log::entries(tx, &by.club, None, (id.0.saturating_add(1), 1)).await?.pop();
    let unknown = || Error::NotFound(format!("the club's log has no change {id}"));
    found.filter(|entry| entry.id == id).ok_or_else(unknown)
}

pub(crate) async fn undo(
    db: &PgPool,
    (by, official): (&Actor, &Official),
    id: &str,
) -> Result<ClubChange> {
    let (id, mut tx) = (input::id("change", id)?, db.begin().await?);
    event_boards::lock(&mut tx).await?;
    lock_scorer(&mut tx).await?;
    seasons::lock(&mut tx).await?;
    clubs::hold(&mut tx, &by.club).await?;
    let change = find(&mut tx, by, id).await?;
    gps_platform::clubs::require_role(&mut *tx, &by.club, by.id, change.role()).await?;
    if change.undone {
        return Err(Error::NotNow(format!("change {id} has been undone already")));
    } else if !change.is_saved {
        return Err(Error::NotNow(format!(
            "change {id} cannot be undone; it is of a kind that never can, or someone in it has been erased"
        )));
    } else if let Some(later) = change.later {
        return Err(Error::NotNow(format!(
            "change {later} came after it, and changed the same thing"
        )));
    }
    put_back(&mut tx, (by, official), &change).await?;
    log::set_undone(&mut tx, id).await?;
    let detail = format!("{}, which was change {id}", change.action);
    by.log(&mut tx, "undo", Subject::Other(&[]), &detail, Undo::Never).await?;
    let undone = find(&mut tx, by, id).await?;
    tx.commit().await?;
    Ok(undone.message(by.role))
}

/// Puts back what was saved, and works out again what follows from it.
async fn put_back(
    tx: &mut PgConnection,
    (by, official): (&Actor, &Official),
    change: &Entry,
) -> Result<()> {
    let (id, key) = (change.id, change.key.as_deref().unwrap_or_default());
    match (change.kind.as_deref().unwrap_or_default(), change.event) {
        ("guest", _) => {
            let was = serde_json::from_str(&log::saved(tx, id).await?).map_err(Error::internal)?;
            guests::put_back(tx, input::id("guest", key)?, was, official).await
        }
        (kind, Some(event)) => {
            if kind == "event" {
                event_boards::changed(tx, event, false).await?;
                let boards = event_boards::boards(tx, event).await?;
                event_boards::delete_boards(tx, &Vec::from_iter(boards.iter().map(|one| one.id)))
                    .await?;
            }
            log::put_back(tx, id).await?;
            gps_events::rescore(tx, event).await
        }
        ("members", _) => put_members_back(tx, by, id).await,
        (kind, _) => {
            log::put_back(tx, id).await?;
            match kind {
                "settings" => clubs::rescore(tx, &by.club).await,
                "ladder" => seasons::mark(tx, &by.club, key).await,
                _ => Ok(()),
            }
        }
    }
}

/// An account that was removed comes back as invited, since only its owner can make it a member.
async fn put_members_back(tx: &mut PgConnection, by: &Actor, id: ChangeId) -> Result<()> {
    let before = members::all(&mut *tx, &by.club).await?;
    log::put_back(tx, id).await?;
    let after = members::all(&mut *tx, &by.club).await?;
    let back = after
        .iter()
        .filter(|one| one.has_account && before.iter().all(|old| old.row.id != one.row.id));
    let invited = Vec::from_iter(back.map(|one| Row { invited: true, ..one.row.clone() }));
    members::put(tx, &by.club, &invited).await?;
    let changed = before.iter().filter(|old| after.iter().all(|one| one.row != old.row));
    end_links(tx, &before, &Vec::from_iter(changed.map(|old| old.row.id))).await?;
    reread(tx, by, &before).await.map(drop)
}
