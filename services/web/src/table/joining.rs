//! A table as it looks to someone who is not at it, and coming to it.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Redirect;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::{Game, GetTableRequest, JoinTableRequest, Table};
use gps_views::player::Kind;
use maud::{Markup, html};
use tonic::Code;

use super::send;
use crate::layout::{Answer, Page, ways_in};
use crate::parts::account;
use crate::visit::{Visit, ask, field};

pub(super) async fn page(visit: &Visit, id: String) -> Answer {
    let table = match ask!(visit, directory.get_table(GetTableRequest { id })) {
        Err(refusal) if refusal.code() == Code::NotFound => {
            let content = html! {
                section.narrow { p { "It has closed, or the link is wrong." } p.actions { a.button.main href="/play" { "Play" } a.button href="/lobby" { "See the lobby" } } }
            };
            return Ok(Page::new("There is no such table", content).after(Some(&refusal)));
        }
        table => table?,
    };
    let wanted = visit.query("seat");
    let content = html! {
        section.narrow {
            (seats(visit, &table, &wanted))
            @if !table.address.is_empty() {
                p { "This table runs on its host's own computer. To join it, start " code { "gps" } " in a terminal and type " code { "/JOIN " (table.id) } "." }
            } @else if visit.me.is_none() {
                p { "Log in, or register if you are new, and you will come straight back here." }
                (ways_in(visit))
            }
        }
    };
    let title = format!("{}'s {} table", table.host, table.game().name());
    let lead = html! { @if table.ranked { "Results here count on the ladder." } @else { "Results here count on no ladder." } };
    Ok(Page::new(title, content).lead(lead).script("/arrive.js"))
}

/// The script presses the button for the seat that a link names.
fn seats(visit: &Visit, table: &Table, wanted: &str) -> Markup {
    let may_join = visit.me.is_some() && table.address.is_empty();
    let is_bridge = table.game() == Game::Bridge;
    let sit = |seat: &str, label: &str| {
        html! { @if may_join { button.main name="seat" value=(seat) data-wanted[seat.eq_ignore_ascii_case(wanted)] { (label) } } }
    };
    html! {
        form method="post" action={ "/tables/" (table.id) "/join" } {
            ul.joining { @for seat in table.game().seats() {
                @let sitter = table.seats.iter().find(|taken| taken.seat == seat).map(|taken| &taken.player);
                @let name = seat.parse().map_or("", gps_bridge::Seat::name);
                @match sitter {
                    Some(player) if Kind::at_table(table, player) != Kind::Robot => {
                        li { b { (name) } span { (account(player)) } }
                    }
                    _ if is_bridge => {
                        li { b { (name) } span.by { @if sitter.is_some() { "a robot" } @else { "free" } } (sit(&seat, &format!("Sit {name}"))) }
                    }
                    _ => {}
                }
            } }
            @if may_join {
                p.actions { @if !is_bridge { (sit("ANY", "Play")) } button name="seat" value="" { "Watch" } }
            }
        }
    }
}

pub(crate) async fn join(visit: Visit, Path(id): Path<String>, form: Bytes) -> Answer<Redirect> {
    visit.account()?;
    let wanted = field(&form, "seat");
    let seat = if wanted == "ANY" { String::new() } else { wanted.clone() };
    let watching = JoinTableRequest { id, seat: String::new() };
    let table =
        match ask!(visit, directory.join_table(JoinTableRequest { seat, ..watching.clone() })) {
            // As during a ranked board. The script takes the seat when it is offered.
            Err(refusal) if refusal.code() == Code::FailedPrecondition => {
                let seat: gps_bridge::Seat = wanted.parse().map_err(|_| refusal.clone())?;
                let table = ask!(visit, directory.join_table(watching)).map_err(|_| refusal)?;
                return Ok(Redirect::to(&format!("/tables/{}?seat={seat}", table.id)));
            }
            table => table?,
        };
    if wanted == "ANY" {
        send(&visit, &table.id, Command::Sit(wanted)).await?;
    }
    Ok(Redirect::to(&format!("/tables/{}", table.id)))
}
