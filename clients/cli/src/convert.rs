//! `gps convert` and `gps shuffle`.

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_bridge_files::{Event, Record, RecordFile, spreadsheet};
use gps_console::{Format, Output, files, games, print_with, warn};
use gps_text::count;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::{options, reading};

#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    files: options::Files,
    /// The format to print
    #[arg(long, ignore_case = true, required_unless_present = "json")]
    to: Option<Format>,
    /// Which of a recap's events to print, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    event: Option<u32>,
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
    #[arg(long, ignore_case = true, value_parser = options::methods())]
    scoring: Option<Method>,
    /// The format to print
    #[arg(long, ignore_case = true, default_value = "pbn")]
    to: Format,
}

pub(crate) fn convert(out: Output, options: Convert) -> Result<()> {
    let format = options.to.filter(|_| !out.is_json()).unwrap_or(Format::Json);
    let options::Files { paths, scoring } = &options.files;
    // One file's games are copied as they are, which keeps more than an event does.
    if let ([path], None, None) = (&paths[..], scoring, options.event)
        && !matches!(format, Format::Usebio | Format::Csv)
    {
        return print_games(out, &files::name(path), &games::read(path)?, format);
    }

    let mut events = reading::events(&options.files)?;
    if let Some(wanted) = options.event {
        let held = count(events.len(), "event");
        let event = events.into_iter().nth(wanted as usize - 1);
        events = vec![event.with_context(|| format!("there is no event {wanted} among {held}"))?];
    }
    let rankings = events.iter().filter(|event| reading::is_ranking_only(event)).count();
    if rankings > 1 {
        ensure!(
            format == Format::Csv,
            "these are {rankings} events with a ranking each, and {format} is written for one; \
             --event N picks one, and CSV holds them all"
        );
        let method = |event: &Event| reading::method(event, *scoring);
        return print_recap(&spreadsheet::recap(events.iter().map(|event| (event, method(event)))));
    }
    let (event, method) = reading::as_one(events, *scoring);
    match format {
        Format::Usebio => print_with(|out| Ok(event.write_usebio(method, out)?)),
        Format::Pbn => print_with(|out| Ok(event.write_pbn(method, out)?)),
        Format::Csv => print_recap(&event.to_csv(method)),
        Format::Lin | Format::Text | Format::Json => {
            let file = event.to_records(method);
            drop(event);
            print_games(out, "the event", &file, format)
        }
    }
}

fn print_games(out: Output, name: &str, file: &RecordFile, format: Format) -> Result<()> {
    if !matches!(format, Format::Pbn | Format::Json) {
        games::require_boards(name, file)?;
    }
    games::print(out, file, format)
}

fn print_recap(csv: &str) -> Result<()> {
    if csv.lines().nth(1).is_none() {
        warn(
            "CSV holds the ranking, and nobody is ranked; `gps tally --csv=results` has the results",
        );
    }
    print_with(|out| Ok(out.write_all(csv.as_bytes())?))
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
    games::print(out, &boards.collect::<Vec<_>>().into(), options.to)
}
