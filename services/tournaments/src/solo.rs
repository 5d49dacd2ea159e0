//! Solo games, in which each entrant plays the same boards with robots, at their own pace.
//!
//! An entrant's table has their entry's number. It closes when they leave, and the next one goes on
//! from the very call or card at which they left.

use gps_bridge::{BySide, Seat};
use gps_ids::PlayerId;
use gps_platform::Result;
use gps_proto::inner::Opening;
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_proto::v1::tournament::State;
use sqlx::PgConnection;
use time::Duration;

use crate::store::{self, entries, results};
use crate::tournament::{Stage, Tournament};
use crate::{entering, settling, starting, steps, tables};

/// How long a game lasts at most, if it is given no deadline.
const USUAL_LENGTH: Duration = Duration::DAY;

pub(crate) fn begin(tournament: &mut Tournament) {
    (tournament.state, tournament.round) = (State::Running, 1);
    tournament.starts_at =
        Some(tournament.starts_at.map_or(tournament.now, |start| start.min(tournament.now)));
    tournament.deadline.get_or_insert(tournament.now + USUAL_LENGTH);
}

/// Opens a table for an entrant who has none, and has boards to play.
pub(crate) async fn sit(
    tx: &mut PgConnection,
    tournament: &Tournament,
    player: PlayerId,
) -> Result<()> {
    let is_open = tournament.state == State::Running && tournament.stage == Stage::Playing;
    let entry = entering::entry_of(tx, tournament, player).await?.filter(|_| is_open);
    let Some((entry, own)) = entry.as_ref().and_then(|entry| Some((entry, entry.member(player)?)))
    else {
        return Ok(());
    };
    let number = match entry.number {
        Some(number) => number,
        None => {
            let last = entries::count(tx, tournament.id).await?[1] as i32;
            entries::number(tx, last, &[(entry.id, None)]).await?;
            last + 1
        }
    };
    // The table is read first, since its results are all in once it has finished.
    let earlier = store::tables::of(tx, tournament.id, [1; 2], Some(number)).await?.pop();
    let mut played = results::of(tx, tournament.id, tournament.boards_of(1), Some(number)).await?;
    let left = played.pop_if(|last| !last.is_finished);
    if played.len() as i32 == tournament.boards()
        || earlier.as_ref().is_some_and(|table| !table.is_finished)
    {
        return Ok(());
    }

    let mut orders = Vec::new();
    if let Some(earlier) = earlier {
        store::tables::delete(tx, earlier.id).await?;
        orders.push((earlier.id, Order::Close("you have a new table".to_owned())));
    }
    starting::deal(tx, tournament).await?;
    let boards =
        results::boards(tx, tournament.id, played.len() as i32 + 1..=tournament.boards()).await?;
    let id =
        store::tables::insert(tx, (tournament.id, 1), number - 1, &[BySide([Some(number), None])])
            .await?[0];
    let seat = Seat::South.to_string();
    let left = left.unwrap_or_default();
    let moves = left
        .calls
        .iter()
        .map(ToString::to_string)
        .chain(left.cards.iter().map(ToString::to_string));
    let opening = Opening {
        terms: Some(tables::terms(tournament, number)),
        scoring: tournament.scoring.into(),
        sitters: vec![own.account.sitter(&seat)],
        convention_cards: vec![own.card.clone(), String::new()],
        boards: Some(tables::upcoming(tournament, &boards)),
        moves: moves.collect(),
    };
    orders.push((id, Order::Open(opening)));
    entries::seat(tx, tournament.id, vec![(player, Some(id), Some(seat))]).await?;
    tables::order(tx, tournament, orders).await
}

/// Closes the tables that are done with, and ends the game when its time comes.
pub(crate) async fn step(tx: &mut PgConnection, tournament: &mut Tournament) -> Result<()> {
    let has_orders = store::tables::has_orders(tx, tournament.id, None).await?;
    let tables = tables::current(tx, tournament).await?;
    let complete = results::complete(tx, tournament.id, tournament.boards()).await?;
    if tournament.stage == Stage::Playing && !tournament.waits {
        let mut unfinished = entries::of(tx, tournament.id, None).await?;
        unfinished.retain(|entry| entry.number.is_none_or(|own| !complete.contains(&own)));
        if unfinished.is_empty() {
            return end(tx, tournament, &tables).await;
        } else if unfinished.iter().all(|entry| entry.is_withdrawn) {
            tournament.deadline = Some(tournament.now);
        }
    }
    let is_over = match tournament.stage {
        Stage::Playing
            if tournament.deadline.is_some_and(|deadline| deadline <= tournament.now) =>
        {
            tournament.stage = Stage::TimeUp;
            let none = Order::Boards(tables::upcoming(tournament, []));
            let stop =
                [none, Order::EndBoard(0), Order::Notice("The deadline has passed.".to_owned())];
            let orders = tables::for_each(tables.iter().filter(|table| !table.is_finished), &stop);
            return tables::order(tx, tournament, orders).await;
        }
        Stage::Playing => false,
        _ => !has_orders && tables.iter().all(|table| table.is_finished),
    };
    if is_over {
        return end(tx, tournament, &tables).await;
    }
    let closed = store::tables::close_finished(tx, tournament.id).await?;
    let close = Order::Close("there is no more to play here".to_owned());
    let orders = Vec::from_iter(closed.into_iter().map(|table| (table, close.clone())));
    store::tables::order(tx, tournament.id, orders, limits::PAUSE_AFTER_A_BOARD).await
}

async fn end(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    tables: &[store::tables::Table],
) -> Result<()> {
    let first_boards = results::of(tx, tournament.id, 1..=1, None).await?;
    let players =
        first_boards.iter().filter(|result| result.players[Seat::South].is_some()).count();
    if players == 0 {
        return steps::cancel(tx, tournament, "Nobody played.").await;
    } else if players == 1 && tournament.challenger.is_some() {
        return steps::cancel(tx, tournament, "Only one of the two played.").await;
    }
    settling::complete_round(tx, tournament, tables).await?;
    tournament.stage = Stage::Scored;
    steps::finish(tx, tournament, tables).await
}
