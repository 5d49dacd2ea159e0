//! Putting text on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Writes within an area, at a column and row of it.
pub(super) fn put<'a>(
    buffer: &mut Buffer,
    area: Rect,
    column: u16,
    row: u16,
    line: impl Into<Line<'a>>,
) {
    if row < area.height && column < area.width {
        buffer.set_line(area.x + column, area.y + row, &line.into(), area.width - column);
    }
}

pub(super) fn put_lines<'a>(
    buffer: &mut Buffer,
    area: Rect,
    lines: impl IntoIterator<Item = Line<'a>>,
) {
    (0..area.height).zip(lines).for_each(|(row, line)| put(buffer, area, 0, row, line));
}

/// Breaks text at spaces. Later lines are indented, so that a player cannot forge a new message.
pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    let (width, indent) =
        (usize::from(width).max(8), (text.len() - text.trim_start().len()).clamp(2, 4));
    let mut lines = vec![String::new()];
    let mut used = 0;
    for word in text.split_inclusive(' ') {
        let fits_alone = indent + word.trim_end().width() <= width;
        let mut must_break = fits_alone && used + word.trim_end().width() > width;
        for c in word.chars() {
            let size = c.width().unwrap_or(0);
            if std::mem::take(&mut must_break) || c != ' ' && used + size > width {
                lines.push(" ".repeat(indent));
                used = indent;
            }
            lines.last_mut().into_iter().for_each(|line| line.push(c));
            used += size;
        }
    }
    lines
}

pub(super) fn rule(buffer: &mut Buffer, area: Rect, row: u16, label: &str) {
    put(buffer, area, 0, row, "─".repeat(area.width.into()).dim());
    if !label.is_empty() {
        put(buffer, area, 2, row, format!(" {label} ").not_dim());
    }
}

pub(super) fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area }
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn text_breaks_at_spaces_or_where_it_must() {
        assert_eq!(wrap("ann: one two three", 12), ["ann: one two ", "  three"]);
        assert_eq!(wrap("李明李明李明李明", 10), ["李明李明李", "  明李明"]);
    }
}
