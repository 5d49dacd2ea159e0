//! `gps`: the Global Player Service from a terminal.
//!
//! `options` is the command line, and each other file is a group of commands.

mod account;
mod boards;
mod clubs;
mod convert;
mod correct;
mod events;
mod guests;
mod help;
mod import;
mod ladders;
mod lobby;
mod moderation;
mod movement;
mod options;
mod people;
mod ranks;
mod rate;
mod rating;
mod reading;
mod replay;
mod reports;
mod set;
mod tally;
mod tournaments;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use gps_console::{Output, exit};
use gps_sdk::Client;
use tonic::Code;

use crate::options::{Command, Online, Options};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let arguments = Vec::from_iter(arguments);
    match gps_tui::Options::parse(&arguments) {
        None => run_command(),
        Some(Ok(options)) => exit("gps", play(options)),
        Some(Err(_)) if arguments.iter().any(|flag| flag == "-h" || flag == "--help") => {
            help::of_play()
        }
        Some(Err(cause)) => help::refuse_play(&cause),
    }
}

#[tokio::main(worker_threads = 2)]
async fn play(options: gps_tui::Options) -> Result<()> {
    gps_tui::run(options).await
}

#[tokio::main(flavor = "current_thread")]
async fn run_command() -> ExitCode {
    let Options { command, url, json } = help::parse();
    let out = Output::new(json);
    exit(
        "gps",
        match command {
            // The full-screen client has taken every line on which nothing but `--url` comes first.
            Command::Play { .. } => {
                return help::refuse_play("the full-screen client has no --json");
            }
            Command::Tally(options) => tally::run(out, options),
            Command::Rate(options) => rate::run(out, options),
            Command::Convert(options) => convert::convert(out, options),
            Command::Shuffle(options) => convert::shuffle(out, options),
            Command::Movement(options) => movement::run(out, &options),
            Command::Replay(options) => replay::run(out, options).await,
            Command::Robots(command) => gps_robot_cli::run(out, command),
            Command::TableManager(options) => gps_table_manager::run(out, url, options).await,
            Command::Set(command) => return set::run(out, &command),
            Command::Skirmish(command) => gps_skirmish_cli::run(out, url, command).await,
            Command::Manual(manual) => manual.write(Options::command()),
            Command::Online(command) => online(out, url, command).await,
        },
    )
}

async fn online(out: Output, url: Option<String>, command: Online) -> Result<()> {
    let client = gps_console::connect(url)?;
    let logs_in = matches!(command, Online::Login { .. });
    run(out, &client, command).await.map_err(|error| match error.downcast_ref() {
        Some(gps_sdk::Error::Refused(status))
            if logs_in && status.code() == Code::Unauthenticated =>
        {
            error
        }
        _ => gps_console::explain(&client, error),
    })
}

async fn run(out: Output, client: &Client, command: Online) -> Result<()> {
    match command {
        Online::Register { name, details, bot, invitation } => {
            account::register(out, client, name, details, bot, invitation).await
        }
        Online::Login { name } => account::log_in(out, client, &name).await,
        Online::Logout => account::log_out(out, client).await,
        Online::Password => account::change_password(out, client).await,
        Online::Profile { details, privacy } => {
            account::profile(out, client, details, privacy).await
        }
        Online::ConfirmEmail { link } => account::confirm_email(out, client, link).await,
        Online::ForgotPassword { name } => account::forgot_password(out, client, name).await,
        Online::SetPassword { link } => account::set_password(out, client, &link).await,
        Online::Clubs(options) => clubs::all(out, client, options).await,
        Online::Club(options) => clubs::one(out, client, options).await,
        Online::Correct(options) => correct::run(out, client, options).await,
        Online::Admin(action) => moderation::run(out, client, action).await,
        Online::Export => account::export(client).await,
        Online::DeleteAccount { name } => account::delete(out, client, &name).await,
        Online::Keys { new, revoke } => account::keys(out, client, new, revoke).await,
        Online::Tables => lobby::tables(out, client).await,
        Online::Players { host } => lobby::players(out, client, host).await,
        Online::Lobby { action } => people::run(out, client, action).await,
        Online::Tournaments { action } => tournaments::run(out, client, action).await,
        Online::Whois { name } => ranks::whois(out, client, name).await,
        Online::Scoreboard(options) => ranks::scoreboard(out, client, options).await,
        Online::Rating(options) => rating::run(out, client, options).await,
        Online::Results(options) => boards::results(out, client, options).await,
        Online::Board { id } => boards::board(out, client, id).await,
        Online::Import(options) => import::run(out, client, options).await,
        Online::Guests(options) => guests::run(out, client, options).await,
        Online::Ladders { action } => ladders::run(out, client, action).await,
        Online::Events(options) => events::run(out, client, options).await,
    }
}
