//! Entering a tournament, accepting an entry, and withdrawing one.

use gps_bridge::Side;
use gps_ids::{EntryId, PlayerId};
use gps_platform::{Error, Result, input};
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_proto::v1::AddEntryRequest;
use gps_proto::v1::tournament::State;
use sqlx::PgConnection;

use crate::eligibility::{require_may_play, require_member, require_no_other_entry};
use crate::field::{Account, Entry, Field};
use crate::store::{entries, tournaments};
use crate::tournament::{Stage, Tournament};
use crate::{steps, tables};

pub(crate) async fn add(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &AddEntryRequest,
    by: PlayerId,
) -> Result<EntryId> {
    let name = input::line("the team's name", &request.name, limits::TITLE_CHARS)?;
    if !name.is_empty() && !tournament.is_for_teams() {
        return Err(Error::Invalid("only a team has a name".to_owned()));
    }
    if request.players.is_empty()
        && let [invitation] = &entries::of(tx, tournament.id, Some(&[by])).await?[..]
        && invitation.member(by).is_some_and(|own| !own.has_accepted)
    {
        return accept(tx, tournament, invitation.id, by).await.map(|()| invitation.id);
    }
    let players = named(tx, tournament, &request.players, by).await?;
    let ids = Vec::from_iter(players.iter().map(|player| player.id));
    let is_directors = is_directors(tx, tournament, &players, by).await?;
    let is_late = require_open(tournament, is_directors)?;
    if is_late {
        tournaments::lock_seating(tx).await?;
    }

    let known = entries::of(tx, tournament.id, Some(&ids)).await?;
    let is_same =
        |entry: &&Entry| !entry.stands() && ids.iter().all(|&id| entry.member(id).is_some());
    let same = known.iter().find(is_same).map(|entry| entry.id);
    for player in &players {
        require_no_other_entry(&known, player, same)?;
        require_may_play(tx, tournament, player, (!is_directors).then_some(by)).await?;
    }
    let entry = match same {
        Some(entry) => entry,
        None if tournament.challenger.is_some() => {
            return Err(Error::Forbidden("a challenge is only for its two players".to_owned()));
        }
        None if entries::count(tx, tournament.id).await?[0] >= tournament.most_entries() => {
            let most = tournament.most_entries();
            return Err(Error::PastLimit(format!(
                "the tournament has its limit of {most} entries"
            )));
        }
        None => entries::insert(tx, tournament.id, name, &ids).await?,
    };
    entries::accept(tx, entry, &if is_directors { ids } else { vec![by] }).await?;
    if is_late {
        take_late(tx, tournament, entry).await?;
    }
    Ok(entry)
}

/// The players of an entry. A caller may leave their own name out.
async fn named(
    tx: &mut PgConnection,
    tournament: &Tournament,
    names: &[String],
    by: PlayerId,
) -> Result<Vec<Account>> {
    let size = tournament.format.players();
    let wrong_size = || {
        let noun = if size == 1 { "player" } else { "players" };
        Error::Invalid(format!(
            "an entry here has {size} {noun}, and this one names {}",
            names.len()
        ))
    };
    if names.len() > size {
        return Err(wrong_size());
    }
    let mut players: Vec<Account> = Vec::new();
    for name in names {
        let player = entries::account(&mut *tx, name).await?;
        if players.iter().any(|other| other.id == player.id) {
            return Err(Error::Invalid(format!("{} is named twice", player.name)));
        }
        players.push(player);
    }
    let is_directing = tournaments::may_direct(&mut *tx, tournament, by).await?;
    let leaves_own_out =
        names.is_empty() || !is_directing && players.iter().all(|one| one.id != by);
    if players.len() + 1 == size && leaves_own_out {
        players.insert(0, entries::account(tx, &format!("~{by}")).await?);
    }
    if players.len() == size { Ok(players) } else { Err(wrong_size()) }
}

/// Whether an entry stands on the caller's word. It fails if they may not make it at all.
async fn is_directors(
    tx: &mut PgConnection,
    tournament: &Tournament,
    players: &[Account],
    by: PlayerId,
) -> Result<bool> {
    let is_own = players.iter().any(|player| player.id == by);
    if tournament.director.is_none() || !tournaments::may_direct(&mut *tx, tournament, by).await? {
        let cause = "only the director enters others; name yourself among the players";
        return if is_own { Ok(false) } else { Err(Error::Forbidden(cause.to_owned())) };
    }
    for player in players {
        match require_member(tx, tournament, player).await {
            Err(Error::Forbidden(_)) if is_own => return Ok(false),
            checked => checked?,
        }
    }
    Ok(true)
}

/// True if pairs or teams are playing already.
fn require_open(tournament: &Tournament, is_directors: bool) -> Result<bool> {
    tournament.require_not_ended()?;
    let cause = match tournament.state {
        State::Open => return Ok(false),
        _ if tournament.is_solo() && tournament.stage == Stage::Playing => return Ok(false),
        _ if tournament.is_solo() => "the deadline has passed",
        _ if !is_directors => "the tournament has started, so only the director can take an entry",
        _ if tournament.round == tournament.rounds => "the last round has been drawn",
        _ => return Ok(true),
    };
    Err(Error::NotNow(cause.to_owned()))
}

