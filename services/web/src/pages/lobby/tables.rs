//! The open tables, by game.

use std::collections::BTreeMap;

use gps_proto::v1::watch_table_page_request::Room;
use gps_proto::v1::{Game, ListTablesRequest, Table, TablePage, WatchTablePageRequest};
use gps_views::open_tables::OpenTables;
use gps_views::player::Kind;
use gps_views::words::{capitalised, count};
use maud::{Markup, html};
use tonic::{Status, Streaming};

use crate::layout::{Answer, Page};
use crate::parts::address;
use crate::visit::{Visit, ask};

/// Tables of one game that the lobby's own page shows.
const SHOWN: i32 = 12;

#[derive(Default)]
pub(super) struct Tables(BTreeMap<Game, OpenTables>);

impl Tables {
    /// The tables with a free seat are the ones to show.
    pub(super) async fn watch(visit: &Visit, game: Game) -> Result<Streaming<TablePage>, Status> {
        let (game, room) = (game.into(), Room::First.into());
        let request = WatchTablePageRequest { game, room, page_size: SHOWN, ..Default::default() };
        ask!(visit, directory.watch_table_page(request))
    }

    pub(super) async fn fetch(visit: &Visit) -> Result<Self, Status> {
        let mut tables = Self::default();
        for game in Game::ALL {
            tables
                .apply(game, Self::watch(visit, game).await?.message().await?.unwrap_or_default());
        }
        Ok(tables)
    }

    pub(super) fn apply(&mut self, game: Game, page: TablePage) {
        self.0.entry(game).or_default().apply(page);
    }

    /// Whether each game's stream has sent its first page.
    pub(super) fn is_whole(&self) -> bool {
        self.0.len() == Game::ALL.len()
    }

    /// They are drawn oldest first, so that each keeps its place as it fills.
    pub(super) fn part(&self, is_logged_in: bool) -> Markup {
        let mut shown = Vec::from_iter(self.0.values().flat_map(|open| &open.tables));
        shown.sort_by_key(|&table| (table.id.len(), &table.id));
        html! {
            div id="tables" {
                (by_game(&shown, is_logged_in))
                @if self.0.values().any(|open| open.has_more) {
                    p.jumps { a.button href="/lobby/tables" { "See every table" } }
                }
            }
        }
    }
}

pub(super) async fn all(visit: Visit) -> Answer {
    let request = ListTablesRequest { page_token: visit.query("after"), ..Default::default() };
    let open = ask!(visit, directory.list_tables(request))?;
    let content = html! {
        div id="tables" { (by_game(&Vec::from_iter(&open.tables), visit.me.is_some())) }
        nav.jumps aria-label="Pages" {
            a.button href="/lobby" { "Back to the lobby" }
            @if !open.next_page_token.is_empty() {
                a.button rel="next" href=(address("/lobby/tables", &[("after", &open.next_page_token)])) { "More tables →" }
            }
        }
    };
    Ok(Page::new("Every table", content).style("/lobby.css"))
}

fn by_game(tables: &[&Table], is_logged_in: bool) -> Markup {
    html! {
        @if tables.is_empty() {
            section { h2 { "Tables" } p { "No table is open. You can " a href="/play" { "open one, or play with robots" } "." } }
        }
        @for game in Game::ALL.into_iter().filter(|&game| tables.iter().any(|table| table.game() == game)) {
            section id={ "tables-" (game.name()) } {
                h2 { (capitalised(game.name())) " tables" }
                div.open-tables {
                    @for one in tables.iter().filter(|table| table.game() == game) { (table(one, is_logged_in)) }
                }
            }
        }
    }
}

fn free_seats(table: &Table) -> usize {
    table.game().seats().len().saturating_sub(table.seats.len())
}

fn table(table: &Table, is_logged_in: bool) -> Markup {
    let (id, free) = (&table.id, free_seats(table));
    let is_in_browser = table.address.is_empty();
    let is_joinable = is_in_browser && !table.invitation_only;
    let name = |name: &str| occupant(table, name, is_logged_in);
    let names = |all: Vec<&str>| html! { @for one in all { " " (name(one)) } };
    html! {
        article id={ "table-" (id) } {
            h3 { "Table " (id) span.by { " · " @if free == 0 { "full" } @else { (count(free, "free seat")) } } }
            p.note {
                "Hosted by " bdi { (table.host) }
                @if table.ranked { " · ranked" } @else { " · unranked" }
                @if table.invitation_only { " · by invitation" }
            }
            @if !table.note.is_empty() { p { q { bdi { (table.note) } } } }
            @if table.game() == Game::Bridge {
                ul.places { @for seat in gps_bridge::Seat::ALL {
                    li {
                        span.note { (seat.name()) }
                        @if let Some(taken) = table.seats.iter().find(|taken| taken.seat == seat.to_string()) {
                            (name(&taken.player))
                        } @else if is_joinable {
                            a.button.sit href={ "/tables/" (id) "?seat=" (seat) } aria-label={ "Sit here: " (seat.name()) " at table " (id) } { "Sit here" }
                        } @else {
                            span.who { "free" }
                        }
                    }
                } }
            } @else if !table.seats.is_empty() {
                p.names { span.note { "Playing:" } (names(table.seats.iter().map(|taken| &*taken.player).collect())) }
            }
            @if !table.observers.is_empty() {
                p.names { span.note { "Watching:" } (names(table.observers.iter().map(String::as_str).collect())) }
            }
            @if is_in_browser {
                a.button href={ "/tables/" (id) } { "Go to table " (id) }
            } @else {
                p.note { "This table runs on its host's own machine. To join it, start " code { "gps" } " in a terminal and type:" }
                pre { "/JOIN " (id) }
            }
        }
    }
}

fn occupant(table: &Table, name: &str, is_logged_in: bool) -> Markup {
    let kind = Kind::at_table(table, name);
    let pages = if is_logged_in { "/lobby/people/" } else { "/players/" };
    html! {
        @if kind == Kind::Robot { span.who { (name) } } @else {
            a.who href={ (pages) (name) } { bdi { (name) } @if kind == Kind::Bot { " " span.mark { "bot" } } }
        }
    }
}
