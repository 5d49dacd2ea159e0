//! Finding a recap's headings, and the rows under them.

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

use super::columns::{Column, Columns};
use crate::ReadError;
use crate::problem::Problems;
use crate::spreadsheet::unguarded;

/// A title, a few notes and Excel's `sep=;` may stand above the headings, within so many bytes.
const HEAD_BYTES: usize = 16 << 10;
const HEAD_LINES: usize = 20;
/// Without a limit, one row of nothing but separators would take eight times its size in memory.
const ROW_BYTES: u64 = 1 << 20;

/// A file of rows under headings that we know.
pub(super) struct Sheet {
    pub(super) columns: Columns,
    /// The line of the headings, from 1.
    pub(super) line: usize,
    separator: u8,
}

/// A row that is not blank.
pub(super) struct Row<'a> {
    /// From 1.
    pub(super) line: usize,
    pub(super) cells: &'a StringRecord,
    columns: &'a Columns,
}

impl Sheet {
    /// The separator is whichever gives the most of our headings.
    pub(super) fn find(text: &str) -> Option<Self> {
        let head = text[..text.floor_char_boundary(HEAD_BYTES)].replace("\r\n", "\n");
        // The heading of a PBN table has some of the same words, and so may the names in LIN.
        let is_other_format =
            |line: &str| line.trim_start().starts_with(['[', '%', '<', '{']) || line.contains('|');
        let lines = head.split(['\n', '\r']).take(HEAD_LINES);
        let lines = (1..).zip(lines.take_while(|line| !is_other_format(line)));
        let mut lines = lines.filter(|(_, text)| !text.trim().is_empty());
        lines.find_map(|(line, text)| {
            let sheets = b",;\t".iter().filter_map(|&separator| {
                let headings = reader(text, separator).records().next()?.ok()?;
                Some(Self { columns: Columns::new(&headings), line, separator })
            });
            let sheet = sheets.max_by_key(|sheet| sheet.columns.known())?;
            // Further down, a few of our words may be no more than a sentence of a mail.
            (sheet.columns.known() >= if line == 1 { 2 } else { 3 }).then_some(sheet)
        })
    }

    /// Visits each row under the headings. The lines of `text` end with `\n`.
    pub(super) fn each_row(
        &self,
        text: &str,
        problems: &mut Problems,
        mut visit: impl FnMut(Row, &mut Problems) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let body = text.splitn(self.line + 1, '\n').nth(self.line).unwrap_or("");
        let mut reader = reader(body, self.separator);
        let mut cells = StringRecord::new();
        loop {
            // The reader's position is before the empty lines that it is about to skip.
            let position = reader.position();
            let rest = body.bytes().skip(position.byte() as usize);
            let empty = rest.take_while(|&byte| byte == b'\n').count();
            let line = self.line + position.line() as usize + empty;
            reader.get_mut().set_limit(ROW_BYTES + empty as u64);
            let is_row = reader.read_record(&mut cells);
            if reader.get_ref().limit() == 0 {
                let cause = "is longer than the limit of 1 MiB; a quote may have been left open";
                return Err(problems.refuse(format_args!("the row on line {line} {cause}")));
            }
            if !is_row.map_err(|error| problems.refuse(error))? {
                return Ok(());
            }
            // Files that were joined end to end repeat their headings.
            if cells.iter().any(|cell| !is_blank(cell)) && !self.columns.are(&cells) {
                visit(Row { line, cells: &cells, columns: &self.columns }, problems)?;
            }
        }
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<Take<&[u8]>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    builder.from_reader(text.as_bytes().take(ROW_BYTES))
}

impl<'a> Row<'a> {
    /// The cell, unless it is blank.
    pub(super) fn get(&self, column: Column) -> Option<&'a str> {
        let cell = self.cells.get(self.columns.place(column)?)?;
        Some(unguarded(cell.trim())).filter(|cell| !cell.is_empty())
    }
}

/// Old programs end a file with a control character.
fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| c.is_whitespace() || c.is_control())
}
