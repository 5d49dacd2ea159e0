//! Keeping guests: merging one into someone who is the same person, undoing that, and renaming, hiding
//! or erasing one.

use std::collections::{HashMap, HashSet};

use gps_bridge_files::{Likeness, Person, fold_name};
use gps_duplicate::event_boards;
use gps_ids::{ClubId, PlayerId};
use gps_platform::{Action, Error, Platform, Result, Subject, Undo, clubs, input, people};
use gps_proto::limits;
use gps_proto::v1::{self, Merger, UpdateGuestRequest};
use serde::Deserialize;
use sqlx::{PgConnection, PgPool};
use tonic::metadata::MetadataMap;

use crate::Official;
use crate::store::guests::{self, Member};
pub use crate::store::guests::{Stored as Guest, add};

/// The caller, who must keep the guests of the club that this one is in. A name with no club is
/// looked for among the guests who have none, and then in the clubs that the caller directs.
pub(crate) async fn keeper(
    platform: &Platform,
    metadata: &MetadataMap,
    name: &str,
    club: &str,
) -> Result<Official> {
    let (db, caller) = (&platform.db, platform.auth.player(metadata)?);
    input::within("a name", name, limits::LINE_CHARS)?;
    if let club @ Some(_) = clubs::named(db, club).await? {
        return Official::of(platform, metadata, club).await;
    }
    let mut keys = guests::clubs_directed_by(db, caller.player).await?;
    if platform.auth.has_role(caller, v1::Role::Organiser).await? {
        keys.push(String::new());
    }
    let found = guests::named(db, name, &keys).await?.into_iter().map(|guest| guest.club);
    let found = HashSet::<Option<ClubId>>::from_iter(found);
    if found.len() > 1 && !found.contains(&None) {
        let name = input::quoted(name);
        return Err(Error::Invalid(format!("several of your clubs have a {name}; name the club")));
    }
    let club = found.into_iter().min_by_key(Option::is_some).flatten();
    Official::of(platform, metadata, club).await
}

/// A club's guest of this name. If several have it, it prefers those whose state is `is_merged`.
pub async fn one(
    db: &mut PgConnection,
    club: Option<&ClubId>,
    reference: &str,
    is_merged: bool,
) -> Result<Guest> {
    input::within("a name", reference, limits::LINE_CHARS)?;
    let mut guests = guests::named(db, reference, &[clubs::key(club).to_owned()]).await?;
    guests.retain(|guest| guest.club.as_ref() == club);
    let fits = |guest: &Guest| guest.merged_into.is_some() == is_merged;
    if guests.iter().any(fits) {
        guests.retain(fits);
    }
    let name = input::quoted(reference);
    if guests.len() > 1 {
        let ids = Vec::from_iter(guests.iter().map(|guest| format!("~{}", guest.id))).join(", ");
        return Err(Error::Invalid(format!("several guests are named {name}; give one of {ids}")));
    }
    guests.pop().ok_or_else(|| Error::NotFound(format!("there is no guest {name}")))
}

/// Begins a change to one guest.
async fn hold(
    db: &PgPool,
    name: &str,
    by: &Official,
    is_merged: bool,
) -> Result<(sqlx::PgTransaction<'static>, Guest)> {
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let guest = one(&mut tx, by.club.as_ref(), name, is_merged).await?;
    Ok((tx, guest))
}

pub(crate) async fn merge(db: &PgPool, name: &str, into: &str, by: &Official) -> Result<Merger> {
    // In a club its own guest wins a name, unless that is the one to be merged.
    let in_club = match &by.club {
        Some(club) if people::id_in(into).is_none() && fold_name(into) != fold_name(name) => {
            match one(&mut *db.acquire().await?, Some(club), into, false).await {
                Err(Error::NotFound(_)) => None,
                found => Some(found?.id),
            }
        }
        _ => None,
    };
    let host = match in_club {
        Some(guest) => Ok(guest),
        None => people::find_for(db, into, Some(by.id)).await.map(|person| person.id),
    };
    let (mut tx, guest) = hold(db, name, by, false).await?;
    let (own, host) =
        (guests::holder(&mut tx, guest.id).await?, guests::holder(&mut tx, host?).await?);
    require_mergeable(&guest, &own, &host)?;
    require_right_over(&mut tx, &own, by).await?;
    require_right_over(&mut tx, &host, by).await?;
    record(&mut tx, by, "merge guest", &guest, &host).await?;
    let boards = merge_into(&mut tx, &guest, host.id).await?;
    tx.commit().await?;
    Ok(merger(guest, host, boards))
}

fn require_mergeable(guest: &Guest, own: &Member, host: &Member) -> Result<()> {
    let (name, other) = (&guest.name, &host.name);
    Err(if own.id != guest.id {
        Error::Conflict(format!("{name} is merged into {} already", own.name))
    } else if host.id == guest.id {
        Error::Invalid(format!("{name} cannot be merged into themselves"))
    } else if host.is_bot {
        Error::Invalid(format!("{other} is a bot, and bots never rank"))
    } else if host.is_deleted {
        Error::NotNow(format!("{other} has been erased"))
    } else if host.is_guest && host.club != guest.club {
        Error::Forbidden(format!("{name} and {other} are not guests of the same club"))
    } else {
        return Ok(());
    })
}

