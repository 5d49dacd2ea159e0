//! After a hand: its result, the running total, and what other tables did.

use gps_bridge::{Call, Outcome, Seat};
use gps_proto::v1::{Board, Scoring};
use gps_table::bridge::Bridge;
use gps_views::analysis::overtricks;
use gps_views::scorecard::Scorecard;
use gps_views::table::{BridgeView, HandResult, Score, Sitter};
use gps_views::traveller::{Line, Traveller};
use gps_views::words::count;
use maud::{Markup, html};

use crate::parts::{cards, results};
use crate::table::stay::Stay;

/// This table's line of a traveller, once it is there.
pub(super) fn own_line<'a>(board: &'a Board, game: &BridgeView) -> Option<Line<'a>> {
    let person = |seat: Seat| match &game.seats[seat].sitter {
        Sitter::Player { name, is_robot: false, .. } => Some((seat, name)),
        _ => None,
    };
    let (seat, name) = (0..4).find_map(|turns| person(game.viewpoint().after(turns)))?;
    board
        .results
        .iter()
        .map(Line::new)
        .find(|line| line.players[seat].is_some_and(|one| one.name == name))
}

pub(super) fn result(stay: &Stay<Bridge>, game: &BridgeView, result: HandResult) -> Markup {
    let ranked = stay.fetched.board.as_ref();
    let points = ranked.and_then(|board| {
        Some((board.scoring(), own_line(board, game)?.points[game.viewpoint().side()]?))
    });
    html! {
        div.panel.result id="result" {
            @match result {
                HandResult::Played { outcome: Outcome::Played { contract, declarer, tricks }, score } => {
                    p {
                        (cards::call(Call::Bid(contract.bid))) (contract.to_string().trim_start_matches(|c| c != 'X')) " by " (declarer.name()) br;
                        @match overtricks(contract, tricks) {
                            0 => { "made" }
                            over @ 1.. => { "made +" (over) }
                            under => { "down " (-under) }
                        }
                    }
                    p.score { (results::signed(score as i32)) }
                }
                HandResult::NotFinished => { p { "Not finished" } }
                _ => { p { "Passed out" } }
            }
            @if let Some((scoring, points)) = points { p { b { (worth(scoring, points)) } } }
        }
    }
}

fn worth(scoring: Scoring, points: f64) -> String {
    let unit = if scoring == Scoring::Mp { "" } else { " IMPs" };
    scoring.figure(points).replace('-', "−") + unit
}

pub(super) fn traveller(stay: &Stay<Bridge>, game: &BridgeView) -> Markup {
    let is_over = stay.table.game.live().is_none() && game.board.is_some();
    html! {
        div id="review" hidden[!is_over] { @if is_over {
            div.panel {
                (total(stay, game))
                @if let Some(board) = &stay.fetched.board {
                    (costly_cards(board, game))
                    h2 { "Every table's result" }
                    @if board.open { p.note { "Others have still to play this board, so keep it to yourself. Your points will move as they do." } }
                    div.sheet data-new-tabs { (results::traveller(&stay.visit, &Traveller::new(board))) }
                    p.note { "Tap a contract to step through that table's auction and play." }
                }
            }
        } }
    }
}

fn total(stay: &Stay<Bridge>, game: &BridgeView) -> Markup {
    let (ours, theirs) = (game.viewpoint().side(), game.viewpoint().after(1).side());
    let [we, they] = if game.seat.is_some() { ["we", "they"] } else { ["NS", "EW"] };
    let text = match game.score {
        _ if let Some(tournament) = &game.tournament => {
            return super::tournament::review(&stay.table, tournament);
        }
        Score::Ranked(_) | Score::Suspended => return ranked_total(stay),
        Score::Rubber { total, .. } | Score::Points(total) => {
            format!("{we} {}, {they} {}", total[ours], total[theirs])
        }
        Score::Imps(imps) => format!("{we} {}, {they} {} IMPs", imps[ours], imps[theirs]),
        Score::MeanPercent(mean) => format!("{we} {}", Scoring::Mp.figure(mean[ours])),
    };
    html! { p.total { "So far: " b { (text) } } }
}

/// Of the boards that the visitor has played at tables today by this method, this one at its latest points.
fn ranked_total(stay: &Stay<Bridge>) -> Markup {
    let Some(latest) = &stay.fetched.board else {
        return html! { p.total { "Comparing with other tables…" } };
    };
    let earlier = stay.fetched.results.1.iter().filter(|board| board.id != latest.id);
    let boards = Vec::from_iter(std::iter::once(latest).chain(earlier).cloned());
    let sessions = Scorecard::of_player(&stay.table.you.to_string(), &boards).sessions();
    let today = sessions.first().filter(|session| session.rows[0].board.id == latest.id);
    html! {
        @if let Some(total) = today.and_then(Scorecard::total) {
            @let figure = if latest.scoring() == Scoring::Mp { total.mean() } else { total.points };
            p.total { "Today: " b { (worth(latest.scoring(), figure)) } " over " (count(total.boards, "board")) }
        }
    }
}

fn costly_cards(board: &Board, game: &BridgeView) -> Markup {
    let Some(line) = own_line(board, game) else { return html! {} };
    let Some(slips) = &line.slips else { return html! {} };
    let ours =
        Vec::from_iter(slips.iter().filter(|slip| slip.seat.side() == game.viewpoint().side()));
    html! {
        h2 { "Cards that cost" }
        @if ours.is_empty() { p { "No card of your side's cost a trick." } }
        @for slip in ours {
            p {
                a href={ "/boards/" (board.id) "/tables/" (line.result.id) "?step=" (line.result.calls.len() + slip.index + 1) } target="_blank" {
                    "Trick " (slip.trick())
                }
                ": " (slip.seat.name()) "'s " (cards::card(slip.card)) " cost " (count(slip.cost, "trick")) ". With all hands in view, best was"
                @for card in slip.better.cards() { " " (cards::card(card)) } "."
            }
        }
    }
}
