//! One table's auction and play, step by step. Each step has its own address.

use axum::extract::Path;
use gps_bridge::{Card, Play, Seat, Side};
use gps_bridge_files::{Record, readable};
use gps_proto::v1::{Board, GetBoardRequest, Slip, TableResult};
use gps_text::count;
use maud::{Markup, html};

use super::board;
use crate::layout::{Answer, Page, missing};
use crate::parts::cards::{self, Moment, diagram};
use crate::visit::{Visit, ask};

/// An auction's columns, as they are usually printed.
const COLUMNS: [Seat; 4] = [Seat::West, Seat::North, Seat::East, Seat::South];

struct Replay<'a> {
    board: &'a Board,
    line: &'a TableResult,
    record: Record,
    play: Option<Play>,
    /// How many calls and cards have been made.
    step: usize,
}

pub(super) async fn page(visit: Visit, Path((id, result)): Path<(String, String)>) -> Answer {
    let board = ask!(visit, duplicate.get_board(GetBoardRequest { id }))?;
    let line = board.results.iter().find(|line| line.id == result);
    let line = line.ok_or_else(|| missing("this board has no such result"))?;
    let record = board::record(&board, line)?;
    let last = record.calls.len() + record.cards.len();
    let step = visit.query("step").parse().unwrap_or(0).min(last);
    let replay = Replay { board: &board, line, play: record.play(), record, step };
    let buttons = [
        ("first", "Start", 0),
        ("back", "← Back", step.saturating_sub(1)),
        ("next", "Next →", (step + 1).min(last)),
        ("last", "End", last),
    ];
    let content = html! {
        (board::secrecy(&board))
        div.sheet data-step=(step) data-last=(last) {
            section {
                div id="deal" data-live { (replay.diagram()) }
                nav.steps id="steps" data-live aria-label="Steps" { @for (id, label, to) in buttons {
                    a.button.main[id == "next"] id=(id) href={ "?step=" (to) } data-to=(id)
                        aria-disabled=[(to == step).then_some("true")] { (label) }
                } }
                p.told id="told" data-live role="status" { (replay.told(last)) }
                p.note.wide { "Keys: ← and → step, Home and End jump." }
            }
            section id="moves" data-live { (replay.auction()) (replay.tricks()) }
        }
    };
    let lead = html! {
        (cards::outcome(line)) @if line.count == 0 { " " span.mark { "void" } }
        " · " (board::origin(&board)) " · "
        a href={ "/boards/" (board.id) } { "Traveller" }
    };
    Ok(Page::new(format!("Board {}", board.number), content).lead(lead).script("/live.js"))
}

