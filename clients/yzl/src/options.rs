//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, Subcommand, value_parser};
use gps_yahtzee::Rules;

const ADDRESS: &str = "127.0.0.1:1730";

const EXAMPLES: &str = "\
Commands read a file or standard input, and a log may be text or binary:
  yzl roll --seed 1 | yzl cplayer1 -lq | yzl chance
  yzl cplayer1 --seed 1 --games 1000 -lq | yzl enc > games.yzl";

/// Tools for playing Yahtzee and working with its logs.
#[derive(Parser)]
#[command(name = "yzl", version, disable_help_flag = true, after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// How a further Yahtzee scores: forced (the official rules, and the default), free or plain
    #[arg(long, global = true, display_order = 100)]
    pub(crate) rules: Option<Rules>,
    /// Show extra information on standard error
    #[arg(long, global = true, display_order = 100)]
    pub(crate) debug: bool,
    /// Give a short usage message
    #[arg(long, global = true, display_order = 100)]
    pub(crate) usage: bool,
    /// Give this help list
    #[arg(short = '?', short_alias = 'h', long, global = true, action = ArgAction::Help)]
    #[arg(display_order = 100)]
    help: Option<bool>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run a computer player that plays perfectly
    Cplayer1(Cplayer),
    /// Play on a `yzl server`, yourself or with a program
    Client(Client),
    /// Print die faces, one a line
    Roll {
        /// The same seed gives the same dice
        #[arg(long)]
        seed: Option<u64>,
        /// How many [default: until the reader stops]
        #[arg(short = 'n', long)]
        count: Option<u64>,
    },
    /// Roll the dice for clients, and print the log of each game that they finish
    Server(Server),
    /// Convert a log to text
    Dec(Log),
    /// Show the turns in which two logs differ; exits 1 if any do
    Diff {
        /// A log, or - for standard input
        first: PathBuf,
        /// The log to compare it with
        second: PathBuf,
    },
    /// Convert a log to the binary form
    Enc(Log),
    /// Show the games that are within every bound given
    Filter {
        #[command(flatten)]
        log: Log,
        #[command(flatten)]
        bounds: Bounds,
        /// Print only how many they are
        #[arg(short, long)]
        count: bool,
    },
    /// Print the number that stands for each game, and for no other
    Number(Log),
    /// Tally a log, or validate it
    Score(Score),
    /// For each roll, print the chance of making each open box with one more roll
    Chance(Log),
    /// Print the score that perfect play expects
    Solve {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List each game's mistakes, and split its score into skill and luck
    Review {
        #[command(flatten)]
        log: Log,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    #[command(flatten)]
    Archive(Archive),
    /// Write man pages and shell completions
    Manual(gps_manual::Manual),
}

#[derive(Args)]
pub(crate) struct Log {
    /// A log, text or binary [default: standard input]
    pub(crate) file: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Playing {
    /// How many games to play
    #[arg(short = 'n', long, default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    pub(crate) games: u64,
    /// Write each game's text log
    #[arg(short, long)]
    pub(crate) log: bool,
    /// Write nothing but the log, or without -l the score
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

#[derive(Args)]
pub(crate) struct Cplayer {
    /// Die faces, as `yzl roll` prints them [default: standard input, unless that is a terminal]
    pub(crate) file: Option<PathBuf>,
    /// Roll its own dice: those of `yzl roll --seed`
    #[arg(long, conflicts_with = "file")]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) playing: Playing,
}

#[derive(Args)]
pub(crate) struct Client {
    /// The server, as HOST:PORT
    #[arg(default_value = ADDRESS)]
    pub(crate) address: String,
    /// The name for the server's log
    #[arg(long, default_value = "anonymous")]
    pub(crate) name: String,
    /// Let cplayer1 play
    #[arg(long, visible_alias = "cplayer1", conflicts_with = "program")]
    pub(crate) robot: bool,
    #[command(flatten)]
    pub(crate) playing: Playing,
    /// A program to play: it reads the server's lines, and answers each `dice` line with a move
    #[arg(last = true)]
    pub(crate) program: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct Server {
    /// Where to listen; 0.0.0.0:1730 lets other machines in
    #[arg(long, default_value = ADDRESS, value_name = "ADDRESS")]
    pub(crate) listen: String,
    /// Give every client the dice of `yzl roll --seed`
    #[arg(long)]
    pub(crate) seed: Option<u64>,
    /// Stop after so many games [default: never]
    #[arg(short = 'n', long, value_parser = value_parser!(u64).range(1..))]
    pub(crate) games: Option<u64>,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Bounds {
    /// The lowest score
    #[arg(long, value_name = "N")]
    pub(crate) min_score: Option<u16>,
    /// The highest score
    #[arg(long, value_name = "N")]
    pub(crate) max_score: Option<u16>,
    /// The fewest turns that ended with five alike
    #[arg(long, value_name = "N")]
    pub(crate) min_yahtzees: Option<u16>,
    /// The most such turns
    #[arg(long, value_name = "N")]
    pub(crate) max_yahtzees: Option<u16>,
}

#[derive(Args)]
pub(crate) struct Score {
    #[command(flatten)]
    pub(crate) log: Log,
    /// Name every game that breaks the rules, in place of stopping at the first, and tally none
    #[arg(short, long, conflicts_with_all = ["card", "summary", "json"])]
    pub(crate) validate: bool,
    /// Show each game's score card
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pub(crate) card: bool,
    /// Print only the figures for the whole log
    #[arg(long)]
    pub(crate) summary: bool,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Archive {
    /// Add a log's games to yours in the archive: all of them, or none
    Upload {
        #[command(flatten)]
        log: Log,
        /// Who played them [default: you]
        #[arg(long)]
        player: Option<String>,
        /// When, as 2026-12-31 [default: today]
        #[arg(long)]
        date: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        service: Service,
    },
    /// Write your archived games to standard output, as a binary log
    Download(Search),
    /// List your archived games, latest first
    Games {
        #[command(flatten)]
        search: Search,
        /// How many
        #[arg(short = 'n', long, default_value_t = 20, value_parser = value_parser!(i32).range(1..=500))]
        count: i32,
        /// Go on from where an earlier list ended
        #[arg(long, value_name = "TOKEN")]
        after: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Sum up your archived games
    Stats {
        #[command(flatten)]
        search: Search,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub(crate) struct Service {
    /// The service [default: the one that `gps` last logged in to]
    #[arg(long, env = "GPS_URL")]
    pub(crate) url: Option<String>,
}

#[derive(Args)]
pub(crate) struct Search {
    /// This account's games, in place of yours
    #[arg(long, value_name = "NAME")]
    pub(crate) owner: Option<String>,
    /// Every account's games
    #[arg(long, conflicts_with = "owner")]
    pub(crate) all: bool,
    /// Only those that this person played
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
    /// The first date, as 2026-12-31
    #[arg(long, value_name = "DATE")]
    pub(crate) since: Option<String>,
    /// The last date
    #[arg(long, value_name = "DATE")]
    pub(crate) until: Option<String>,
    #[command(flatten)]
    pub(crate) bounds: Bounds,
    /// Only those whose dice the house rolled
    #[arg(long)]
    pub(crate) house: bool,
    #[command(flatten)]
    pub(crate) service: Service,
}
