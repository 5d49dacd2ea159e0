//! `gps results` and `gps board`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use gps_console::{Format, Output, download, games, saving};
use gps_sdk::Client;
use gps_sdk::v1::{GetBoardRequest, ListResultsRequest, ListResultsResponse};
use gps_text::count;
use gps_text::scorecard::{evenings, scorecard};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::json;

#[derive(Args)]
pub(crate) struct Results {
    /// Download them all into this file, which keeps what it has. It is PBN unless its name ends in
    /// .lin, .csv, .xml, .usebio, .json or .txt; - is standard output
    file: Option<PathBuf>,
    /// Whose results [default: your own]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only boards played with this partner
    #[arg(long, value_name = "NAME")]
    partner: Option<String>,
    /// Only this day's boards: 2026-12-31, today or yesterday
    #[arg(long, value_name = "DAY", value_parser = day, conflicts_with_all = ["from", "to"])]
    date: Option<Date>,
    /// Only boards from this day on
    #[arg(long, value_name = "DAY", value_parser = day)]
    from: Option<Date>,
    /// Only boards up to and on this day
    #[arg(long, value_name = "DAY", value_parser = day)]
    to: Option<Date>,
    /// How many boards, from the newest [default: 100; with a file or a day, all]
    #[arg(long, value_name = "N", conflicts_with = "all")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// List them all
    #[arg(long)]
    all: bool,
}

pub(crate) fn day(text: &str) -> Result<Date, &'static str> {
    let today = TimeZone::system().to_datetime(Timestamp::now()).date();
    let day = match text.to_ascii_lowercase().as_str() {
        "today" => Some(today),
        "yesterday" => today.yesterday().ok(),
        _ => gps_bridge_files::date(text).and_then(|day| day.to_string().parse().ok()),
    };
    day.ok_or("give a day such as 2026-12-31, today or yesterday")
}

pub(crate) async fn results(out: Output, client: &Client, options: Results) -> Result<()> {
    let name =
        options.player.or(client.name().await).ok_or_else(|| gps_console::not_logged_in(client))?;
    let (first, last) = (options.date.or(options.from), options.date.or(options.to));
    let zone = TimeZone::system();
    let evening = first.or(last).and_then(|day| zone.to_timestamp(day.at(20, 0, 0, 0)).ok());
    let request = ListResultsRequest {
        name,
        partner: options.partner.unwrap_or_default(),
        first_day: first.map(|day| day.to_string()).unwrap_or_default(),
        last_day: last.map(|day| day.to_string()).unwrap_or_default(),
        utc_offset_minutes: evening.map_or(0, |time| zone.to_offset(time).seconds() / 60),
        ..Default::default()
    };
    let is_filtered = evening.is_some() || !request.partner.is_empty();
    let wants_all = options.all || options.file.is_some() || evening.is_some();
    let most = options.limit.map_or(if wants_all { usize::MAX } else { 100 }, |n| n as usize);

    let spinner = gps_console::spinner("Fetching boards");
    let fetched = |boards| spinner.set_message(format!("Fetched {}", count(boards, "board")));
    let all = download::results(client, request, most, fetched).await?;
    drop(spinner);
    match options.file {
        Some(path) => save(out, &path, &all),
        None if all.boards.is_empty() && is_filtered => out
            .answer(&all, || vec![format!("{} has no such results that you may see.", all.player)]),
        None => out.answer(&all, || listing(&all)),
    }
}

fn listing(all: &ListResultsResponse) -> Vec<String> {
    let mut lines = scorecard(all);
    if !all.boards.is_empty() {
        lines.push(String::new());
        lines.extend(evenings(all));
        if !all.next_page_token.is_empty() {
            lines.push("There are more, which these sums leave out; --all lists them.".to_owned());
        }
        let player = &all.player;
        lines.push(format!("Scores are for {player}'s side. `gps board ID` shows a traveller."));
    }
    lines
}

fn save(out: Output, path: &Path, all: &ListResultsResponse) -> Result<()> {
    if path == Path::new("-") {
        return games::print(out, &download::games(all)?, Format::Pbn);
    }
    let (name, boards) = (path.display().to_string(), all.boards.len());
    if boards > 0 {
        saving::results(path, all)?;
    }
    let saved = format!("Saved {} in {name}.", count(boards, "board"));
    let text = || match Format::of_path(path) {
        _ if boards == 0 => {
            format!("{} has no results to save, so {name} is not written.", all.player)
        }
        None | Some(Format::Pbn | Format::Lin) => saved + " `gps replay` steps through them.",
        Some(_) => saved,
    };
    out.either(|| json!({"file": name, "boards": boards}), || vec![text()])
}

pub(crate) async fn board(out: Output, client: &Client, id: String) -> Result<()> {
    let request = GetBoardRequest { id };
    let board = client.call(async |api| api.duplicate().get_board(request.clone()).await).await?;
    out.answer(&board, || gps_text::boards::board(&board))
}