/// Gives a guest's results to someone, unless those show them to be two people. It returns how many
/// boards changed hands. The caller holds the events' lock, and has the right to do it.
pub async fn merge_into(tx: &mut PgConnection, guest: &Guest, host: PlayerId) -> Result<usize> {
    let (own, host) = (guests::holder(tx, guest.id).await?, guests::holder(tx, host).await?);
    require_mergeable(guest, &own, &host)?;
    let boards = event_boards::played_by(tx, guest.id).await?;
    if let Some((number, event)) = event_boards::first_played(tx, host.id, &boards).await? {
        return Err(Error::Conflict(format!(
            "{} and {} both played board {number} of event {event}, so they are two people",
            guest.name, host.name
        )));
    }
    if let Some(event) = guests::ranked_together(tx, [guest.id, host.id]).await? {
        return Err(Error::Conflict(format!(
            "{} and {} are both in the ranking of event {event}, so they are two people",
            guest.name, host.name
        )));
    }
    guests::events_changed(tx, guest).await?;
    if guest.is_hidden {
        people::set_unnamed(&mut *tx, host.id, true).await?;
    }
    guests::set_host(tx, guest.id, Some(host.id)).await?;
    event_boards::seat(tx, &boards).await?;
    Ok(boards.len())
}

pub(crate) async fn split(db: &PgPool, name: &str, by: &Official) -> Result<Merger> {
    let (mut tx, guest) = hold(db, name, by, true).await?;
    let host = guests::holder(&mut tx, guest.id).await?;
    if host.id == guest.id {
        return Err(Error::NotNow(format!("{} is not merged into anyone", guest.name)));
    }
    // A manager may take the club's results back from someone who has since left it.
    if !by.is_manager || host.is_banned {
        require_right_over(&mut tx, &host, by).await?;
    }
    record(&mut tx, by, "split guest", &guest, &host).await?;
    let boards = part(&mut tx, &guest).await?;
    tx.commit().await?;
    Ok(merger(guest, host, boards))
}

/// It returns how many boards the guest has again.
async fn part(tx: &mut PgConnection, guest: &Guest) -> Result<usize> {
    let host = guests::holder(tx, guest.id).await?.id;
    let boards = event_boards::played_by(tx, host).await?;
    // Someone who asked not to be named is not named again by a split.
    if !people::unnamed(&mut *tx, &[host]).await?.is_empty() {
        people::set_unnamed(&mut *tx, guest.id, true).await?;
    }
    guests::set_host(tx, guest.id, None).await?;
    event_boards::seat(tx, &boards).await?;
    guests::events_changed(tx, guest).await?;
    Ok(event_boards::played_by(tx, guest.id).await?.len())
}

pub(crate) async fn update(
    db: &PgPool,
    request: &UpdateGuestRequest,
    by: &Official,
) -> Result<v1::Guest> {
    let (mut tx, guest) = hold(db, &request.name, by, false).await?;
    let holder = guests::holder(&mut tx, guest.id).await?;
    if holder.id != guest.id {
        return Err(Error::NotNow(format!("{} is merged into {}", guest.name, holder.name)));
    }
    let name = request.new_name.as_deref().map(checked_name).transpose()?.unwrap_or(&guest.name);
    if name != guest.name {
        note(&mut tx, by, "rename guest", &guest, &format!("from {}", guest.name)).await?;
        guests::rename(&mut tx, &[(guest.id, &name.to_owned())]).await?;
        if fold_name(name) != fold_name(&guest.name) {
            // The old name becomes a merged guest, whom files that still use it will find.
            let mut old = Person::named(&guest.name);
            (old.member_number, old.issuer) = (guest.member_number.clone(), guest.issuer.clone());
            let old = add(&mut tx, guest.club.as_ref(), &[&old]).await?[0];
            guests::set_host(&mut tx, old, Some(guest.id)).await?;
        }
    }
    let hidden = request.hidden.unwrap_or(guest.is_hidden);
    if hidden != guest.is_hidden {
        note(&mut tx, by, if hidden { "hide guest" } else { "show guest" }, &guest, "").await?;
        people::set_unnamed(&mut *tx, guest.id, hidden).await?;
    }
    tx.commit().await?;
    let (id, name, member_number) =
        (guest.id.to_string(), name.to_owned(), guest.member_number.clone());
    Ok(v1::Guest { id, name, member_number, hidden, ..v1::Guest::default() })
}

/// A guest's name, which must be one.
pub fn checked_name(text: &str) -> Result<&str> {
    match input::line("the name", text, limits::FULL_NAME_CHARS)? {
        name if !name.contains(char::is_alphabetic) || name.starts_with('~') => {
            Err(Error::Invalid(format!("{} is not a person's name", input::quoted(name))))
        }
        name => Ok(name),
    }
}

