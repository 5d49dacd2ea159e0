//! An event's pairs in order.

use gps_bridge::{BySide, Method, Score, Seat, Side};
use gps_bridge_files::{Event, fold_name};
use gps_platform::{Error, Result};
use gps_proto::limits;
use gps_proto::v1::{Board, EventResults, PairMember, RankedPair};
use sqlx::PgPool;

use crate::store::{events, stored};
use crate::traveller;

/// The ranking of a file as it stands.
pub(crate) fn of_file(file: &Event, method: Method) -> Vec<RankedPair> {
    let ranking = file.tally(method).ranking.into_iter().map(|standing| {
        let pair = &file.pairs[standing.pair];
        let member =
            |&at: &usize| PairMember { name: file.people[at].name.clone(), player_id: None };
        RankedPair {
            rank: standing.rank as i32,
            number: standing.pair as i32 + 1,
            id: pair.id.clone(),
            direction: pair.direction.map(|side| side.to_string()),
            members: pair.members.iter().map(member).collect(),
            average: standing.total.mean(),
            boards: standing.total.boards,
            ..RankedPair::default()
        }
    });
    ranking.collect()
}

/// An imported board is never secret, so anyone may have this.
pub(crate) async fn of_event(db: &PgPool, id: i64) -> Result<EventResults> {
    let unknown = || Error::NotFound(format!("there is no event {id}"));
    let event = events::find(db, &[id]).await?.pop().ok_or_else(unknown)?.event;
    if event.results > limits::EVENT_LINES {
        return Err(Error::PastLimit(format!(
            "event {id} has more than the limit of {} results that are shown at once",
            limits::EVENT_LINES
        )));
    }
    let (bytes, ids) = events::contents(db, id).await?.ok_or_else(unknown)?;
    let mut loaded = traveller::load(db, &ids).await?;
    let boards: Option<Vec<Board>> = ids.iter().map(|id| loaded.remove(id)).collect();
    let boards = boards.ok_or_else(unknown)?;
    let method =
        event.scoring().method().ok_or_else(|| Error::internal("an event has no method"))?;
    let rank = move || {
        let file = Event::read("the event's file", &bytes).map_err(Error::internal)?;
        Ok(EventResults { ranking: as_stored(file, method, &boards)?, event: Some(event), boards })
    };
    tokio::task::spawn_blocking(rank).await.map_err(Error::internal)?
}

/// Only the file says who the pairs are, and in which field. The scores and names are the stored
/// ones, which rulings and merges may have changed.
fn as_stored(mut file: Event, method: Method, boards: &[Board]) -> Result<Vec<RankedPair>> {
    let lengths = file.boards.iter().map(|board| board.lines.len());
    if !lengths.eq(boards.iter().map(|board| board.results.len())) {
        return Err(Error::internal("an event's file no longer reads as it did when imported"));
    }
    // A void result does not shrink the field that boards are factored up to, so the fullest board
    // as it was imported goes in again, with nobody seated.
    let mut fullest = file.boards.iter().max_by_key(|board| board.tables()).cloned();
    for line in fullest.iter_mut().flat_map(|board| &mut board.lines) {
        line.pairs = BySide([None, None]);
    }
    let mut people = vec![None; file.people.len()];
    let mut results = vec![[Vec::new(), Vec::new()]; file.pairs.len()];
    let lines = file.boards.iter_mut().flat_map(|board| &mut board.lines);
    for (line, now) in lines.zip(boards.iter().flat_map(|board| &board.results)) {
        line.tables = now.count.unsigned_abs();
        line.score = match now.score_ns {
            Some(score) => Score::Real(score),
            None => Score::Artificial(BySide([stored(now.award_ns())?, stored(now.award_ew())?])),
        };
        for seat in Seat::ALL {
            if let (Some(person), Some((name, id))) = (line.players[seat], now.player(seat)) {
                people[person] = Some((name, id));
            }
        }
        for side in Side::ALL {
            if let Some(pair) = line.pairs[side] {
                results[pair][side as usize].push(now.id.clone());
            }
        }
    }
    file.boards.extend(fullest);
    let mut ranking = of_file(&file, method);
    for pair in &mut ranking {
        let at = pair.number as usize - 1;
        [pair.results_ns, pair.results_ew] = std::mem::take(&mut results[at]);
        // A file with no ids calls a pair by its names, which may since have been changed or deleted.
        let id = fold_name(&pair.id);
        if pair.members.iter().any(|member| id.contains(&fold_name(&member.name))) {
            pair.id = pair.number.to_string();
        }
        for (member, &person) in pair.members.iter_mut().zip(&file.pairs[at].members) {
            if let Some((name, id)) = people[person] {
                *member = PairMember { name: name.to_owned(), player_id: Some(id.to_owned()) };
            }
        }
    }
    Ok(ranking)
}
