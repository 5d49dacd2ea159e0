//! The open tables.

use gps_proto::v1::{Game, ListTablesRequest, Table};
use maud::{Markup, html};

use crate::layout::{Answer, Page};
use crate::parts::{account, address, capitalised};
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit) -> Answer {
    let request = ListTablesRequest { page_token: visit.query("after"), ..Default::default() };
    let open = ask!(visit, directory.list_tables(request))?;
    let content = html! {
        div id="live" data-live data-follow {
            @if open.tables.is_empty() {
                section { p { "No table is open. Start " code { "gps" } " and type " code { "/SERVE" } " to open one." } }
            }
            div.tables { @for one in &open.tables { (table(one)) } }
            @if !open.next_page_token.is_empty() {
                nav.pager { a.button rel="next" href=(address("/lobby", &[("after", &open.next_page_token)])) { "More tables →" } }
            }
        }
    };
    let lead = html! { "To play or watch, start " code { "gps" } " in a terminal and type a table's command." };
    Ok(Page::new("Lobby", content).lead(lead).script("/live.js"))
}

fn table(table: &Table) -> Markup {
    let is_bridge = table.game() == Game::Bridge;
    let seats = table.game().seats().into_iter().map(|seat| {
        let taken = table.seats.iter().find(|taken| taken.seat == seat);
        (seat, taken.map(|taken| taken.player.as_str()))
    });
    html! {
        section {
            h2 { "Table " (table.id) " · " (capitalised(table.game().name())) }
            p.note {
                "Hosted by " (account(&table.host))
                @if !table.address.is_empty() { " on their own machine" }
                @if table.ranked { " · ranked" } @else { " · unranked" }
                @if table.invitation_only { " · by invitation" }
            }
            @if !table.note.is_empty() { p { q { bdi { (table.note) } } } }
            ul.seats { @for (seat, name) in seats.filter(|(_, name)| is_bridge || name.is_some()) {
                li {
                    b { (seat) } " "
                    @if let Some(name) = name { (seated(table, name)) } @else { span.mark { "free" } }
                }
            } }
            @if !table.observers.is_empty() {
                p.note { "Watching: " @for (place, name) in table.observers.iter().enumerate() {
                    @if place > 0 { ", " }
                    (seated(table, name))
                } }
            }
            pre { "/JOIN " (table.id) }
        }
    }
}

fn seated(table: &Table, name: &str) -> Markup {
    let is_bot = table.bots.iter().any(|bot| bot == name);
    html! {
        @if is_bot && name.starts_with("robot-") { (name) } @else {
            (account(name))
            @if is_bot { " " span.mark { "bot" } }
        }
    }
}
