//! One table's auction and play, step by step. Each step has its own address.

use axum::extract::Path;
use gps_bridge::{BySide, Seat};
use gps_bridge_files::readable;
use gps_proto::v1::GetBoardRequest;
use gps_views::analysis::Slip;
use gps_views::replay::{MadeCall, Move, PlayedCard, Position};
use gps_views::traveller::Traveller;
use gps_views::words::count;
use maud::{Markup, html};

use super::board;
use crate::layout::{Answer, Page, missing};
use crate::parts::cards::{self, diagram};
use crate::visit::{Visit, ask};

/// An auction's columns, as they are usually printed.
const COLUMNS: [Seat; 4] = [Seat::West, Seat::North, Seat::East, Seat::South];

pub(super) async fn page(visit: Visit, Path((id, result)): Path<(String, String)>) -> Answer {
    let board = ask!(visit, duplicate.get_board(GetBoardRequest { id }))?;
    let traveller = Traveller::new(&board);
    let line = traveller.lines.iter().find(|line| line.result.id == result);
    let line = line.ok_or_else(|| missing("this board has no such result"))?;
    let record = board::record(&board, line.result)?;
    let position = Position::new(&record, visit.query("step").parse().unwrap_or(0));
    let (step, last, slips) = (position.step(), position.last_step(), line.slips.as_deref());
    let buttons = [
        ("first", "Start", 0),
        ("back", "← Back", position.previous_step()),
        ("next", "Next →", position.next_step()),
        ("last", "End", last),
    ];
    let content = html! {
        (board::secrecy(&board))
        div.sheet data-step=(step) data-last=(last) {
            section {
                div id="deal" data-live { (diagram(&traveller, Some((line, &position)))) }
                nav.steps id="steps" data-live aria-label="Steps" { @for (id, label, to) in buttons {
                    a.button.main[id == "next"] id=(id) href={ "?step=" (to) } data-to=(id)
                        aria-disabled=[(to == step).then_some("true")] { (label) }
                } }
                p.told id="told" data-live role="status" { (commentary(&position, slips.unwrap_or_default())) }
                p.note.wide { "Keys: ← and → step, Home and End jump." }
            }
            section id="moves" data-live { (auction(&position)) (tricks(&position, slips)) }
        }
    };
    let lead = html! {
        (cards::outcome(line.outcome)) @if line.is_void() { " " span.mark { "void" } }
        " · " (board::origin(&board)) " · "
        a href={ "/boards/" (board.id) } { "Traveller" }
    };
    Ok(Page::new(format!("Board {}", board.number), content).lead(lead).script("/live.js"))
}

/// What the last move was.
fn commentary(position: &Position, slips: &[Slip]) -> Markup {
    let record = position.record();
    let BySide([ns, ew]) = position.tricks_won().unwrap_or_default();
    html! {
        @match position.last_move() {
            Some(Move::Card(played)) => {
                (played.seat.name()) " plays " (cards::card(played.card)) ". "
                @if let Some(slip) = played.slip(slips) { strong.costly { (cost(slip)) } " " }
                "Tricks: NS " (ns) ", EW " (ew) ". "
            }
            Some(Move::Call(made)) => {
                (made.seat.name()) ": " (cards::call(made.call)) ". "
                @for said in record.explanations(made.index) { (explanation(said)) " " }
            }
            None => { (position.dealer().name()) " deals. " }
        }
        @if let Some(result) = readable::result(record).filter(|_| position.is_end()) { b { (result) "." } }
    }
}

/// A call or card, which leads to the step just after it.
fn link(position: &Position, step: usize, is_costly: bool, label: Markup) -> Markup {
    html! {
        a.move.ahead[step > position.step()].costly[is_costly] href={ "?step=" (step) } data-to=(step)
            aria-current=[(step == position.step()).then_some("step")] { (label) }
    }
}

/// The whole auction, with the calls after this position dimmed.
fn auction(position: &Position) -> Markup {
    let (calls, alerts) = (Position::end(position.record()).calls(), &position.record().alerts);
    let blanks = COLUMNS.iter().take_while(|&&seat| seat != position.dealer()).map(|_| None);
    let cells: Vec<Option<&MadeCall>> = blanks.chain(calls.iter().map(Some)).collect();
    let label = |made: &MadeCall| {
        html! {
            (cards::call(made.call))
            @for (note, _) in alerts.iter().enumerate().filter(|(_, alert)| alert.call == made.index) { sup { (note + 1) } }
        }
    };
    html! {
        @if !calls.is_empty() {
            h2 { "Auction" }
            table.moves {
                thead { tr { @for seat in COLUMNS { th scope="col" { (seat.name()) } } } }
                tbody { @for round in cells.chunks(4) {
                    tr { @for cell in round {
                        td { @if let Some(made) = cell { (link(position, made.step, false, label(made))) } }
                    } }
                } }
            }
            @if !alerts.is_empty() { ol.note { @for alert in alerts { li { (explanation(&alert.explanation)) } } } }
        }
    }
}

/// The whole play, with the cards after this position dimmed. `slips` is `None` until it is analysed.
fn tricks(position: &Position, slips: Option<&[Slip]>) -> Markup {
    let cards = Position::end(position.record()).cards();
    let cell = |played: &PlayedCard| {
        let slip = played.slip(slips.unwrap_or_default());
        let label = html! {
            span.by { (played.seat) } " " (cards::card(played.card))
            @if let Some(slip) = slip { sup { "−" (slip.cost) } }
        };
        html! { td.strong[played.wins] { (link(position, played.step, slip.is_some(), label)) } }
    };
    html! {
        @if !cards.is_empty() {
            h2 { "Play" }
            table.moves {
                thead { tr { @for name in ["Trick", "Lead", "2nd", "3rd", "4th"] { th scope="col" { (name) } } } }
                tbody { @for (number, trick) in (1..).zip(cards.chunks(4)) {
                    tr { th scope="row" { (number) } @for played in trick { (cell(played)) } }
                } }
            }
            p.note {
                "The card that won each trick is bold. "
                @match slips {
                    None => { "The play has not been analysed." }
                    Some([]) => { "No card cost a trick." }
                    Some(_) => { "A marked card cost tricks, against perfect play with all four hands in view." }
                }
            }
        }
    }
}

fn explanation(said: &str) -> Markup {
    html! { @if said.is_empty() { "Alerted." } @else { q { bdi { (said) } } } }
}

fn cost(slip: &Slip) -> Markup {
    html! {
        "That cost " (count(slip.cost, "trick")) "; best was"
        @for card in slip.better.cards() { " " (cards::card(card)) }
        "."
    }
}
