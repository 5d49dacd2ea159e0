//! `gps-server`: the Global Player Service, and its operator's commands.
//!
//! `serve` starts the `roles` that the `options` name, on a `database` that may be a private
//! `postgres`, and puts them behind one `port`.

mod database;
mod listener;
mod options;
mod port;
mod postgres;
mod roles;
mod serve;

use std::io::{Write, stderr, stdout};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use gps_duplicate::Recount;
use gps_proto::v1::Role;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::database::Database;
use crate::options::{Command, Options};

#[tokio::main]
async fn main() -> ExitCode {
    let options = Options::parse();
    let levels =
        Targets::new().with_default(options.log.min(Level::WARN)).with_target("gps", options.log);
    let log = tracing_subscriber::fmt::layer().with_writer(stderr);
    tracing_subscriber::registry().with(log).with(levels).init();
    match run(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(stderr(), "gps-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(Options { command, storage, .. }: Options) -> Result<()> {
    match command {
        Command::Serve(options) => serve::serve(&storage, options).await,
        Command::Grant { name, role } => {
            let database = Database::existing(&storage).await?;
            let name = gps_players::grant(&database.pool, &name, Role::named(&role)).await;
            database.close().await;
            Ok(writeln!(stdout(), "{} now has the role {role}.", name?)?)
        }
        Command::Check => {
            let database = Database::existing(&storage).await?;
            let recount = gps_duplicate::recount(&database.pool).await;
            database.close().await;
            report(recount?)
        }
    }
}

fn report(Recount { boards, waiting, totals, faults }: Recount) -> Result<()> {
    let mut out = stdout();
    for fault in &faults {
        writeln!(out, "{fault}")?;
    }
    if !faults.is_empty() {
        bail!("the stored totals differ from a recount (faults: {})", faults.len());
    }
    let figures = format!("totals: {totals}, boards: {boards}, waiting for the scorer: {waiting}");
    Ok(writeln!(out, "The stored totals equal a full recount ({figures}).")?)
}
