//! Drawing the screen. From the top: a title, the lobby or the table, the talk, what is awaited, the
//! input line, and a hint.
//!
//! At bridge, `compass` is the four hands and `panel` the auction and traveller beside them. `set`
//! and `yahtzee` are those games' tables, with `lineup` between games. `status` is the words around
//! the table, and `look` adapts all that to the terminal.

mod compass;
mod lineup;
mod look;
mod panel;
mod set;
mod status;
mod yahtzee;

pub(crate) use look::Look;
pub(crate) use panel::record;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::app::{App, Pager};
use crate::felt::Felt;
use crate::sitting::Sitting;
use crate::talk::Tone;

const LEAST: (u16, u16) = (80, 20);

pub(crate) fn screen(frame: &mut Frame, app: &mut App, look: Look) {
    let area = frame.area();
    let buffer = frame.buffer_mut();
    if area.width < LEAST.0 || area.height < LEAST.1 {
        let text = format!(
            "Make this window at least {} columns wide and {} rows high.",
            LEAST.0, LEAST.1
        );
        return put_lines(buffer, area, wrap(&text, area.width).into_iter().map(Line::from));
    }
    let (one, main) = (
        Constraint::Length(1),
        Constraint::Length(compass::ROWS + (area.height.saturating_sub(24) / 4).min(3) * 2),
    );
    let [title, main, talk, awaited, input, hint] =
        Layout::vertical([one, main, Constraint::Fill(1), one, one, one]).areas(area);

    buffer.set_style(title, Style::new().reversed());
    let (left, right) = status::title(app);
    put(buffer, title, 1, 0, left.bold());
    put(
        buffer,
        title,
        title.width.saturating_sub(right.width() as u16 + 2),
        0,
        format!(" {right} "),
    );
    if let Some(pager) = &mut app.pager {
        page(buffer, main.union(talk), pager);
    } else {
        match &app.sitting {
            Some(sitting) => table(buffer, main, app, sitting),
            None => lobby(buffer, main, app),
        }
        messages(buffer, talk, app);
    }
    put(buffer, awaited, 0, 0, status::awaited(app));
    put(buffer, hint, 0, 0, status::hint(app).dim());
    let cursor = typing(buffer, input, app);
    look.apply(buffer);
    frame.set_cursor_position((cursor, input.y));
}

fn table(buffer: &mut Buffer, area: Rect, app: &App, sitting: &Sitting) {
    match &sitting.felt {
        // Its game is not known yet.
        _ if sitting.table.last_event == 0 => {}
        Felt::Bridge(table) => {
            let compass = Constraint::Length((area.width * 6 / 10).clamp(55, 72));
            let [left, right] = Layout::horizontal([compass, Constraint::Fill(1)]).areas(area);
            compass::draw(buffer, left, app, sitting, table);
            panel::draw(buffer, right, app, sitting, table);
        }
        Felt::Set(felt) => set::draw(buffer, area, felt),
        Felt::Yahtzee(table) => {
            let typed = crate::yahtzee::typed_move(app.line.text()).filter(|_| !app.is_talking);
            yahtzee::draw(buffer, area, table, typed);
        }
    }
}

/// Writes within an area, at a column and row of it.
fn put<'a>(buffer: &mut Buffer, area: Rect, column: u16, row: u16, line: impl Into<Line<'a>>) {
    if row < area.height && column < area.width {
        buffer.set_line(area.x + column, area.y + row, &line.into(), area.width - column);
    }
}

fn put_lines<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    (0..area.height).zip(lines).for_each(|(row, line)| put(buffer, area, 0, row, line));
}

/// Breaks text at spaces. Later lines are set in, so that nobody's words can pass for a new message.
fn wrap(text: &str, width: u16) -> Vec<String> {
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

fn rule(buffer: &mut Buffer, area: Rect, row: u16, label: &str) {
    put(buffer, area, 0, row, "─".repeat(area.width.into()).dim());
    if !label.is_empty() {
        put(buffer, area, 2, row, format!(" {label} ").not_dim());
    }
}

fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area }
}

