//! The command line.

use std::path::PathBuf;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use gps_bridge::Method;

use crate::{
    boards, clubs, convert, correct, events, guests, import, ladders, moderation, people, replay,
    tally,
};

/// The Global Player Service: find a bridge table, and see how you rank.
#[derive(Parser)]
#[command(name = "gps", version, after_help = format!("{CLIENT}\n{}\n\n{VARIABLES}", gps_tui::FLAGS))]
pub(crate) struct Options {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// The service [default: the one last logged in to, or http://127.0.0.1:1728]
    #[arg(long, env = "GPS_URL", global = true, display_order = 100)]
    pub(crate) url: Option<String>,
    /// Print JSON
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
}

const CLIENT: &str = "\
With no command, gps starts the full-screen client:
  gps [n|e|s|w [NAME [SERVER]]] [OPTIONS]
  gps play [bridge|yahtzee|set] [OPTIONS]";

const VARIABLES: &str = "\
GPS_HOME names the folder for logins (~/.config/gps), and GPS_PASSWORD replaces the prompt.
Wherever a name is looked up, ~ID works too.";

#[derive(Subcommand)]
pub(crate) enum Command {
    // It is here for its help and its man page. The full-screen client reads its own arguments.
    /// Play at once in the full-screen client, with robots where the game has them
    #[command(override_usage = "gps play [bridge|yahtzee|set] [OPTIONS]")]
    #[command(after_help = format!("Options of the full-screen client:\n{}", gps_tui::FLAGS))]
    Play {
        #[arg(hide = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
        #[arg(long, hide = true)]
        json: bool,
    },
    #[command(flatten)]
    Online(Online),
    /// Score and rank the pairs, players or teams in the files of an event
    Tally(Tally),
    /// Rate the players in the files of many events, as the service does
    Rate(crate::rate::Rate),
    /// Step through the auctions and play in a file
    Replay(replay::Replay),
    /// Print the files of an event as PBN, LIN, USEBIO, CSV, text or JSON
    Convert(convert::Convert),
    /// Deal boards to play and pass on, and print them as PBN
    Shuffle(convert::Shuffle),
    /// Print a Mitchell or a Howell, for tables that all play the same boards in a round
    Movement(crate::movement::Options),
    #[command(flatten)]
    Robots(gps_robot_cli::Command),
    /// Let outside bridge programs play the robots, or sit at a service's table
    TableManager(gps_table_manager::Options),
    /// Check cards for a set, or find the sets among them
    #[command(subcommand)]
    Set(crate::set::Command),
    /// Write, run and watch Skirmish fleets, and put one on the hill
    #[command(subcommand)]
    Skirmish(gps_skirmish_cli::Command),
    /// Write man pages and shell completions
    Manual(gps_manual::Manual),
}

