//! `/LOG` and `/ZLOG`.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use gps_bridge_files::{Record, decode};
use gps_console::{Format, files, saving};

use super::path::path;

#[derive(Clone, Copy)]
pub(crate) enum LogStyle {
    Readable,
    /// One line of LIN a hand.
    Compact,
}

pub(crate) struct Log {
    pub(crate) path: PathBuf,
    /// Text, LIN or PBN.
    format: Format,
    /// What the file held when it was opened. A client that rejoins a table is sent its old hands
    /// again, and must not log them twice.
    earlier: String,
}

impl Log {
    /// With a `+` before its name, what the file holds is kept. So are boards in LIN, in any case.
    /// A name that ends in `.lin` or `.pbn` gets that format, whatever the style.
    pub(crate) fn open(style: LogStyle, typed: &str) -> Result<Self> {
        let path = path(typed.trim_start_matches('+').trim_start());
        let format = match (Format::of_path(&path), style) {
            (None | Some(Format::Text), LogStyle::Readable) => Format::Text,
            (None | Some(Format::Text), LogStyle::Compact) => Format::Lin,
            (Some(format @ (Format::Lin | Format::Pbn)), _) => format,
            (Some(format), _) => {
                bail!("a log cannot be {format}, as {} would be; /SAVE writes that", path.display())
            }
        };
        let bytes = if path.is_file() { files::read(&path)?.1 } else { Vec::new() };
        let mut earlier = decode(&bytes).to_string();
        let holds = |mark: &str| earlier.to_lowercase().contains(mark);
        let is_lin = holds("md|");
        let is_pbn = holds("[deal ");
        if is_pbn && format == Format::Pbn && typed.starts_with('+') {
            return Ok(Self { path, format, earlier: String::new() });
        }
        let is_boards = is_pbn || holds("<usebio") || is_lin && format != Format::Lin;
        ensure!(
            !is_boards,
            "{} holds boards, which a log would spoil; /SAVE adds to it",
            path.display()
        );
        if !typed.starts_with('+') && !is_lin {
            earlier.clear();
        }
        earlier.extend((!earlier.is_empty() && !earlier.ends_with('\n')).then_some('\n'));
        // The old text is rewritten as UTF-8, which the new hands will be in.
        if !path.is_file() || earlier.as_bytes() != bytes {
            files::replace(&path, earlier.as_bytes())?;
        }
        Ok(Self { path, format, earlier })
    }

    pub(crate) fn write(&self, hand: &Record) -> Result<()> {
        let text = match self.format {
            Format::Pbn => return saving::games(&self.path, &vec![hand.clone()].into()),
            Format::Lin => hand.to_lin(),
            _ => Some(hand.to_text()),
        };
        let Some(text) = text.filter(|text| !self.earlier.contains(text)) else { return Ok(()) };
        let file = OpenOptions::new().append(true).create(true).open(&self.path);
        file.and_then(|mut file| writeln!(file, "{text}"))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
