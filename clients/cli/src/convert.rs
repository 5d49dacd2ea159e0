//! `gps convert` and `gps shuffle`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_bridge_files::Record;
use gps_console::Output;
use gps_console::games::{Format, print, read};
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
