//! Handing a table a board that nobody there has seen.

use gps_bridge::{BySeat, Deal, Method, Seat};
use gps_platform::{Error, Result, people, timestamp};
use gps_proto::v1;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::SliceRandom;
use sqlx::PgPool;

use crate::store::plays::{self, Play, State};
use crate::store::pools;
use crate::{Settings, quitting, traveller};

pub(crate) async fn hand_out(
    db: &PgPool,
    settings: Settings,
    table: i64,
    caller: i64,
    method: Method,
) -> Result<v1::Play> {
    let mut tx = db.begin().await?;
    let host = plays::hold_table(&mut tx, table).await?;
    if host.ok_or_else(|| Error::NotFound(format!("table {table} is not open")))? != caller {
        return Err(Error::Forbidden("only the table's host may ask for a board".to_owned()));
    }
    let present = plays::present(&mut tx, table).await?;
    let players = four_seated(&present)?;

    pools::lock_dealing(&mut tx).await?;
    let mut earlier = Vec::new();
    for id in plays::hold_at(&mut tx, table).await? {
        earlier.push(plays::find(&mut *tx, id).await?);
    }
    let same_four = |play: &&Play| play.players.0.iter().all(|player| players.0.contains(player));
    let current = earlier.iter().filter(same_four).find(|play| play.state == State::UnderWay);
    // A play that one side has reported was finished, so the other side may still confirm it.
    for play in earlier.iter().filter(|play| play.report.is_none()) {
        if current.is_none_or(|current| current.id != play.id) {
            quitting::end(&mut tx, play, None).await?;
        }
    }
    if let Some(play) = current {
        tx.commit().await?;
        return describe(db, play).await;
    }

    let people: Vec<i64> = present.iter().map(|&(person, _)| person).collect();
    let board = match pools::hold_unseen(&mut tx, method, &people).await? {
        Some(board) => board,
        None => {
            let deal = Deal::shuffled(|pack| pack.shuffle(&mut UnwrapErr(SysRng)));
            pools::open(&mut tx, method, deal, settings).await?
        }
    };
    pools::take_place(&mut tx, board, &people).await?;
    let id = plays::insert(&mut tx, board, table, caller, players).await?;
    tx.commit().await?;
    describe(db, &plays::find(db, id).await?).await
}

fn four_seated(present: &[(i64, Option<Seat>)]) -> Result<BySeat<i64>> {
    let mut players = BySeat::default();
    for seat in Seat::ALL {
        let sitter = present.iter().find(|(_, taken)| *taken == Some(seat));
        let empty = || format!("a board needs four players, and the {} seat is empty", seat.name());
        players[seat] = sitter.ok_or_else(|| Error::NotNow(empty()))?.0;
    }
    Ok(players)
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
