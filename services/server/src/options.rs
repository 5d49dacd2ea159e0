//! The command line, and the variables that stand for its flags.

use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use http::Uri;
use tracing::Level;

use crate::roles::Role;

/// The Global Player Service: a lobby and ranking service for duplicate bridge.
#[derive(Parser)]
#[command(name = "gps-server", version)]
pub(crate) struct Options {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) storage: Storage,
    /// How much to log: error, warn, info or debug
    #[arg(long, env = "GPS_LOG", global = true, default_value = "info", value_name = "LEVEL")]
    pub(crate) log: Level,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Serve gRPC, REST and the pages on one port
    Serve(Serve),
    /// Give an account a role, in place of the one that it had
    Grant {
        /// The account's name
        name: String,
        #[arg(value_parser = ["organiser", "admin", "player"])]
        role: String,
    },
    /// Score every board afresh, and fail unless the stored totals are the same
    Check,
}

#[derive(Args)]
#[command(next_help_heading = "Storage")]
pub(crate) struct Storage {
    /// The folder of the private Postgres [default: ~/.local/share/gps, or /var/lib/gps for root]
    // Clap's own parser refuses a variable that is set but empty.
    #[arg(long, env = "GPS_DATA_DIR", global = true, value_name = "DIR")]
    #[arg(value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    pub(crate) data_dir: Option<PathBuf>,
    /// A Postgres database to use in place of the private one
    #[arg(long, env = "DATABASE_URL", global = true, value_name = "URL", hide_env_values = true)]
    pub(crate) database_url: Option<String>,
}

#[derive(Args)]
pub(crate) struct Serve {
    /// The address and port to listen on; 0.0.0.0:1728 lets other machines in
    #[arg(long, env = "GPS_LISTEN", default_value = "127.0.0.1:1728", value_name = "ADDRESS")]
    pub(crate) listen: String,
    /// The roles that this process runs [default: all]
    #[arg(long, env = "GPS_ROLES", value_delimiter = ',')]
    pub(crate) roles: Vec<Role>,
    /// Where a role runs that this process does not, as in scoreboard=http://10.0.0.7:1728
    #[arg(long, env = "GPS_PEERS", value_delimiter = ',', value_name = "ROLE=URL", value_parser = peer)]
    pub(crate) peers: Vec<(Role, Uri)>,
    /// How many boards make a bridge rank final
    #[arg(long, env = "GPS_MIN_BOARDS", default_value_t = 16, value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(0..=1_000_000))]
    pub(crate) min_boards: i32,
    /// How many tables play each new board
    #[arg(long, env = "GPS_BOARD_PLACES", default_value_t = 16, value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(1..=1000))]
    pub(crate) board_places: i32,
    /// For how many days each new board is handed out
    #[arg(long, env = "GPS_BOARD_DAYS", default_value_t = 7, value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(1..=3650))]
    pub(crate) board_days: i32,
    /// Whether self-hosted tables get ranked boards, or only house tables: on or off
    #[arg(long, env = "GPS_SELF_HOSTED_BOARDS", default_value = "on", value_name = "on|off")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), action = clap::ArgAction::Set)]
    pub(crate) self_hosted_boards: bool,
    /// How many Skirmish pairings this process fights at once
    #[arg(long, env = "GPS_HILL_WORKERS", default_value_t = 1, value_name = "N")]
    pub(crate) hill_workers: u8,
    /// How many tables of four robots play each new board
    #[arg(long, env = "GPS_ROBOT_FIELD", default_value_t = 3, value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(0..=14))]
    pub(crate) robot_field: i32,
    /// Whether this process works out makeable contracts, par and costly cards: on or off
    #[arg(long, env = "GPS_ANALYSIS", default_value = "on", value_name = "on|off")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), action = clap::ArgAction::Set)]
    pub(crate) analysis: bool,
    /// How long an access token lasts
    #[arg(long, env = "GPS_ACCESS_TOKEN_SECONDS", default_value_t = 900, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=86_400))]
    pub(crate) access_token_seconds: u32,
}

fn peer(text: &str) -> Result<(Role, Uri), String> {
    let (role, url) = text.split_once('=').ok_or("it must be ROLE=URL")?;
    let url = url.parse::<Uri>().ok().filter(|url| url.scheme_str() == Some("http"));
    Ok((Role::from_str(role, true)?, url.ok_or("the URL must be http://HOST:PORT")?))
}
