//! `gps tables` and `gps players`.

use anyhow::Result;
use gps_sdk::Client;
use gps_sdk::v1::{ListTablesRequest, ListTablesResponse, Table};
use serde_json::json;

use crate::columns::columns;
use crate::output::{Output, or_dash};

pub(crate) async fn tables(out: Output, client: &Client) -> Result<()> {
    let all = fetch(client, String::new()).await?;
    let row = |table: &Table| {
        let [north, east, south, west] = ["N", "E", "S", "W"].map(|seat| {
            or_dash(table.seats.iter().find(|taken| taken.seat == seat).map(|taken| &taken.player))
        });
        let Table { id, host, address, note, .. } = table.clone();
        [id, host, north, east, south, west, address, note]
    };
    out.answer(&all, || match &all.tables[..] {
        [] => vec!["No table is open.".to_owned()],
        tables => columns(
            [">Table", "Host", "North", "East", "South", "West", "Address", "Note"],
            tables.iter().map(row),
        ),
    })
}

pub(crate) async fn players(out: Output, client: &Client, host: Option<String>) -> Result<()> {
    let all = fetch(client, host.clone().unwrap_or_default()).await?;
    let mut players = Vec::new();
    for table in &all.tables {
        players.extend(table.seats.iter().map(|taken| (&taken.player, Some(&taken.seat), table)));
        players.extend(table.observers.iter().map(|observer| (observer, None, table)));
    }
    let json = || {
        let entries = players.iter().map(|(player, seat, table)| {
            json!({"player": player, "seat": seat, "table": table.id, "host": table.host})
        });
        json!({"players": entries.collect::<Vec<_>>()})
    };
    let rows = players.iter().map(|&(player, seat, table)| {
        let seat = seat.map_or("observer", String::as_str).to_owned();
        [player.clone(), seat, table.id.clone(), table.host.clone()]
    });
    out.either(json, || match host {
        _ if !players.is_empty() => columns(["Player", "Seat", ">Table", "Host"], rows),
        Some(host) => vec![format!("{host} hosts no table.")],
        None => vec!["Nobody is at a table.".to_owned()],
    })
}

async fn fetch(client: &Client, host: String) -> Result<ListTablesResponse> {
    let mut request = ListTablesRequest { host, page_size: i32::MAX, ..Default::default() };
    let mut all = ListTablesResponse::default();
    loop {
        let page =
            client.call(async |api| api.directory().list_tables(request.clone()).await).await?;
        all.tables.extend(page.tables);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            return Ok(all);
        }
    }
}
