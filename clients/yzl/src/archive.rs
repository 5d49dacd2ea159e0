//! `yzl upload`, `download`, `games` and `stats`.

use std::cell::Cell;
use std::io::Write;

use anyhow::{Result, anyhow};
use futures_util::stream;
use gps_console::Output;
use gps_proto::limits;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::{columns, count};
use gps_yahtzee::Rules;
use tokio::sync::{mpsc, oneshot};
use tonic::Status;

use crate::input::Games;
use crate::options::{Archive, Search};
use crate::{Run, logs, score};

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(run: &mut Run, command: Archive) -> Result<()> {
    let (Archive::Upload { service, .. }
    | Archive::Download(Search { service, .. })
    | Archive::Games { search: Search { service, .. }, .. }
    | Archive::Stats { search: Search { service, .. }, .. }) = &command;
    let client = gps_console::connect(service.url.clone())?;
    run.debug(format_args!("the service is {}", client.url()));
    call(run, &client, command).await.map_err(|error| gps_console::explain(&client, error))
}

async fn call(run: &mut Run, client: &Client, command: Archive) -> Result<()> {
    match command {
        Archive::Upload { log, player, date, json, .. } => {
            let label = UploadGamesRequest {
                rules: run.rules().name().to_owned(),
                player: player.unwrap_or_default(),
                date: date.unwrap_or_default(),
                ..Default::default()
            };
            let games = Games::open(run, log.file.as_deref())?;
            let answer = upload(client, label, games, run.rules()).await?;
            let (games, had) = (count(answer.games, "game"), answer.games - answer.added);
            let line = format!("{games}: {} added, {had} in your archive already.", answer.added);
            Output::new(json).answer(&answer, || vec![line])
        }
        Archive::Download(search) => {
            logs::require_redirection()?;
            let filter = filter(run, client, search).await?;
            let pieces =
                client.call(async |api| api.archive().download_games(filter.clone()).await);
            let mut pieces = pieces.await?;
            let broken = |status: Status| anyhow!("the download broke off: {}", status.message());
            while let Some(piece) = pieces.message().await.map_err(broken)? {
                run.out.write_all(&piece.data)?;
            }
            Ok(())
        }
        Archive::Games { search, count, after, json } => {
            let request = ListGamesRequest {
                page_size: count,
                page_token: after.unwrap_or_default(),
                ..ListGamesRequest::of(&filter(run, client, search).await?)
            };
            let page =
                client.call(async |api| api.archive().list_games(request.clone()).await).await?;
            Output::new(json).answer(&page, || list(&page))
        }
        Archive::Stats { search, json } => {
            let filter = filter(run, client, search).await?;
            let all =
                client.call(async |api| api.archive().get_game_statistics(filter.clone()).await);
            let all = all.await?;
            let range = all.lowest.zip(all.highest);
            let figures = score::figures(all.games as u64, all.mean, all.deviation, range);
            Output::new(json)
                .answer(&all, || vec![format!("{figures}; {}", count(all.yahtzees, "Yahtzee"))])
        }
    }
}

/// The caller, as `~ID`. It also renews their login.
async fn me(client: &Client) -> Result<String> {
    let me = client.call(async |api| api.players().get_me(GetMeRequest::default()).await).await?;
    Ok(format!("~{}", me.id))
}

async fn filter(run: &Run, client: &Client, search: Search) -> Result<GameFilter> {
    Ok(GameFilter {
        owner: match search.owner {
            None if !search.all => me(client).await?,
            owner => owner.unwrap_or_default(),
        },
        player: search.player.unwrap_or_default(),
        since: search.since.unwrap_or_default(),
        until: search.until.unwrap_or_default(),
        min_score: search.bounds.min_score.map(i32::from),
        max_score: search.bounds.max_score.map(i32::from),
        min_yahtzees: search.bounds.min_yahtzees.map(i32::from),
        max_yahtzees: search.bounds.max_yahtzees.map(i32::from),
        rules: run.rules.map(Rules::name).unwrap_or_default().to_owned(),
        house: search.house,
    })
}

async fn upload(
    client: &Client,
    label: UploadGamesRequest,
    games: Games,
    rules: Rules,
) -> Result<UploadGamesResponse> {
    // A pipe cannot be read twice, so the login must be good before the first try.
    me(client).await?;
    let (sender, receiver) = mpsc::channel(2);
    sender.try_send(label)?;
    let (report, mut fault) = oneshot::channel();
    // Nothing waits for this thread, since after a refusal it may still be waiting for input.
    std::thread::spawn(move || send(games, rules, &sender).map_err(|cause| report.send(cause)));

    let receiver = Cell::new(Some(receiver));
    let answer = client.call(async |api| {
        let mut receiver = receiver.take().ok_or_else(|| Status::unauthenticated("login ended"))?;
        api.archive()
            .upload_games(stream::poll_fn(move |context| receiver.poll_recv(context)))
            .await
    });
    answer.await.map_err(|refusal| match fault.try_recv() {
        Ok(cause) => cause.context("nothing is uploaded"),
        Err(_) => refusal.into(),
    })
}

/// Sends the games in the binary form, a fifteenth of the size of text. After a fault it sends no
/// `last`, so the service stores nothing.
fn send(mut games: Games, rules: Rules, pieces: &mpsc::Sender<UploadGamesRequest>) -> Result<()> {
    let bar = games.source.length.map(|length| gps_console::progress("Uploading", length));
    let mut last = false;
    while !last {
        let mut data = Vec::new();
        while !last && data.len() < limits::PIECE_BYTES {
            match games.next_under(rules)? {
                None => last = true,
                Some((entry, _)) => match entry.bytes() {
                    Some(bytes) => data.extend_from_slice(bytes),
                    None => data.append(&mut entry.log.to_bytes()),
                },
            }
        }
        bar.iter().for_each(|bar| bar.set_position(games.read));
        if pieces.blocking_send(UploadGamesRequest { data, last, ..Default::default() }).is_err() {
            // The service has answered already, and its answer says why.
            break;
        }
    }
    Ok(())
}

fn list(page: &ListGamesResponse) -> Vec<String> {
    let row = |game: &ArchivedGame| {
        let ArchivedGame { date, player, owner, rules, score, yahtzees, house, .. } = game.clone();
        let source = if house { "house".to_owned() } else { format!("uploaded by {owner}") };
        [date, player, score.to_string(), yahtzees.to_string(), rules, source]
    };
    if page.games.is_empty() {
        return vec!["No games.".to_owned()];
    }
    let headings = ["Date", "Player", ">Score", ">Yahtzees", "Rules", "Source"];
    let mut lines = columns(headings, page.games.iter().map(row));
    let token = &page.next_page_token;
    lines.extend((!token.is_empty()).then(|| format!("For more, add --after {token}")));
    lines
}
