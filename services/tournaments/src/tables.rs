//! What a tournament tells its tables.

use std::collections::HashSet;
use std::time::Duration;

use gps_bridge::{BySide, Side};
use gps_ids::{PlayerId, TableId};
use gps_platform::{Error, Result, timestamp};
use gps_proto::inner::table_order::Order;
use gps_proto::inner::{Opening, Sitter};
use gps_proto::v1::{BoardHeading, TournamentTable, UpcomingBoard, UpcomingBoards};
use sqlx::PgConnection;

use crate::field::Field;
use crate::store::results::{self, Board};
use crate::store::tables::Table;
use crate::store::{self, entries};
use crate::tournament::{Stage, Tournament};

/// The tables of the round that is being played.
pub(crate) async fn current(tx: &mut PgConnection, tournament: &Tournament) -> Result<Vec<Table>> {
    store::tables::of(tx, tournament.id, [tournament.round; 2], None).await
}

pub(crate) async fn find(
    tx: &mut PgConnection,
    tournament: &Tournament,
    round: i32,
    number: i32,
) -> Result<Table> {
    let found = store::tables::of(tx, tournament.id, [round; 2], Some(number)).await?.pop();
    found.ok_or_else(|| Error::NotFound(format!("round {round} has no table {number}")))
}

pub(crate) async fn order(
    tx: &mut PgConnection,
    tournament: &Tournament,
    orders: Vec<(TableId, Order)>,
) -> Result<()> {
    store::tables::order(tx, tournament.id, orders, Duration::ZERO).await
}

/// The same orders for each of these tables.
pub(crate) fn for_each<'a>(
    tables: impl IntoIterator<Item = &'a Table>,
    orders: &[Order],
) -> Vec<(TableId, Order)> {
    let each = |table: &Table| Vec::from_iter(orders.iter().map(|order| (table.id, order.clone())));
    tables.into_iter().flat_map(each).collect()
}

pub(crate) fn terms(tournament: &Tournament, number: i32) -> TournamentTable {
    TournamentTable {
        tournament_id: tournament.id.to_string(),
        title: tournament.title.clone(),
        round: tournament.round,
        rounds: tournament.rounds,
        number,
        last_board: *tournament.boards_of(tournament.round).end(),
        solo: tournament.is_solo(),
        paused: tournament.clock.is_paused(),
        ends_at: tournament.ends_at().map(timestamp),
    }
}

pub(crate) fn upcoming<'a>(
    tournament: &Tournament,
    boards: impl IntoIterator<Item = &'a Board>,
) -> UpcomingBoards {
    let boards = boards.into_iter().map(|board| UpcomingBoard {
        heading: Some(BoardHeading {
            number: board.number,
            dealer: board.dealer.to_string(),
            vulnerable: board.vulnerability.to_string(),
            board_id: Some(board.id.to_string()),
            play_id: Some(String::new()),
            expires_at: tournament.ends_at().map(timestamp),
        }),
        deal: board.deal.to_string(),
    });
    let robot_seed = tournament.robot_seed.cast_unsigned().to_string();
    UpcomingBoards { boards: boards.collect(), robot_seed }
}

