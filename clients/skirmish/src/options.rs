//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, value_parser};
use gps_skirmish::{Victory, limits};

const FLEETS: &str = "\
A fleet is a folder that holds fleet.toml, or another .toml file; or a sample: starter, and \
example1-green to example5-red; or hill:PLAYER or hill:ID, from the service.";

const ON_THE_HILL: &str = "A fleet is named by its id, or by its player.";

#[derive(Subcommand)]
pub enum Command {
    /// Start a folder with a fleet that works, and the sample programs
    #[command(after_help = FLEETS)]
    New {
        folder: PathBuf,
        /// The fleet to start from
        #[arg(long, default_value = "starter", value_name = "FLEET")]
        from: PathBuf,
    },
    /// Find the first mistake in each program or fleet
    Check {
        /// A program, a fleet's folder or a fleet's .toml file
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Fight one battle or many, or watch one
    #[command(after_help = FLEETS)]
    Run(Run),
    #[command(flatten)]
    Online(Online),
}

#[derive(Subcommand)]
pub enum Online {
    /// Challenge the hill, where anyone can read the fleet's files
    Submit {
        /// A fleet's folder or .toml file
        #[arg(default_value = ".")]
        fleet: PathBuf,
        /// Do not wait for its battles
        #[arg(long)]
        no_wait: bool,
    },
    /// Withdraw your challenger, or else your fleet on the hill
    Withdraw,
    /// Show the standings, and who is challenging
    Hill,
    /// Show how a fleet did against each other, or each of its battles with one
    #[command(after_help = ON_THE_HILL)]
    Pairings {
        /// [default: yours]
        fleet: Option<String>,
        opponent: Option<String>,
    },
    /// Fight a battle of the hill again
    #[command(after_help = ON_THE_HILL)]
    Replay(Replay),
}

#[derive(Args)]
pub struct Run {
    /// The fleet that starts in the west
    pub(crate) green: PathBuf,
    /// The fleet that starts in the east
    pub(crate) red: PathBuf,
    /// The seed, or the first of them; all but 0 jitter the ships [default: 0, or 1 with --seeds]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,
    /// Fight at so many seeds, from both sides as on the hill, and count the wins
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000))]
    pub(crate) seeds: Option<u64>,
    /// What wins: the last mothership, the last fleet, or the most ships when the time is up
    #[arg(long, default_value = "mothership", ignore_case = true, value_parser = victory())]
    pub(crate) victory: Victory,
    /// When the time is up
    #[arg(long, default_value_t = limits::STEPS, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(limits::STEPS)))]
    pub(crate) steps: u16,
    /// Draw the battle in the terminal
    #[arg(long, conflicts_with = "seeds")]
    pub(crate) watch: bool,
}

#[derive(Args)]
pub struct Replay {
    /// The fleet that started in the west
    pub(crate) green: String,
    /// The fleet that started in the east
    pub(crate) red: String,
    /// Which of their battles
    #[arg(long, default_value_t = 1, value_name = "S")]
    pub(crate) seed: i32,
    /// Draw the battle in the terminal
    #[arg(long)]
    pub(crate) watch: bool,
}

fn victory() -> impl TypedValueParser<Value = Victory> {
    PossibleValuesParser::new(["mothership", "fleet", "ships"]).map(|name| {
        match &*name.to_ascii_lowercase() {
            "fleet" => Victory::Fleet,
            "ships" => Victory::Ships,
            _ => Victory::Mothership,
        }
    })
}
