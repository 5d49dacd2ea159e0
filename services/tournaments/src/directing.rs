//! Calling the director, and the director's running of a tournament: its clock, its talk and its end.

use gps_ids::PlayerId;
use gps_platform::{Error, Result, input, timestamp};
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_proto::v1::tournament::{Repeat, State};
use gps_proto::v1::{AnnounceRequest, CancelTournamentRequest, DirectorCall, TournamentSeat};
use sqlx::PgConnection;
use time::Duration;

use crate::making::within;
use crate::store::{self, calls, entries};
use crate::tournament::{Stage, Tournament};
use crate::{entering, recurring, steps, tables};

pub(crate) async fn call(
    tx: &mut PgConnection,
    tournament: &Tournament,
    by: PlayerId,
    text: &str,
) -> Result<DirectorCall> {
    let text = input::line("the call", text, limits::LINE_CHARS)?.to_owned();
    let seat = store::tables::seat(&mut *tx, tournament.id, by).await?;
    let (id, table) = seat
        .and_then(|seat| seat.table.zip(seat.number))
        .ok_or_else(|| Error::Forbidden("you are not at a table of this tournament".to_owned()))?;
    tournament.require_rounds()?;
    let player = entries::account(&mut *tx, &format!("~{by}")).await?.name;
    let call = DirectorCall {
        round: tournament.round,
        table,
        player,
        text,
        called_at: Some(timestamp(tournament.now)),
    };
    // The words are for the director alone, or they would be a way to talk to partner.
    if calls::put(tx, tournament.id, by, &call).await? {
        let notice = Order::Notice(format!("{} has called the director.", call.player));
        tables::order(tx, tournament, vec![(id, notice)]).await?;
    }
    Ok(call)
}

pub(crate) async fn pause(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    is_paused: bool,
) -> Result<()> {
    tournament.require_rounds()?;
    if tournament.clock.is_paused() == is_paused {
        return Ok(());
    }
    let left = tournament.clock.left();
    tournament.clock.paused_at = is_paused.then_some(tournament.clock.now);
    tournament.clock.set_left(left);
    tables::tell_clock(tx, tournament).await
}

/// Boards that it had become too late for are dealt after all, if there is now time.
pub(crate) async fn add_time(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    minutes: i32,
) -> Result<()> {
    tournament.require_rounds()?;
    let added = Duration::minutes(within("the minutes", minutes, 1..=60)?.into());
    if tournament.stage >= Stage::TimeUp {
        return Err(Error::NotNow("this round is over; add time to the next".to_owned()));
    }
    tournament.clock.set_left(tournament.clock.left() + added);
    if tournament.stage == Stage::LastBoards
        && tournament.clock.left() > tournament.least_for_a_board()
    {
        tournament.stage = Stage::Playing;
        let tables = tables::current(tx, tournament).await?;
        tables::tell_boards(tx, tournament, &tables).await?;
    }
    tables::tell_clock(tx, tournament).await
}

fn from_director(text: &str) -> Order {
    Order::Notice(format!("The director says: {text}"))
}

pub(crate) async fn announce(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    request: &AnnounceRequest,
) -> Result<()> {
    let text = input::line("the announcement", &request.text, limits::LINE_CHARS)?;
    tournament.require_not_ended()?;
    let mut tables = if request.table == 0 {
        text.clone_into(&mut tournament.announcement);
        tables::current(tx, tournament).await?
    } else {
        vec![tables::find(tx, tournament, tournament.round, request.table).await?]
    };
    tables.retain(|table| !table.is_closed && !text.is_empty());
    tables::order(tx, tournament, tables::for_each(&tables, &[from_director(text)])).await
}

/// The answer goes to where the callers sit now, which after a change of round is another table.
pub(crate) async fn answer(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &AnnounceRequest,
) -> Result<()> {
    let text = input::line("the answer", &request.text, limits::LINE_CHARS)?;
    let mut seated = Vec::new();
    for caller in calls::close(tx, tournament.id, request.table).await? {
        let table =
            store::tables::seat(&mut *tx, tournament.id, caller).await?.and_then(|seat| seat.table);
        seated.extend(table.filter(|table| !text.is_empty() && !seated.contains(table)));
    }
    tables::order(
        tx,
        tournament,
        seated.into_iter().map(|table| (table, from_director(text))).collect(),
    )
    .await
}

pub(crate) async fn cancel(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    request: &CancelTournamentRequest,
    by: PlayerId,
) -> Result<()> {
    let reason = input::line("the reason", &request.reason, limits::LINE_CHARS)?;
    if tournament.state == State::Cancelled {
        return Ok(());
    }
    tournament.require_not_ended()?;
    match (tournament.state, request.stop_repeating) {
        (State::Open, false) => recurring::make_next(tx, tournament).await?,
        (State::Running, true) if tournament.repeat != Repeat::Unspecified => {
            let cause =
                "the next game was made when this one started; cancel that one to end the series";
            return Err(Error::NotNow(cause.to_owned()));
        }
        _ => {}
    }
    tournament.log(tx, by, "cancel tournament", &[], &tournament.title).await?;
    steps::cancel(tx, tournament, reason).await
}

pub(crate) async fn visit(
    tx: &mut PgConnection,
    tournament: &Tournament,
    number: i32,
    by: PlayerId,
) -> Result<TournamentSeat> {
    tournament.require_rounds()?;
    if entering::entry_of(tx, tournament, by).await?.is_some() {
        let cause = "you play in this tournament, so you may not see another table's cards";
        return Err(Error::Forbidden(cause.to_owned()));
    }
    let table = tables::find(tx, tournament, tournament.round, number).await?;
    entries::add_visitor(tx, tournament.id, by).await?;
    calls::close(tx, tournament.id, number).await?;
    let director = entries::account(&mut *tx, &format!("~{by}")).await?;
    tables::order(tx, tournament, vec![(table.id, Order::Admit(director.sitter("")))]).await?;
    Ok(TournamentSeat {
        tournament_id: tournament.id.to_string(),
        round: tournament.round,
        table: Some(table.id.to_string()),
        table_number: Some(number),
        ..Default::default()
    })
}