/// Opens a table for each of these meetings of pairs, and seats everyone.
pub(crate) async fn open_round(
    tx: &mut PgConnection,
    tournament: &Tournament,
    field: &Field,
    meetings: &[BySide<Option<i32>>],
) -> Result<()> {
    let boards = results::boards(tx, tournament.id, tournament.boards_of(tournament.round)).await?;
    let boards = upcoming(tournament, &boards);
    let ids = store::tables::insert(tx, (tournament.id, tournament.round), 0, meetings).await?;
    let missing = missing(tx, tournament, field).await?;
    let (mut orders, mut seats) = (Vec::new(), Vec::new());
    for ((number, id), pairs) in (1..).zip(ids).zip(meetings) {
        let (mut sitters, mut convention_cards) = (Vec::new(), vec![String::new(); 2]);
        for (side, pair) in Side::ALL.into_iter().filter_map(|side| Some((side, pairs[side]?))) {
            for member in field.pair(tournament, pair)? {
                let seat = member.seat_on(side).to_string();
                if member.is_active {
                    let absent = missing.contains(&member.account.id);
                    sitters.push(Sitter { absent, ..member.account.sitter(&seat) });
                    if convention_cards[side as usize].is_empty() {
                        convention_cards[side as usize].clone_from(&member.card);
                    }
                }
                seats.push((member.account.id, Some(id), Some(seat)));
            }
        }
        // Nobody would be kept waiting, and robots do not play by themselves.
        if sitters.iter().all(|sitter| sitter.absent) {
            sitters.iter_mut().for_each(|sitter| sitter.absent = false);
        }
        let opening = Opening {
            terms: Some(terms(tournament, number)),
            scoring: tournament.scoring.into(),
            sitters,
            convention_cards,
            boards: Some(boards.clone()),
            moves: Vec::new(),
        };
        orders.push((id, Order::Open(opening)));
    }
    let seated = HashSet::<_>::from_iter(seats.iter().map(|&(player, ..)| player));
    let everyone = field.0.iter().flat_map(|entry| &entry.members).map(|member| member.account.id);
    seats.extend(
        everyone.filter(|player| !seated.contains(player)).map(|player| (player, None, None)),
    );
    entries::seat(tx, tournament.id, seats).await?;
    order(tx, tournament, orders).await
}

/// Those for whom a robot stands in from the start of a round. Someone who played the last board, and
/// went away while other tables finished, is waited for like anyone else.
async fn missing(
    tx: &mut PgConnection,
    tournament: &Tournament,
    field: &Field,
) -> Result<HashSet<PlayerId>> {
    let absent = field.0.iter().flat_map(|entry| entry.active()).filter(|one| one.is_absent);
    let mut missing = HashSet::from_iter(absent.map(|one| one.account.id));
    if !missing.is_empty() {
        let last = *tournament.boards_of(tournament.round - 1).end();
        for result in results::of(tx, tournament.id, last..=last, None).await? {
            result.players.0.iter().flatten().for_each(|player| _ = missing.remove(player));
        }
    }
    Ok(missing)
}

/// Gives an order that seats someone. A table that everyone had left goes on with its other boards.
pub(crate) async fn seat(
    tx: &mut PgConnection,
    tournament: &Tournament,
    id: TableId,
    seating: Order,
) -> Result<()> {
    order(tx, tournament, vec![(id, seating)]).await?;
    let mut own = current(tx, tournament).await?;
    own.retain(|table| table.id == id);
    tell_boards(tx, tournament, &own).await
}

/// Tells every table how the clock stands.
pub(crate) async fn tell_clock(tx: &mut PgConnection, tournament: &mut Tournament) -> Result<()> {
    tournament.clock.told = tournament.ends_at();
    let tables = current(tx, tournament).await?;
    let orders = Vec::from_iter(
        tables.iter().map(|table| (table.id, Order::Terms(terms(tournament, table.number)))),
    );
    order(tx, tournament, orders).await
}

/// Tells these tables which boards they have still to play: none once it is too late to start one, and
/// never one that the director has ruled on.
pub(crate) async fn tell_boards(
    tx: &mut PgConnection,
    tournament: &Tournament,
    tables: &[Table],
) -> Result<()> {
    let mut boards =
        results::boards(tx, tournament.id, tournament.boards_of(tournament.round)).await?;
    boards.retain(|_| tournament.stage == Stage::Playing);
    let ruled = results::rulings(tx, tournament.id).await?.into_iter().map(|(place, _)| place);
    let ruled = HashSet::<[i32; 2]>::from_iter(ruled);
    let orders = Vec::from_iter(tables.iter().map(|table| {
        let own = boards.iter().filter(|board| !ruled.contains(&[board.number, table.number]));
        (table.id, Order::Boards(upcoming(tournament, own)))
    }));
    order(tx, tournament, orders).await
}
