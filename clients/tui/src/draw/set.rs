//! A Set table: the cards, each with its key, and the scores beside them.

use std::time::Instant;

use gps_set::{Card, Facet};
use gps_views::table::{SetRound, SetView};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::lineup;
use super::text::{below, put_lines};
use crate::session::SetPlay;
use crate::set::{self, KEYS};
use crate::words;

const CARD: (u16, u16) = (11, 4);
const RULES: [&str; 10] = [
    "A set is three cards that are all alike, or all different,",
    "in each of four facets:",
    "",
    "  colour   red, green or purple",
    "  shape    < >, ( ) or [ ]",
    "  number   one, two or three",
    "  fill     [█], [=] or [ ]",
    "",
    "Press the keys of three cards to claim them.",
    "A wrong claim costs you three seconds.",
];

pub(super) fn draw(buffer: &mut Buffer, area: Rect, view: &SetView, play: &SetPlay, now: Instant) {
    let beside =
        |used: u16| Rect { x: area.x + used, width: area.width.saturating_sub(used), ..area };
    let Some(round) = &view.round else {
        put_lines(buffer, below(beside(1), 1), RULES.map(Line::from));
        return put_lines(buffer, below(beside(61), 1), lineup::lines(&view.lineup));
    };
    let columns = round.layout.len().div_ceil(3).max(4) as u16;
    let stride = (area.width / columns).min(CARD.0 + 1);
    for ((index, &card), key) in (0..).zip(&round.layout).zip(KEYS.chars()) {
        let (x, y) = (area.x + 1 + index / 3 * stride, area.y + 1 + index % 3 * CARD.1);
        let lines = face(card, key, play.selection.contains(card));
        put_lines(buffer, Rect::new(x, y, CARD.0, CARD.1).intersection(area), lines);
    }
    let panel = below(beside(columns * stride + 2), 1);
    put_lines(buffer, panel, scores(round, round.length.unwrap_or(play.seconds(now)), panel));
}

fn face(card: Card, key: char, is_picked: bool) -> [Line<'static>; 4] {
    let ink =
        Style::new().fg([Color::Red, Color::Green, Color::Magenta][card.value(Facet::Colour)]);
    let edge = if is_picked { Style::new().yellow().bold().reversed() } else { Style::new().dim() };
    let side = || Span::styled("│", edge);
    let row =
        |text: &str, ink| vec![side(), Span::styled(format!("{text:^9}"), ink), side()].into();
    let key = Span::styled(format!(" {key} "), edge.not_dim().bold());
    [
        vec![Span::styled("╭───", edge), key, Span::styled("───╮", edge)].into(),
        row(&set::figures(card), ink.bold()),
        row(set::colour(card), ink),
        Line::styled("╰─────────╯", edge),
    ]
}

/// The leaders, and our own line however far down it is.
fn scores(round: &SetRound, seconds: u64, area: Rect) -> Vec<Line<'static>> {
    let width = usize::from(area.width).clamp(6, 26) - 5;
    let mut lines = vec![
        words::minutes(seconds).bold().into(),
        format!("{} in the deck", round.deck).dim().into(),
        Line::default(),
    ];
    let mut scores: Vec<_> = round.scores.iter().collect();
    let last = usize::from(area.height).saturating_sub(lines.len() + 1);
    if let Some(own) = scores.iter().position(|s| s.is_viewer).filter(|&own| own > last) {
        scores.swap(own, last);
    }
    lines.extend(scores.into_iter().map(|score| {
        let text = format!("{:<width$.width$}{:>4}", score.name, score.sets);
        if score.is_viewer { text.yellow().bold().into() } else { Line::from(text) }
    }));
    lines
}

/// `None` between games.
pub(super) fn awaited(view: &SetView, play: &SetPlay, now: Instant) -> Option<String> {
    let round = view.round.as_ref().filter(|round| round.length.is_none())?;
    Some(match play.lockout(now) {
        Some(left) => format!("That was no set. Wait {} s.", left.as_secs() + 1),
        None if round.claim_joins_rated_game => {
            "A claim joins this game, and it will count for your rating.".to_owned()
        }
        None => "Find a set, and press the keys of its three cards.".to_owned(),
    })
}
