//! The command line, and the variables that stand for its flags.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum, value_parser};
use gps_players::Mailer;
use http::Uri;
use tracing::Level;

use crate::logging::Format;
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
    /// The form of the log; with json, each request has a line
    #[arg(
        long,
        env = "GPS_LOG_FORMAT",
        global = true,
        default_value = "text",
        value_name = "FORM"
    )]
    pub(crate) log_format: Format,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Serve gRPC, REST and the pages on one port
    Serve(Box<Serve>),
    #[command(flatten)]
    Upkeep(Upkeep),
    /// Load a backup into a database that has no accounts, and no server running
    Restore {
        /// The backup; - is standard input
        file: PathBuf,
    },
    /// Set up or upgrade the database, as `serve` does first, unless a running server could not use it
    Migrate,
    /// Fail unless the server at --listen is ready
    Probe(Address),
    /// Write man pages and shell completions
    Manual(gps_manual::Manual),
}

/// The commands that work whether or not a server is running.
#[derive(Subcommand)]
pub(crate) enum Upkeep {
    /// Give an account a role, in place of the one that it had
    Grant {
        /// The account's name
        name: String,
        #[arg(value_parser = ["organiser", "admin", "player"])]
        role: String,
    },
    /// Work out every total, season and rating afresh, and fail unless those stored are the same
    Check,
    /// Write all the data, as of one moment, to a file that must be kept secret
    Backup {
        /// Where to; - is standard output
        file: PathBuf,
    },
    /// Give an account a random password, print it, and end the account's logins
    ResetPassword {
        /// The account's name
        name: String,
    },
    /// Replace the key that signs tokens, and the one that roles show each other
    RotateKeys {
        /// Refuse at once all that the old keys signed, bots' keys too
        #[arg(long)]
        leaked: bool,
    },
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
    /// A file that holds that database's password
    #[arg(long, env = "GPS_DATABASE_PASSWORD_FILE", global = true, value_name = "FILE")]
    pub(crate) database_password_file: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Address {
    /// The address and port to listen on; 0.0.0.0:1728 lets other machines in
    #[arg(long, env = "GPS_LISTEN", default_value = "127.0.0.1:1728", value_name = "ADDRESS")]
    pub(crate) listen: String,
}

#[derive(Args)]
pub(crate) struct Serve {
    #[command(flatten)]
    pub(crate) address: Address,
    /// The roles that this process runs [default: all]
    #[arg(long, env = "GPS_ROLES", value_delimiter = ',')]
    pub(crate) roles: Vec<Role>,
    /// Where a role runs that this process does not, as in scoreboard=http://10.0.0.7:1728
    #[arg(long, env = "GPS_PEERS", value_delimiter = ',', value_name = "ROLE=URL", value_parser = peer)]
    pub(crate) peers: Vec<(Role, Uri)>,
    /// The name or IP address at which other processes reach this house [default: the one that it listens on, or reaches Postgres from]
    #[arg(long, env = "GPS_OWN_HOST", value_name = "HOST", value_parser = host)]
    pub(crate) own_host: Option<String>,
    /// What the pages call the service
    #[arg(long, env = "GPS_NAME", default_value = "Global Player Service", value_name = "TEXT")]
    pub(crate) name: String,
    /// The id of the club whose home page is the front page [default: the top ten]
    #[arg(long, env = "GPS_CLUB", value_name = "ID")]
    pub(crate) club: Option<String>,
    /// The games that the pages do not offer: any of yahtzee, set and skirmish
    #[arg(long, env = "GPS_HIDE_GAMES", value_delimiter = ',', value_name = "GAMES", value_parser = game)]
    pub(crate) hide_games: Vec<String>,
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
    #[arg(value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
    pub(crate) self_hosted_boards: bool,
    /// Whether there is a solo game with robots each day: on or off
    #[arg(long, env = "GPS_DAILY_GAME", default_value = "on", value_name = "on|off")]
    #[arg(value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
    pub(crate) daily_game: bool,
    /// How many Skirmish pairings this process fights at once
    #[arg(long, env = "GPS_HILL_WORKERS", default_value_t = 1, value_name = "N")]
    pub(crate) hill_workers: u8,
    /// How many tables of four robots play each new board
    #[arg(long, env = "GPS_ROBOT_FIELD", default_value_t = 3, value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(0..=14))]
    pub(crate) robot_field: i32,
    /// Whether this process works out makeable contracts, par and costly cards: on or off
    #[arg(long, env = "GPS_ANALYSIS", default_value = "on", value_name = "on|off")]
    #[arg(value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
    pub(crate) analysis: bool,
    /// How long an access token lasts
    #[arg(long, env = "GPS_ACCESS_TOKEN_SECONDS", default_value_t = 900, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=86_400))]
    pub(crate) access_token_seconds: u32,
    /// Whether requests, streams, wrong passwords, new accounts and overload are limited; off is for benchmarks
    #[arg(long, env = "GPS_RATE_LIMIT", default_value = "on", value_name = "on|off")]
    #[arg(value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
    pub(crate) rate_limit: bool,
    /// Requests a second from one player
    #[arg(long, env = "GPS_PLAYER_RATE", default_value = "200", value_name = "N")]
    pub(crate) player_rate: NonZero<u32>,
    /// Requests a second from those at one address who are not logged in
    #[arg(long, env = "GPS_ADDRESS_RATE", default_value = "500", value_name = "N")]
    pub(crate) address_rate: NonZero<u32>,
    /// Take each client's address from X-Forwarded-For; only if nothing but a proxy can reach the port
    #[arg(long, env = "GPS_BEHIND_PROXY", default_value = "off", value_name = "on|off")]
    #[arg(value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
    pub(crate) behind_proxy: bool,
    /// Where Prometheus finds /metrics [default: nowhere]
    #[arg(long, env = "GPS_METRICS_LISTEN", value_name = "ADDRESS")]
    pub(crate) metrics_listen: Option<String>,
    /// How long to go on serving once told to stop, while /readyz sends callers elsewhere
    #[arg(long, env = "GPS_LINGER_SECONDS", default_value_t = 0, value_name = "N")]
    #[arg(value_parser = value_parser!(u64).range(0..=600))]
    pub(crate) linger_seconds: u64,
    /// How long a query may go with no answer from a Postgres that is reached over TCP
    #[arg(long, env = "GPS_QUERY_SECONDS", default_value_t = 60, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub(crate) query_seconds: u64,
    /// Exit when the way to Postgres goes silent; only if something will start the server again
    #[arg(long, env = "GPS_EXIT_WHEN_CUT_OFF", default_value = "off", value_name = "on|off")]
    #[arg(value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
    pub(crate) exit_when_cut_off: bool,
    #[command(flatten)]
    pub(crate) mail: Mail,
    #[command(flatten)]
    pub(crate) backups: Backups,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Backups")]
pub(crate) struct Backups {
    /// A folder in which to keep backups that are taken on a schedule [default: none are taken]
    #[arg(long, env = "GPS_BACKUP_DIR", value_name = "DIR")]
    pub(crate) backup_dir: Option<String>,
    /// The hours between two of them
    #[arg(long, env = "GPS_BACKUP_HOURS", default_value_t = 24, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=8760))]
    pub(crate) backup_hours: u16,
    /// How many of the latest are kept
    #[arg(long, env = "GPS_BACKUP_KEEP", default_value_t = 14, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    pub(crate) backup_keep: u16,
}

#[derive(Args)]
#[command(next_help_heading = "E-mail")]
pub(crate) struct Mail {
    /// The mail server: smtps://NAME:PASSWORD@HOST, or smtp://NAME:PASSWORD@HOST?tls=required
    #[arg(long, env = "GPS_SMTP_URL", value_name = "URL", hide_env_values = true)]
    smtp_url: Option<String>,
    /// Whom mail is from, as in "Oxford Bridge Club <club@example.org>"
    #[arg(long, env = "GPS_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,
    /// The address at which people reach the service, for the links in mail
    #[arg(long, env = "GPS_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
}

impl Mail {
    pub(crate) fn mailer(&self) -> anyhow::Result<Option<Mailer>> {
        let [url, from, site] = [&self.smtp_url, &self.mail_from, &self.public_url]
            .map(|setting| setting.as_deref().unwrap_or_default());
        (!url.is_empty())
            .then(|| Mailer::new(url, from, site))
            .transpose()
            .map_err(anyhow::Error::msg)
    }
}

/// A variable that is set but empty gives one empty name.
fn game(text: &str) -> Result<String, &'static str> {
    let name = text.trim().to_ascii_lowercase();
    let is_known = ["", "yahtzee", "set", "skirmish"].contains(&&*name);
    is_known.then_some(name).ok_or("give any of yahtzee, set and skirmish, with commas between")
}

fn host(text: &str) -> Result<String, &'static str> {
    let is_name = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    let is_host = is_name || text.parse::<std::net::IpAddr>().is_ok();
    is_host.then(|| text.to_owned()).ok_or("give a name or an IP address, with no port")
}

fn peer(text: &str) -> Result<(Role, Uri), String> {
    let (role, url) = text.split_once('=').ok_or("it must be ROLE=URL")?;
    let url = url.parse::<Uri>().ok().filter(|url| url.scheme_str() == Some("http"));
    Ok((Role::from_str(role, true)?, url.ok_or("the URL must be http://HOST:PORT")?))
}
