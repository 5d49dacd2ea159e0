//! The calls so far, what they mean, and the bidding box.

use gps_bridge::{Bid, Call, Strain, Suit};
use gps_proto::v1::CallMeaning;
use gps_table::bridge::{Bridge, Move};
use gps_views::table::{BoardView, BridgeView, CallView, Stage};
use maud::{Markup, html};

use super::cards::{call, spoken, trick};
use super::seats::name;
use crate::table::frame::{button, dialog};
use crate::table::stay::Stay;

/// The visitor's column is the last.
pub(super) fn table(game: &BridgeView, board: &BoardView) -> Markup {
    let (auction, columns) =
        (&board.auction, [1, 2, 3, 0].map(|turns| game.viewpoint().after(turns)));
    let before = columns.iter().position(|&seat| seat == auction.dealer).unwrap_or(0);
    let calls = auction.calls.iter().enumerate().map(|(index, made)| cell(index, made));
    let next = auction.is_open.then(|| html! { span.next aria-hidden="true" { "?" } });
    let cells = Vec::from_iter(std::iter::repeat_n(html! {}, before).chain(calls).chain(next));
    html! {
        div.auction { table {
            caption.unseen { "The auction" }
            thead { tr { @for seat in columns {
                @let own = &game.seats[seat];
                th.vul[own.is_vulnerable].turn[own.is_on_turn && auction.is_open] scope="col" {
                    b { (seat.name()) } span { (name(game, seat)) }
                }
            } } }
            tbody { @for round in cells.chunks(4) { tr { @for cell in round { td { (cell) } } } } }
        } }
    }
}

fn cell(index: usize, made: &CallView) -> Markup {
    let remark = match (made.is_asked, made.is_alerted) {
        (true, _) => ", asked about",
        (_, true) => ", alerted",
        _ => "",
    };
    html! {
        button.call.alerted[made.is_alerted].asked[made.is_asked] data-opens={ "call-" (index) } aria-label={ (spoken(Move::Call(made.call))) (remark) } {
            (call(made.call))
        }
    }
}

/// Every call keeps its place, whether or not it can be made.
pub(super) fn bidding_box(game: &BridgeView, meanings: &[CallMeaning]) -> Markup {
    let strains = Suit::ALL.into_iter().rev().map(Strain::Suit).chain([Strain::NoTrump]);
    let bids =
        (1..=7).flat_map(|level| strains.clone().filter_map(move |strain| Bid::new(level, strain)));
    let offer = |made: Call| {
        let (value, is_legal) = (made.to_string(), game.actions.moves.contains(&Move::Call(made)));
        let meaning = meanings.iter().find(|one| one.call == value).map(|one| &one.meaning);
        let verb = matches!(made, Call::Bid(_)).then_some("Bid");
        html! {
            button form="moves" name="move" value=(value) disabled[!is_legal] data-verb=[verb] title=[meaning] aria-label=(spoken(Move::Call(made))) {
                (call(made))
            }
        }
    };
    html! {
        @if game.seat.is_some() {
            div.box role="group" aria-label="Bidding box" {
                div.others {
                    @for made in [Call::Pass, Call::Double, Call::Redouble] { (offer(made)) }
                    label.alert { input type="checkbox" form="moves" name="alert"; "Alert" }
                }
                div.bids { @for bid in bids { (offer(Call::Bid(bid))) } }
            }
        }
    }
}

/// One for each call, and one for the whole auction with the last trick.
pub(super) fn dialogs(stay: &Stay<Bridge>, game: &BridgeView) -> Markup {
    let Some(board) = &game.board else { return html! {} };
    let last_trick = match &board.stage {
        Stage::Play { trick, .. } if trick.len() == 4 => Some(trick),
        Stage::Play { previous_trick, .. } => previous_trick.as_ref(),
        _ => None,
    };
    let so_far = html! {
        (table(game, board))
        @if let Some(last) = last_trick { h3 { "The last trick" } (trick(game, last)) }
    };
    html! {
        (dialog("so-far", html! { "The auction" }, so_far))
        @for (index, made) in board.auction.calls.iter().enumerate() {
            @let title = html! { (made.seat.name()) ": " (spoken(Move::Call(made.call))) };
            (dialog(&format!("call-{index}"), title, meaning(&stay.id, index, made)))
        }
    }
}

fn meaning(table: &str, index: usize, made: &CallView) -> Markup {
    html! {
        @for text in &made.explanations { p.meaning { bdi { (text) } } }
        @if made.explanations.is_empty() {
            p { @if made.is_alerted { "It was alerted, and not explained." } @else { "Nothing has been said of it to you." } }
        }
        @if made.is_asked { p.caution { "An opponent asks what it means." } }
        @if made.awaits_answer { p { "You have asked, and the answer will show here." } }
        @if made.may_ask && !made.awaits_answer { p { (button("ask", index, "Ask in private what it means")) } }
        @if made.may_explain {
            form.entry id={ "explain-" (index) } method="post" action={ "/tables/" (table) } data-send {
                label { "What it means" input type="text" id={ "meaning-" (index) } name="text" autocomplete="off"; }
                button.main name="explain" value=(index) { "Alert" }
            }
            p.note { "Your opponents see this, and your partner does not." }
        }
    }
}
