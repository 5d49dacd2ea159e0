//! `gps whois` and `gps scoreboard`.

use anyhow::Result;
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::{GetPlayerRequest, GetScoreboardRequest, ListLaddersRequest};
use gps_text::{count, ranks};
use gps_views::standing;

use crate::options;

pub(crate) async fn whois(out: Output, client: &Client, name: String) -> Result<()> {
    let request = GetPlayerRequest { name };
    let player = client.call(async |api| api.players().get_player(request.clone()).await).await?;
    let ladders =
        client.call(async |api| api.scoreboards().list_ladders(ListLaddersRequest {}).await);
    let ladders = ladders.await?.ladders;
    out.answer(&player, || ranks::whois(&player, &ladders))
}

pub(crate) async fn scoreboard(
    out: Output,
    client: &Client,
    options: options::Scoreboard,
) -> Result<()> {
    let wants_all = options.all || options.csv;
    let mut request = GetScoreboardRequest {
        ladder: options.ladder,
        club: options.club.unwrap_or_default(),
        page_size: if wants_all { i32::MAX } else { options.page_size },
        around: options.around.unwrap_or_default(),
        offset: (options.page - 1) * options.page_size,
        ..Default::default()
    };
    let fetch = async |request: &GetScoreboardRequest| {
        client.call(async |api| api.scoreboards().get_scoreboard(request.clone()).await).await
    };
    let mut board = fetch(&request).await?;
    while wants_all && !board.next_page_token.is_empty() {
        request.page_token = board.next_page_token;
        let page = fetch(&request).await?;
        board.entries.extend(page.entries);
        board.next_page_token = page.next_page_token;
    }
    if options.csv {
        let csv = standing::csv(&board.ladder.unwrap_or_default(), &board.entries);
        return gps_console::print_with(|out| Ok(out.write_all(csv.as_bytes())?));
    }
    let mut busy = None;
    if board.entries.is_empty() {
        let all =
            client.call(async |api| api.scoreboards().list_ladders(ListLaddersRequest {}).await);
        busy = all.await?.ladders.into_iter().find(|ladder| ladder.players > 0);
    }
    let hint = match busy {
        _ if board.ladder.as_ref().is_some_and(|ladder| ladder.id == "yahtzee") => {
            "Games that are finished at house tables count here, and uploads do not.".to_owned()
        }
        Some(other) => {
            format!("`gps scoreboard {}` has {}.", other.id, count(other.players, "player"))
        }
        None => "An organiser adds an event's results with `gps import FILE`.".to_owned(),
    };
    let is_empty = board.ladder.as_ref().is_none_or(|ladder| ladder.players == 0);
    out.answer(&board, || {
        ranks::scoreboard(&board).into_iter().chain(is_empty.then_some(hint)).collect()
    })
}
