//! `gps import`.
//!
//! `uploads` decides which files go together, and `summary` says what came of each.

mod summary;
mod uploads;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use clap::error::ErrorKind;
use gps_console::Output;
use gps_proto::Json;
use gps_sdk::Client;
use gps_sdk::v1::{ImportEventRequest, ImportEventResponse, Scoring};
use serde_json::json;
use tonic::Code;

use self::summary::Summary;
use self::uploads::{File, Upload};
use crate::options;

#[derive(Args)]
pub(crate) struct Import {
    #[command(flatten)]
    files: options::Files,
    /// The event's hands are in this file
    #[arg(long, value_name = "FILE")]
    hands: Option<PathBuf>,
    /// The file has the hands of this event, which was imported without them
    #[arg(long, value_name = "ID", conflicts_with_all = ["hands", "replace", "new", "scoring"])]
    add_to: Option<String>,
    /// The file corrects this event; for a recap of several, give their ids as 3,7
    #[arg(long, value_name = "ID", conflicts_with = "new")]
    replace: Option<String>,
    /// It is another event, though one has the same title, date and session
    #[arg(long)]
    new: bool,
    /// The club whose event it is
    #[arg(long, value_name = "ID")]
    club: Option<String>,
    /// The series to put it in [default: any whose name its title holds]
    #[arg(long, value_name = "NAME")]
    series: Option<String>,
    /// Replace a club's event though some of its rulings do not fit the new file
    #[arg(long)]
    drop_rulings: bool,
    /// Show the ranking, the new guests and any doubts, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(crate) async fn run(out: Output, client: &Client, options: Import) -> Result<()> {
    let Import {
        files: options::Files { paths, scoring },
        hands,
        add_to,
        replace,
        new,
        dry_run,
        club,
        series,
        drop_rulings,
    } = options;
    let too_many =
        |cause: &str| clap::Error::raw(ErrorKind::TooManyValues, format!("{cause}\n")).exit();
    match (paths.len(), &hands, &add_to, &replace) {
        (2.., Some(_), ..) => too_many("--hands goes with one file of results"),
        (2.., _, Some(_), _) => too_many("--add-to takes one file"),
        _ => {}
    }
    let mut files = paths.iter().map(|path| File::read(path)).collect::<Result<Vec<_>>>()?;
    let uploads = match files.len() {
        1 => vec![Upload {
            file: files.remove(0),
            hands: hands.as_deref().map(File::read).transpose()?,
        }],
        _ => uploads::checked(files, scoring)?,
    };
    if uploads.len() > 1 && replace.is_some() {
        too_many("--replace takes one file, and may take its hands too");
    }

    let request = ImportEventRequest {
        scoring: scoring.map(Scoring::from).unwrap_or_default().into(),
        add_to: add_to.unwrap_or_default(),
        replace: replace.unwrap_or_default(),
        new,
        dry_run,
        club: club.unwrap_or_default(),
        series: series.unwrap_or_default(),
        drop_rulings,
        ..Default::default()
    };
    let mut imports = Vec::new();
    let mut outcome = Ok(());
    for upload in &uploads {
        match send(client, request.clone(), upload).await {
            Ok(answer) => imports.push(answer),
            Err(error) => {
                outcome = Err(error);
                break;
            }
        }
    }
    if !imports.is_empty() {
        imports.iter().flat_map(|answer| &answer.warnings).for_each(gps_console::warn);
        let json = || json!({"imports": imports.iter().map(Json::of).collect::<Vec<_>>()});
        let summary = |answer| Summary { request: &request, answer }.lines();
        out.either(json, || imports.iter().flat_map(summary).collect())?;
    }
    outcome
}

/// Imports a file with a bar while it is sent, and a spinner while the service stores it.
async fn send(
    client: &Client,
    mut request: ImportEventRequest,
    Upload { file, hands }: &Upload,
) -> Result<ImportEventResponse> {
    let (name, adds_hands) = (file.short_name(), !request.add_to.is_empty());
    request.file_name.clone_from(&name);
    if let Some(hands) = hands {
        (request.hands, request.hands_file_name) = (hands.bytes.clone(), hands.short_name());
    }
    let size = file.bytes.len() + request.hands.len();
    let bar = gps_console::progress(&format!("Sending {name}"), size as u64);
    let sent = move |sent: usize| {
        bar.set_position(sent as u64);
        if sent == size {
            gps_console::keep_spinning(&bar, &format!("Scoring {name}"));
        }
    };
    client.import_showing(request, &file.bytes, sent).await.map_err(|error| match &error {
        gps_sdk::Error::Refused(status)
            if status.code() == Code::InvalidArgument && !adds_hands && file.has_only_hands() =>
        {
            anyhow!("{error}; {}", uploads::WHERE_HANDS_GO)
        }
        _ => error.into(),
    })
}
