//! The open tables, and who is at them.

use gps_proto::v1::Table;

use crate::{columns, or_dash};

pub fn tables(tables: &[Table]) -> Vec<String> {
    if tables.is_empty() {
        return vec!["No table is open.".to_owned()];
    }
    let row = |table: &Table| {
        let [north, east, south, west] = ["N", "E", "S", "W"].map(|seat| {
            or_dash(
                table
                    .seats
                    .iter()
                    .find(|taken| taken.seat == seat)
                    .map(|taken| marked(table, &taken.player)),
            )
        });
        let boards = if table.ranked { "ranked" } else { "unranked" }.to_owned();
        let place = if table.address.is_empty() { "house" } else { &table.address }.to_owned();
        let note = format!(
            "{}{}",
            if table.invitation_only { "(by invitation) " } else { "" },
            table.note
        );
        [table.id.clone(), table.host.clone(), north, east, south, west, boards, place, note]
    };
    let headings = [">Table", "Host", "North", "East", "South", "West", "Boards", "Where", "Note"];
    columns(headings, tables.iter().map(row))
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

fn marked(table: &Table, player: &String) -> String {
    format!("{player}{}", if table.bots.contains(player) { " (bot)" } else { "" })
}