/// With two winners, a late pair can only take a place that is empty.
async fn take_late(tx: &mut PgConnection, tournament: &Tournament, entry: EntryId) -> Result<()> {
    let field = Field::of(entries::of(tx, tournament.id, None).await?);
    let playing = field.0.iter().filter(|entry| !entry.is_withdrawn);
    let [ns, ew] =
        Side::ALL.map(|side| playing.clone().filter(|one| one.direction == Some(side)).count());
    if tournament.two_winners && ns == ew {
        let cause = "with two winners, a late pair can play only while another pair sits out";
        return Err(Error::NotNow(cause.to_owned()));
    }
    let shorter = if ns < ew { Side::NorthSouth } else { Side::EastWest };
    entries::number(tx, field.0.len() as i32, &[(entry, tournament.two_winners.then_some(shorter))])
        .await
}

pub(crate) async fn accept(
    tx: &mut PgConnection,
    tournament: &Tournament,
    id: EntryId,
    by: PlayerId,
) -> Result<()> {
    let entry = entries::find(tx, tournament.id, id).await?;
    let own = entry
        .member(by)
        .ok_or_else(|| Error::Forbidden("that entry does not name you".to_owned()))?;
    if own.has_accepted {
        return Ok(());
    }
    require_open(tournament, false)?;
    require_no_other_entry(
        &entries::of(tx, tournament.id, Some(&[by])).await?,
        &own.account,
        Some(id),
    )?;
    require_may_play(tx, tournament, &own.account, None).await?;
    entries::accept(tx, id, &[by]).await
}

pub(crate) async fn withdraw(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    id: EntryId,
    by: PlayerId,
) -> Result<()> {
    let entry = entries::find(tx, tournament.id, id).await?;
    let is_own = entry.member(by).is_some_and(|own| own.is_active);
    if !is_own && !tournaments::may_direct(&mut *tx, tournament, by).await? {
        return Err(Error::Forbidden(
            "only its own players or the director withdraw an entry".to_owned(),
        ));
    }
    tournament.require_not_ended()?;
    if !is_own {
        let people = Vec::from_iter(entry.active().map(|member| member.account.id));
        tournament.log(tx, by, "withdraw entry", &people, &format!("entry {id}")).await?;
    }
    match entry.number {
        None if tournament.challenger.is_some() => {
            steps::cancel(tx, tournament, "The challenge was called off.").await
        }
        None if tournament.is_solo() && tournament.state == State::Running => {
            entries::delete(tx, &[id]).await?;
            crate::solo::step(tx, tournament).await
        }
        None => entries::delete(tx, &[id]).await,
        Some(_) if tournament.is_solo() && is_own => Err(Error::NotNow(
            "a solo entry cannot be withdrawn once it has seen a board".to_owned(),
        )),
        // The game waits for them no longer, and their scores stand.
        Some(_) if tournament.is_solo() => {
            entries::withdraw(tx, id).await?;
            crate::solo::step(tx, tournament).await
        }
        Some(_) => {
            entries::withdraw(tx, id).await?;
            let leave = entry
                .active()
                .filter_map(|own| Some((own.table?, Order::Withdraw(own.account.id.0))));
            tables::order(tx, tournament, leave.collect()).await
        }
    }
}

pub(crate) async fn ask_for_partner(
    tx: &mut PgConnection,
    tournament: &Tournament,
    by: PlayerId,
    is_wanted: bool,
) -> Result<()> {
    if is_wanted {
        if tournament.is_solo() {
            return Err(Error::Invalid("a solo game needs no partner".to_owned()));
        }
        require_open(tournament, false)?;
        let own = entries::account(&mut *tx, &format!("~{by}")).await?;
        require_no_other_entry(&entries::of(tx, tournament.id, Some(&[by])).await?, &own, None)?;
        require_may_play(tx, tournament, &own, None).await?;
    }
    entries::want_partner(tx, tournament.id, by, is_wanted).await
}

/// The entry that someone has accepted a place in, whether or not they still have it.
pub(crate) async fn entry_of(
    tx: &mut PgConnection,
    tournament: &Tournament,
    player: PlayerId,
) -> Result<Option<Entry>> {
    let mut named = entries::of(tx, tournament.id, Some(&[player])).await?.into_iter();
    Ok(named.find(|entry| entry.member(player).is_some_and(|own| own.has_accepted)))
}

pub(crate) async fn set_card(
    tx: &mut PgConnection,
    tournament: &Tournament,
    by: PlayerId,
    text: &str,
) -> Result<EntryId> {
    let card = input::line("the convention card", text, limits::TALK_CHARS)?;
    let entry = entry_of(tx, tournament, by).await?;
    let entry =
        entry.ok_or_else(|| Error::Forbidden("you have not entered this tournament".to_owned()))?;
    entries::set_card(tx, entry.id, by, card).await?;
    Ok(entry.id)
}
