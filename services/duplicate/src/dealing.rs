//! Handing a table a board that nobody there has seen.

use gps_bridge::{BySeat, Deal, Method, Seat};
use gps_ids::{PlayerId, TableId};
use gps_platform::{Error, Platform, Result, Topic, people, timestamp};
use gps_proto::v1;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::SliceRandom;
use sqlx::{PgConnection, PgPool};

use crate::store::plays::{self, Play, State};
use crate::store::pools;
use crate::{Settings, quitting, traveller};

#[derive(Clone, Copy)]
pub(crate) enum Asker<'a> {
    Host(PlayerId),
    /// With the four whom it has seated, clockwise from North.
    House(&'a [PlayerId]),
}

pub(crate) fn method(scoring: v1::Scoring) -> Result<Method> {
    let method =
        scoring.method().filter(|method| matches!(method, Method::CrossImps | Method::Matchpoints));
    method.ok_or_else(|| Error::Invalid("the scoring must be SCORING_IMP or SCORING_MP".to_owned()))
}

pub(crate) async fn hand_out(
    platform: &Platform,
    settings: Settings,
    table: TableId,
    asker: Asker<'_>,
    method: Method,
) -> Result<v1::Play> {
    let db = &platform.db;
    let mut tx = db.begin().await?;
    let host = plays::hold_table(&mut tx, table).await?;
    let host = host.ok_or_else(|| Error::NotFound(format!("table {table} is not open")))?;
    let is_house = matches!(asker, Asker::House(_));
    if let Asker::Host(caller) = asker {
        require_self_hosting(&mut tx, settings, table, caller == host).await?;
    }
    let mut present = plays::present(&mut tx, table).await?;
    present.retain(|&(person, _)| !person.is_robot());
    let people: Vec<PlayerId> = present.iter().map(|&(person, _)| person).collect();
    if let Asker::House(seated) = asker {
        let seated = seated.iter().copied().zip(Seat::ALL.map(Some));
        present.extend(seated.filter(|&(player, _)| player.is_robot()));
    }
    let players = four_seated(&present)?;
    if matches!(asker, Asker::House(seated) if seated != players.0) {
        return Err(Error::NotNow("the seats have changed".to_owned()));
    }

    pools::lock_people(&mut tx, &people).await?;
    let mut earlier = Vec::new();
    for id in plays::hold_at(&mut tx, table).await? {
        earlier.push(plays::find(&mut *tx, id).await?);
    }
    let same_four = |play: &&Play| match is_house {
        true => play.players == players,
        false => play.players.0.iter().all(|player| players.0.contains(player)),
    };
    let current = earlier.iter().filter(same_four).find(|play| play.state == State::UnderWay);
    // A play that one side has reported was finished, so the other side may still confirm it.
    let mut has_ended_one = false;
    for play in earlier.iter().filter(|play| play.report.is_none()) {
        if current.is_none_or(|current| current.id != play.id) {
            quitting::end(&mut tx, play, None).await?;
            has_ended_one = true;
        }
    }
    if has_ended_one {
        // That locked the play's board, and no dealer may wait for one board while it holds another.
        tx.commit().await?;
        platform.feed.announce(Topic::Profiles);
        return Box::pin(hand_out(platform, settings, table, asker, method)).await;
    }
    if let Some(play) = current {
        tx.commit().await?;
        return describe(db, play).await;
    }

    let board = match pools::hold_unseen(&mut tx, method, &people).await? {
        Some(board) => board,
        None => {
            let deal = Deal::shuffled(|pack| pack.shuffle(&mut UnwrapErr(SysRng)));
            pools::open(&mut tx, method, deal, settings).await?
        }
    };
    let id = plays::insert(&mut tx, board, table, host, is_house, players).await?;
    pools::hand_to(&mut tx, id, &people).await?;
    tx.commit().await?;
    describe(db, &plays::find(db, id).await?).await
}

async fn require_self_hosting(
    tx: &mut PgConnection,
    settings: Settings,
    table: TableId,
    is_host: bool,
) -> Result<()> {
    let cause = if plays::is_house(tx, table).await? {
        "a house table gets its own boards; send it the command `duplicate`"
    } else if !is_host {
        "only the table's host may ask for a board"
    } else if !settings.self_hosted_boards {
        "this service gives ranked boards only to house tables"
    } else {
        return Ok(());
    };
    Err(Error::Forbidden(cause.to_owned()))
}

fn four_seated(present: &[(PlayerId, Option<Seat>)]) -> Result<BySeat<PlayerId>> {
    let [north, east, south, west] = Seat::ALL.map(|seat| {
        let sitter = present.iter().find(|(_, taken)| *taken == Some(seat));
        let empty = || format!("a board needs four players, and the {} seat is empty", seat.name());
        sitter.map(|&(player, _)| player).ok_or_else(|| Error::NotNow(empty()))
    });
    Ok(BySeat([north?, east?, south?, west?]))
}

async fn describe(db: &PgPool, play: &Play) -> Result<v1::Play> {
    let names = people::names(db, &play.players.0).await?;
    let seats = Seat::ALL.map(|seat| v1::Seated {
        seat: seat.to_string(),
        player: names.get(&play.players[seat]).cloned().unwrap_or_default(),
    });
    Ok(v1::Play {
        play_id: play.id.to_string(),
        board: Some(traveller::blank(&traveller::board_of(db, play).await?)?),
        seats: seats.into(),
        expires_at: Some(timestamp(play.expires_at)),
    })
}
