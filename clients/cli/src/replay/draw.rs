//! The replay's screen: the compass on the left, and the auction beside it.

use gps_bridge::{BySide, Seat};
use gps_bridge_files::readable;
use gps_text::{analysis, printable};
use gps_views::replay::Position;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::cursor::{Cursor, KEYS};

pub(super) fn screen(frame: &mut Frame, cursor: &Cursor) {
    let position = cursor.position();
    let record = position.record();
    let [top, event, body, status, keys] =
        Layout::vertical([Length(1), Length(2), Fill(1), Length(3), Length(1)]).areas(frame.area());
    frame.render_widget(Line::from(readable::heading(record)).bold(), top);
    frame.render_widget(Line::from(cursor.caption()).right_aligned(), top);
    frame.render_widget(Line::from(readable::event(record)), event);
    frame.render_widget(Line::from(KEYS).dim(), keys);
    match &cursor.traveller {
        Some((lines, top)) => frame.render_widget(traveller(lines, *top), body.union(status)),
        None => {
            let [left, right] = Layout::horizontal([Length(44), Fill(1)]).areas(body);
            let [right, below] = Layout::vertical([Fill(1), Length(7)]).areas(right);
            let [status, slips] = Layout::vertical([Length(2), Length(1)]).areas(status);
            compass(frame, &position, left);
            if let Some(studied) = cursor.studied() {
                let makeable = Paragraph::new(studied.makeable.join("\n"));
                frame.render_widget(makeable.wrap(Wrap { trim: false }), below);
                let slip = position.slip_on_table(&studied.slips).map(analysis::slip);
                frame.render_widget(slip.unwrap_or_default().bold(), slips);
            }
            frame.render_widget(auction(&position, right.height), right);
            frame.render_widget(Paragraph::new(progress(&position)).wrap(Wrap::default()), status);
        }
    }
}

fn traveller(lines: &[String], top: usize) -> Paragraph<'_> {
    let Some((heading, rows)) = lines.split_first() else {
        return Paragraph::new("The file has no result of this board.");
    };
    let shown = [heading].into_iter().chain(rows.iter().skip(top));
    Paragraph::new(shown.map(|line| Line::from(line.as_str())).collect::<Vec<_>>())
        .wrap(Wrap { trim: false })
}

fn compass(frame: &mut Frame, position: &Position, area: Rect) {
    let at =
        |x, y, width, height| Rect::new(area.x + x, area.y + y, width, height).intersection(area);
    let hands = [at(15, 0, 29, 5), at(29, 5, 15, 5), at(15, 10, 29, 5), at(0, 5, 15, 5)];
    let cards = [at(19, 6, 2, 1), at(23, 7, 2, 1), at(19, 8, 2, 1), at(16, 7, 2, 1)];
    let trick = position.trick();
    for seat in Seat::ALL {
        frame.render_widget(hand(position, seat), hands[seat as usize]);
        let played = trick.iter().find(|played| played.seat == seat);
        let card = played.map(|played| readable::card(played.card)).unwrap_or_default();
        frame.render_widget(in_colour(card).bold(), cards[seat as usize]);
    }
}

fn hand(position: &Position, seat: Seat) -> Paragraph<'static> {
    let name = position.record().players[seat].as_ref();
    let label = name.map_or(seat.name().to_owned(), |name| format!("{seat} {}", printable(name)));
    let style = if position.turn() == Some(seat) { Style::new().reversed() } else { Style::new() };
    let suits = position.hand(seat).into_iter().flat_map(readable::suits).map(in_colour);
    Paragraph::new(
        [Line::from(label.set_style(style))].into_iter().chain(suits).collect::<Vec<_>>(),
    )
}

fn in_colour(cards: String) -> Line<'static> {
    if cards.starts_with(['♥', '♦']) { Line::from(cards).red() } else { Line::from(cards) }
}

/// The calls so far, with as many of the latest explanations as there is room for.
fn auction(position: &Position, height: u16) -> Paragraph<'static> {
    let mut lines = readable::auction(position.record(), position.calls().len());
    let notes = lines.iter().position(|line| line.starts_with("  (")).unwrap_or(lines.len());
    // Two rows are allowed for each explanation, as it may wrap.
    let room = (usize::from(height).saturating_sub(notes) / 2).max(1);
    lines.drain(notes..lines.len().saturating_sub(room).max(notes));
    Paragraph::new(lines.join("\n")).wrap(Wrap { trim: false })
}

fn progress(position: &Position) -> String {
    let record = position.record();
    let state = match (position.tricks_won(), record.contract()) {
        (Some(BySide([ns, ew])), Some((contract, declarer))) => {
            format!("{contract} by {}. Tricks: NS {ns}, EW {ew}.", declarer.name())
        }
        _ => String::new(),
    };
    let next = match position.turn() {
        Some(seat) if position.tricks_won().is_some() => format!("{} to play.", seat.name()),
        Some(seat) => format!("{} to call.", seat.name()),
        None => readable::result(record)
            .unwrap_or("No more is recorded; t shows the results.".to_owned()),
    };
    format!("{state}\n{next}")
}
