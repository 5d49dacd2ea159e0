//! Travellers and scorecards.

use std::cmp::Reverse;

use gps_bridge::{Seat, Side};
use gps_proto::v1::{Board, Scoring, TableResult};
use gps_text::{count, scorecard};
use maud::{Markup, html};

use super::{cards, headings, player};
use crate::visit::Visit;

/// A board as one side played it.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub(crate) board: &'a Board,
    pub(crate) line: &'a TableResult,
    pub(crate) side: Side,
}

impl<'a> Played<'a> {
    /// A player's own lines of these boards.
    pub(crate) fn by(player_id: &str, boards: &'a [Board]) -> Vec<Self> {
        let lines =
            boards.iter().flat_map(|board| board.results.iter().map(move |line| (board, line)));
        let own = lines.filter_map(|(board, line)| {
            Some(Self { board, line, side: scorecard::seat(line, player_id)?.side() })
        });
        own.collect()
    }

    pub(crate) fn points(&self) -> Option<f64> {
        self.line.points(self.side)
    }

    pub(crate) fn day(&self) -> Option<String> {
        scorecard::day(self.board, self.line)
    }

    /// The name and id of this player's partner.
    pub(crate) fn partner(&self, player_id: &str) -> Option<(&'a str, &'a str)> {
        self.line.player(scorecard::seat(self.line, player_id)?.after(2))
    }

    /// Whether both were played on one day by one method, in one event or both at tables.
    pub(crate) fn shares_session(&self, other: &Self) -> bool {
        let (a, b) = (self.board, other.board);
        a.event == b.event && a.scoring == b.scoring && self.day() == other.day()
    }

    /// The tricks that the side's cards gave up, once that has been worked out.
    fn tricks_lost(&self) -> i32 {
        let slips = self.line.review.iter().flat_map(|review| &review.slips);
        let own =
            slips.filter(|slip| slip.seat.parse().is_ok_and(|seat: Seat| seat.side() == self.side));
        own.map(|slip| slip.cost).sum()
    }
}

pub(crate) fn mean(points: &[f64]) -> Option<f64> {
    (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64)
}

pub(crate) fn signed(score: i32) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}").replace('-', "−") }
}

fn score(line: &TableResult, side: Side) -> String {
    let award = [line.award_ns(), line.award_ew()][side as usize];
    line.score_ns.map_or_else(|| award.to_owned(), |score| signed(side.signed(score)))
}

/// How far points are from average, where 1 is a good board and -1 a bad one.
pub(crate) fn swing(scoring: Scoring, points: f64) -> f64 {
    if scoring == Scoring::Mp { (points - 50.0) / 25.0 } else { points / 4.0 }
}

/// Points, tinted where they are well off average.
fn points(scoring: Scoring, points: Option<f64>) -> Markup {
    let Some(points) = points else { return html! { "–" } };
    let (swing, figure) = (swing(scoring, points), scoring.figure(points).replace('-', "−"));
    html! { span.points.good[swing >= 1.0].bad[swing <= -1.0] { (figure) } }
}

fn pair(line: &TableResult, side: Side) -> Markup {
    html! {
        @for seat in side.seats() {
            @if let Some((name, id)) = line.player(seat) {
                span.member {
                    (player(name, id))
                    @if line.bots.contains(&seat.to_string()) && !name.starts_with("robot-") { " " span.mark { "bot" } }
                }
                " "
            }
        }
        @if line.deserted.contains(&side.to_string()) { span.mark { "left the table" } }
    }
}

/// The contract, which leads to the replay if there is one.
fn outcome(board: &Board, line: &TableResult) -> Markup {
    html! {
        @if line.calls.is_empty() && line.cards.is_empty() { (cards::outcome(line)) } @else {
            a.replay href={ "/boards/" (board.id) "/tables/" (line.id) } title="Step through it" {
                (cards::outcome(line)) span.unseen { ": step through it" }
            }
        }
        @if line.count == 0 { " " span.mark { "void" } }
    }
}

/// The headings that are wanted, of a list in which an unwanted one is empty.
fn some_headings(names: &[&str]) -> Markup {
    headings(&Vec::from_iter(names.iter().copied().filter(|name| !name.is_empty())))
}

fn has_lead(line: &TableResult) -> bool {
    line.lead.is_some() || !line.cards.is_empty()
}

/// Every table's result, North-South's best first.
pub(crate) fn traveller(visit: &Visit, board: &Board) -> Markup {
    let mut lines: Vec<&TableResult> = board.results.iter().collect();
    lines.sort_by_key(|line| Reverse(line.score_ns));
    let has_leads = lines.iter().any(|line| has_lead(line));
    let lead = if has_leads { "<Lead?" } else { "" };
    let is_mine =
        |line: &TableResult| visit.me.iter().any(|me| scorecard::seat(line, &me.id).is_some());
    html! {
        @if lines.is_empty() { p.note { "It has no results." } } @else {
            table.results {
                caption.unseen { "Traveller of board " (board.number) }
                (some_headings(&["<North-South", "<East-West", "<Contract", lead, "Score", "NS", "EW?"]))
                tbody { @for line in lines {
                    tr.own[is_mine(line)] {
                        @for side in Side::ALL { td.text.pair { (pair(line, side)) } }
                        td.text {
                            (outcome(board, line))
                            @if line.count > 1 { " " span.mark { (count(line.count, "table")) } }
                        }
                        @if has_leads { td.text.wide { (cards::lead(line)) } }
                        td { (score(line, Side::NorthSouth)) }
                        td { (points(board.scoring(), line.points_ns)) }
                        td.wide { (points(board.scoring(), line.points_ew)) }
                    }
                } }
            }
        }
    }
}

/// One side's boards, in the order given.
pub(crate) fn scorecard(boards: &[Played]) -> Markup {
    let has_leads = boards.iter().any(|own| has_lead(own.line));
    let is_reviewed = boards.iter().any(|own| own.line.review.is_some());
    let (lead, lost) =
        (if has_leads { "<Lead?" } else { "" }, if is_reviewed { "Tricks lost?" } else { "" });
    html! {
        table.results {
            (some_headings(&["Board", "<Side?", "<Opponents", "<Contract", lead, lost, "Score", "Points"]))
            tbody { @for own in boards {
                @let Played { board, line, side } = *own;
                tr {
                    th scope="row" {
                        a.number href={ "/boards/" (board.id) } { span.unseen { "Board " } (board.number) }
                    }
                    td.text.wide { (side) }
                    td.text.pair.abreast { (pair(line, side.seats()[0].after(1).side())) }
                    td.text { (outcome(board, line)) }
                    @if has_leads { td.text.wide { (cards::lead(line)) } }
                    @if is_reviewed { td.wide { @if line.review.is_some() { (own.tricks_lost()) } } }
                    td { (score(line, side)) }
                    td { (points(board.scoring(), own.points())) }
                }
            } }
        }
    }
}
