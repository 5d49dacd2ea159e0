//! The games of a file, whatever its format.

use crate::problem::Problems;
use crate::roster::Roster;
use crate::{Event, ReadError, Record, Warning, boards, limits, lin, pbn, text, usebio};

/// The games of a file in their order, with their travellers and the file's list of pairs.
///
/// A USEBIO file has one game for each board. [`Event`] is the same file seen as results to compare.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordFile {
    /// The games.
    pub records: Vec<Record>,
    /// What was left out or assumed in reading the file.
    pub warnings: Vec<Warning>,
    pub(crate) roster: Roster,
}

pub(crate) enum Format {
    Pbn,
    Lin,
    /// Its outermost tag starts at this byte.
    Usebio(usize),
}

impl Format {
    /// The first line that is of a format decides, since a comment may quote another.
    pub(crate) fn of(text: &str) -> Self {
        for line in text.split(['\n', '\r']).filter(|line| !line.starts_with(['%', ';', '{'])) {
            if pbn::starts_with_tag(line) {
                break;
            } else if let Some(start) = text::find_in_any_case(line, "<usebio") {
                return Self::Usebio(line.as_ptr().addr() - text.as_ptr().addr() + start);
            } else if ["md|", "mb|"].iter().any(|key| text::find_in_any_case(line, key).is_some()) {
                return Self::Lin;
            }
        }
        Self::Pbn
    }
}

impl From<Vec<Record>> for RecordFile {
    fn from(records: Vec<Record>) -> Self {
        Self { records, ..Self::default() }
    }
}

impl RecordFile {
    /// Reads a PBN, LIN or USEBIO file, known by its content. `name` is what messages call it.
    ///
    /// A damaged part gets a warning and the rest still reads. A file that is empty, of another
    /// kind or past one of the [`limits`] is an error.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let mut problems = Problems::new(name);
        let file = Self::parse(bytes, &mut problems)?;
        Ok(Self { warnings: problems.finish(), ..file })
    }

    pub(crate) fn parse(bytes: &[u8], problems: &mut Problems) -> Result<Self, ReadError> {
        if bytes.len() > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(
                problems.refuse(format_args!("the file is larger than the limit of {most} MiB"))
            );
        }
        let mut text = text::decode_only(bytes);
        if text.trim().is_empty() {
            return Err(problems.refuse("the file is empty"));
        }
        // PBN's scanner knows every kind of line end, which saves a copy of the file.
        if !matches!(Format::of(&text), Format::Pbn) {
            text = text::with_line_feeds(text);
        }
        match Format::of(&text) {
            Format::Pbn => pbn::read(&text, problems),
            Format::Lin => lin::read(&text, problems),
            Format::Usebio(start) => usebio::read(&text, start, problems),
        }
    }

    /// The games gathered into boards, ready to tally. `name` is what its further warnings call it.
    pub fn into_event(mut self, name: &str) -> Result<Event, ReadError> {
        let mut problems = Problems::new(name);
        let mut warnings = std::mem::take(&mut self.warnings);
        let event = boards::gather(self, &mut problems)?;
        warnings.extend(problems.finish());
        Ok(Event { warnings, file: name.to_owned(), ..event })
    }

    /// All of it as PBN 2.1 in export format, which reads back the same.
    pub fn to_pbn(&self) -> String {
        pbn::Export(&self.records, &self.roster).to_string()
    }

    /// A line of LIN for each game that has a deal. [`Record::to_lin`] says what it leaves out.
    pub fn to_lin(&self) -> String {
        self.records.iter().filter_map(Record::to_lin).map(|line| line + "\n").collect()
    }

    /// Each game as [`Record::to_text`] gives it, with a blank line between.
    pub fn to_text(&self) -> String {
        let names = self.roster.names_by_id();
        let games = self.records.iter().map(|record| record.text_with(&names));
        games.collect::<Vec<_>>().join("\n")
    }
}
