//! A board with its traveller, and as a file.

use axum::extract::Path;
use axum::response::Response;
use gps_bridge_files::{Record, RecordFile};
use gps_proto::v1::{Board, GetBoardRequest, GetEventRequest, TableResult};
use gps_views::record::{game, keep_legal_cards};
use gps_views::traveller::Traveller;
use gps_views::words::method;
use maud::{Markup, html};
use tonic::Status;

use crate::delivery::attachment;
use crate::form::Form;
use crate::layout::{Answer, Page, missing};
use crate::parts::cards::{diagram, makeable};
use crate::parts::results::traveller;
use crate::parts::{self, day};
use crate::visit::{Visit, ask};

/// An event with more results is too much to fetch just for the links to its other boards.
const LINKED_RESULTS: i32 = 3000;

pub(super) async fn page(mut visit: Visit, Path(id): Path<String>) -> Answer {
    let board = ask!(visit, duplicate.get_board(GetBoardRequest { id }))?;
    if let Some(event) = &board.event {
        visit.may_rule = super::correct::may_rule(&visit, event).await;
    }
    let mut others = Vec::new();
    if let Some(event) = board.event.as_ref().filter(|event| event.results <= LINKED_RESULTS) {
        let request = GetEventRequest { id: event.id.clone() };
        // The board is worth having without them.
        others = ask!(visit, duplicate.get_event(request)).unwrap_or_default().boards;
    }
    let content = html! {
        (Form::default().outcome(&visit, super::correct::DONE))
        (strip(&others, &board.id))
        (secrecy(&board))
        (sheet(&visit, &board))
        p.actions {
            a.button href={ "/boards/" (board.id) "/pbn" } { "Download as PBN" }
            @if board.deal.is_some() { a.button href={ "/boards/" (board.id) "/lin" } { "Download as LIN" } }
        }
    };
    Ok(Page::new(format!("Board {}", board.number), content).lead(origin(&board)))
}

/// Where a board was played, and how it was scored.
pub(super) fn origin(board: &Board) -> Markup {
    html! {
        @if let Some(event) = &board.event {
            (parts::event(event)) " · "
            @if let Some(date) = &event.date { (day(date)) " · " }
        }
        (method(board.scoring()))
    }
}

pub(super) fn secrecy(board: &Board) -> Markup {
    html! { @if board.open { p.caution { "Others have still to play this board, so keep it to yourself." } } }
}

/// A link to each of an event's boards.
pub(super) fn strip(boards: &[Board], here: &str) -> Markup {
    html! {
        @if !boards.is_empty() {
            nav.strip aria-label="Boards" { @for board in boards {
                a.number href={ "/boards/" (board.id) } aria-current=[(board.id == here).then_some("page")] {
                    (board.number)
                }
            } }
        }
    }
}

/// The deal and what it is worth, beside its traveller.
pub(super) fn sheet(visit: &Visit, board: &Board) -> Markup {
    let view = Traveller::new(board);
    html! {
        div.sheet {
            section {
                (diagram(&view, None))
                @if let Some(analysis) = &view.analysis { (makeable(analysis)) }
            }
            section { (traveller(visit, &view)) }
        }
    }
}

pub(super) fn record(board: &Board, line: &TableResult) -> Answer<Record> {
    let mut record = game(board, line).map_err(|_| Status::internal("the board cannot be read"))?;
    keep_legal_cards(&mut record);
    Ok(record)
}

pub(super) async fn pbn(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    let board = ask!(visit, duplicate.get_board(GetBoardRequest { id }))?;
    Ok(download(&board, "pbn", games(&board)?.to_pbn()))
}

pub(super) async fn lin(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    let board = ask!(visit, duplicate.get_board(GetBoardRequest { id }))?;
    if board.deal.is_none() {
        return Err(missing("LIN needs the deal, and this board has none"));
    }
    Ok(download(&board, "lin", games(&board)?.to_lin()))
}

/// A game for each table, or if no table's moves are known, one game with the traveller.
fn games(board: &Board) -> Answer<RecordFile> {
    let lines = || board.results.iter().filter(|line| line.count > 0);
    let mut games = lines().map(|line| record(board, line)).collect::<Answer<Vec<_>>>()?;
    // With no deal a lead cannot be checked, or replayed, but it is still part of the result.
    for (game, line) in games.iter_mut().zip(lines()).filter(|(game, _)| game.deal.is_none()) {
        game.cards
            .extend(line.lead.as_ref().and_then(|lead| lead.parse::<gps_bridge::Card>().ok()));
    }
    if games.is_empty() {
        games.push(
            record(board, &TableResult { score_ns: Some(0), ..Default::default() })?.unplayed(),
        );
    } else if lines().all(|line| line.calls.is_empty() && line.cards.is_empty()) {
        let mut first = games[0].clone();
        first.set_traveller(games.iter().zip(lines().map(|line| line.count.unsigned_abs())));
        games = vec![first];
    }
    Ok(games.into())
}

fn download(board: &Board, extension: &str, text: String) -> Response {
    attachment(&format!("board-{}.{extension}", board.id), "text/plain; charset=utf-8", text.into())
}
