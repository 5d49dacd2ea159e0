//! Rankings with no boards, as rows of a spreadsheet.
//!
//! The rows are gone through twice: first for what holds for the whole file, and then to read them.

mod columns;
mod days;
mod figures;
mod ranking;
mod sheet;

use std::collections::HashMap;
use std::path::Path;

use time::Date;

use self::columns::Column;
use self::days::Order;
use self::ranking::Ranking;
use self::sheet::{Row, Sheet};
use crate::problem::{At, Problems, quoted};
use crate::text::{short_text, with_line_feeds};
use crate::{ReadError, Record, RecordFile, limits};

/// Whether the text starts with the headings of a recap.
pub(crate) fn has_headings(text: &str) -> bool {
    Sheet::find(text).is_some()
}

/// A file of one list of pairs, players or teams for each event.
pub(crate) fn read(text: &str, problems: &mut Problems) -> Result<Vec<RecordFile>, ReadError> {
    let sheet = Sheet::find(text).ok_or_else(|| problems.refuse("the file has no headings"))?;
    let missing = sheet.columns.missing();
    if !missing.is_empty() {
        let missing = missing.join(" and no column ");
        return Err(problems.refuse(format_args!("the recap has no column {missing}")));
    }
    let text = with_line_feeds(text.into());
    let whole = Whole::survey(&sheet, &text, problems)?;
    let mut events = Events::default();
    let mut first_fault = None;
    sheet.each_row(&text, problems, |row, problems| {
        if let Err(cause) = events.add(&row, &whole, &sheet, problems) {
            match row.cells.as_slice().trim_end().matches('\n').count() {
                0 => problems.warn(row.line, format_args!("{cause}; the row is left out")),
                more => {
                    let span = format!(
                        "a quote makes one row of lines {} to {}",
                        row.line,
                        row.line + more
                    );
                    problems.warn(row.line, format_args!("{span}, and {cause}; they are left out"));
                }
            }
            first_fault.get_or_insert((row.line, cause));
        }
        problems.limit(events.rankings.len(), limits::SESSIONS, "events")
    })?;
    let files = events.rankings.into_iter().filter_map(|ranking| ranking.finish(problems));
    match (Vec::from_iter(files), first_fault) {
        (files, _) if !files.is_empty() => Ok(files),
        (_, None) => Err(problems.refuse("the recap has no rows under its headings")),
        (_, Some((line, cause))) => Err(problems
            .refuse(format_args!("no row of the recap can be read; on line {line}, {cause}"))),
    }
}

/// What holds for every row of a file.
struct Whole {
    order: Order,
    has_dates: bool,
    /// It is 100 where a spreadsheet saved 52% as 0.52.
    scale: f64,
    /// The title of an event that has none.
    title: String,
    players: Vec<usize>,
    has_team_names: bool,
}

impl Whole {
    fn survey(sheet: &Sheet, text: &str, problems: &mut Problems) -> Result<Self, ReadError> {
        let (mut order, mut has_dates, mut rows) = (Order::default(), false, 0);
        let (mut has_fraction, mut has_percentage) = (false, false);
        let (mut unread, mut filled) = (sheet.columns.unread(), Vec::new());
        sheet.each_row(text, problems, |row, problems| {
            if let Some(date) = row.get(Column::Date) {
                order.note(date, row.line);
                has_dates = true;
            }
            if let Some(cell) = row.get(Column::Percent)
                && let Some(percent) = figures::number(cell)
            {
                has_fraction |= 0.0 < percent && percent < 1.0;
                has_percentage |= percent > 1.0 || cell.ends_with('%');
            }
            let within = unread.partition_point(|&place| place < row.cells.len());
            filled.extend(
                unread.extract_if(..within, |&mut place| !row.cells[place].trim().is_empty()),
            );
            rows += 1;
            problems.limit(rows, limits::ENTRIES, "rows")
        })?;
        order.check(problems);
        for name in filled.into_iter().map(|place| sheet.columns.name(place)) {
            problems.warn(
                sheet.line,
                format_args!("column {name} is not one of a recap's; it is left out"),
            );
        }
        let scale = if has_fraction && !has_percentage { 100.0 } else { 1.0 };
        let stem = Path::new(problems.file()).file_stem().unwrap_or_default().to_string_lossy();
        let title = short_text(&stem, sheet.line, problems);
        Ok(Self {
            order,
            has_dates,
            scale,
            title,
            players: sheet.columns.players(),
            has_team_names: sheet.columns.has(Column::TeamName),
        })
    }
}

/// The date, session and title.
type Key = (Option<Date>, String, String);

#[derive(Default)]
struct Events {
    rankings: Vec<Ranking>,
    places: HashMap<Key, usize>,
}

impl Events {
    fn add(
        &mut self,
        row: &Row,
        whole: &Whole,
        sheet: &Sheet,
        problems: &mut Problems,
    ) -> Result<(), String> {
        let beyond = row.cells.iter().skip(sheet.columns.width());
        if let Some(cell) = beyond.map(str::trim).find(|cell| !cell.is_empty()) {
            let cause = format!("{} is under no heading", quoted(cell));
            // A decimal comma outside quotes cuts a figure in two. Anything else is a remark.
            if figures::number(cell).is_some() {
                return Err(cause);
            }
            problems.warn(row.line, format_args!("{cause}; the cell is left out"));
        }
        let date = match row.get(Column::Date) {
            Some(cell) => Some(
                whole
                    .order
                    .read(cell)
                    .ok_or_else(|| format!("{} is not a date such as 2026-12-31", quoted(cell)))?,
            ),
            None if whole.has_dates => return Err("there is no date".to_owned()),
            None => None,
        };
        let mut text = |column| Some(short_text(row.get(column)?, row.line, problems));
        let session = text(Column::Session).unwrap_or_default();
        let title = text(Column::Title).unwrap_or_else(|| whole.title.clone());
        let place = *self.places.entry((date, session, title)).or_insert_with_key(|key| {
            let (date, session, title) = key.clone();
            let heading = Record { title, date, session, at: At(row.line), ..Record::default() };
            self.rankings.push(Ranking::new(heading));
            self.rankings.len() - 1
        });
        self.rankings[place].add(row, whole, problems)
    }
}
