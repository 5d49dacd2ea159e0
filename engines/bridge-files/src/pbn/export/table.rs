//! A tag that names columns, with rows of cells under it.

use std::fmt::{self, Write};

use super::{LINE_BYTES, line, string};

/// One very long cell must not widen all the others.
const WIDEST: usize = 40;

pub(super) struct Table<'a, Row> {
    rows: &'a [Row],
    columns: Vec<(String, Vec<Option<String>>)>,
}

impl<'a, Row> Table<'a, Row> {
    pub(super) fn new(rows: &'a [Row]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    /// Adds a column, if it has something in it.
    pub(super) fn column(&mut self, name: &str, cell: impl Fn(&'a Row) -> Option<String>) {
        if self.rows.iter().any(|row| cell(row).is_some()) {
            self.columns.push((name.to_owned(), self.rows.iter().map(cell).collect()));
        }
    }

    /// The columns are lined up, unless that would make a line too long.
    pub(super) fn write(&self, f: &mut dyn Write, name: &str) -> fmt::Result {
        if self.columns.is_empty() {
            return Ok(());
        }
        let widths = Vec::from_iter(self.columns.iter().map(|(_, cells)| {
            cells.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1).min(WIDEST)
        }));
        let heading = |is_lined_up| {
            let names = self.columns.iter().zip(&widths).map(|((name, _), width)| {
                if is_lined_up { format!("{name}\\{width}R") } else { name.clone() }
            });
            format!("[{name} \"{}\"]", Vec::from_iter(names).join(";"))
        };
        let cells = |row: usize| {
            self.columns
                .iter()
                .map(move |(_, cells)| cells[row].as_deref().unwrap_or("-"))
                .zip(&widths)
        };
        let padded =
            |(cell, width): (&str, &usize)| cell.len() + width.saturating_sub(cell.chars().count());
        let fits = |row| cells(row).map(padded).sum::<usize>() + widths.len() - 1 <= LINE_BYTES;
        let is_lined_up = heading(true).len() <= LINE_BYTES && (0..self.rows.len()).all(fits);
        writeln!(f, "{}", heading(is_lined_up))?;
        (0..self.rows.len()).try_for_each(|row| {
            let pad = |(cell, &width)| format!("{cell:>0$}", if is_lined_up { width } else { 0 });
            line(f, cells(row).map(pad))
        })
    }
}

/// Quotes are kept for what is not a plain number.
pub(super) fn id(text: &str) -> String {
    match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        true => text.to_owned(),
        false => string(text),
    }
}

/// The cell of a row that has no value, where without the column it would take its game's tag.
pub(super) fn own_blank(tag: Option<&str>) -> Option<String> {
    tag.map(|_| "-".to_owned())
}
