//! Tags whose value names columns, with rows of cells under them.

use super::game::{Tag, Word};
use crate::problem::Problems;
use crate::text::trim;

pub(super) struct Table<'a> {
    columns: Vec<&'a str>,
    words: &'a [Word<'a>],
}

/// A column's place, if the table has it.
pub(super) type Column = Option<usize>;

#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [Word<'a>]);

impl<'a> Table<'a> {
    pub(super) fn new(tag: &'a Tag<'a>) -> Self {
        // A heading such as `+Score_NS\5R` has a sort mark before the name and a width after it.
        let name = |heading: &'a str| {
            let width = heading.bytes().position(|byte| byte == b'\\').unwrap_or(heading.len());
            trim(&heading[..width]).trim_start_matches(['+', '-'])
        };
        Self {
            columns: tag.value.split(';').map(name).filter(|name| !name.is_empty()).collect(),
            words: &tag.words,
        }
    }

    pub(super) fn column(&self, name: &str) -> Column {
        self.columns.iter().position(|column| column.eq_ignore_ascii_case(name))
    }

    /// How many rows its cells could fill.
    pub(super) fn most_rows(&self) -> usize {
        self.words.len() / self.columns.len().max(1)
    }

    /// The rows that have a cell for each column. Any other gets a warning.
    pub(super) fn rows(&self, problems: &mut Problems) -> Vec<Row<'a>> {
        let width = self.columns.len();
        let mut rows = Vec::with_capacity(self.most_rows());
        for cells in self.words.chunk_by(|a, b| a.line == b.line) {
            if cells.len() == width {
                rows.push(Row(cells));
            } else if cells.len().is_multiple_of(width) {
                rows.extend(cells.chunks(width).map(Row));
            } else {
                let found = cells.len();
                problems.warn(
                    cells[0].line,
                    format_args!(
                        "the table has {width} columns but this line has {found}; it is left out"
                    ),
                );
            }
        }
        rows
    }
}

impl<'a> Row<'a> {
    pub(super) fn line(self) -> usize {
        self.0[0].line
    }

    /// The cell as written, unless it is blank or `-`.
    #[inline]
    pub(super) fn written(self, column: Column) -> Option<&'a str> {
        Some(trim(&self.0[column?].text))
            .filter(|cell| !matches!(cell.as_bytes(), b"" | b"-" | b"--"))
    }

    /// The cell, unless it is blank, `-` or question marks.
    #[inline]
    pub(super) fn get(self, column: Column) -> Option<&'a str> {
        self.written(column).filter(|cell| cell.bytes().any(|byte| byte != b'?'))
    }
}
