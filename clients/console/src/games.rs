//! Reading and printing files of bridge games.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use gps_bridge_files::{Json, Record, RecordFile};
use gps_text::count;

use crate::{Output, files, warn};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pbn,
    Lin,
    Text,
    Json,
}

/// The games of a file, with its warnings shown.
pub fn read(path: &Path) -> Result<RecordFile> {
    let (name, bytes) = files::read(path)?;
    let spinner = crate::spinner(&format!("Reading {name}"));
    let file = RecordFile::read(&name, &bytes)?;
    drop(spinner);
    file.warnings.iter().for_each(warn);
    Ok(file)
}

/// Prints the games in a format, unless `--json` was given.
pub fn print(out: Output, file: &RecordFile, format: Format) -> Result<()> {
    let text = match if out.is_json() { Format::Json } else { format } {
        Format::Json => return Output::new(true).either(|| Json(&file.records), Vec::new),
        Format::Pbn => file.to_pbn(),
        Format::Text => file.to_text(),
        Format::Lin => {
            warn_of_losses(&file.records)?;
            file.to_lin()
        }
    };
    Ok(stdout().write_all(text.as_bytes())?)
}

fn warn_of_losses(records: &[Record]) -> Result<()> {
    ensure!(
        records.iter().any(|game| game.deal.is_some()),
        "LIN needs deals, and the file has none"
    );
    let is_adjusted = |game: &Record| {
        game.score.map(|score| score.real())
            != game.outcome().map(|outcome| Some(outcome.score_ns(game.terms().1)))
    };
    let games = |test: &dyn Fn(&Record) -> bool| records.iter().filter(|game| test(game)).count();
    for (lost, what) in [
        (games(&|game| game.deal.is_none()), "a game without its deal"),
        (games(&Record::has_traveller), "a traveller"),
        (games(&is_adjusted), "a score that is not the contract's"),
    ] {
        if lost > 0 {
            warn(format_args!("LIN cannot hold {what}, which is lost for {}", count(lost, "game")));
        }
    }
    Ok(())
}