pub(crate) async fn erase(db: &PgPool, name: &str, by: &Official) -> Result<()> {
    let (mut tx, guest) = hold(db, name, by, false).await?;
    let holder = guests::holder(&mut tx, guest.id).await?;
    if holder.id != guest.id {
        let remedy = if holder.is_guest { "erase that guest" } else { "delete that account" };
        let (name, other) = (&guest.name, holder.name);
        return Err(Error::NotNow(format!(
            "{name} is merged into {other}; {remedy}, or split them"
        )));
    }
    people::erase(&mut tx, guest.id).await?;
    note(&mut tx, by, "erase guest", &guest, "").await?;
    Ok(tx.commit().await?)
}

/// What a club's log keeps of a guest.
#[derive(Deserialize)]
pub struct Saved {
    name: String,
    unnamed: bool,
    merged_into: Option<PlayerId>,
}

/// Makes a guest what they were. The caller holds the events' lock.
pub async fn put_back(
    tx: &mut PgConnection,
    id: PlayerId,
    was: Saved,
    by: &Official,
) -> Result<()> {
    let guest = one(tx, by.club.as_ref(), &format!("~{id}"), false).await?;
    if was.merged_into != guest.merged_into {
        let host = guests::holder(tx, was.merged_into.unwrap_or(id)).await?;
        if was.merged_into.is_some() || !by.is_manager {
            require_right_over(tx, &host, by).await?;
        }
        match was.merged_into {
            Some(host) => merge_into(tx, &guest, host).await?,
            None => part(tx, &guest).await?,
        };
    } else if was.unnamed != guest.is_hidden {
        people::set_unnamed(&mut *tx, id, was.unnamed).await?;
    }
    if was.name != guest.name {
        guests::rename(tx, &[(id, &was.name)]).await?;
    }
    Ok(())
}

/// For each of these people, whoever has the results of the one guest of the club whom they surely are.
pub async fn known(
    tx: &mut PgConnection,
    club: &ClubId,
    people: &[&Person],
) -> Result<Vec<Option<PlayerId>>> {
    let all = guests::alike(tx, Some(club), people, &HashSet::new()).await?;
    let keys = |person: &Person| {
        let number = person.member_number.as_ref().map(|number| format!("#{}", fold_name(number)));
        number.into_iter().chain([fold_name(&person.name)])
    };
    let mut by_key: HashMap<String, Vec<_>> = HashMap::new();
    for guest in &all {
        keys(&guest.person).for_each(|key| by_key.entry(key).or_default().push(guest));
    }
    let surely = |person: &&Person| {
        let alike = keys(person).filter_map(|key| by_key.get(&key)).flatten();
        let fitting = alike.filter(|guest| {
            person.member_number.is_none() || person.likeness(&guest.person) >= Likeness::Likely
        });
        let holders = HashSet::<PlayerId>::from_iter(fitting.map(|guest| guest.holder));
        holders.iter().next().copied().filter(|_| holders.len() == 1)
    };
    Ok(people.iter().map(surely).collect())
}

async fn record(
    tx: &mut PgConnection,
    by: &Official,
    what: &'static str,
    guest: &Guest,
    host: &Member,
) -> Result<()> {
    if by.club.is_some() {
        let subject = Subject::Guest(guest.id, Some(host.id));
        return by.log(tx, what, subject, "", Undo::Restore).await;
    }
    let detail = &format!("{} (~{})", guest.name, guest.id);
    Action { by: Some(by.id), what, to: Some(host.id), detail }.record(tx).await
}

async fn note(
    tx: &mut PgConnection,
    by: &Official,
    what: &'static str,
    guest: &Guest,
    detail: &str,
) -> Result<()> {
    if by.club.is_none() {
        return Action { by: Some(by.id), what, to: Some(guest.id), detail }.record(tx).await;
    }
    let undo = if what == "erase guest" { Undo::Never } else { Undo::Restore };
    by.log(tx, what, Subject::Guest(guest.id, None), detail, undo).await
}

/// Only an admin may move the results of an account or a banned guest, or a manager those of a
/// member's account. Otherwise an organiser could pad an account's rank, or get round a ban.
async fn require_right_over(tx: &mut PgConnection, member: &Member, by: &Official) -> Result<()> {
    if by.is_admin || member.is_guest && !member.is_banned {
        return Ok(());
    }
    let (what, who) = match &by.club {
        _ if member.is_guest => ("is banned", "an admin"),
        Some(club) if !member.is_banned && guests::is_member(tx, club, member.id).await? => {
            if by.is_manager {
                return Ok(());
            }
            ("is an account", "a manager")
        }
        Some(_) => ("is not a member of the club", "an admin"),
        None => ("is an account", "an admin"),
    };
    Err(Error::Forbidden(format!("{} {what}, so only {who} may do this", member.name)))
}

fn merger(guest: Guest, host: Member, boards: usize) -> Merger {
    Merger {
        guest: guest.name,
        guest_id: guest.id.to_string(),
        player: host.name,
        player_id: host.id.to_string(),
        boards: boards as i32,
    }
}
