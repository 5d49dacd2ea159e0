//! `gps tables` and `gps players`.

use anyhow::Result;
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::{ListTablesRequest, ListTablesResponse};
use gps_text::lobby;
use serde_json::json;

pub(crate) async fn tables(out: Output, client: &Client) -> Result<()> {
    let all = fetch(client, String::new()).await?;
    out.answer(&all, || lobby::tables(&all.tables))
}

pub(crate) async fn players(out: Output, client: &Client, host: Option<String>) -> Result<()> {
    let all = fetch(client, host.clone().unwrap_or_default()).await?;
    let json = || {
        let entries = lobby::whereabouts(&all.tables).into_iter().map(|(player, seat, table)| {
            json!({"player": player, "seat": seat, "table": table.id, "host": table.host})
        });
        json!({"players": entries.collect::<Vec<_>>()})
    };
    out.either(json, || lobby::players(&all.tables, host.as_deref()))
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
