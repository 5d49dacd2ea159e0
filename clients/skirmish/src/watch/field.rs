//! The field, in ASCII so that any terminal can show it.

use gps_skirmish::{Battle, Cause, HEIGHT, ShipId, Side, WIDTH};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::Span;
use ratatui::widgets::{Block, Widget};

/// For how many steps a loss stays on the field.
const AFTERGLOW: u16 = 4;

const BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

pub(super) fn colour(side: Side) -> Style {
    Style::new().fg([Color::LightGreen, Color::LightRed][side as usize])
}

/// A ship's number, or `M`. Red's are reversed, so that the sides differ without colour too.
pub(super) fn mark(ship: ShipId) -> Span<'static> {
    let text = if ship.number == 0 { "M".to_owned() } else { ship.number.to_string() };
    let style = colour(ship.side).bold();
    Span::styled(text, if ship.side == Side::Red { style.reversed() } else { style })
}

/// The largest part of the room that has about the field's shape. A cell is twice as tall as wide.
pub(super) fn fit(room: Rect) -> Rect {
    let height = room.height.min(room.width / 8 * 3 + 2);
    Rect { width: room.width.min(height.saturating_mul(3)), height, ..room }
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, battle: &Battle, chosen: ShipId) {
    let block = Block::bordered().border_set(BORDER).border_style(Style::new().dim());
    let inner = block.inner(area);
    block.render(area, buffer);
    let mut put = |x: f32, y: f32, mark: Span| {
        let (across, down) = (x / WIDTH as f32, 1.0 - y / HEIGHT as f32);
        if (0.0..=1.0).contains(&across) && (0.0..=1.0).contains(&down) {
            let cell = |share: f32, cells: u16| ((share * f32::from(cells)) as u16).min(cells - 1);
            let at = (inner.x + cell(across, inner.width), inner.y + cell(down, inner.height));
            buffer[at].reset();
            buffer[at].set_symbol(&mark.content).set_style(mark.style);
        }
    };

    for missile in battle.missiles() {
        put(missile.x, missile.y, Span::styled(".", colour(missile.fired_by.side)));
    }
    let fire = Span::styled("*", Style::new().fg(Color::Yellow));
    for loss in battle.losses().iter().filter(|loss| loss.step + AFTERGLOW > battle.steps()) {
        put(loss.x, loss.y, fire.clone());
        if loss.cause == Cause::SelfDestruct {
            let radius = loss.ship.blast_radius() as f32;
            for (sine, cosine) in (0..72u8).map(|n| (5.0 * f32::from(n)).to_radians().sin_cos()) {
                put(loss.x + radius * cosine, loss.y + radius * sine, fire.clone());
            }
        }
    }
    // Where ships share a cell, the chosen one shows.
    for ship in battle.ships().filter(|ship| ship.id != chosen) {
        put(ship.x, ship.y, mark(ship.id));
    }
    if let Some(ship) = battle.ships().find(|ship| ship.id == chosen) {
        put(ship.x, ship.y, mark(chosen).patch_style(Style::new().underlined()));
    }
}
