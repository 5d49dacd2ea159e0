//! `gps-server`: the Global Player Service, and its operator's commands.
//!
//! `serve` starts the `roles` that the `options` name, on a `database` that may be a private
//! `postgres`, and puts them behind one `port`. The `listener` takes connections, each request
//! passes `admission`, and an answer that goes `unread` is dropped.

mod admission;
mod backup;
mod database;
mod database_url;
mod folder;
mod listener;
mod logging;
mod monitoring;
mod options;
mod own_address;
mod port;
mod postgres;
mod probe;
#[cfg(target_os = "linux")]
mod relay;
mod roles;
mod serve;
mod unread;
mod watchdog;

use std::io::{Write, stderr, stdout};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser};
use gps_duplicate::Recount;
use gps_proto::v1::Role;
use sqlx::PgPool;

use crate::database::Database;
use crate::logging::Format;
use crate::options::{Command, Options, Upkeep};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    let options = Options::parse();
    let format = options.log_format;
    logging::start(options.log, format);
    let Err(error) = run(options).await else { return ExitCode::SUCCESS };
    match format {
        Format::Text => drop(writeln!(stderr(), "gps-server: {error:#}")),
        Format::Json => tracing::error!("{error:#}"),
    }
    ExitCode::FAILURE
}

async fn run(Options { command, storage, .. }: Options) -> Result<()> {
    match command {
        Command::Serve(options) => serve::serve(&storage, *options).await,
        Command::Upkeep(command) => {
            let database = Database::existing(&storage).await?;
            let done = upkeep(&database.pool, command).await;
            database.close().await;
            done
        }
        Command::Restore { file } => {
            backup::restore(&storage, &file).await?;
            Ok(writeln!(stdout(), "The backup is restored.")?)
        }
        Command::Migrate => {
            Database::set_up(&storage).await?.close().await;
            Ok(writeln!(stdout(), "The database is ready for this release.")?)
        }
        Command::Probe(address) => probe::probe(&address.listen),
        Command::Manual(manual) => manual.write(Options::command()),
    }
}

async fn upkeep(db: &PgPool, command: Upkeep) -> Result<()> {
    let news = match command {
        Upkeep::Check => {
            let mut recount = gps_duplicate::recount(db).await?;
            recount.faults.extend(gps_clubs::recount(db).await?);
            recount.faults.extend(gps_tournaments::check(db).await?);
            recount.faults.extend(gps_archive::check(db).await?);
            recount.faults.extend(gps_house::check(db).await?);
            recount.faults.extend(gps_hill::check(db).await?);
            let gps_ratings::Recount { fitted, waiting, faults } = gps_ratings::recount(db).await?;
            recount.faults.extend(faults);
            report(recount)?;
            format!(
                "The stored ratings equal a new fit (fitted: {fitted}, waiting for a fit: {waiting})."
            )
        }
        Upkeep::Backup { file } => return backup::backup(db, &file).await,
        Upkeep::Grant { name, role } => {
            let name = gps_players::grant(db, &name, Role::named(&role)).await?;
            format!("{name} now has the role {role}.")
        }
        Upkeep::ResetPassword { name } => gps_players::reset_password(db, &name).await?,
        Upkeep::RotateKeys { leaked } => {
            gps_players::rotate_keys(db, leaked).await?;
            let tokens =
                if leaked { "are refused, and so are bots' keys" } else { "last their time" };
            format!("The keys are replaced. The access tokens that are out {tokens}.")
        }
    };
    Ok(writeln!(stdout(), "{news}")?)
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
