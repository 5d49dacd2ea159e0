//! `gps import` and `gps events`.

use anyhow::{Context, Result};
use gps_bridge::Method;
use gps_console::{Output, files};
use gps_proto::Json;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::boards::title;
use gps_text::{columns, count, or_dash};
use serde_json::json;

use crate::options;

pub(crate) async fn import(out: Output, client: &Client, options: options::Import) -> Result<()> {
    let options::Files { paths, scoring } = options.files;
    if paths.len() > 1 && options.replace.is_some() {
        clap::Error::raw(clap::error::ErrorKind::TooManyValues, "--replace takes one file\n")
            .exit();
    }
    let files = paths.iter().map(|path| files::read(path)).collect::<Result<Vec<_>>>()?;
    // Each file is an event of its own, but one that the service would not read stops them all.
    for (name, bytes) in files.iter().filter(|_| files.len() > 1) {
        let _spinner = gps_console::spinner(&format!("Checking {name}"));
        let event = gps_bridge_files::Event::read(name, bytes);
        event.and_then(|event| event.publishable(name, scoring)).context("nothing is imported")?;
    }

    let mut imports = Vec::new();
    let mut outcome = Ok(());
    for (name, bytes) in &files {
        let request = ImportEventRequest {
            file_name: name.rsplit('/').next().unwrap_or(name).to_owned(),
            scoring: scoring.map(Scoring::from).unwrap_or_default().into(),
            replace: options.replace.clone().unwrap_or_default(),
            new: options.new,
            ..Default::default()
        };
        match upload(client, request, bytes).await {
            Ok(answer) => imports.push(answer),
            Err(error) => {
                outcome = Err(error.into());
                break;
            }
        }
    }
    if !imports.is_empty() {
        imports.iter().flat_map(|answer| &answer.warnings).for_each(gps_console::warn);
        let json = || json!({"imports": imports.iter().map(Json::of).collect::<Vec<_>>()});
        out.either(json, || imports.iter().flat_map(summary).collect())?;
    }
    outcome
}

/// Imports a file with a bar while it is sent, and a spinner while the service stores it.
async fn upload(
    client: &Client,
    request: ImportEventRequest,
    bytes: &[u8],
) -> Result<ImportEventResponse, gps_sdk::Error> {
    let (name, size) = (request.file_name.clone(), bytes.len());
    let bar = gps_console::progress(&format!("Sending {name}"), size as u64);
    let sent = move |sent: usize| {
        bar.set_position(sent as u64);
        if sent == size {
            gps_console::keep_spinning(&bar, &format!("Scoring {name}"));
        }
    };
    client.import_showing(request, bytes, sent).await
}

fn summary(answer: &ImportEventResponse) -> Vec<String> {
    let event = answer.event.clone().unwrap_or_default();
    let (id, title) = (&event.id, title(&event));
    if answer.unchanged {
        return vec![format!("{title} is event {id} already; nothing changed.")];
    }
    let (boards, results) = (count(event.boards, "board"), count(event.results, "result"));
    let mut lines = vec![format!("Imported {title} as event {id}: {boards}, {results}.")];
    if let Some(old) = &answer.replaced {
        lines.push(format!("It replaces event {}, {}.", old.id, self::title(old)));
    }
    if !answer.new_guests.is_empty() {
        lines.push(format!("{}:", count(answer.new_guests.len(), "new guest")));
        lines.extend(wrapped(&answer.new_guests));
    }
    let ladder =
        if event.scoring() == Scoring::Mp { Method::Matchpoints } else { Method::CrossImps };
    lines.push(format!("See the ranks with `gps scoreboard {ladder}`."));
    lines
}

/// Names with commas between, on lines that fit 80 columns.
fn wrapped(names: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (place, name) in names.iter().enumerate() {
        let item = if place + 1 < names.len() { format!(" {name},") } else { format!(" {name}") };
        match lines.last_mut().filter(|line| line.chars().count() + item.chars().count() < 80) {
            Some(line) => *line += &item,
            None => lines.push(format!(" {item}")),
        }
    }
    lines
}

pub(crate) async fn list(out: Output, client: &Client) -> Result<()> {
    let mut request = ListEventsRequest { page_size: i32::MAX, ..Default::default() };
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
    let row = |event: &Event| {
        let method = or_dash(event.scoring().method());
        let Event { id, date, title, session, boards, results, imported_by, .. } = event.clone();
        [
            id,
            or_dash(date),
            title,
            session,
            method,
            boards.to_string(),
            results.to_string(),
            imported_by,
        ]
    };
    out.answer(&all, || match &all.events[..] {
        [] => vec!["No event has been imported.".to_owned()],
        events => columns(
            [">Id", "Date", "Title", "Session", "Scoring", ">Boards", ">Results", "By"],
            events.iter().map(row),
        ),
    })
}

pub(crate) async fn remove(out: Output, client: &Client, id: String) -> Result<()> {
    let request = RemoveEventRequest { id };
    let event =
        client.call(async |api| api.duplicate().remove_event(request.clone()).await).await?;
    let results = count(event.results, "result");
    out.answer(&event, || vec![format!("Removed {}, with its {results}.", title(&event))])
}
