//! Text in columns.

use unicode_width::UnicodeWidthStr;

/// Lines up rows under their headings. A heading that starts with `>` is set to the right, and a
/// column with nothing in it is left out.
pub fn columns<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    line_up(&headings, rows.into_iter().map(Vec::from).collect())
}

/// [`columns`], for as many as each row has cells.
pub(crate) fn line_up(headings: &[&str], mut rows: Vec<Vec<String>>) -> Vec<String> {
    let all = 0..headings.len();
    let used: Vec<usize> =
        all.clone().filter(|&c| rows.iter().any(|row| !row[c].is_empty())).collect();
    rows.insert(0, headings.iter().map(|text| text.trim_start_matches('>').to_owned()).collect());
    let widths: Vec<usize> =
        all.map(|c| rows.iter().map(|row| row[c].width()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = used.iter().map(|&c| {
            let (cell, padding) = (&row[c], " ".repeat(widths[c] - row[c].width()));
            if headings[c].starts_with('>') { padding + cell } else { format!("{cell}{padding}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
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
