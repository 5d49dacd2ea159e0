//! The open tables, and who is at them.

use gps_proto::v1::{Game, Table};
use gps_views::player::Kind;

use crate::{columns, or_dash};

/// The most players of one table who are named in the list.
const NAMED: usize = 3;

/// The bridge tables, and then those of the other games.
pub fn tables(tables: &[Table]) -> Vec<String> {
    let (bridge, others): (Vec<_>, Vec<_>) = tables.iter().partition(|t| t.game() == Game::Bridge);
    let bridge_row = |table: &&Table| {
        let [north, east, south, west] = ["N", "E", "S", "W"].map(|seat| {
            let taken = table.seats.iter().find(|taken| taken.seat == seat);
            or_dash(taken.map(|taken| marked(table, &taken.player)))
        });
        let [id, host, ranked, address, note] = facts(table);
        [id, host, north, east, south, west, ranked, address, note]
    };
    let other_row = |table: &&Table| {
        let mut players: Vec<_> = table.seats.iter().map(|s| marked(table, &s.player)).collect();
        if players.len() > NAMED {
            let more = players.split_off(NAMED - 1).len();
            players.push(format!("{more} more"));
        }
        let players = or_dash(Some(players.join(", ")).filter(|names| !names.is_empty()));
        let [id, host, ranked, address, note] = facts(table);
        [id, host, table.game().name().to_owned(), players, ranked, address, note]
    };
    let mut lists = Vec::new();
    if !bridge.is_empty() {
        let headings =
            [">Table", "Host", "North", "East", "South", "West", "Boards", "Where", "Note"];
        lists.push(columns(headings, bridge.iter().map(bridge_row)));
    }
    if !others.is_empty() {
        let headings = [">Table", "Host", "Game", "Players", "Games", "Where", "Note"];
        lists.push(columns(headings, others.iter().map(other_row)));
    }
    if tables.is_empty() {
        vec!["No table is open.".to_owned()]
    } else {
        lists.join(&String::new())
    }
}

/// What is said of a table of any game.
fn facts(table: &Table) -> [String; 5] {
    let ranked = if table.ranked { "ranked" } else { "unranked" };
    let address = if table.address.is_empty() { "house" } else { &table.address };
    let private = if table.invitation_only { "(by invitation) " } else { "" };
    [&table.id, &table.host, ranked, address, &format!("{private}{}", table.note)]
        .map(str::to_owned)
}

/// Each player with their seat, unless they observe, and their table.
pub fn whereabouts(tables: &[Table]) -> Vec<(&String, Option<&String>, &Table)> {
    let everyone = tables.iter().flat_map(|table| {
        let seated = table.seats.iter().map(move |taken| (&taken.player, Some(&taken.seat), table));
        seated.chain(table.observers.iter().map(move |observer| (observer, None, table)))
    });
    everyone.collect()
}

/// `host` is whose tables these are, if they are not all.
pub fn players(tables: &[Table], host: Option<&str>) -> Vec<String> {
    let rows = whereabouts(tables).into_iter().map(|(player, seat, table)| {
        let seat = seat.map_or("observer", String::as_str).to_owned();
        [marked(table, player), seat, table.id.clone(), table.host.clone()]
    });
    match host {
        _ if !tables.is_empty() => columns(["Player", "Seat", ">Table", "Host"], rows),
        Some(host) => vec![format!("{host} hosts no table.")],
        None => vec!["Nobody is at a table.".to_owned()],
    }
}

fn marked(table: &Table, player: &str) -> String {
    match Kind::at_table(table, player) {
        Kind::Bot => format!("{player} (bot)"),
        Kind::Person | Kind::Robot => player.to_owned(),
    }
}
