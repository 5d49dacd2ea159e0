//! Text in columns.

use unicode_width::UnicodeWidthStr;

/// Lines up rows under their headings. A heading that starts with `>` is set to the right, and a
/// column with nothing in it is left out.
pub fn columns<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    lay_out(&headings, &Vec::from_iter(rows)).collect()
}

/// [`columns`], for as many as each row has cells.
pub(crate) fn line_up(headings: &[&str], rows: Vec<Vec<String>>) -> Vec<String> {
    lay_out(headings, &rows).collect()
}

/// [`columns`], for rows that are only lent. Each line is made when it is asked for.
pub(crate) fn lay_out<'a, S: AsRef<str> + 'a>(
    headings: &[&'a str],
    rows: &'a [impl AsRef<[S]>],
) -> impl Iterator<Item = String> {
    let used = headings.iter().enumerate().filter_map(|(index, heading)| {
        let cells = || rows.iter().map(|row| row.as_ref()[index].as_ref());
        let name = heading.trim_start_matches('>');
        cells().any(|cell| !cell.is_empty()).then(|| Column {
            index,
            name,
            width: cells().map(width).fold(width(name), usize::max),
            is_right: heading.starts_with('>'),
        })
    });
    let mut columns = Vec::with_capacity(headings.len());
    columns.extend(used);
    let heading = line(&columns, |column| column.name);
    let lines =
        rows.iter().map(move |row| line(&columns, |column| row.as_ref()[column.index].as_ref()));
    [heading].into_iter().chain(lines)
}

struct Column<'a> {
    index: usize,
    name: &'a str,
    width: usize,
    is_right: bool,
}

fn line<'a>(columns: &[Column<'a>], cell: impl Fn(&Column<'a>) -> &'a str) -> String {
    let mut line = String::with_capacity(columns.iter().map(|column| column.width + 2).sum());
    // The spaces that are owed before the next cell.
    let mut gap = 0;
    for column in columns {
        let cell = cell(column);
        if cell.is_empty() {
            gap += column.width + 2;
            continue;
        }
        let padding = column.width - width(cell);
        let (before, after) = if column.is_right { (padding, 0) } else { (0, padding) };
        push_spaces(&mut line, gap + before);
        line.push_str(cell);
        gap = after + 2;
    }
    line.truncate(line.trim_end().len());
    line
}

fn push_spaces(line: &mut String, mut count: usize) {
    const SPACES: &str = "                ";
    while count > 0 {
        let some = count.min(SPACES.len());
        line.push_str(&SPACES[..some]);
        count -= some;
    }
}

#[inline]
fn width(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) { text.len() } else { text.width() }
}

#[cfg(test)]
mod tests {
    use super::columns;

    #[test]
    fn cells_line_up_by_their_width_on_the_screen() {
        let rows = [["李明", "", "7"], ["Åsa", "", "12"]].map(|row| row.map(str::to_owned));
        assert_eq!(columns(["Name", "Note", ">N"], rows), ["Name   N", "李明   7", "Åsa   12"]);
    }
}
