//! The whole screen. From the top: a title, the lobby or the table, the talk, what is awaited, the
//! input line, and a hint.

use gps_views::table::{GameView, TableView};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::look::Look;
use super::scene::Scene;
use super::text::{below, put, put_lines, rule, wrap};
use super::{compass, panel, set, status, yahtzee};
use crate::parts::{Output, Page};
use crate::session::Session;
use crate::talk::{Talk, Tone};

const LEAST: (u16, u16) = (80, 20);

/// All that it changes in `output` is a page that was scrolled past its end.
pub(crate) fn screen(frame: &mut Frame, scene: &Scene, output: &mut Output, look: Look) {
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
    let (left, right) = status::title(scene);
    put(buffer, title, 1, 0, left.bold());
    put(
        buffer,
        title,
        title.width.saturating_sub(right.width() as u16 + 2),
        0,
        format!(" {right} "),
    );
    if let Some(page) = &mut output.page {
        draw_page(buffer, main.union(talk), page);
    } else {
        match &scene.table {
            Some((session, view)) => table(buffer, main, scene, session, view),
            None => lobby(buffer, main, scene),
        }
        messages(buffer, talk, &output.talk);
    }
    put(buffer, awaited, 0, 0, status::awaited(scene));
    put(buffer, hint, 0, 0, status::hint(scene, output.page.is_some()).dim());
    let cursor = typing(buffer, input, scene);
    look.apply(buffer);
    frame.set_cursor_position((cursor, input.y));
}

fn table(buffer: &mut Buffer, area: Rect, scene: &Scene, session: &Session, view: &TableView) {
    match &view.game {
        _ if !session.has_arrived() => {}
        GameView::Bridge(view) => {
            let compass = Constraint::Length((area.width * 6 / 10).clamp(55, 72));
            let [left, right] = Layout::horizontal([compass, Constraint::Fill(1)]).areas(area);
            compass::draw(buffer, left, view, session, scene.typed_move());
            let typed = scene.typed_move().and_then(crate::words::typed_call);
            let meaning = typed.and_then(|(call, _)| {
                session.meanings().iter().find(|one| one.call == call.to_string())
            });
            panel::draw(buffer, right, view, session.traveller(), scene.login.name(), meaning);
        }
        GameView::Set(view) => set::draw(buffer, area, view, session.set_play(), scene.now),
        GameView::Yahtzee(view) => {
            yahtzee::draw(
                buffer,
                area,
                view,
                scene.typed_move().and_then(crate::yahtzee::typed_move),
            );
        }
    }
}

fn messages(buffer: &mut Buffer, area: Rect, talk: &Talk) {
    rule(buffer, area, 0, "");
    let area = below(area, 1);
    let latest = talk.lines().rev().flat_map(|(tone, text)| {
        let style = match tone {
            Tone::Speech => Style::new(),
            Tone::Private => Style::new().magenta(),
            Tone::News => Style::new().cyan(),
            Tone::Urgent => Style::new().yellow().bold(),
            Tone::Error => Style::new().red().bold(),
        };
        wrap(text, area.width).into_iter().rev().map(move |line| Line::styled(line, style))
    });
    let lines: Vec<_> = latest.take(area.height.into()).collect();
    put_lines(buffer, area, lines.into_iter().rev());
}

fn draw_page(buffer: &mut Buffer, area: Rect, page: &mut Page) {
    let lines: Vec<String> =
        page.lines.iter().flat_map(|line| wrap(&gps_text::printable(line), area.width)).collect();
    let rows = usize::from(area.height - 2);
    page.top = page.top.min(lines.len().saturating_sub(rows));
    rule(buffer, area, 0, page.title);
    let more = lines.len().saturating_sub(page.top + rows);
    put_lines(buffer, below(area, 1), lines.into_iter().skip(page.top).take(rows).map(Line::from));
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

fn lobby(buffer: &mut Buffer, area: Rect, scene: &Scene) {
    let text = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect::<Vec<_>>();
    let mut lines = match scene.lobby.is_reachable() {
        _ if scene.input.question().is_some() && scene.login.service_url().is_none() => text(&[
            "♠ ♥ ♦ ♣  Welcome to the Global Player Service.",
            "",
            "Find a bridge table, play the boards that others have played, and see how",
            "you rank. Your club or federation can tell you the address of its service.",
        ]),
        _ if scene.login.service_url().is_none() => text(&[
            "You are playing with no service, so no tables are listed and none is ranked.",
            "",
            "/SOLO [GAME]    plays now, with robots: bridge, Yahtzee or Set",
            "/SERVE [GAME]   runs a table on this machine",
            "/CONNECT HOST   joins a table on another",
            "/LOGIN          connects to a service",
        ]),
        None => Vec::new(),
        Some(false) => text(&["The service does not answer. Trying again."]),
        Some(true) => gps_text::lobby::tables(&scene.lobby.tables()),
    };
    let area = Rect { x: area.x + 1, width: area.width - 1, ..below(area, 1) };
    let people = scene.people.view().map(gps_text::people::summary).unwrap_or_default();
    let rows = usize::from(area.height) - people.len();
    if scene.lobby.has_more() && scene.lobby.is_reachable() == Some(true) {
        lines.truncate(rows - 1);
        lines.push("/TABLES shows more.".to_owned());
    } else if lines.len() > rows {
        let more = lines.split_off(rows - 1).len();
        lines.push(format!("/TABLES shows {more} more."));
    }
    lines.resize(rows, String::new());
    lines.extend(people);
    put_lines(buffer, area, lines.iter().map(|line| Line::from(gps_text::printable(line))));
}

/// Returns the cursor's column.
fn typing(buffer: &mut Buffer, area: Rect, scene: &Scene) -> u16 {
    let (label, is_due) = status::label(scene);
    let label = format!(" {label} ");
    let start = label.len() as u16 + 1;
    put(
        buffer,
        area,
        0,
        0,
        if is_due { label.green().reversed().bold() } else { label.reversed() },
    );
    let (mut text, mut before) =
        (scene.input.line().text().to_owned(), scene.input.line().before_cursor().to_owned());
    if scene.input.question().is_some_and(|question| question.is_secret()) {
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
        if scene.input.line().is_suggested() { text.underlined() } else { text.into() },
    );
    start + before.width() as u16
}
