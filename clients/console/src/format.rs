//! The formats in which bridge files are written.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pbn,
    Lin,
    #[value(alias = "xml")]
    Usebio,
    Csv,
    #[value(alias = "txt")]
    Text,
    Json,
}

impl Format {
    /// The format that the ending of a file's name stands for, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        Self::from_str(name.rsplit_once('.')?.1, true).ok()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pbn => "PBN",
            Self::Lin => "LIN",
            Self::Usebio => "USEBIO",
            Self::Csv => "CSV",
            Self::Text => "text",
            Self::Json => "JSON",
        })
    }
}
