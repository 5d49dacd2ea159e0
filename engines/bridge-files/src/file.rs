//! The games of a file, whatever its format.

mod format;

pub(crate) use self::format::Format;
use crate::problem::Problems;
use crate::roster::Roster;
use crate::{Event, ReadError, Record, Warning, boards, limits, lin, pbn, recap, text, usebio};

/// The games of a file in their order, with their travellers and the file's list of pairs.
///
/// A USEBIO file has one game for each board, and one for each play in it. [`Event`] is the same file seen as results to compare.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordFile {
    /// The games.
    pub records: Vec<Record>,
    /// What was left out or assumed in reading the file.
    pub warnings: Vec<Warning>,
    pub(crate) roster: Roster,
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
        let [file] = <[Self; 1]>::try_from(Self::parse(bytes, &mut problems)?).map_err(|all| {
            let count = all.len();
            let cause = format!("the file has the rankings of {count} events, and no boards");
            problems.refuse(format_args!("{cause}; to convert it, --event N picks one"))
        })?;
        Ok(Self { warnings: problems.finish(), ..file })
    }

    /// One for each of the file's events.
    pub(crate) fn parse(bytes: &[u8], problems: &mut Problems) -> Result<Vec<Self>, ReadError> {
        if bytes.len() > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(
                problems.refuse(format_args!("the file is larger than the limit of {most} MiB"))
            );
        }
        let mut text = text::decode_only(bytes, problems);
        if text.trim().is_empty() {
            return Err(problems.refuse("the file is empty"));
        }
        if recap::has_headings(&text) {
            return recap::read(&text, problems);
        }
        // PBN's scanner knows every kind of line end, which saves a copy of the file.
        let mut format = Format::of(&text);
        if !matches!(format, Format::Pbn) {
            text = text::with_line_feeds(text);
            format = Format::of(&text);
        }
        let file = match format {
            Format::Pbn => {
                return pbn::read(&text, problems).map_err(|error| {
                    format::what_else(&text).map_or(error, |cause| problems.refuse(cause))
                });
            }
            Format::Lin => lin::read(&text, problems),
            Format::Usebio(start) => usebio::read(&text, start, problems),
        };
        Ok(vec![file?])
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
        lin::write(&self.records)
    }

    /// Each game as [`Record::to_text`] gives it, with a blank line between.
    pub fn to_text(&self) -> String {
        let names = self.roster.names_by_id();
        let games = self.records.iter().map(|record| record.text_with(&names));
        games.collect::<Vec<_>>().join("\n")
    }
}
