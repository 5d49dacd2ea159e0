//! `gps events`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use gps_bridge_files::RecordFile;
use gps_console::{Format, Output, files, games, print_with, saving};
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::boards::title;
use gps_text::{count, events};
use serde_json::json;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Events {
    /// Show this event: its ranking, and its travellers or matches
    #[arg(conflicts_with = "remove")]
    id: Option<String>,
    /// Leave out the travellers and the matches' cards
    #[arg(long, requires = "id", conflicts_with = "json")]
    ranking: bool,
    /// Remove this event and its results (whoever imported it, or an admin)
    #[arg(long, value_name = "ID")]
    remove: Option<String>,
    /// List only this club's
    #[arg(long, value_name = "ID", conflicts_with_all = ["id", "remove"])]
    club: Option<String>,
    /// List only those of the club's in this series
    #[arg(long, value_name = "NAME", requires = "club")]
    series: Option<String>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Download an event as it stands, with its rulings and merges
    Download(Download),
    /// Put an event in a series, or with "" take it out
    Series { id: String, series: String },
}

#[derive(Args)]
struct Download {
    /// The id that `gps events` lists
    id: String,
    /// Where to save it; - is standard output
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The format [default: as the file's name ends, or else pbn]
    #[arg(long, ignore_case = true)]
    to: Option<Format>,
    /// Write over the file if there is one
    #[arg(long)]
    force: bool,
}

pub(crate) async fn run(out: Output, client: &Client, options: Events) -> Result<()> {
    match options {
        Events { action: Some(Action::Download(wanted)), .. } => {
            download(out, client, wanted).await
        }
        Events { action: Some(Action::Series { id, series }), .. } => {
            let request = UpdateEventRequest { id, series };
            let event = client
                .call(async |api| api.duplicate().update_event(request.clone()).await)
                .await?;
            let series = if event.series.is_empty() {
                "any series that its title names"
            } else {
                &event.series
            };
            out.answer(&event, || vec![format!("{} is in {series}.", title(&event))])
        }
        Events { remove: Some(id), .. } => remove(out, client, id).await,
        Events { id: Some(id), ranking, .. } => show(out, client, id, ranking).await,
        Events { club, series, .. } => {
            list(out, client, [club, series].map(Option::unwrap_or_default)).await
        }
    }
}

async fn list(out: Output, client: &Client, [club, series]: [String; 2]) -> Result<()> {
    let mut request = ListEventsRequest {
        page_size: i32::MAX,
        by_date: true,
        club,
        series,
        ..Default::default()
    };
    let mut all = ListEventsResponse::default();
    loop {
        let page =
            client.call(async |api| api.duplicate().list_events(request.clone()).await).await?;
        all.events.extend(page.events);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }
    out.answer(&all, || match &all.events[..] {
        [] => vec!["No event has been imported.".to_owned()],
        events => events::list(events),
    })
}

async fn show(out: Output, client: &Client, id: String, is_brief: bool) -> Result<()> {
    let request = GetEventRequest { id };
    let all = client.call(async |api| api.duplicate().get_event(request.clone()).await).await?;
    out.answer(&all, || events::event(&all, is_brief))
}

async fn download(out: Output, client: &Client, options: Download) -> Result<()> {
    let Download { id, file: path, to, force } = options;
    let is_printed = path == Path::new("-");
    let format = match is_printed && out.is_json() {
        true => Format::Json,
        false => to.or(Format::of_path(&path)).unwrap_or(Format::Pbn),
    };
    let spinner = gps_console::spinner(&format!("Fetching event {id}"));
    let fetch = async |format| client.download_event(&id, format).await.map(|file| file.data);
    let content = match format {
        Format::Pbn => fetch("pbn").await?,
        Format::Usebio => fetch("usebio").await?,
        Format::Csv => fetch("csv").await?,
        Format::Lin | Format::Text | Format::Json => {
            let (name, mut content) = (format!("event {id}"), Vec::new());
            let file = RecordFile::read(&name, &fetch("pbn").await?)?;
            games::require_boards(&name, &file)?;
            games::warn_of_losses(&file.records, format)?;
            games::write(&mut content, &file, format)?;
            content
        }
    };
    drop(spinner);
    if is_printed {
        return print_with(|out| Ok(out.write_all(&content)?));
    }
    let name = path.display().to_string();
    if force {
        files::replace(&path, &content)?;
    } else {
        files::update(&path, |before| {
            let is_safe = saving::loses_nothing(before, &content);
            ensure!(is_safe, "{name} is there already; give another name, or --force");
            Ok(content)
        })?;
    }
    out.either(
        || json!({"file": name, "format": format.to_string().to_lowercase()}),
        || vec![format!("Saved event {id} in {name}, as {format}.")],
    )
}

async fn remove(out: Output, client: &Client, id: String) -> Result<()> {
    let request = RemoveEventRequest { id };
    let event =
        client.call(async |api| api.duplicate().remove_event(request.clone()).await).await?;
    let lost = match event.results {
        0 => "ranking".to_owned(),
        results => count(results, "result"),
    };
    out.answer(&event, || vec![format!("Removed {}, with its {lost}.", title(&event))])
}