#[derive(Subcommand)]
pub(crate) enum Online {
    /// Make an account, and log in
    Register {
        /// 2 to 24 letters, digits, _, - or .
        name: String,
        #[command(flatten)]
        details: Details,
        /// The account is for a program; it can have keys, and never ranks
        #[arg(long)]
        bot: bool,
        /// A club's invitation, which it then accepts
        #[arg(long, value_name = "LINK")]
        invitation: Option<String>,
    },
    /// Log in
    Login {
        /// Your account's name
        name: String,
    },
    /// Log out
    Logout,
    /// Change your password, and end your other logins (GPS_NEW_PASSWORD replaces the prompt)
    Password,
    /// Change your full name or e-mail address, and show your whois
    Profile {
        #[command(flatten)]
        details: Details,
        #[command(flatten)]
        privacy: Privacy,
    },
    /// Have a link mailed that confirms your address, or confirm it with that link
    ConfirmEmail { link: Option<String> },
    /// Have a link to a new password mailed to a confirmed address
    ForgotPassword {
        /// Your account's name, or its address
        name: String,
    },
    /// Choose a new password with such a link (GPS_NEW_PASSWORD replaces the prompt)
    SetPassword { link: String },
    /// Print all that the service keeps about you, one JSON object a line
    Export,
    /// Delete your account for good
    DeleteAccount {
        /// Its name, to show that you mean it
        name: String,
    },
    /// List a bot account's keys, or make or revoke one
    Keys {
        /// Make a key, and print it
        #[arg(long, value_name = "LABEL", conflicts_with = "revoke")]
        new: Option<String>,
        /// End a key
        #[arg(long, value_name = "ID")]
        revoke: Option<String>,
    },
    /// List the open tables
    Tables,
    /// List who is at which table
    Players {
        /// Only those at this host's tables
        host: Option<String>,
    },
    /// Show who is here and their talk; or talk, befriend, mute, block or report
    Lobby {
        #[command(subcommand)]
        action: Option<people::Action>,
    },
    /// List the tournaments; or enter, make or direct one
    Tournaments {
        #[command(subcommand)]
        action: Option<crate::tournaments::Action>,
    },
    /// Show who someone is, and how they rank
    Whois {
        /// A player or a guest, in any letter case
        name: String,
    },
    /// Show the top ten, or another part of a ladder
    Scoreboard(Scoreboard),
    /// Show a rating night by night, or an event against expectation
    Rating(crate::rating::Rating),
    /// List or download the boards that you, or someone else, have played
    Results(boards::Results),
    /// Show a board's cards and traveller
    Board {
        /// The id that `gps results` lists
        id: String,
    },
    /// Publish the events in PBN, LIN, USEBIO or CSV files (organisers and directors)
    Import(import::Import),
    /// List the imported events, or show, download or remove one
    Events(events::Events),
    /// List the players who have no account; or merge, rename, hide or erase one
    Guests(guests::Guests),
    /// List the ladders and seasons that have been defined, or define or show one
    Ladders {
        #[command(subcommand)]
        action: Option<ladders::Action>,
    },
    /// List the clubs, or make one (organisers)
    Clubs(clubs::Clubs),
    /// Show a club's home page; or keep its members, calendar, news and log
    Club(clubs::Club),
    /// Correct a line of a traveller, or rule on it (directors)
    Correct(correct::Correct),
    /// Give roles, moderate, and rule on results (admins)
    #[command(subcommand)]
    Admin(moderation::Moderation),
}

#[derive(Args)]
pub(crate) struct Details {
    /// Your full name, which anyone may see
    #[arg(long, value_name = "TEXT")]
    pub(crate) full_name: Option<String>,
    /// Your e-mail address, which players who are logged in may see
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) email: Option<String>,
}

#[derive(Args)]
pub(crate) struct Privacy {
    /// Whether your name is withheld from the public in clubs' results
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    pub(crate) unnamed: Option<bool>,
    /// Whether your address is kept out of whois
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    pub(crate) hide_email: Option<bool>,
}

#[derive(Args)]
pub(crate) struct Scoreboard {
    /// rating, imp, mp, imp-robots or mp-robots
    #[arg(default_value = "imp")]
    pub(crate) ladder: String,
    /// Look for the ladder among this club's
    #[arg(long, value_name = "ID")]
    pub(crate) club: Option<String>,
    /// Show the page around this player
    #[arg(long, value_name = "NAME", conflicts_with_all = ["page", "all"])]
    pub(crate) around: Option<String>,
    /// Which page to show
    #[arg(long, default_value_t = 1, value_name = "N", conflicts_with = "all")]
    #[arg(value_parser = value_parser!(i32).range(1..=1_000_000))]
    pub(crate) page: i32,
    /// How many players make a page
    #[arg(long, default_value_t = 10, value_name = "N", conflicts_with = "all")]
    #[arg(value_parser = value_parser!(i32).range(1..=gps_proto::limits::PAGE_SIZE as i64))]
    pub(crate) page_size: i32,
    /// Show the whole ladder
    #[arg(long)]
    pub(crate) all: bool,
    /// Print the whole ladder as CSV
    #[arg(long, conflicts_with_all = ["json", "around", "page", "page_size"])]
    pub(crate) csv: bool,
}

pub(crate) fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(["mp", "imp", "butler"]).try_map(|name| name.parse::<Method>())
}

#[derive(Args)]
pub(crate) struct Files {
    /// PBN, LIN or USEBIO files, CSV recaps or handviewer links; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) paths: Vec<PathBuf>,
    /// How to compare results [default: as the file says]
    #[arg(long, ignore_case = true, value_parser = methods())]
    pub(crate) scoring: Option<Method>,
}

#[derive(Args)]
pub(crate) struct Tally {
    #[command(flatten)]
    pub(crate) files: Files,
    /// Print the ranking without the travellers or the matches' cards
    #[arg(long, conflicts_with = "json")]
    pub(crate) ranking: bool,
    /// Print CSV: the ranking, or other rows as in --csv=results
    #[arg(long, value_name = "ROWS", conflicts_with_all = ["json", "ranking"])]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "ranking")]
    pub(crate) csv: Option<tally::Rows>,
}
