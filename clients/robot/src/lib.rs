//! The commands `gps analyse` and `gps autoplay`, which need no service, and the analysis that
//! `gps replay` shows.

mod analyse;
mod autoplay;
mod cores;
mod study;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gps_bridge_files::RecordFile;
use gps_console::{Output, files, games, warn};
pub use study::{Studied, Study};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show each deal's makeable contracts and par, and the cards that gave up tricks
    #[command(alias = "analyze")]
    Analyse {
        /// A PBN, LIN or USEBIO file, or - for standard input
        file: PathBuf,
    },
    /// Have four robots bid and play a file's deals
    Autoplay(autoplay::Options),
}

pub fn run(out: Output, command: Command) -> Result<()> {
    match command {
        Command::Analyse { file } => analyse::run(out, &file),
        Command::Autoplay(options) => autoplay::run(out, &options),
    }
}

/// Reads a file, and fails unless it has at least one deal.
fn read(path: &Path) -> Result<RecordFile> {
    let (file, name) = (games::read(path)?, files::name(path));
    let undealt = file.records.iter().filter(|record| record.deal.is_none()).count();
    ensure!(undealt < file.records.len(), "{name}: the file has no deal with all four hands");
    if undealt > 0 {
        warn(format_args!("{name}: left out {} with no deal", gps_text::count(undealt, "game")));
    }
    Ok(file)
}
