//! Duplicate matches between robots. `scripts/match` builds the opponents and runs this.

mod bidding;
mod boards;
mod descent;
mod fit;
mod fit_risk;
mod journal;
mod margin;
mod play;
mod player;
mod positions;

use anyhow::Result;
use clap::Parser;

/// Sets two robots against each other on the same boards
#[derive(Parser)]
enum Command {
    /// Bid each board at two tables, and score the contracts double dummy
    Bid(bidding::Options),
    /// Play the same contracts, as declarer and as defenders
    Play(play::Options),
    /// Fit the robot's estimate of tricks, or test it
    Fit(fit::Options),
    /// Fit the robot's estimate of what each card risks, or test it
    FitRisk(fit_risk::Options),
    /// Answer another match's questions on standard input, as an opponent does
    Serve {
        /// robot or rules
        player: String,
        /// The convention card of both sides
        #[arg(default_value = "")]
        card: String,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Bid(options) => bidding::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Fit(options) => fit::run(&options),
        Command::FitRisk(options) => fit_risk::run(&options),
        Command::Serve { player, card } => player::serve(&player, &card),
    }
}
