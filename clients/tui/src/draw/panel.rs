//! The auction and the traveller, beside the hands; and the whole record of a hand, as a page.

use gps_bridge::{Call, Seat};
use gps_sdk::v1;
use gps_table::bridge::{Board, Ending, Table};
use gps_text::{columns, or_dash};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{below, put, put_lines, wrap};
use crate::app::App;
use crate::results::sat_north_south;
use crate::sitting::Sitting;
use crate::words;

/// The order in which an auction is printed.
const SEATS: [Seat; 4] = [Seat::West, Seat::North, Seat::East, Seat::South];

pub(super) fn draw(buffer: &mut Buffer, area: Rect, app: &App, sitting: &Sitting, table: &Table) {
    (0..area.height).for_each(|row| put(buffer, area, 0, row, "│".dim()));
    let area = Rect { x: area.x + 2, width: area.width - 2, ..area };
    let Some(board) =
        table.game.board.as_ref().filter(|board| board.ending != Some(Ending::Skipped))
    else {
        let observers: Vec<&str> = table
            .room
            .people
            .iter()
            .filter(|p| p.seat.is_none())
            .map(|p| p.name.as_str())
            .collect();
        let title = (!observers.is_empty()).then(|| Line::from("Observing".dim()));
        return put_lines(
            buffer,
            area,
            title.into_iter().chain(observers.into_iter().map(Line::from)),
        );
    };
    let is_this_board = |known: &&v1::Board| {
        board.heading.ranked.as_ref().is_some_and(|ranked| ranked.board_id == known.id)
    };
    let traveller = sitting.traveller.as_ref().filter(is_this_board);

    // A long auction shows its end.
    let mut rows = auction(board);
    let room = usize::from(area.height) - if traveller.is_some() { 7 } else { 0 };
    rows.drain(1..=rows.len().saturating_sub(room));
    let used = rows.len() as u16 + 1;
    put_lines(
        buffer,
        area,
        rows.into_iter()
            .enumerate()
            .map(|(row, text)| if row == 0 { text.dim().into() } else { text.into() }),
    );
    let rest = below(area, used);
    match traveller {
        Some(traveller) => put_lines(buffer, rest, short_traveller(traveller, &app.name, rest)),
        None => {
            // The newest, if there is no room for all. A robot's passes are explained by /REVIEW.
            let alerts = alerts(board, false).into_iter();
            let mut kept = Vec::new();
            for lines in alerts.rev().map(|alert| wrap(&alert, rest.width)) {
                if !kept.is_empty() && kept.len() + lines.len() > rest.height.into() {
                    break;
                }
                kept.splice(..0, lines);
            }
            put_lines(buffer, rest, kept.into_iter().map(|line| line.yellow().into()));
        }
    }
}

fn auction(board: &Board) -> Vec<String> {
    let skipped = SEATS.iter().position(|&seat| seat == board.heading.dealer).unwrap_or(0);
    let calls = board.calls().iter().enumerate().map(|(place, &call)| {
        let is_alerted =
            board.alerts.iter().any(|(alert, _)| alert.call == place && !alert.routine);
        words::bid(call) + if is_alerted { "!" } else { "" }
    });
    let mut cells: Vec<String> = SEATS.iter().map(|seat| seat.name().to_owned()).collect();
    cells.extend(vec![String::new(); skipped].into_iter().chain(calls));
    cells.extend((board.ending.is_none() && !board.auction.is_over()).then(|| "?".to_owned()));
    cells.chunks(4).map(|round| round.iter().map(|cell| format!("{cell:<6}")).collect()).collect()
}

fn alerts(board: &Board, with_routine_passes: bool) -> Vec<String> {
    let explained = board.alerts.iter().filter_map(|(alert, _)| {
        let (call, seat) =
            (*board.calls().get(alert.call)?, board.heading.dealer.after(alert.call));
        let is_wanted = with_routine_passes || !alert.routine || call != Call::Pass;
        (is_wanted && !alert.explanation.is_empty())
            .then(|| format!("{seat} {}: {}", words::bid(call), alert.explanation))
    });
    explained.collect()
}

/// The results from our side, best first, as many as fit around our own.
fn short_traveller(board: &v1::Board, name: &str, area: Rect) -> Vec<Line<'static>> {
    let is_ns = board.results.iter().find_map(|line| sat_north_south(line, name)).unwrap_or(true);
    let points = |line: &v1::TableResult| if is_ns { line.points_ns() } else { line.points_ew() };
    let mut results: Vec<_> = board.results.iter().collect();
    results.sort_by(|a, b| points(b).total_cmp(&points(a)));
    let (own, room) = (
        results.iter().position(|line| sat_north_south(line, name).is_some()),
        usize::from(area.height).saturating_sub(1),
    );
    let first = own.unwrap_or(0).saturating_sub(room / 2).min(results.len().saturating_sub(room));
    let unit = if board.scoring() == v1::Scoring::Mp { "MP" } else { "IMPs" };
    let heading = Line::from(format!("{:<9}{:>6}{unit:>8}", "Traveller", "Score").dim());
    let rows = results.into_iter().enumerate().skip(first).map(|(place, line)| {
        let award = if is_ns { line.award_ns() } else { line.award_ew() };
        let score = line
            .score_ns
            .map_or(award.to_owned(), |score| if is_ns { score } else { -score }.to_string());
        let contract = format!(
            "{} {} {}",
            words::bid(or_dash(line.contract.as_ref())),
            line.declarer(),
            line.tricks.map(|tricks| tricks.to_string()).unwrap_or_default()
        );
        let pair = if is_ns { [line.north(), line.south()] } else { [line.east(), line.west()] };
        let text = format!(
            "{contract:<10}{score:>5}{:>8}  {}",
            board.scoring().figure(points(line)),
            pair.join(" & ")
        );
        if Some(place) == own { text.yellow().bold().into() } else { Line::from(text) }
    });
    [heading].into_iter().chain(rows).collect()
}

/// The auction, its alerts, and once the hand has ended every trick. Until then only the last may be
/// looked at (Law 66).
pub(crate) fn record(board: &Board) -> Vec<String> {
    let mut lines = auction(board);
    lines.extend(alerts(board, true));
    let Some(play) =
        board.play.as_ref().filter(|play| board.ending.is_some() && !play.cards().is_empty())
    else {
        return lines;
    };
    let cards: Vec<_> = play.players().iter().zip(play.cards()).collect();
    let tricks = cards.chunks(4).zip(1..).map(|(trick, number): (_, u32)| {
        let [west, north, east, south] = SEATS.map(|seat| {
            or_dash(
                trick.iter().find(|(from, _)| **from == seat).map(|(_, card)| words::card(**card)),
            )
        });
        [number.to_string(), trick[0].0.to_string(), west, north, east, south]
    });
    lines.push(String::new());
    lines.extend(columns([">Trick", "Lead", "West", "North", "East", "South"], tricks));
    lines
}
