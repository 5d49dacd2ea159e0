//! `/LOG` and `/ZLOG`.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gps_bridge_files::{Record, decode};
use gps_console::files;

use crate::app::App;

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Readable,
    /// One line of LIN a hand.
    Compact,
}

pub(super) struct Log {
    path: PathBuf,
    /// What it held when it was opened. A client that comes back to a table is told of old hands again.
    earlier: String,
}

impl Log {
    /// With a `+` before its name, what the file holds is kept. So are boards in LIN, in any case.
    fn open(style: Style, typed: &str) -> Result<Self> {
        let path = super::path(typed.trim_start_matches('+').trim_start());
        let bytes = if path.is_file() { files::read(&path)?.1 } else { Vec::new() };
        let mut earlier = decode(&bytes).to_string();
        let holds = |mark: &str| earlier.to_lowercase().contains(mark);
        let is_lin = holds("md|");
        let is_boards =
            holds("[deal ") || holds("<usebio") || is_lin && matches!(style, Style::Readable);
        ensure!(
            !is_boards,
            "{} holds boards, which a log would spoil; /SAVE adds to it",
            path.display()
        );
        if !typed.starts_with('+') && !is_lin {
            earlier.clear();
        }
        earlier.extend((!earlier.is_empty() && !earlier.ends_with('\n')).then_some('\n'));
        // In the encoding that the new hands will have.
        if !path.is_file() || earlier.as_bytes() != bytes {
            files::replace(&path, earlier.as_bytes())?;
        }
        Ok(Self { path, earlier })
    }

    fn write(&self, text: &str) -> Result<()> {
        if self.earlier.contains(text) {
            return Ok(());
        }
        let file = OpenOptions::new().append(true).create(true).open(&self.path);
        file.and_then(|mut file| writeln!(file, "{text}"))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl App {
    /// With no name, it closes the log.
    pub(crate) fn open_log(&mut self, style: Style, typed: &str) -> Result<()> {
        let log = &mut self.files.logs[style as usize];
        let news = match typed {
            "" => {
                format!("{} is closed.", log.take().context("no such log is open")?.path.display())
            }
            _ => format!(
                "Each hand is written to {} as it ends.",
                log.insert(Log::open(style, typed)?).path.display()
            ),
        };
        self.talk.news(news);
        Ok(())
    }

    pub(super) fn log(&mut self, record: &Record) {
        for (log, text) in self.files.logs.iter().zip([Some(record.to_text()), record.to_lin()]) {
            if let Some(Err(cause)) = log.as_ref().zip(text).map(|(log, text)| log.write(&text)) {
                self.talk.trouble(cause);
            }
        }
    }
}
