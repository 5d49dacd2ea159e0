//! The commands of gps skirmish.

#[derive(clap::Subcommand)]
pub enum Command {}

pub async fn run(
    _: gps_console::Output,
    _: Option<String>,
    command: Command,
) -> anyhow::Result<()> {
    match command {}
}
