//! Fetching a player's boards, and making a file's games of them.

use anyhow::{Context, Result};
use gps_bridge_files::RecordFile;
use gps_sdk::Client;
use gps_sdk::v1::{ListResultsRequest, ListResultsResponse};
use gps_views::record::{game, keep_legal_cards};
use gps_views::traveller::seat;

/// Every board that whoever is logged in has finished.
pub async fn own_results(client: &Client) -> Result<ListResultsResponse> {
    let name = client.name().await.ok_or_else(|| crate::not_logged_in(client))?;
    let request = ListResultsRequest { name, ..Default::default() };
    results(client, request, usize::MAX, |_| {}).await
}

/// Up to so many of the boards asked for, as one page. `fetched` hears how many there are so far.
pub async fn results(
    client: &Client,
    mut request: ListResultsRequest,
    most: usize,
    fetched: impl Fn(usize),
) -> Result<ListResultsResponse> {
    let mut boards = Vec::new();
    loop {
        request.page_size = (most - boards.len()).try_into().unwrap_or(i32::MAX);
        let asked = request.clone();
        let fetch =
            async move |api: gps_sdk::Api| api.duplicate().list_results(asked.clone()).await;
        let mut page = client.call(fetch).await?;
        boards.append(&mut page.boards);
        fetched(boards.len());
        if page.next_page_token.is_empty() || boards.len() >= most {
            return Ok(ListResultsResponse { boards, ..page });
        }
        request.page_token = page.next_page_token;
    }
}

/// The player's own game of each board, with its traveller, oldest first.
pub fn games(all: &ListResultsResponse) -> Result<RecordFile> {
    let mut records = Vec::new();
    for board in all.boards.iter().rev() {
        let tables = board.results.iter().map(|line| game(board, line));
        let tables = tables.collect::<Result<Vec<_>, _>>();
        let tables = tables.with_context(|| format!("the service garbled board {}", board.id))?;
        let lines = || tables.iter().zip(&board.results);
        for (own, _) in lines().filter(|(_, line)| seat(line, &all.player_id).is_some()) {
            let mut own = own.clone();
            keep_legal_cards(&mut own);
            own.set_traveller(lines().map(|(table, line)| (table, line.count.unsigned_abs())));
            records.push(own);
        }
    }
    Ok(records.into())
}
