//! `gps set`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Subcommand;
use gps_console::Output;
use gps_set::{Card, Facet};
use serde_json::json;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print PASS if three cards are a set, or FAIL and the first facet that fails (exit status 1)
    Check {
        /// Four digits from 0 to 2: colour, shape, number and fill
        #[arg(required = true, num_args = 3, value_name = "CARD", action = clap::ArgAction::Set)]
        cards: Vec<Card>,
    },
    /// Print every set among some cards, one a line
    Find {
        /// Four digits from 0 to 2: colour, shape, number and fill
        #[arg(required = true, value_name = "CARD")]
        cards: Vec<Card>,
    },
}

pub(crate) fn run(out: Output, command: &Command) -> ExitCode {
    answer(out, command).unwrap_or_else(|cause| gps_console::exit("gps", Err(cause)))
}

fn answer(out: Output, command: &Command) -> Result<ExitCode> {
    let (Command::Check { cards } | Command::Find { cards }) = command;
    for (place, card) in cards.iter().enumerate() {
        ensure!(!cards[..place].contains(card), "{card} is given twice, and the deck has one");
    }
    if let (Command::Check { .. }, &[first, second, third]) = (command, &cards[..]) {
        let fault = gps_set::check([first, second, third]).err().map(Facet::name);
        let text = fault.map_or("PASS".to_owned(), |facet| format!("FAIL {facet}"));
        out.either(|| json!({"pass": fault.is_none(), "facet": fault}), || vec![text])?;
        return Ok(ExitCode::from(u8::from(fault.is_some())));
    }
    let sets: Vec<_> = gps_set::sets(cards).map(|set| set.map(|card| card.to_string())).collect();
    out.either(|| json!({"sets": sets}), || sets.iter().map(|set| set.join(" ")).collect())?;
    Ok(ExitCode::SUCCESS)
}
