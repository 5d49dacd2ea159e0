//! Reading the files that a command names.

use std::fs::File;
use std::io::{Read, stdin};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gps_bridge_files::limits::FILE_BYTES;

/// A file's name for messages, and its bytes.
pub(crate) fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let is_piped = path == Path::new("-");
    let name = if is_piped { "standard input".to_owned() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let mut fill =
        |source: &mut dyn Read| source.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    let read =
        if is_piped { fill(&mut stdin()) } else { File::open(path).and_then(|mut f| fill(&mut f)) };
    let size = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        size <= FILE_BYTES,
        "{name}: the file is larger than the limit of {} MiB",
        FILE_BYTES >> 20
    );
    Ok((name, bytes))
}