impl Replay<'_> {
    /// Every card of the play, with the hand that it came from.
    fn cards(&self) -> Vec<(Seat, Card)> {
        let pairs = |play: &Play| {
            Vec::from_iter(play.players().iter().copied().zip(play.cards().iter().copied()))
        };
        self.play.as_ref().map(pairs).unwrap_or_default()
    }

    fn cards_played(&self) -> usize {
        self.step.saturating_sub(self.record.calls.len())
    }

    fn caller(&self, call: usize) -> Seat {
        self.record.terms().0.after(call)
    }

    fn slip(&self, card: usize) -> Option<&Slip> {
        self.line.review.as_ref()?.slips.iter().find(|slip| slip.index as usize == card)
    }

    /// Who won a finished trick, counted from 0.
    fn winner(&self, trick: usize) -> Option<Seat> {
        let play = self.play.as_ref().filter(|play| play.cards().len() >= 4 * trick + 4)?;
        Some(play.players().get(4 * trick + 4).copied().unwrap_or(play.turn()))
    }

    fn diagram(&self) -> Markup {
        let (cards, played) = (self.cards(), self.cards_played());
        let turn = match self.step < self.record.calls.len() {
            true => Some(self.caller(self.step)),
            false => cards.get(played).map(|&(seat, _)| seat),
        };
        let trick = cards[played.saturating_sub(1) / 4 * 4..played].to_vec();
        diagram(
            self.board,
            &Moment { line: Some(self.line), played: &self.record.cards[..played], trick, turn },
        )
    }

    /// What the last step was.
    fn told(&self, last: usize) -> Markup {
        let played = self.cards_played();
        let won = |side: Side| {
            (0..played / 4)
                .filter(|&trick| self.winner(trick).is_some_and(|seat| seat.side() == side))
                .count()
        };
        html! {
            @if let Some(at) = played.checked_sub(1) {
                @let (seat, card) = self.cards()[at];
                (seat.name()) " plays " (cards::card(card)) ". "
                @if let Some(slip) = self.slip(at) { strong.costly { (cost(slip)) } " " }
                "Tricks: NS " (won(Side::NorthSouth)) ", EW " (won(Side::EastWest)) ". "
            } @else if let Some(at) = self.step.checked_sub(1) {
                (self.caller(at).name()) ": " (cards::call(self.record.calls[at])) ". "
                @for said in self.record.explanations(at) { (explanation(said)) " " }
            } @else {
                (self.caller(0).name()) " deals. "
            }
            @if let Some(result) = readable::result(&self.record).filter(|_| self.step == last) { b { (result) "." } }
        }
    }

    /// A call or card, which leads to the step just after it.
    fn link(&self, step: usize, is_costly: bool, label: Markup) -> Markup {
        html! {
            a.move.ahead[step > self.step].costly[is_costly] href={ "?step=" (step) } data-to=(step)
                aria-current=[(step == self.step).then_some("step")] { (label) }
        }
    }

    fn auction(&self) -> Markup {
        let (calls, alerts) = (&self.record.calls, &self.record.alerts);
        let blanks = COLUMNS.iter().position(|&seat| seat == self.caller(0)).unwrap_or(0);
        let cells: Vec<Option<usize>> =
            (0..blanks + calls.len()).map(|cell| cell.checked_sub(blanks)).collect();
        let label = |at: usize| {
            html! {
                (cards::call(calls[at]))
                @for (note, _) in alerts.iter().enumerate().filter(|(_, alert)| alert.call == at) { sup { (note + 1) } }
            }
        };
        html! {
            @if !calls.is_empty() {
                h2 { "Auction" }
                table.moves {
                    thead { tr { @for seat in COLUMNS { th scope="col" { (seat.name()) } } } }
                    tbody { @for round in cells.chunks(4) {
                        tr { @for cell in round {
                            td { @if let Some(at) = *cell { (self.link(at + 1, false, label(at))) } }
                        } }
                    } }
                }
                @if !alerts.is_empty() { ol.note { @for alert in alerts { li { (explanation(&alert.explanation)) } } } }
            }
        }
    }

    fn tricks(&self) -> Markup {
        let (cards, calls) = (self.cards(), self.record.calls.len());
        let label = |at: usize| {
            html! {
                span.by { (cards[at].0) } " " (cards::card(cards[at].1))
                @if let Some(slip) = self.slip(at) { sup { "−" (slip.cost) } }
            }
        };
        html! {
            @if !cards.is_empty() {
                h2 { "Play" }
                table.moves {
                    thead { tr { @for name in ["Trick", "Lead", "2nd", "3rd", "4th"] { th scope="col" { (name) } } } }
                    tbody { @for (trick, four) in cards.chunks(4).enumerate() {
                        tr {
                            th scope="row" { (trick + 1) }
                            @for (at, (seat, _)) in (4 * trick..).zip(four) {
                                td.strong[self.winner(trick) == Some(*seat)] {
                                    (self.link(calls + at + 1, self.slip(at).is_some(), label(at)))
                                }
                            }
                        }
                    } }
                }
                p.note {
                    "The card that won each trick is bold. "
                    @match &self.line.review {
                        None => { "The play has not been analysed." }
                        Some(review) if review.slips.is_empty() => { "No card cost a trick." }
                        Some(_) => { "A marked card cost tricks, against perfect play with all four hands in view." }
                    }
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
        @for card in slip.better.iter().filter_map(|card| card.parse().ok()) { " " (cards::card(card)) }
        "."
    }
}
