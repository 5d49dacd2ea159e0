//! Who may play in a tournament.

use gps_ids::{EntryId, PlayerId};
use gps_platform::{Error, Result};
use sqlx::PgConnection;

use crate::field::{Account, Entry};
use crate::store::entries;
use crate::tournament::Tournament;

/// A club's director enters only its members.
pub(crate) async fn require_member(
    tx: &mut PgConnection,
    tournament: &Tournament,
    player: &Account,
) -> Result<()> {
    let Some(club) = &tournament.club else { return Ok(()) };
    match entries::standing(tx, tournament, player.id, player.id).await?.is_member {
        true => Ok(()),
        false => Err(Error::Forbidden(format!(
            "{} is not a member of {club}, and its director enters only members",
            player.name
        ))),
    }
}

pub(crate) fn require_no_other_entry(
    known: &[Entry],
    player: &Account,
    own: Option<EntryId>,
) -> Result<()> {
    let has_accepted = |entry: &&Entry| entry.member(player.id).is_some_and(|one| one.has_accepted);
    match known.iter().filter(|entry| Some(entry.id) != own).find(has_accepted) {
        None => Ok(()),
        Some(_) => {
            Err(Error::Conflict(format!("{} has an entry in this tournament already", player.name)))
        }
    }
}

/// `inviter` is the player who names them, unless the director does.
pub(crate) async fn require_may_play(
    tx: &mut PgConnection,
    tournament: &Tournament,
    player: &Account,
    inviter: Option<PlayerId>,
) -> Result<()> {
    let standing =
        entries::standing(tx, tournament, player.id, inviter.unwrap_or(player.id)).await?;
    let cause = if tournament.members_only && !standing.is_member || !standing.may_read {
        "is not a member of the club, and this tournament is for members only"
    } else if tournament.has_own_hands && tournament.director == Some(player.id) {
        "supplied the hands, and so cannot play"
    } else if standing.has_visited {
        "has visited a table as the director, and so cannot play"
    } else if standing.blocks_caller {
        "takes no invitation from you"
    } else {
        return require_free(tx, tournament, player).await;
    };
    Err(Error::Forbidden(format!("{} {cause}", player.name)))
}

/// A solo game can be played at any time. One that has no time yet is checked when it starts.
async fn require_free(
    tx: &mut PgConnection,
    tournament: &Tournament,
    player: &Account,
) -> Result<()> {
    let Some(start) = tournament.starts_at.filter(|_| !tournament.is_solo()) else { return Ok(()) };
    let times = [start.max(tournament.now), start + tournament.round_length() * tournament.rounds];
    match entries::busy(tx, tournament.id, &[player.id], times, true).await?.is_empty() {
        true => Ok(()),
        false => {
            Err(Error::Conflict(format!("{} is in another tournament at that time", player.name)))
        }
    }
}
