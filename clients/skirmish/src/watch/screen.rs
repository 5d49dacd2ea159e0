//! The whole screen: the field, each ship's line, and the program of one ship.

use gps_skirmish::{Running, ShipId, Side};
use gps_text::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::{SPEEDS, Viewer, field};
use crate::report;

const KEYS: &str = "q quit  Space pause  Left/Right step  +/- speed  Up/Down ship  Home/End";
const ROSTER_WIDTH: u16 = 38;
const LISTING_HEIGHT: u16 = 5;
const LEAST: (u16, u16) = (60, 14);

pub(super) fn draw(frame: &mut Frame, viewer: &Viewer) {
    let whole = frame.area();
    if whole.width < LEAST.0 || whole.height < LEAST.1 {
        let needs = format!("This needs {} by {}. q quits.", LEAST.0, LEAST.1);
        return frame.render_widget(needs, whole);
    }
    let (line, rest) = (Constraint::Length(1), Constraint::Fill(1));
    let [title, body, news, keys] = Layout::vertical([line, rest, line, line]).areas(whole);
    let room = Rect::new(0, body.y, body.width - ROSTER_WIDTH, body.height - LISTING_HEIGHT);
    let field = field::fit(room);
    let [left, right] = Layout::horizontal([Constraint::Length(field.width), rest]).areas(body);
    let [_, below] = Layout::vertical([Constraint::Length(field.height), rest]).areas(left);
    let ships = viewer.roster.len() as u16;
    let [top, spare] = Layout::vertical([Constraint::Length(ships), rest]).spacing(1).areas(right);
    let listed = if spare.height > below.height { spare } else { below };

    let (battle, chosen) = (viewer.battle(), viewer.roster[viewer.chosen]);
    field::draw(frame.buffer_mut(), field, battle, chosen);
    frame.render_widget(heading(viewer), title);
    frame.render_widget(roster(viewer, top.height.into()), top);
    frame.render_widget(listing(viewer, chosen, listed.height.into()), listed);
    let latest = battle.losses().last().map(|loss| format!("Step {}: {loss}", loss.step));
    let verdict = battle.outcome().map(|outcome| report::verdict(battle, outcome));
    frame.render_widget(printable(&verdict.or(latest).unwrap_or_default()).bold(), news);
    frame.render_widget(KEYS.dim(), keys);
}

fn heading(viewer: &Viewer) -> Line<'static> {
    let paused = if viewer.due.is_none() { " paused" } else { "" };
    let (step, speed, seed) = (viewer.step, SPEEDS[viewer.speed], viewer.seed);
    let [green, red] = Side::BOTH.map(|side| {
        Span::styled(printable(viewer.battle().fleet(side).name()), field::colour(side))
    });
    let state = format!("Step {step}{paused}, {speed} a second");
    Line::from(vec![
        format!("{state:<31}").into(),
        green,
        " v ".into(),
        red,
        format!(", seed {seed}").into(),
    ])
}

fn source(line: &str) -> String {
    printable(&line.replace('\t', "  "))
}

fn statement(Running { file, line, .. }: Running) -> String {
    let text = file.text.lines().nth(line - 1).unwrap_or_default();
    let name = file.path.rsplit('/').next().unwrap_or_default();
    format!("{:<15} {}", printable(&format!("{name}:{line}")), source(text.trim()))
}

/// A row for each ship, with the line that it ran in this step.
fn roster(viewer: &Viewer, rows: usize) -> Text<'static> {
    let battle = viewer.battle();
    let row = |(place, &id): (usize, &ShipId)| {
        let doing = match battle.losses().iter().find(|loss| loss.ship == id) {
            Some(loss) => format!("lost at step {}", loss.step).dim(),
            None => {
                let running = battle.ships().find(|ship| ship.id == id).and_then(|s| s.running);
                running.map_or("idle".dim(), |running| statement(running).into())
            }
        };
        let pointer = if place == viewer.chosen { ">" } else { " " };
        let side = Span::styled(["G", "R"][id.side as usize], field::colour(id.side));
        Line::from(vec![pointer.into(), side, field::mark(id), " ".into(), doing])
    };
    let hidden = (viewer.chosen + 1).saturating_sub(rows);
    viewer.roster.iter().enumerate().skip(hidden).map(row).collect()
}

/// One ship's state, and its program around the line that it ran.
fn listing(viewer: &Viewer, id: ShipId, rows: usize) -> Text<'static> {
    let battle = viewer.battle();
    let style = field::colour(id.side);
    let Some(ship) = battle.ships().find(|ship| ship.id == id) else {
        let loss = battle.losses().iter().filter(|loss| loss.ship == id);
        return loss.map(|loss| Line::styled(loss.to_string(), style)).collect();
    };
    // As its own programs would give them.
    let (facing, course) = (id.side.turn(ship.facing), id.side.turn(ship.course));
    let going = match ship.speed {
        0 => "at rest".to_owned(),
        speed => format!("speed {speed} at {course}"),
    };
    let mut lines = vec![Line::styled(format!("{id}: faces {facing}, {going}"), style)];
    if let Some(Running { slot, file, line }) = ship.running {
        lines.push(Line::styled(format!("{slot}: {}", printable(&file.path)), style));
        let rows = rows.saturating_sub(lines.len());
        let hidden = (line - 1).saturating_sub(rows / 2);
        let hidden = hidden.min(file.text.lines().count().saturating_sub(rows));
        lines.extend((1..).zip(file.text.lines()).skip(hidden).take(rows).map(|(number, text)| {
            let style = if number == line { Style::new().reversed() } else { Style::new() };
            Line::styled(format!("{number:>3} {}", source(text)), style)
        }));
    }
    lines.into()
}