fn messages(buffer: &mut Buffer, area: Rect, app: &App) {
    rule(buffer, area, 0, "");
    let area = below(area, 1);
    let latest = app.talk.0.iter().rev().flat_map(|(tone, text)| {
        let style = match tone {
            Tone::Speech => Style::new(),
            Tone::Aside => Style::new().magenta(),
            Tone::News => Style::new().cyan(),
            Tone::Urgent => Style::new().yellow().bold(),
            Tone::Trouble => Style::new().red().bold(),
        };
        wrap(text, area.width).into_iter().rev().map(move |line| Line::styled(line, style))
    });
    let lines: Vec<_> = latest.take(area.height.into()).collect();
    put_lines(buffer, area, lines.into_iter().rev());
}

fn page(buffer: &mut Buffer, area: Rect, pager: &mut Pager) {
    let lines: Vec<String> =
        pager.lines.iter().flat_map(|line| wrap(&gps_text::printable(line), area.width)).collect();
    let rows = usize::from(area.height - 2);
    pager.top = pager.top.min(lines.len().saturating_sub(rows));
    rule(buffer, area, 0, &pager.title);
    let more = lines.len().saturating_sub(pager.top + rows);
    put_lines(buffer, below(area, 1), lines.into_iter().skip(pager.top).take(rows).map(Line::from));
    rule(
        buffer,
        area,
        area.height - 1,
        &if more > 0 {
            format!("{} more: Page Down", gps_text::count(more, "line"))
        } else {
            String::new()
        },
    );
}

fn lobby(buffer: &mut Buffer, area: Rect, app: &App) {
    let text = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect::<Vec<_>>();
    let mut lines = match app.lobby.is_reachable {
        _ if app.question.is_some() && app.service.is_none() => text(&[
            "♠ ♥ ♦ ♣  Welcome to the Global Player Service.",
            "",
            "Find a bridge table, play the boards that others have played, and see how",
            "you rank. Your club or federation can tell you the address of its service.",
        ]),
        _ if app.service.is_none() => text(&[
            "You are playing with no service, so no tables are listed and none is ranked.",
            "",
            "/SOLO [GAME]    plays now, with robots: bridge, Yahtzee or Set",
            "/SERVE [GAME]   runs a table on this machine",
            "/CONNECT HOST   joins a table on another",
            "/LOGIN          connects to a service",
        ]),
        None => Vec::new(),
        Some(false) => text(&["The service does not answer. Trying again."]),
        Some(true) => gps_text::lobby::tables(&app.lobby.tables()),
    };
    let area = Rect { x: area.x + 1, width: area.width - 1, ..below(area, 1) };
    let rows = usize::from(area.height);
    if lines.len() > rows {
        let more = lines.split_off(rows - 1).len();
        lines.push(format!("/TABLES shows {more} more."));
    }
    put_lines(buffer, area, lines.iter().map(|line| Line::from(gps_text::printable(line))));
}

/// Returns the cursor's column.
fn typing(buffer: &mut Buffer, area: Rect, app: &App) -> u16 {
    let (label, is_due) = status::label(app);
    let label = format!(" {label} ");
    let start = label.len() as u16 + 1;
    put(
        buffer,
        area,
        0,
        0,
        if is_due { label.green().reversed().bold() } else { label.reversed() },
    );
    let (mut text, mut before) = (app.line.text().to_owned(), app.line.before_cursor().to_owned());
    if app.question.as_ref().is_some_and(|question| question.is_secret()) {
        [text, before] = [text, before].map(|secret| "*".repeat(secret.chars().count()));
    }
    // A long line slides left, so that the cursor stays in view.
    while before.width() >= usize::from(area.width - start) {
        before.remove(0);
        text.remove(0);
    }
    put(
        buffer,
        area,
        start,
        0,
        if app.line.is_suggested() { text.underlined() } else { text.into() },
    );
    start + before.width() as u16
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
