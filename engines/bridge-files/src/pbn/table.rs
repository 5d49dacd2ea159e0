//! Tags whose value names columns, with rows of cells under them.

use gps_bridge::BySide;
use memchr::memchr2_iter;

use super::game::{Tag, Word};
use crate::problem::{Problems, quoted};
use crate::score;
use crate::text::{find_in_any_case, trim};

pub(super) struct Table<'a> {
    columns: Vec<&'a str>,
    /// The [`bit`] of each column. Most that are looked for are not there, and this says so at once.
    bits: u128,
    words: &'a [Word<'a>],
}

/// A column's place, if the table has it.
pub(super) type Column = Option<usize>;

#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [Word<'a>]);

impl<'a> Table<'a> {
    pub(super) fn new(tag: &'a Tag<'a>) -> Self {
        // A heading such as `+Score_NS\5R` has a sort mark before the name and a width after it.
        let (mut columns, mut start) = (Vec::with_capacity(16), 0);
        for end in memchr2_iter(b';', b'\\', tag.value.as_bytes()).chain([tag.value.len()]) {
            let is_width = tag.value[..start].ends_with('\\');
            let name = trim(&tag.value[start..end]).trim_start_matches(['+', '-']);
            columns.extend(Some(name).filter(|name| !is_width && !name.is_empty()));
            start = end + 1;
        }
        let bits = columns.iter().fold(0, |bits, name| bits | bit(name));
        Self { columns, bits, words: &tag.words }
    }

    #[inline]
    pub(super) fn column(&self, name: &str) -> Column {
        if self.bits & bit(name) == 0 {
            return None;
        }
        self.columns.iter().position(|column| column.eq_ignore_ascii_case(name))
    }

    /// The first of these columns that the table has.
    pub(super) fn first_of(&self, names: &[&str]) -> Column {
        names.iter().find_map(|name| self.column(name))
    }

    /// How many rows its cells could fill.
    pub(super) fn most_rows(&self) -> usize {
        self.words.len() / self.columns.len().max(1)
    }

    /// The rows that have a cell for each column. Any other gets a warning.
    ///
    /// A line may hold several rows, or part of one. But a cell that is lost must not shift all
    /// those after it, so the ends of lines count where the cells alone make no sense.
    pub(super) fn rows(&self, problems: &mut Problems) -> Vec<Row<'a>> {
        let width = self.columns.len();
        let mut rows = Vec::with_capacity(self.most_rows());
        let mut is_tried = false;
        // The cells from `start` to `end` are the lines so far of a row that is not whole.
        let (mut start, mut end) = (0, 0);
        for line in lines(self.words) {
            let is_whole = line.len() == width || line.len().is_multiple_of(width);
            if !is_whole && !std::mem::replace(&mut is_tried, true) && self.flows() {
                return self.words.chunks(width).map(Row).collect();
            }
            while start < end && (is_whole || end - start + line.len() > width) {
                start += self.leave_out(start, problems);
            }
            end += line.len();
            if is_whole || end - start == width {
                rows.extend(self.words[start..end].chunks(width).map(Row));
                start = end;
            }
        }
        while start < end {
            start += self.leave_out(start, problems);
        }
        rows
    }

    /// Warns of the line that starts with this cell, and says how many it has.
    fn leave_out(&self, start: usize, problems: &mut Problems) -> usize {
        let (width, found) =
            (self.columns.len(), lines(&self.words[start..]).next().map_or(1, <[_]>::len));
        problems.warn(
            self.words[start].line,
            format_args!("the table has {width} columns but this line has {found}; it is left out"),
        );
        found
    }

    /// Whether the cells fill whole rows, in which no column has both numbers and words, and no
    /// declarer is a number.
    fn flows(&self) -> bool {
        let width = self.columns.len();
        let is_even = |column: usize| {
            let cells = self.words.chunks(width).filter_map(|row| Row(row).get(Some(column)));
            let mut kinds = cells.filter_map(|cell| match score::figure(cell) {
                Some(_) => Some(true),
                None => {
                    (!cell.ends_with('=') && score::word_entry(cell).is_none()).then_some(false)
                }
            });
            let first = kinds.next().filter(|_| self.column("Declarer") != Some(column));
            kinds.all(|kind| kind == first.unwrap_or(false))
        };
        width > 0 && self.words.len().is_multiple_of(width) && (0..width).all(is_even)
    }

    /// Warns of a column of fines, handicaps or points brought forward, unless all are nothing.
    pub(super) fn warn_of_adjustments(&self, rows: &[Row], problems: &mut Problems) {
        for (column, name) in self.columns.iter().enumerate() {
            let has = |word: &&str| name.starts_with(word) || name.ends_with(word);
            let is_set = |row: &&Row| {
                row.get(Some(column)).is_some_and(|cell| score::figure(cell) != Some(0.0))
            };
            if ["Penalty", "CarryOver", "Carryover", "Adjustment", "Handicap", "Correction"]
                .iter()
                .any(has)
                && let Some(row) = rows.iter().find(is_set)
            {
                let cause = "is not counted in a ranking that is worked out from boards";
                problems.warn(row.line(), format_args!("the column {} {cause}", quoted(name)));
            }
        }
    }
}

/// It is the same in any letter case.
#[inline]
fn bit(name: &str) -> u128 {
    1 << ((name.bytes().next().map_or(0, |first| usize::from(first % 32)) + 19 * name.len()) % 128)
}

fn lines<'a>(words: &'a [Word<'a>]) -> impl Iterator<Item = &'a [Word<'a>]> {
    words.chunk_by(|a, b| a.line == b.line)
}

/// Whether a tag that is not read is a table of results, and not one of times or of analysis.
pub(super) fn holds_results(name: &str, columns: &str) -> bool {
    let is_analysis =
        || ["Action", "Optimum", "DoubleDummy", "Par"].iter().any(|start| name.starts_with(start));
    let has = |word: &&str| find_in_any_case(columns, word).is_some();
    name.ends_with("Table")
        && !is_analysis()
        && ["Score", "IMP", "MP", "VP", "Percentage", "Rank", "Contract"].iter().any(has)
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

    /// Each side's cell.
    #[inline(always)]
    pub(super) fn both(self, [ns, ew]: [Column; 2]) -> BySide<Option<&'a str>> {
        BySide([self.get(ns), self.get(ew)])
    }

    /// The cell, unless it is blank, `-` or question marks.
    #[inline(always)]
    pub(super) fn get(self, column: Column) -> Option<&'a str> {
        self.written(column).filter(|cell| cell.bytes().any(|byte| byte != b'?'))
    }
}
