//! Putting a person or a robot in a player's place.

use gps_ids::{EntryId, PlayerId};
use gps_platform::{Error, Result, input};
use gps_proto::inner::Sitter;
use gps_proto::inner::table_order::Order;
use gps_proto::v1::SubstituteRequest;
use sqlx::PgConnection;

use crate::field::{Account, Entry, Member};
use crate::store::{entries, tournaments};
use crate::tournament::Tournament;
use crate::{eligibility, tables};

/// Naming someone whom a robot has replaced gives that place to the substitute, who may be the same person.
pub(crate) async fn substitute(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &SubstituteRequest,
    by: PlayerId,
) -> Result<EntryId> {
    tournament.require_not_ended()?;
    if tournament.director.is_none() {
        return Err(Error::Invalid("a challenge or a daily game has no substitutes".to_owned()));
    }
    let field = entries::of(tx, tournament.id, None).await?;
    let (entry, member) = place_of(&field, request.player.trim())?;
    let new = match request.substitute.trim() {
        "" => None,
        name => Some(entries::account(&mut *tx, name).await?),
    };
    if tournament.is_solo() && (new.is_none() || entry.number.is_some()) {
        let cause =
            "in a solo game only a person can substitute, for someone who has seen no board";
        return Err(Error::Invalid(cause.to_owned()));
    }
    if let Some(new) = &new {
        require_may_take(tx, tournament, &field, (entry, member), new).await?;
    }

    let (old, new_id) = (member.account.id, new.as_ref().map(|new| new.id));
    if new_id == Some(old) {
        entries::restore(tx, entry.id, old).await?;
    } else {
        entries::replace(tx, entry.id, old, new_id).await?;
        // They have seen no card, and so are free to enter again.
        if new.is_some() && entry.number.is_none() {
            entries::forget(tx, entry.id, old).await?;
        }
    }
    let people = Vec::from_iter([old].into_iter().chain(new_id));
    tournament.log(tx, by, "substitute", &people, &format!("entry {}", entry.id)).await?;
    if let Some((table, seat)) = member.table.zip(member.seat.clone()) {
        let robot = Sitter { seat: seat.clone(), ..Sitter::default() };
        let sitter = new.map_or(robot, |new| new.sitter(&seat));
        tables::seat(tx, tournament, table, Order::Substitute(sitter)).await?;
    }
    Ok(entry.id)
}

/// The place that someone has, or had before a robot took it.
fn place_of<'a>(field: &'a [Entry], name: &str) -> Result<(&'a Entry, &'a Member)> {
    let is_named = |Member { account, has_accepted, .. }: &&Member| {
        *has_accepted
            && (account.name.eq_ignore_ascii_case(name) || format!("~{}", account.id) == name)
    };
    let mut playing = field.iter().filter(|entry| !entry.is_withdrawn);
    let found = playing.find_map(|entry| Some((entry, entry.members.iter().find(is_named)?)));
    let (entry, member) = found.ok_or_else(|| {
        Error::NotFound(format!("{} has no place in this tournament", input::quoted(name)))
    })?;
    match entry.active().find(|other| other.place == member.place && !member.is_active) {
        Some(other) => Err(Error::NotNow(format!("{} has that place now", other.account.name))),
        None => Ok((entry, member)),
    }
}

async fn require_may_take(
    tx: &mut PgConnection,
    tournament: &Tournament,
    field: &[Entry],
    (entry, member): (&Entry, &Member),
    new: &Account,
) -> Result<()> {
    tournaments::lock_seating(tx).await?;
    // Someone who has had another place has seen other cards.
    let is_back =
        entry.member(new.id).is_some_and(|own| own.place == member.place && !own.is_active);
    eligibility::require_no_other_entry(field, new, is_back.then_some(entry.id))?;
    if entry.member(new.id).is_some() && !is_back {
        return Err(Error::Conflict(format!("{} is named in that entry already", new.name)));
    }
    eligibility::require_member(tx, tournament, new).await?;
    eligibility::require_may_play(tx, tournament, new, None).await
}
