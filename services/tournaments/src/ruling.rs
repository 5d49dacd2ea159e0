//! The director's rulings at a table: an undo, an average or an adjusted score.

use gps_bridge::{Award, BySide, Ruling, Score, Seat};
use gps_duplicate::event_boards;
use gps_ids::PlayerId;
use gps_platform::{Error, Result, input};
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_proto::v1::tournament::State;
use gps_proto::v1::{AllowUndoRequest, RuleOnBoardRequest};
use sqlx::PgConnection;

use crate::making::within;
use crate::store::results;
use crate::tables;
use crate::tournament::Tournament;

pub(crate) async fn allow_undo(
    tx: &mut PgConnection,
    tournament: &Tournament,
    request: &AllowUndoRequest,
    by: PlayerId,
) -> Result<()> {
    tournament.require_rounds()?;
    let seat: Seat = input::parse("seat", &request.seat)?;
    let table = tables::find(tx, tournament, tournament.round, request.table).await?;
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
    let table = tables::find(tx, tournament, tournament.round_of(board), request.table).await?;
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
