//! At a tournament's table: the round, its clock, the opponents' card, and calling the director.

use gps_proto::limits::LINE_CHARS;
use gps_table::bridge::{Table, Tournament};
use gps_views::tournament::clock_at_table;
use maud::{Markup, html};

use crate::table::frame::dialog;

pub(super) fn banner(table: &Table, tournament: &Tournament) -> Markup {
    let opponents = table
        .me()
        .and_then(|me| me.seat)
        .filter(|_| !tournament.is_solo)
        .map(|seat| seat.after(1).side());
    let call = html! {
        form method="post" action={ "/tournaments/" (tournament.id) } data-send {
            input type="hidden" name="do" value="call";
            p.entry { label { "What has happened, if you wish to say"
                input type="text" id="call-text" name="text" maxlength=(LINE_CHARS) autocomplete="off"; } }
            p.note { "Only the director reads it. The director may be playing, so name no cards." }
            p.choices { button.main id="send-call" { "Call the director" } }
        }
    };
    html! {
        div id="round" {
            p {
                @if tournament.is_solo { bdi { (tournament.title) } } @else { "Round " (tournament.round) " of " (tournament.rounds) }
                b { (clock_at_table(tournament)) }
            }
            @if let Some(side) = opponents {
                @let card = &table.game.convention_cards[side];
                button data-opens="their-card" { "Their card" }
                button id="call-director" data-opens="director" { "Director" }
                (dialog("their-card", html! { "What your opponents play" }, html! {
                    p.meaning { @if card.is_empty() { "They have given no convention card." } @else { bdi { (card) } } }
                }))
                (dialog("director", html! { "Call the director" }, call))
            }
        }
    }
}

pub(super) fn has_had_last_board(table: &Table) -> bool {
    let both = table.game.tournament.as_ref().zip(table.game.board.as_ref());
    both.is_some_and(|(tournament, board)| board.heading.number == tournament.last_board)
}

/// With no more to play in the round, the standings may take the table's place.
fn standings(table: &Table, tournament: &Tournament) -> Markup {
    html! { @if has_had_last_board(table) { p.choices {
        a.button id="to-standings" href={ "/tournaments/" (tournament.id) "?stay=" (table.room.terms.listing) } { "See the standings" }
    } } }
}

pub(super) fn review(table: &Table, tournament: &Tournament) -> Markup {
    html! { p { "Other tables' results are shown when the tournament ends." } (standings(table, tournament)) }
}

/// In place of a board that the director or the clock has stopped.
pub(super) fn unfinished(table: &Table, tournament: &Tournament) -> Markup {
    html! { @if let Some(board) = &table.game.board { div.panel {
        p { "Board " (board.heading.number) " was stopped. It will be given a score." }
        (standings(table, tournament))
    } } }
}

pub(super) fn menu(tournament: &Tournament) -> Markup {
    html! {
        p { bdi { (tournament.title) } @if !tournament.is_solo { ", table " (tournament.table) } }
        p.choices { a.button href={ "/tournaments/" (tournament.id) "?stay=here" } target="_blank" { "Entries and standings" } }
    }
}
