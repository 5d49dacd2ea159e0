//! `gps-bench`: how fast the service is, beside what the same machine can do at all.
//!
//! `fill` makes a federation's database out of random `hands`. A `run` times the `floors`, and
//! then `reads`, `results`, `house` tables with their `streams`, a table in a `browser`, `files`, and
//! the service at `scale`. The load is sent by `drive`, over lean `grpc` and `http` clients, and the
//! figures end up in the `report`. `clubs`, `rating` and `tournament` are benchmarks of their own.

mod browser;
mod clubs;
mod drive;
mod files;
mod fill;
mod floors;
mod grpc;
mod hands;
mod house;
mod http;
mod rating;
mod reads;
mod report;
mod results;
mod run;
mod scale;
mod streams;
mod tournament;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, ValueEnum, value_parser};

/// Measures the Global Player Service. It runs the gps-server and gps that are beside it.
#[derive(Parser)]
#[command(name = "gps-bench", version)]
enum Command {
    /// Fill a new database with made-up players and results
    Load {
        /// The folder to make it in
        #[arg(long, value_name = "DIR")]
        data_dir: PathBuf,
        #[command(flatten)]
        size: Size,
    },
    /// Fill a scratch database, and time the service on it
    Run(Options),
    /// Time a club's pages and imports among few clubs and among many
    Clubs(clubs::Options),
    /// Fill a scratch database with clubs' nights, and time the fit of their rating
    Rating(rating::Options),
    /// Play a large pairs tournament, and time its changes of round and its ranking
    Tournament(tournament::Options),
    /// Let tables, watchers and tournaments come and go, and fail if the server grows
    Soak(scale::soak::Options),
}

#[derive(Args, Clone, Copy, serde::Serialize)]
struct Size {
    /// How many players, of whom half are accounts and half are guests
    #[arg(long, default_value_t = 100_000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(100..=10_000_000))]
    players: u32,
    /// How many bridge results
    #[arg(long, default_value_t = 1_000_000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(0..=100_000_000))]
    results: u32,
    #[arg(skip = true)]
    has_guests: bool,
}

impl Size {
    /// They are the players with the lowest numbers.
    fn accounts(self) -> u32 {
        if self.has_guests { self.players.div_ceil(2) } else { self.players }
    }
}

#[derive(Args)]
struct Options {
    #[command(flatten)]
    size: Size,
    /// How many house tables
    #[arg(long, default_value_t = 1000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(20..=4000))]
    tables: u32,
    /// How many tables play at the pace of people, and how many watch the lobby
    #[arg(long, default_value_t = 10_000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(20..=50_000))]
    live_tables: u32,
    /// About how long each kind of request is timed for
    #[arg(long, default_value = "5", value_name = "N", value_parser = seconds)]
    seconds: Duration,
    /// Time only these parts
    #[arg(long, value_delimiter = ',', value_name = "PARTS")]
    only: Vec<Part>,
    /// Use, and change, a database that `load` made; growth is then not measured
    #[arg(long, value_name = "DIR", conflicts_with_all = ["players", "results"])]
    data_dir: Option<PathBuf>,
    /// An event to time the import of
    #[arg(long, value_name = "FILE")]
    event: Option<PathBuf>,
    /// The nginx that is the floor of reads
    #[arg(long, default_value = "nginx", value_name = "PROGRAM")]
    nginx: PathBuf,
    /// Write the figures here too
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Reads,
    Results,
    Moves,
    Streams,
    Browser,
    Files,
    Growth,
    Live,
    Houses,
    Lobby,
    Robots,
    Evening,
}

impl Options {
    fn has(&self, part: Part) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }
}

// One thread sends all the load, so that it leaves the rest of the machine to the service.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    match Command::parse() {
        Command::Load { data_dir, size } => {
            fill::fill(&run::server_in(&data_dir)?, size).await?;
            let (last, password) = (fill::name(size.accounts()), gps_testing::PASSWORD);
            println!(
                "The accounts are {} to {last}, with the password `{password}`.",
                fill::name(1)
            );
        }
        Command::Clubs(options) => clubs::run(&options).await?,
        Command::Rating(options) => rating::run(&options).await?,
        Command::Tournament(options) => tournament::run(&options).await?,
        Command::Soak(options) => scale::soak::run(&options).await?,
        Command::Run(options) => {
            let report = run::run(&options).await?;
            print!("{report}");
            if let Some(file) = &options.json {
                std::fs::write(file, serde_json::to_string_pretty(&report)? + "\n")?;
            }
        }
    }
    Ok(())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=10.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.1 to 10")
}
