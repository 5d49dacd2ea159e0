//! The commands gps analyse and gps autoplay.

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(_: gps_console::Output, command: Command) -> anyhow::Result<()> {
    match command {}
}
