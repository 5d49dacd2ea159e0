//! Reading a file or standard input, a piece at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal, Read, stdin};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use gps_yahtzee::{Entry, Game, Reader, Rules};

use crate::Run;

pub(crate) struct Source {
    pub(crate) name: String,
    /// Known only for an ordinary file.
    pub(crate) length: Option<u64>,
    pub(crate) bytes: BufReader<Box<dyn Read + Send>>,
}

impl Source {
    /// Standard input if there is no path, or it is `-`.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let (name, length, bytes): (_, _, Box<dyn Read + Send>) = match path {
            Some(path) if path != "-" => {
                let name = path.display().to_string();
                let file = File::open(path).with_context(|| name.clone())?;
                let facts = file.metadata().ok().filter(|facts| facts.is_file());
                (name, facts.map(|facts| facts.len()), Box::new(file))
            }
            _ => {
                if stdin().is_terminal() {
                    gps_console::complain("yzl: reading from the keyboard; Ctrl-D ends it");
                }
                ("standard input".to_owned(), None, Box::new(stdin()))
            }
        };
        Ok(Self { name, length, bytes: BufReader::with_capacity(1 << 16, bytes) })
    }
}

/// The games of a log.
pub(crate) struct Games {
    pub(crate) source: Source,
    /// How many of its bytes have been read.
    pub(crate) read: u64,
    reader: Reader,
    ended: bool,
    games: u64,
    debug: bool,
}

impl Games {
    pub(crate) fn open(run: &Run, path: Option<&Path>) -> Result<Self> {
        let (source, reader) = (Source::open(path)?, Reader::default());
        Ok(Self { source, read: 0, reader, ended: false, games: 0, debug: run.debug })
    }

    /// The next game, which some rules allow.
    pub(crate) fn next(&mut self) -> Result<Option<Entry>> {
        let Source { name, bytes, .. } = &mut self.source;
        loop {
            if let Some(entry) = self.reader.take().map_err(|cause| anyhow!("{name}: {cause}"))? {
                self.games = entry.number;
                return Ok(Some(entry));
            } else if self.ended {
                if std::mem::take(&mut self.debug) {
                    let form = if self.reader.is_text() { "text" } else { "binary" };
                    let (games, read) = (gps_text::count(self.games, "game"), self.read);
                    gps_console::complain(format_args!(
                        "yzl: debug: {name}: {games} in {read} bytes of {form}"
                    ));
                }
                return Ok(None);
            }
            let piece = bytes.fill_buf().with_context(|| name.clone())?;
            let length = piece.len();
            self.ended = length == 0;
            if self.ended {
                self.reader.end()
            } else {
                self.reader.push(piece)
            }
            bytes.consume(length);
            self.read += length as u64;
        }
    }

    /// The next game, which these rules must allow.
    pub(crate) fn next_under(&mut self, rules: Rules) -> Result<Option<(Entry, Game)>> {
        let Some(entry) = self.next()? else { return Ok(None) };
        let game = entry.replay(rules).map_err(|cause| anyhow!("{}: {cause}", self.source.name))?;
        Ok(Some((entry, game)))
    }
}
