//! Making a folder that the operator has named.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    // The system would say only "File exists".
    ensure!(!folder.is_file(), "it is a file, and a folder is needed");
    Ok(fs::create_dir_all(folder)?)
}
