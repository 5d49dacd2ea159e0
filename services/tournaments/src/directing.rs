//! What a director does, and calling one.

use gps_bridge::{Award, BySide, Ruling, Score, Seat};
use gps_duplicate::event_boards;
use gps_ids::{EntryId, PlayerId};
use gps_platform::{Error, Result, input, timestamp};
use gps_proto::inner::Sitter;
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_proto::v1::tournament::State;
use gps_proto::v1::{
    AllowUndoRequest, AnnounceRequest, CancelTournamentRequest, DirectorCall, RuleOnBoardRequest,
    SubstituteRequest, TournamentSeat,
};
use sqlx::PgConnection;
use time::Duration;

use crate::making::within;
use crate::store::tables::Table;
use crate::store::{self, calls, entries, results, tournaments};
use crate::tournament::{Stage, Tournament};
use crate::{entering, recurring, steps, tables};

async fn table(
    tx: &mut PgConnection,
    tournament: &Tournament,
    round: i32,
    number: i32,
) -> Result<Table> {
    let found = store::tables::of(tx, tournament.id, [round; 2], Some(number)).await?.pop();
    found.ok_or_else(|| Error::NotFound(format!("round {round} has no table {number}")))
}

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
        vec![table(tx, tournament, tournament.round, request.table).await?]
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
    if tournament.state == State::Open && !request.stop_repeating {
        recurring::make_next(tx, tournament).await?;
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
    let table = table(tx, tournament, tournament.round, number).await?;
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

pub(crate) async fn allow_undo(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &AllowUndoRequest,
    by: PlayerId,
) -> Result<()> {
    tournament.require_rounds()?;
    let seat: Seat = input::parse("seat", &request.seat)?;
    let table = table(tx, tournament, tournament.round, request.table).await?;
    let board = table
        .board
        .ok_or_else(|| Error::NotNow(format!("table {} has no board in play", table.number)))?;
    tournament
        .log(
            tx,
            by,
            "allow undo",
            &[],
            &format!("board {board} at table {}, {}", table.number, seat.name()),
        )
        .await?;
    tables::order(tx, tournament, vec![(table.id, Order::Undo(seat.to_string()))]).await
}

pub(crate) async fn rule(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &RuleOnBoardRequest,
    by: PlayerId,
) -> Result<()> {
    let reason = input::line("the reason", &request.reason, limits::LINE_CHARS)?;
    let ruling: Ruling = match request.ruling.trim() {
        "" => Score::Artificial(BySide([Award::Average; 2])).into(),
        text => gps_duplicate::read_ruling(text)?,
    };
    match tournament.provisional_until() {
        Some(until) if until > tournament.now => {}
        Some(_) => return Err(Error::NotNow("the correction period is over".to_owned())),
        None => tournament.require_rounds()?,
    }
    let board =
        within("the board", request.board, 1..=tournament.round * tournament.boards_per_round)?;
    let table = table(tx, tournament, tournament.round_of(board), request.table).await?;
    results::put_ruling(tx, tournament.id, [board, table.number], &ruling, (by, reason)).await?;
    if let Some(event) = tournament.event.filter(|_| tournament.state == State::Finished) {
        event_boards::lock(tx).await?;
        let id =
            results::boards(tx, tournament.id, board..=board).await?.pop().map(|board| board.id);
        let lines = event_boards::results(tx, event).await?;
        let line = lines
            .iter()
            .find(|line| Some(line.board) == id && line.original().entries == table.pairs);
        let line =
            line.ok_or_else(|| Error::NotFound("the event no longer has that result".to_owned()))?;
        return gps_duplicate::adjust(tx, by, line.id, ruling, reason).await;
    }
    if table.round < tournament.round {
        return Ok(());
    }
    let tables = [table];
    tables::tell_boards(tx, tournament, &tables).await?;
    let notice = Order::Notice(format!(
        "The director has ruled on board {board}: {ruling:.300}.",
        ruling = ruling.to_string()
    ));
    tables::order(tx, tournament, tables::for_each(&tables, &[notice, Order::EndBoard(board)]))
        .await
}

/// Naming someone whom a robot has replaced gives that place to the substitute, who may be the same person.
pub(crate) async fn substitute(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &SubstituteRequest,
    by: PlayerId,
) -> Result<EntryId> {
    tournament.require_not_ended()?;
    if tournament.is_solo() {
        return Err(Error::Invalid("a solo game has no substitutes".to_owned()));
    }
    let field = entries::of(tx, tournament.id, None).await?;
    let name = request.player.trim();
    let mut members = Vec::new();
    for entry in &field {
        members.extend(entry.members.iter().map(|member| (entry, member)));
    }
    let found = members.into_iter().find(|(_, member)| {
        let is_named = member.account.name.eq_ignore_ascii_case(name)
            || format!("~{}", member.account.id) == name;
        is_named && member.has_accepted
    });
    let unknown =
        || Error::NotFound(format!("{} has no place in this tournament", input::quoted(name)));
    let (entry, member) = found.filter(|(entry, _)| !entry.is_withdrawn).ok_or_else(unknown)?;
    if let Some(other) =
        entry.active().find(|other| other.place == member.place && !member.is_active)
    {
        return Err(Error::NotNow(format!("{} has that place now", other.account.name)));
    }
    let new = match request.substitute.trim() {
        "" => None,
        name => Some(entries::account(&mut *tx, name).await?),
    };
    if let Some(new) = &new {
        tournaments::lock_seating(tx).await?;
        // Someone who has had another place has seen other cards.
        let is_back =
            entry.member(new.id).is_some_and(|own| own.place == member.place && !own.is_active);
        entering::require_no_other_entry(&field, new, is_back.then_some(entry.id))?;
        if entry.member(new.id).is_some() && !is_back {
            return Err(Error::Conflict(format!("{} is named in that entry already", new.name)));
        }
        entering::require_member(tx, tournament, new).await?;
        entering::require_may_play(tx, tournament, new, None).await?;
    }
    let (old, new_id) = (member.account.id, new.as_ref().map(|new| new.id));
    match new_id == Some(old) {
        true => entries::restore(tx, entry.id, old).await?,
        false => entries::replace(tx, entry.id, old, new_id).await?,
    }
    let people = Vec::from_iter([old].into_iter().chain(new_id));
    tournament.log(tx, by, "substitute", &people, &format!("entry {}", entry.id)).await?;
    if let Some((table, seat)) = member.table.zip(member.seat.clone()) {
        let sitter =
            new.map_or(Sitter { seat: seat.clone(), ..Sitter::default() }, |new| new.sitter(&seat));
        tables::order(tx, tournament, vec![(table, Order::Substitute(sitter))]).await?;
    }
    Ok(entry.id)
}
