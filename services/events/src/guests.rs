//! Merging a guest into someone who is the same person, and undoing that.

use gps_duplicate::event_boards;
use gps_ids::{BoardId, PlayerId};
use gps_platform::people::{self, Named};
use gps_platform::{Action, Error, Result, input};
use gps_proto::v1::Merger;
use sqlx::{PgConnection, PgPool};

use crate::Organiser;
use crate::store::guests::{self, Member};

struct Guest {
    id: PlayerId,
    name: String,
}

pub(crate) async fn merge(db: &PgPool, name: &str, into: &str, by: Organiser) -> Result<Merger> {
    let guest = one_guest(db, name, false).await?;
    let host = people::find(db, into).await?.id;
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let own = guests::holder(&mut tx, guest.id).await?;
    let host = guests::holder(&mut tx, host).await?;
    if own.id != guest.id {
        return Err(Error::Conflict(format!("{} is merged into {} already", guest.name, own.name)));
    } else if host.id == guest.id {
        return Err(Error::Invalid(format!("{} cannot be merged into themselves", guest.name)));
    } else if host.is_bot {
        return Err(Error::Invalid(format!("{} is a bot, and bots never rank", host.name)));
    }
    require_right_over(&own, by)?;
    require_right_over(&host, by)?;
    let boards = event_boards::played_by(&mut tx, guest.id).await?;
    if let Some((number, event)) = event_boards::first_played(&mut tx, host.id, &boards).await? {
        return Err(Error::Conflict(format!(
            "{} and {} both played board {number} of event {event}, so they are two people",
            guest.name, host.name
        )));
    }
    if let Some(event) = guests::ranked_together(&mut tx, [guest.id, host.id]).await? {
        return Err(Error::Conflict(format!(
            "{} and {} are both in the ranking of event {event}, so they are two people",
            guest.name, host.name
        )));
    }
    guests::set_host(&mut tx, guest.id, Some(host.id)).await?;
    event_boards::seat(&mut tx, &boards).await?;
    record(&mut tx, by, "merge guest", &guest, &host).await?;
    tx.commit().await?;
    Ok(merger(guest, host, &boards))
}

pub(crate) async fn split(db: &PgPool, name: &str, by: Organiser) -> Result<Merger> {
    let guest = one_guest(db, name, true).await?;
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let host = guests::holder(&mut tx, guest.id).await?;
    if host.id == guest.id {
        return Err(Error::NotNow(format!("{} is not merged into anyone", guest.name)));
    }
    require_right_over(&host, by)?;
    let boards = event_boards::played_by(&mut tx, host.id).await?;
    guests::set_host(&mut tx, guest.id, None).await?;
    event_boards::seat(&mut tx, &boards).await?;
    let returned = event_boards::played_by(&mut tx, guest.id).await?;
    record(&mut tx, by, "split guest", &guest, &host).await?;
    tx.commit().await?;
    Ok(merger(guest, host, &returned))
}

async fn record(
    tx: &mut PgConnection,
    by: Organiser,
    what: &'static str,
    guest: &Guest,
    host: &Member,
) -> Result<()> {
    let detail = &format!("{} (~{})", guest.name, guest.id);
    Action { by: Some(by.id), what, to: Some(host.id), detail }.record(tx).await
}

/// The guest of this name. If several have it, it prefers those whose state is `is_merged`.
async fn one_guest(db: &PgPool, reference: &str, is_merged: bool) -> Result<Guest> {
    let mut guests = people::named(db, reference).await?;
    guests.retain(|named| named.is_guest);
    let fits = |named: &Named| named.merged_into.is_some() == is_merged;
    if guests.iter().any(fits) {
        guests.retain(fits);
    }
    let name = input::quoted(reference);
    if guests.len() > 1 {
        let ids: Vec<String> = guests.iter().map(|named| format!("~{}", named.person.id)).collect();
        let ids = ids.join(", ");
        return Err(Error::Invalid(format!("several guests are named {name}; give one of {ids}")));
    }
    let guest = guests.pop().ok_or_else(|| Error::NotFound(format!("there is no guest {name}")))?;
    Ok(Guest { id: guest.person.id, name: guest.person.name })
}

/// Only an admin may move the results of an account or a banned guest. Otherwise an organiser could
/// pad an account's rank, or get round a ban.
fn require_right_over(member: &Member, by: Organiser) -> Result<()> {
    let what = if member.is_guest { "is banned" } else { "is an account" };
    match by.is_admin || member.is_guest && !member.is_banned {
        true => Ok(()),
        false => {
            Err(Error::Forbidden(format!("{} {what}, so only an admin may do this", member.name)))
        }
    }
}

fn merger(guest: Guest, host: Member, boards: &[BoardId]) -> Merger {
    Merger {
        guest: guest.name,
        guest_id: guest.id.to_string(),
        player: host.name,
        player_id: host.id.to_string(),
        boards: boards.len() as i32,
    }
}
