//! What is always shown of a board, and what the table is waiting for.

use gps_bridge::{Call, Doubling, Seat, Vulnerability};
use gps_table::bridge::{Bridge, Move};
use gps_views::table::{BridgeView, Prompt, Sitter, Stage, TableView, Waiting};
use gps_views::words::count;
use maud::{Markup, html};

use super::cards::{call, spoken};
use super::menu::claim_id;
use crate::table::frame::{button, invitation, main_button};
use crate::table::stay::Stay;

pub(super) fn summary(game: &BridgeView) -> Markup {
    let Some(board) = &game.board else { return html! { span.fact { b { "Bridge" } } } };
    let (ours, theirs) = (game.viewpoint().side(), game.viewpoint().after(1).side());
    let [we, they] = if game.seat.is_some() { ["We", "They"] } else { ["NS", "EW"] };
    let vulnerable = match board.heading.vulnerability {
        Vulnerability::None => "None",
        Vulnerability::All => "Both",
        sides if sides.includes(ours) => we,
        _ => they,
    };
    html! {
        span.fact { "Board" b { (board.heading.number) } }
        span.fact { "Vul" span.unseen { "nerable" } b.vul[vulnerable != "None"] { (vulnerable) } }
        @if let Some((contract, declarer)) = board.contract {
            @let (doubling, said) = match contract.doubling {
                Doubling::Undoubled => ("", ""),
                Doubling::Doubled => ("X", " doubled"),
                Doubling::Redoubled => ("XX", " redoubled"),
            };
            @let bid = Call::Bid(contract.bid);
            button.contract data-opens="so-far" aria-label={ (spoken(Move::Call(bid))) (said) " by " (declarer.name()) ". Show the auction and last trick" } {
                b { (call(bid)) (doubling) } " " (declarer)
            }
        } @else { span.fact { "Dealer" b { (board.heading.dealer.name()) } } }
        @if let Stage::Play { tricks_won, .. } = board.stage {
            span.fact { (we) b { (tricks_won[ours]) } } span.fact { (they) b { (tricks_won[theirs]) } }
        }
    }
}

pub(super) fn status(stay: &Stay<Bridge>, view: &TableView, game: &BridgeView) -> Markup {
    let board = stay.table.game.live();
    let latest = board.and_then(|board| board.moves().pop());
    let turn = board.map(|board| format!("{} {}", board.heading.number, board.moves().len()));
    let is_seat_coming = game.seat.is_none()
        && game.tournament.is_none()
        && board.is_some_and(|board| board.heading.ranked.is_some())
        && stay.table.room.people.iter().any(|one| one.is_robot());
    let mut calls = game.board.iter().flat_map(|board| board.auction.calls.iter().enumerate());
    let asked = calls.find(|(_, made)| made.is_asked).map(|(index, _)| index);
    let is_due = view.prompt.is_due();
    html! {
        @if let Some((seat, made)) = latest { span.unseen { (seat.name()) ": " (spoken(made)) ". " } }
        @match &game.waiting {
            Waiting::Answer(request) => {
                // The focus comes here, so that a key meant for a card agrees to nothing.
                p id="request" tabindex="-1" data-due { (request.sentence()) }
                @if view.prompt == Prompt::Answer {
                    button.main id="agree" form="moves" name="answer" value="true" { "Agree" }
                    button id="refuse" form="moves" name="answer" value="false" { "Refuse" }
                } @else if game.actions.may_withdraw { (button("answer", false, "Withdraw")) }
            }
            &Waiting::Move { from, is_lead, ref player, .. } => {
                p data-clock=[game.clock.filter(|_| is_due)] data-clock-for=[turn.filter(|_| is_due)] data-move=[latest.map(|(_, made)| made.to_string())] {
                    @if is_due { (own_move(game, view.prompt, from, is_lead)) } @else { "Waiting for " (awaited(game, player.seat)) }
                    @if is_seat_coming { br; small { "A robot's seat is free after this board" } }
                }
                @if let Some(index) = asked {
                    button.main data-opens={ "call-" (index) } { "Explain your call" }
                } @else if game.actions.may_claim { button data-opens=(claim_id(game)) { "Claim" } }
                @if game.actions.may_undo { (button("undo", true, "Undo")) }
                @if game.actions.may_spectate && game.seats.0.iter().any(|seat| seat.cards.is_none()) { (button("spectate", "", "See all hands")) }
            }
            _ if view.prompt == Prompt::NextHand => {
                @let is_last = super::tournament::has_had_last_board(&stay.table);
                p { "The hand is over" } (main_button("ready", true, if is_last { "Ready" } else { "Next board" }))
            }
            Waiting::Players(empty) => { p { "Waiting for " (count(empty, "more player")) } }
            Waiting::Ready(names) => { p { "Waiting for " (names.join(" and ")) } }
            Waiting::Board => {
                @let last = stay.table.game.board.as_ref().map(|board| board.heading.number);
                p { (game.tournament.as_ref().map_or("Dealing…", |own| gps_views::tournament::awaited(own, last))) }
            }
        }
    }
}

fn own_move(game: &BridgeView, prompt: Prompt, from: Seat, is_lead: bool) -> String {
    if matches!(prompt, Prompt::Call { .. }) {
        return "Your call".to_owned();
    }
    let what = if is_lead { "Your lead" } else { "Your turn" };
    match game.seat == Some(from) {
        true => what.to_owned(),
        false => format!("{what}, from {}", from.name()),
    }
}

fn awaited(game: &BridgeView, seat: Seat) -> String {
    match &game.seats[seat].sitter {
        Sitter::Player { name, is_away: true, .. } => format!("{name}, who is away"),
        Sitter::Player { name, is_robot: false, .. } => format!("{name} ({})", seat.name()),
        _ => seat.name().to_owned(),
    }
}

/// How to fill the seats.
pub(super) fn empty_table(stay: &Stay<Bridge>, game: &BridgeView) -> Markup {
    if let Some(tournament) = &game.tournament {
        return super::tournament::unfinished(&stay.table, tournament);
    }
    let partner = game.seat.map(|seat| seat.after(2));
    let free = |seat: &Seat| game.seats[*seat].sitter == Sitter::Empty;
    html! {
        @if Seat::ALL.iter().any(free) {
            div.panel {
                @if let Some(partner) = partner.filter(free) {
                    (invitation(&stay.id, &partner.to_string(), "Send your partner a link to the seat opposite."))
                } @else { (invitation(&stay.id, "", "Send friends a link to this table.")) }
                @if game.actions.may_add_robots { p { (button("robot", "ALL", "Fill with robots")) } }
            }
        }
    }
}
