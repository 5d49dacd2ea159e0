//! The commands that find tables, people and results.

use anyhow::{Result, bail, ensure};
use gps_sdk::Client;
use gps_sdk::v1::{
    Game, GetBoardRequest, GetPlayerRequest, GetScoreboardRequest, ListLaddersRequest,
    ListResultsRequest,
};
use gps_text::{boards, ranks, scorecard};

use super::command::{Outcome, Usage};
use super::context::Context;
use super::files;
use crate::joining::Target;
use crate::message::{LoginMessage, TableMessage, later, news, now, show, show_later};
use crate::options::{game, port};
use crate::{listing, words};

/// Boards that `/RESULTS` shows.
const RESULTS: i32 = 100;

pub(super) fn tables(cx: &Context, _: &str) -> Outcome {
    let service = cx.login.service()?;
    Ok(vec![show_later("Tables", async move {
        Ok(gps_text::lobby::tables(&listing::open_tables(&service, "", "").await?))
    })])
}

pub(super) fn players(cx: &Context, host: &str) -> Outcome {
    let (service, host) = (cx.login.service()?, host.to_owned());
    Ok(vec![show_later("Players", async move {
        let tables = listing::open_tables(&service, &host, "").await?;
        Ok(gps_text::lobby::players(&tables, Some(&*host).filter(|host| !host.is_empty())))
    })])
}

fn go_to(cx: &Context, target: Target) -> Outcome {
    ensure!(cx.tables.current().is_none(), "you are at a table; /LEAVE it first");
    Ok(vec![now(TableMessage::Join(target))])
}

pub(super) fn join(cx: &Context, name: &str) -> Outcome {
    go_to(cx, Target::Named(name.to_owned()))
}

pub(super) fn serve(cx: &Context, arguments: &str) -> Outcome {
    let (game, number) = match words::split(arguments) {
        (name, rest) if name.starts_with(char::is_alphabetic) => {
            (game(name).map_err(anyhow::Error::msg)?, rest)
        }
        _ => (Game::Bridge, arguments),
    };
    if number.is_empty() {
        return go_to(cx, Target::NewHouse(game));
    }
    go_to(cx, Target::Own(game, port(number).map_err(anyhow::Error::msg)?))
}

pub(super) fn solo(cx: &Context, name: &str) -> Outcome {
    let game =
        if name.is_empty() { Game::Bridge } else { game(name).map_err(anyhow::Error::msg)? };
    go_to(cx, Target::Solo(game))
}

pub(super) fn connect(cx: &Context, arguments: &str) -> Outcome {
    let (host, number) = words::split(arguments);
    ensure!(!host.is_empty(), Usage);
    let number = if number.is_empty() {
        cx.settings.port
    } else {
        port(number).map_err(anyhow::Error::msg)?
    };
    go_to(cx, Target::address(host, number))
}

pub(super) fn whois(cx: &Context, name: &str) -> Outcome {
    let table = cx.tables.session().map(|session| session.table());
    let seated = cx.tables.session().and_then(|session| session.bridge().zip(session.seat()));
    let names: Vec<String> = match (name, seated) {
        ("", None) => bail!(Usage),
        ("", Some((table, seat))) => [1, 3]
            .iter()
            .filter_map(|&turns| Some(table.room.sitter(seat.after(turns))?.name.clone()))
            .collect(),
        (name, _) => vec![name.to_owned()],
    };
    ensure!(!names.is_empty(), "you have no opponents yet");
    // Someone here who is not logged in is described by the table, since an account of that name
    // would be another person's.
    let here = |name: &String| {
        table?
            .room
            .named(name)
            .ok()
            .filter(|person| !person.registered || cx.login.service_url().is_none())
    };
    let mut lines = Vec::new();
    for person in names.iter().filter_map(here) {
        let about = if person.about.is_empty() { "has given no full name" } else { &person.about };
        lines.push(format!(
            "{}{}: {about}",
            person.name,
            if person.registered { "" } else { " (not logged in)" }
        ));
    }
    let others: Vec<String> = names.iter().filter(|name| here(name).is_none()).cloned().collect();
    let service = if others.is_empty() { None } else { Some(cx.login.service()?) };
    let work = async move {
        for (name, service) in
            others.into_iter().filter_map(|name| Some((name, service.clone()?))).collect::<Vec<_>>()
        {
            let ladders = call!(service, scoreboards.list_ladders(ListLaddersRequest {}))?.ladders;
            lines.extend(ranks::whois(
                &call!(service, players.get_player(GetPlayerRequest { name }))?,
                &ladders,
            ));
        }
        Ok(lines)
    };
    Ok(vec![show_later("Whois", work)])
}

