//! Claiming, and the host's settings.

use gps_bridge::{Method, Seat};
use gps_proto::v1::{self, Scoring};
use gps_table::bridge::{Bridge, Kibitzers};
use gps_views::table::{BridgeView, TableView};
use gps_views::words::count;
use maud::{Markup, html};

use crate::table::frame::{button, choice, dialog, invitation};
use crate::table::stay::Stay;

/// It changes with each trick, which closes the dialog before its buttons can shift under a finger.
pub(super) fn claim_id(game: &BridgeView) -> String {
    format!("claim-{}", game.actions.tricks_left)
}

pub(super) fn claim(game: &BridgeView) -> Markup {
    let left = game.actions.tricks_left;
    let content = html! {
        p { "How many of the last " (count(left, "trick")) " will your side take? Your opponents will see your cards." }
        p.choices {
            (button("claim", left, "All of them"))
            @for tricks in (1..left).rev() { (button("claim", tricks, &tricks.to_string())) }
            (button("claim", 0, "None: I concede"))
        }
    };
    html! { @if game.actions.may_claim { (dialog(&claim_id(game), html! { "Claim" }, content)) } }
}

pub(super) fn entries(stay: &Stay<Bridge>, view: &TableView, game: &BridgeView) -> Markup {
    let rules = game.rules;
    let kibitzers = [
        (Kibitzers::None, v1::Kibitzers::None, "None"),
        (Kibitzers::Allowed, v1::Kibitzers::Allowed, "May watch"),
        (Kibitzers::SeeAll, v1::Kibitzers::SeeAll, "May see all hands, if unranked"),
    ];
    html! {
        @if game.board.is_some() { p.choices { button data-opens="so-far" { "The auction and last trick" } } }
        (super::systems::entries(&stay.id, game))
        @if let Some(tournament) = &game.tournament { (super::tournament::menu(tournament)) }
        @else if let Some(seat) = game.seat { (invitation(&stay.id, &seat.after(2).to_string(), "A friend can sit opposite you.")) }
        @if view.is_host { details id="hosting" {
            summary { "The table's settings" }
            h3 { "Boards" }
            p.note { "Choosing ranked boards throws in an unranked hand, and clears the score." }
            p.choices {
                (choice("duplicate", Scoring::Imp as i32, "Ranked, IMPs", rules.duplicate == Some(Method::CrossImps)))
                (choice("duplicate", Scoring::Mp as i32, "Ranked, matchpoints", rules.duplicate == Some(Method::Matchpoints)))
                (choice("end_duplicate", true, "Unranked", rules.duplicate.is_none()))
            }
            h3 { "When a robot partner declares" }
            p.choices {
                (choice("play_for_robot", true, "The person plays", rules.play_for_robot))
                (choice("play_for_robot", false, "The robot plays", !rules.play_for_robot))
            }
            h3 { "Kibitzers" }
            p.choices { @for (own, sent, label) in kibitzers { (choice("kibitzers", sent as i32, label, rules.kibitzers == own)) } }
            h3 { "Reserve a seat" }
            form.entry id="reserving" method="post" action={ "/tables/" (stay.id) } data-send {
                label { "Seat" select name="seat" { @for seat in Seat::ALL { option value=(seat) { (seat.name()) } } } }
                label { "For" input type="text" id="reserved" name="reserve" autocapitalize="none" placeholder="nobody"; }
                button { "Reserve" }
            }
        } }
    }
}
