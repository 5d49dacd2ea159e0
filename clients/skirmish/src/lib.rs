//! The commands of `gps skirmish`.
//!
//! `options` is the command line. `folder` reads and writes a fleet's files, `local` has the commands
//! that need no service, `hill` those that do, and `watch` draws a battle.

mod folder;
mod hill;
mod local;
mod options;
mod report;
mod watch;

use anyhow::Result;
use gps_console::Output;
pub use options::Command;

use crate::options::Online;

pub async fn run(out: Output, url: Option<String>, command: Command) -> Result<()> {
    match command {
        Command::New { folder, from } => {
            local::new(out, &folder, &local::fleet(&url, &from).await?)
        }
        Command::Check { paths } => local::check(out, &paths),
        Command::Run(options) => local::run(out, &url, options).await,
        Command::Online(command) => {
            let client = gps_console::connect(url.clone())?;
            let done = match command {
                Online::Submit { fleet, no_wait } => {
                    hill::submit(out, &client, &local::fleet(&url, &fleet).await?, no_wait).await
                }
                Online::Withdraw => hill::withdraw(out, &client).await,
                Online::Hill => hill::standings(out, &client).await,
                Online::Pairings { fleet, opponent } => {
                    hill::pairings(out, &client, fleet, opponent).await
                }
                Online::Replay(options) => hill::replay(out, &client, options).await,
            };
            done.map_err(|error| gps_console::explain(&client, error))
        }
    }
}
