//! CSV that a spreadsheet opens safely.

use std::borrow::Cow;

use csv::{QuoteStyle, Terminator, WriterBuilder};

pub use crate::writing::recap;

/// Without this at the start of a file, Excel takes UTF-8 for the local code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Rows as CSV (RFC 4180). A cell that a spreadsheet would take for a formula is kept as text by
/// an apostrophe in front of it. A number stays a number.
///
/// ```
/// let rows = [["name", "imps"], ["=Ann, Bo", "-3.5"]];
/// assert_eq!(gps_bridge_files::spreadsheet::csv(rows), "name,imps\r\n\"'=Ann, Bo\",-3.5\r\n");
/// ```
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> String {
    let rows = rows.into_iter().map(|row| {
        row.into_iter().map(|cell| match cell.as_ref() {
            number if is_number(number) => number.to_owned(),
            text => guarded(text).into_owned(),
        })
    });
    write(rows, QuoteStyle::Necessary)
}

/// One cell of text, which is in quotes whatever it holds and is never a formula.
///
/// ```
/// assert_eq!(gps_bridge_files::spreadsheet::quoted("-7"), "\"'-7\"");
/// ```
pub fn quoted(text: &str) -> String {
    write([[guarded(text).into_owned()]], QuoteStyle::Always).trim_end().to_owned()
}

/// A cell as it was before it was kept from being a formula.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Text that only looks guarded is guarded too, so that reading gives it back.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_SIGNS)
}

fn is_number(cell: &str) -> bool {
    let size = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    size.splitn(2, '.').all(is_digits)
}

fn write(rows: impl IntoIterator<Item: IntoIterator<Item = String>>, quotes: QuoteStyle) -> String {
    let mut writer = WriterBuilder::new()
        .flexible(true)
        .quote_style(quotes)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("memory takes a row of any length");
    }
    let bytes = writer.into_inner().expect("memory takes every byte");
    String::from_utf8(bytes).expect("the cells are text")
}
