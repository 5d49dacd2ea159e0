//! `gps table-manager`: the protocol over which computer-bridge programs meet (Blue Chip, version 18).
//!
//! `protocol` has its lines, and a `connection` carries them. The `programs` are led through each `game`,
//! with the other seats' moves coming from robots on a `file` of boards, or from a `service`'s table.

mod connection;
mod file;
mod game;
mod programs;
mod protocol;
mod service;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, value_parser};
use gps_bridge::Seat;
use gps_bridge_robot::{Effort, System};
use gps_console::{Format, Output};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("source").required(true).args(["boards", "table", "tournament"])))]
pub struct Options {
    /// Where programs connect. The protocol has no login, so keep to this machine or a network that you trust
    #[arg(long, default_value = "127.0.0.1:2000", value_name = "ADDRESS")]
    listen: String,
    /// The seats that outside programs take, such as EW or NESW; robots take the others
    #[arg(long, default_value = "EW", value_parser = seats, value_name = "SEATS")]
    seats: Seats,
    /// A PBN, LIN or USEBIO file of deals, or - for standard input
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// Seat one program at this table of the service, under your login or the key in GPS_KEY
    #[arg(long, value_name = "ID")]
    table: Option<String>,
    /// Have one program play in this tournament, which that account has entered
    #[arg(long, value_name = "ID")]
    tournament: Option<String>,
    /// Stop at the end of each auction
    #[arg(long, requires = "boards")]
    bid_only: bool,
    /// Send no Timing line, which some programs cannot read
    #[arg(long)]
    no_timing: bool,
    /// Have the robots think less, and play about ten times as fast
    #[arg(long)]
    quick: bool,
    /// The robots' convention card, such as "2/1, no Michaels"
    #[arg(long, default_value = "Standard American", value_name = "TEXT")]
    card: String,
    /// The card of a side that has an outside program, by which robots read its calls
    #[arg(long, default_value = "Standard American", value_name = "TEXT")]
    their_card: String,
    /// How long a program may be silent when it is waited for
    #[arg(long, default_value_t = 300, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// A pause before each line, for old programs that lose lines which come together
    #[arg(long, default_value_t = 0, value_name = "MS", value_parser = value_parser!(u64).range(..=10_000))]
    pause: u64,
    /// The format in which to print the boards of a file
    #[arg(long, ignore_case = true, default_value = "text")]
    to: Format,
}

#[derive(Clone)]
struct Seats(Vec<Seat>);

fn seats(text: &str) -> Result<Seats> {
    let named = text.chars().map(|letter| letter.to_string().parse().ok());
    let named: Vec<Seat> = named.collect::<Option<_>>().context("give letters from NESW")?;
    ensure!(!named.is_empty(), "give at least one seat");
    Ok(Seats(Seat::ALL.into_iter().filter(|seat| named.contains(seat)).collect()))
}

impl Options {
    fn effort(&self) -> Effort {
        if self.quick { Effort::QUICK } else { Effort::FULL }
    }

    fn system(&self, has_program: bool) -> System {
        System::of_card(if has_program { &self.their_card } else { &self.card })
    }

    fn pace(&self) -> connection::Pace {
        connection::Pace {
            timeout: Duration::from_secs(self.timeout),
            pause: Duration::from_millis(self.pause),
        }
    }
}

pub async fn run(out: Output, url: Option<String>, options: Options) -> Result<()> {
    match &options.boards {
        Some(path) => file::run(out, path, &options).await,
        None => service::run(url, &options).await,
    }
}
