//! The commands that find tables, people and results.

use anyhow::{Result, bail, ensure};
use gps_sdk::Client;
use gps_sdk::v1::{
    Game, GetBoardRequest, GetPlayerRequest, GetScoreboardRequest, ListLaddersRequest,
    ListResultsRequest,
};
use gps_text::{boards, ranks};

use super::Usage;
use crate::app::App;
use crate::joining::Target;
use crate::options::{game, port};
use crate::{lobby, words};

/// Boards that `/RESULTS` shows.
const RESULTS: i32 = 100;

pub(super) fn tables(app: &mut App, _: &str) -> Result<()> {
    let service = app.service()?;
    app.show_later("Tables", async move {
        Ok(gps_text::lobby::tables(&lobby::fetch(&service, "", "").await?))
    });
    Ok(())
}

pub(super) fn players(app: &mut App, host: &str) -> Result<()> {
    let (service, host) = (app.service()?, host.to_owned());
    app.show_later("Players", async move {
        let tables = lobby::fetch(&service, &host, "").await?;
        Ok(gps_text::lobby::players(&tables, Some(&*host).filter(|host| !host.is_empty())))
    });
    Ok(())
}

fn go_to(app: &mut App, target: Target) -> Result<()> {
    ensure!(app.sitting.is_none(), "you are at a table; /LEAVE it first");
    app.go_to(target);
    Ok(())
}

pub(super) fn join(app: &mut App, name: &str) -> Result<()> {
    go_to(app, Target::Named(name.to_owned()))
}

pub(super) fn serve(app: &mut App, arguments: &str) -> Result<()> {
    let (game, number) = match words::split(arguments) {
        (name, rest) if name.starts_with(char::is_alphabetic) => {
            (game(name).map_err(anyhow::Error::msg)?, rest)
        }
        _ => (Game::Bridge, arguments),
    };
    if number.is_empty() {
        return go_to(app, Target::NewHouse(game));
    }
    go_to(app, Target::Own(game, port(number).map_err(anyhow::Error::msg)?))
}

pub(super) fn solo(app: &mut App, name: &str) -> Result<()> {
    let game =
        if name.is_empty() { Game::Bridge } else { game(name).map_err(anyhow::Error::msg)? };
    go_to(app, Target::Solo(game))
}

pub(super) fn connect(app: &mut App, arguments: &str) -> Result<()> {
    let (host, number) = words::split(arguments);
    ensure!(!host.is_empty(), Usage);
    let number = if number.is_empty() {
        app.settings.port
    } else {
        port(number).map_err(anyhow::Error::msg)?
    };
    go_to(app, Target::address(host, number))
}

pub(super) fn whois(app: &mut App, name: &str) -> Result<()> {
    let table = app.sitting.as_ref().map(|sitting| &sitting.table);
    let seated = app.sitting.as_ref().and_then(|sitting| sitting.bridge().zip(sitting.seat()));
    let names: Vec<String> = match (name, seated) {
        ("", None) => bail!(Usage),
        ("", Some((table, seat))) => [1, 3]
            .iter()
            .filter_map(|&turns| Some(table.room.sitter(seat.after(turns))?.name.clone()))
            .collect(),
        (name, _) => vec![name.to_owned()],
    };
    ensure!(!names.is_empty(), "you have no opponents yet");
    // The service would tell of an account that only shares a name with someone who is not logged in.
    let here = |name: &String| {
        table?.room.named(name).ok().filter(|person| !person.registered || app.service.is_none())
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
    let service = if others.is_empty() { None } else { Some(app.service()?) };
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
    app.show_later("Whois", work);
    Ok(())
}

pub(super) fn results(app: &mut App, file: &str) -> Result<()> {
    if !file.is_empty() {
        return app.download(file);
    }
    let account = app.logged_in()?;
    let request =
        ListResultsRequest { name: account.name, page_size: RESULTS, ..Default::default() };
    app.show_later("Results", async move {
        let all = call!(account.client, duplicate.list_results(request))?;
        let travellers = all
            .boards
            .iter()
            .flat_map(|board| [vec![String::new()], boards::board(board)].concat());
        Ok(boards::scorecard(&all).into_iter().chain(travellers).collect())
    });
    Ok(())
}

pub(super) fn traveller(app: &mut App, id: &str) -> Result<()> {
    if let Some(lines) = app.traveller_from_file().filter(|_| id.is_empty()) {
        app.show("Traveller", lines);
        return Ok(());
    }
    let last =
        app.sitting.as_ref().and_then(|sitting| Some(sitting.traveller.as_ref()?.id.clone()));
    let Some(id) = Some(id.to_owned()).filter(|id| !id.is_empty()).or(last) else {
        bail!("you have finished no ranked board at this table; /RESULTS lists the others")
    };
    let service = app.service()?;
    app.show_later("Traveller", async move {
        Ok(boards::board(&call!(service, duplicate.get_board(GetBoardRequest { id }))?))
    });
    Ok(())
}

pub(super) fn scoreboard(app: &mut App, ladder: &str) -> Result<()> {
    let (service, name, ladder) =
        (app.service()?, app.logged_in().ok().map(|account| account.name), ladder.to_owned());
    let game = app.sitting.as_ref().map(|sitting| sitting.felt.game());
    app.show_later("Scoreboard", async move {
        let all = call!(service, scoreboards.list_ladders(ListLaddersRequest {}))?.ladders;
        let ids = match game.filter(|&game| game != Game::Bridge) {
            _ if ladder.eq_ignore_ascii_case("all") => all.iter().map(|l| l.id.clone()).collect(),
            _ if !ladder.is_empty() => vec![ladder],
            Some(game) => vec![game.name().to_lowercase()],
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
    });
    Ok(())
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

fn require_no_house_table(app: &App) -> Result<()> {
    ensure!(
        app.sitting.as_ref().is_none_or(|sitting| sitting.door.is_some()),
        "the service runs this table; /LEAVE it first"
    );
    ensure!(
        app.sitting.as_ref().is_none_or(|sitting| !sitting.table.game.is_at_stake),
        "finish this ranked board first"
    );
    Ok(())
}

pub(super) fn log_in(app: &mut App, _: &str) -> Result<()> {
    require_no_house_table(app)?;
    app.go_offline();
    app.ask_address();
    Ok(())
}

pub(super) fn log_out(app: &mut App, _: &str) -> Result<()> {
    require_no_house_table(app)?;
    let account = app.logged_in()?;
    app.later(async move { Ok(account.client.log_out().await?) }, |app, ()| {
        app.go_offline();
        app.talk.news("You are logged out.");
    });
    Ok(())
}

pub(super) fn perish(app: &mut App, _: &str) -> Result<()> {
    require_no_house_table(app)?;
    app.go_offline();
    app.talk.news("You are off the service until /PUBLISH.");
    Ok(())
}
