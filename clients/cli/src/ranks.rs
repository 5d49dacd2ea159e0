//! `gps whois` and `gps scoreboard`.

use anyhow::Result;
use gps_sdk::Client;
use gps_sdk::v1::{
    GetPlayerRequest, GetScoreboardRequest, Ladder, ListLaddersRequest, Player, Scoreboard,
    Standing,
};

use crate::columns::columns;
use crate::options;
use crate::output::{Output, count};

pub(crate) async fn whois(out: Output, client: &Client, name: String) -> Result<()> {
    let request = GetPlayerRequest { name };
    let player = client.call(async |api| api.players().get_player(request.clone()).await).await?;
    let ladders =
        client.call(async |api| api.scoreboards().list_ladders(ListLaddersRequest {}).await);
    let ladders = ladders.await?.ladders;
    out.answer(&player, || describe(&player, &ladders))
}

fn describe(player: &Player, ladders: &[Ladder]) -> Vec<String> {
    let kind = if player.guest { "guest from an imported event" } else { player.role().name() };
    let banned = if player.banned { ", banned" } else { "" };
    let mut lines = vec![format!("{} (~{}), {kind}{banned}", player.name, player.id)];
    let mut fact = |label: &str, value: &str| {
        lines.extend((!value.is_empty()).then(|| format!("  {label:<12} {value}")));
    };
    fact("Full name", &player.full_name);
    fact("E-mail", player.email());
    let since = player.created_at.map(|time| time.to_string()).unwrap_or_default();
    fact("Since", since.split('T').next().unwrap_or(""));
    for ladder in ladders {
        let standing = player.standings.iter().find(|standing| standing.ladder == ladder.id);
        let Some(Standing { rank, average, played, provisional, .. }) = standing else { continue };
        let (figure, boards) = (ladder.figure(*average), count(played, "board"));
        let mark = if *provisional { ", provisional" } else { "" };
        fact(
            &ladder.title,
            &format!("rank {rank} of {}, {figure} over {boards}{mark}", ladder.players),
        );
    }
    if player.unfinished_boards > 0 {
        fact("Unfinished", &count(player.unfinished_boards, "board"));
    }
    lines
}

pub(crate) async fn scoreboard(
    out: Output,
    client: &Client,
    options: options::Scoreboard,
) -> Result<()> {
    let mut request = GetScoreboardRequest {
        ladder: options.ladder,
        page_size: if options.all { i32::MAX } else { options.page_size },
        around: options.around.unwrap_or_default(),
        offset: (options.page - 1) * options.page_size,
        ..Default::default()
    };
    let fetch = async |request: &GetScoreboardRequest| {
        client.call(async |api| api.scoreboards().get_scoreboard(request.clone()).await).await
    };
    let mut board = fetch(&request).await?;
    while options.all && !board.next_page_token.is_empty() {
        request.page_token = board.next_page_token;
        let page = fetch(&request).await?;
        board.entries.extend(page.entries);
        board.next_page_token = page.next_page_token;
    }
    let mut busy = None;
    if board.entries.is_empty() {
        let all =
            client.call(async |api| api.scoreboards().list_ladders(ListLaddersRequest {}).await);
        busy = all.await?.ladders.into_iter().find(|ladder| ladder.players > 0);
    }
    out.answer(&board, || list(&board, busy))
}

/// `busy` is a ladder to suggest, should this one be empty.
fn list(board: &Scoreboard, busy: Option<Ladder>) -> Vec<String> {
    let ladder = board.ladder.clone().unwrap_or_default();
    let mut lines = vec![format!("{}: {}", ladder.title, count(ladder.players, "player"))];
    if ladder.players == 0 {
        lines.push(match busy {
            Some(other) => {
                format!("`gps scoreboard {}` has {}.", other.id, count(other.players, "player"))
            }
            None => "An organiser adds an event's results with `gps import FILE`.".to_owned(),
        });
    } else if board.entries.is_empty() {
        lines.push("The ladder ends before that page.".to_owned());
    } else {
        let rows = board.entries.iter().map(|entry| {
            let mark = if entry.provisional { "provisional" } else { "" }.to_owned();
            let figure = ladder.figure(entry.average);
            [entry.rank.to_string(), entry.player.clone(), figure, entry.played.to_string(), mark]
        });
        lines.extend(columns([">Rank", "Player", ">Average", ">Boards", ""], rows));
    }
    if board.entries.iter().any(|entry| entry.provisional) {
        lines.push(format!(
            "A rank is provisional with fewer than {}.",
            count(ladder.min_played, "board")
        ));
    }
    lines
}