pub(super) fn results(cx: &Context, file: &str) -> Outcome {
    if !file.is_empty() {
        return files::download(cx, file);
    }
    let account = cx.login.account()?;
    let request =
        ListResultsRequest { name: account.name, page_size: RESULTS, ..Default::default() };
    Ok(vec![show_later("Results", async move {
        let all = call!(account.client, duplicate.list_results(request))?;
        let travellers = all
            .boards
            .iter()
            .flat_map(|board| [vec![String::new()], boards::board(board)].concat());
        let lines = scorecard::totals(&all).into_iter().chain(boards::scorecard(&all));
        Ok(lines.chain(travellers).collect())
    })])
}

pub(super) fn traveller(cx: &Context, id: &str) -> Outcome {
    if let Some(lines) = cx.files.traveller().filter(|_| id.is_empty()) {
        return Ok(vec![show("Traveller", lines)]);
    }
    let last = cx.tables.session().and_then(|session| Some(session.traveller()?.id.clone()));
    let Some(id) = Some(id.to_owned()).filter(|id| !id.is_empty()).or(last) else {
        bail!("you have finished no ranked board at this table; /RESULTS lists the others")
    };
    let service = cx.login.service()?;
    Ok(vec![show_later("Traveller", async move {
        Ok(boards::board(&call!(service, duplicate.get_board(GetBoardRequest { id }))?))
    })])
}

pub(super) fn scoreboard(cx: &Context, ladder: &str) -> Outcome {
    let (service, name, ladder) = (
        cx.login.service()?,
        cx.login.account().ok().map(|account| account.name),
        ladder.to_owned(),
    );
    let game = cx.tables.session().map(|session| session.game());
    let mut people =
        cx.tables.session().into_iter().flat_map(|session| &session.table().room.people);
    let has_robots = people.any(|person| person.seat.is_some() && person.bot);
    Ok(vec![show_later("Scoreboard", async move {
        let all = call!(service, scoreboards.list_ladders(ListLaddersRequest {}))?.ladders;
        let ids = match game.filter(|&game| game != Game::Bridge) {
            _ if ladder.eq_ignore_ascii_case("all") => all.iter().map(|l| l.id.clone()).collect(),
            _ if !ladder.is_empty() => vec![ladder],
            Some(game) => vec![game.name().to_lowercase()],
            None if has_robots => vec!["imp-robots".to_owned(), "mp-robots".to_owned()],
            None => vec!["imp".to_owned(), "mp".to_owned()],
        };
        let mut lines = Vec::new();
        for id in &ids {
            lines.extend(top_ten(&service, id, name.clone()).await?);
            lines.push(String::new());
        }
        let others: Vec<_> = all.into_iter().map(|l| l.id).filter(|id| !ids.contains(id)).collect();
        lines.extend(
            (!others.is_empty())
                .then(|| format!("/SCOREBOARD also shows ALL, or one of: {}", others.join(", "))),
        );
        Ok(lines)
    })])
}

/// With a player's own line after it, if they are further down.
async fn top_ten(service: &Client, ladder: &str, name: Option<String>) -> Result<Vec<String>> {
    let request = GetScoreboardRequest { ladder: ladder.to_owned(), ..Default::default() };
    let mut top = call!(service, scoreboards.get_scoreboard(request.clone()))?;
    if let Some(around) =
        name.filter(|name| top.entries.iter().all(|entry| entry.guest || entry.player != *name))
    {
        let own = call!(
            service,
            scoreboards.get_scoreboard(GetScoreboardRequest { around, page_size: 1, ..request })
        );
        top.entries.extend(own.map(|own| own.entries).unwrap_or_default());
    }
    Ok(ranks::scoreboard(&top))
}

fn require_no_house_table(cx: &Context) -> Result<()> {
    ensure!(
        cx.tables.session().is_none_or(|session| !session.is_house()),
        "the service runs this table; /LEAVE it first"
    );
    ensure!(
        cx.tables.session().is_none_or(|session| !session.table().game.is_at_stake),
        "finish this ranked board first"
    );
    Ok(())
}

pub(super) fn log_in(cx: &Context, _: &str) -> Outcome {
    require_no_house_table(cx)?;
    Ok(vec![now(LoginMessage::GoOffline), now(LoginMessage::AskAddress)])
}

pub(super) fn log_out(cx: &Context, _: &str) -> Outcome {
    require_no_house_table(cx)?;
    let account = cx.login.account()?;
    Ok(vec![later(async move {
        account.client.log_out().await?;
        Ok(LoginMessage::LoggedOut)
    })])
}

pub(super) fn perish(cx: &Context, _: &str) -> Outcome {
    require_no_house_table(cx)?;
    Ok(vec![now(LoginMessage::GoOffline), news("You are off the service until /PUBLISH.")])
}
