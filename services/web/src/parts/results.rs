//! Travellers and scorecards.

use gps_bridge::Side;
use gps_proto::v1::{Board, Scoring};
use gps_views::player::Kind;
use gps_views::scorecard::{Grade, Row, Scorecard};
use gps_views::traveller::{Line, Score, Traveller};
use gps_views::words::count;
use maud::{Markup, html};

use super::{cards, player, some_headings};
use crate::visit::Visit;

pub(crate) fn signed(score: i32) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}").replace('-', "−") }
}

pub(crate) fn score(score: Score) -> String {
    match score {
        Score::Real(score) => signed(score),
        Score::Artificial(award) => award.to_owned(),
    }
}

/// Points, tinted where they are well off average.
fn points(scoring: Scoring, points: Option<f64>) -> Markup {
    let Some(points) = points else { return html! { "–" } };
    let (grade, figure) = (Grade::of(scoring, points), scoring.figure(points).replace('-', "−"));
    html! { span.points.good[grade == Grade::Good].bad[grade == Grade::Bad] { (figure) } }
}

pub(crate) fn pair(line: &Line, side: Side) -> Markup {
    html! {
        @for member in line.pair(side) {
            span.member {
                (player(member.name, member.id))
                @if member.kind == Kind::Bot { " " span.mark { "bot" } }
            }
            " "
        }
        @if line.deserted[side] { span.mark { "left the table" } }
    }
}

/// The contract, which leads to the replay if there is one.
pub(crate) fn outcome(board: &Board, line: &Line) -> Markup {
    html! {
        @if line.has_moves() {
            a.replay href={ "/boards/" (board.id) "/tables/" (line.result.id) } title="Step through it" {
                (cards::outcome(line.outcome)) span.unseen { ": step through it" }
            }
        } @else { (cards::outcome(line.outcome)) }
        @if line.is_void() { " " span.mark { "void" } }
        @if let Some(note) = line.director_note() { " " span.mark.ruling { (note.replace(" -", " −")) } }
    }
}

fn lead_cell(line: &Line) -> Markup {
    html! { td.text.wide { @if let Some(lead) = line.lead { (cards::card(lead)) } } }
}

/// Every table's result, North-South's best first.
pub(crate) fn traveller(visit: &Visit, traveller: &Traveller) -> Markup {
    let (board, lines) = (traveller.board, traveller.best_first());
    let has_leads = lines.iter().any(|line| line.lead.is_some());
    let lead = if has_leads { "<Lead?" } else { "" };
    let is_mine = |line: &Line| line.players.0.iter().flatten().any(|one| visit.is_me(one.id));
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
                            @if line.tables > 1 { " " span.mark { (count(line.tables, "table")) } }
                                @if visit.may_rule {
                                    a.correct href={ "/boards/" (board.id) "/tables/" (line.result.id) "/correct" } { "Correct" }
                                }
                        }
                        @if has_leads { (lead_cell(line)) }
                        td { (score(line.score[Side::NorthSouth])) }
                        td { (points(board.scoring(), line.points[Side::NorthSouth])) }
                        td.wide { (points(board.scoring(), line.points[Side::EastWest])) }
                    }
                } }
            }
        }
    }
}

/// One side's boards, in the order given.
pub(crate) fn scorecard(card: &Scorecard) -> Markup {
    let has_leads = card.rows.iter().any(|row| row.line.lead.is_some());
    let is_reviewed = card.rows.iter().any(|row| row.line.slips.is_some());
    let (lead, lost) =
        (if has_leads { "<Lead?" } else { "" }, if is_reviewed { "Tricks lost?" } else { "" });
    html! {
        table.results {
            (some_headings(&["Board", "<Side?", "<Opponents", "<Contract", lead, lost, "Score", "Points"]))
            tbody { @for row in &card.rows {
                @let Row { board, line, side, .. } = row;
                tr {
                    th scope="row" {
                        a.number href={ "/boards/" (board.id) } { span.unseen { "Board " } (board.number) }
                    }
                    td.text.wide { (side) }
                    td.text.pair.abreast { (pair(line, row.opponents())) }
                    td.text { (outcome(board, line)) }
                    @if has_leads { (lead_cell(line)) }
                    @if is_reviewed { td.wide { @if let Some(lost) = row.tricks_lost() { (lost) } } }
                    td { (score(row.score())) }
                    td { (points(board.scoring(), row.points())) }
                }
            } }
        }
    }
}
