//! Plays that end with no result, and whom that counts against.

use gps_bridge::Seat;
use gps_ids::{PlayId, PlayerId};
use gps_platform::{Error, Platform, Result, Topic};
use sqlx::{PgConnection, PgPool};

use crate::store::plays::{self, Play, State};
use crate::store::pools;

pub(crate) async fn abandon(db: &PgPool, id: PlayId, caller: PlayerId) -> Result<()> {
    let mut tx = db.begin().await?;
    let play = plays::hold(&mut tx, id).await?;
    play.require_self_hosted()?;
    if caller != play.host && !play.players.0.contains(&caller) {
        let cause = "only one of its four players or the table's host may abandon a play";
        return Err(Error::Forbidden(cause.to_owned()));
    }
    match play.state {
        State::Finished => {
            return Err(Error::Conflict(format!("play {id} already has its result")));
        }
        State::Abandoned => {}
        State::UnderWay | State::Expired => end(&mut tx, &play, Some(caller)).await?,
    }
    Ok(tx.commit().await?)
}

/// Abandons the plays whose time is up, and closes the boards that will not be handed out again.
pub(crate) async fn expire(Platform { db, feed, .. }: Platform) -> Result<()> {
    for id in plays::expired(&db).await? {
        let mut tx = db.begin().await?;
        let play = plays::hold(&mut tx, id).await?;
        if play.state == State::Expired {
            end(&mut tx, &play, None).await?;
        }
        tx.commit().await?;
        feed.announce(Topic::Profiles);
    }
    pools::close_spent(&db).await
}

/// Abandons a play that the caller has locked.
pub(crate) async fn end(
    tx: &mut PgConnection,
    play: &Play,
    caller: Option<PlayerId>,
) -> Result<()> {
    let present = plays::present(tx, play.table).await?;
    plays::abandon(tx, play, &quitters(play, &present, caller)).await
}

/// The players whom the unfinished board counts against. The caller is usually one who stayed.
fn quitters(
    play: &Play,
    present: &[(PlayerId, Option<Seat>)],
    caller: Option<PlayerId>,
) -> Vec<PlayerId> {
    let is_seated = |player| present.iter().any(|&(who, seat)| who == player && seat.is_some());
    // The house says itself who quit. Any other end of its plays is nobody's fault.
    if play.house {
        return Vec::new();
    }
    if play.disputed {
        return play.players.0.into();
    }
    if let Some((_, reporters)) = play.report {
        let silent = reporters.seats().map(|seat| play.players[seat.after(1)]);
        // Else a false result and a quick abandonment would cost only the opponents.
        let hasty =
            caller.filter(|caller| !silent.contains(caller) && silent.into_iter().any(is_seated));
        return hasty.map_or(silent.into(), |caller| vec![caller]);
    }
    if present.is_empty() {
        return vec![play.host];
    }
    let gone: Vec<PlayerId> =
        play.players.0.into_iter().filter(|&player| !is_seated(player)).collect();
    match caller {
        _ if !gone.is_empty() => gone,
        Some(caller) => vec![caller],
        None => play.players.0.into(),
    }
}
