//! `gps convert` and `gps shuffle`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_bridge_files::{Json, Record, RecordFile};
use gps_console::{Output, files, warn};
use gps_text::count;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

#[derive(Args)]
pub(crate) struct Convert {
    /// A PBN, LIN or USEBIO file; - is standard input
    file: PathBuf,
    /// The format to print
    #[arg(long, ignore_case = true, required_unless_present = "json")]
    to: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Pbn,
    Lin,
    Text,
    Json,
}

#[derive(Args)]
pub(crate) struct Shuffle {
    /// How many boards
    #[arg(long, default_value_t = 16, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    boards: u32,
    /// Deal the same boards each time; whoever guesses it can deal them too
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How the boards are to be scored
    #[arg(long, ignore_case = true, value_parser = crate::options::methods())]
    scoring: Option<Method>,
    /// The format to print
    #[arg(long, ignore_case = true, default_value = "pbn")]
    to: Format,
}

/// The games of a file, with its warnings shown.
pub(crate) fn read(path: &Path) -> Result<RecordFile> {
    let (name, bytes) = files::read(path)?;
    let spinner = gps_console::spinner(&format!("Reading {name}"));
    let file = RecordFile::read(&name, &bytes)?;
    drop(spinner);
    file.warnings.iter().for_each(warn);
    Ok(file)
}

pub(crate) fn convert(out: Output, options: Convert) -> Result<()> {
    print(out, &read(&options.file)?, options.to.unwrap_or(Format::Json))
}

pub(crate) fn shuffle(out: Output, options: Shuffle) -> Result<()> {
    let fresh = || StdRng::from_rng(&mut rand::rng());
    let mut random = options.seed.map_or_else(fresh, StdRng::seed_from_u64);
    let boards = (1..=options.boards).map(|number| {
        let deal = Deal::shuffled(|pack| pack.shuffle(&mut random));
        let mut board =
            Record::new(number, Seat::dealer_of(number), Vulnerability::of_board(number), deal);
        board.scoring = options.scoring;
        board
    });
    print(out, &boards.collect::<Vec<_>>().into(), options.to)
}

/// Prints the games in a format, unless `--json` was given.
pub(crate) fn print(out: Output, file: &RecordFile, format: Format) -> Result<()> {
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
