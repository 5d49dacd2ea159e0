//! The auction and the traveller, beside the hands.

use gps_bridge::Side;
use gps_sdk::v1;
use gps_text::boards::{marked, score_cell};
use gps_text::or_dash;
use gps_views::table::BridgeView;
use gps_views::traveller;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::text::{below, put, put_lines, wrap};
use crate::session::sat_north_south;
use crate::{hand_text, words};

/// `traveller` is that of the last ranked board that the player of this name finished. `meaning` is
/// how their robot partner would read the call on the input line.
pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    view: &BridgeView,
    traveller: Option<&v1::Board>,
    name: &str,
    meaning: Option<&v1::CallMeaning>,
) {
    (0..area.height).for_each(|row| put(buffer, area, 0, row, "│".dim()));
    let area = Rect { x: area.x + 2, width: area.width - 2, ..area };
    let Some(board) = &view.board else {
        let observers = &view.observers;
        let title = (!observers.is_empty()).then(|| Line::from("Observing".dim()));
        return put_lines(
            buffer,
            area,
            title.into_iter().chain(observers.iter().map(|name| name.as_str().into())),
        );
    };
    let is_this_board = |known: &&v1::Board| {
        board.heading.ranked.as_ref().is_some_and(|ranked| ranked.board_id == known.id)
    };
    let traveller = traveller.filter(is_this_board);

    // A long auction shows its end.
    let mut rows = hand_text::auction(&board.auction);
    let room =
        usize::from(area.height) - if traveller.is_some() || meaning.is_some() { 7 } else { 0 };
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
    if let Some(v1::CallMeaning { call, meaning }) = meaning {
        let title = Line::from(format!("Partner takes {} as:", words::bid(call)).bold());
        let lines = wrap(&gps_text::printable(meaning), rest.width).into_iter();
        return put_lines(
            buffer,
            rest,
            [title].into_iter().chain(lines.map(|line| line.green().into())),
        );
    }
    match traveller {
        Some(traveller) => put_lines(buffer, rest, short_traveller(traveller, name, rest)),
        None => {
            // The newest, if there is no room for all. A robot's passes are explained by /REVIEW.
            let alerts = board.auction.explanations.iter().filter(|alert| !alert.is_routine_pass);
            let mut kept = Vec::new();
            for lines in alerts.rev().map(|alert| wrap(&hand_text::explanation(alert), rest.width))
            {
                if !kept.is_empty() && kept.len() + lines.len() > rest.height.into() {
                    break;
                }
                kept.splice(..0, lines);
            }
            put_lines(buffer, rest, kept.into_iter().map(|line| line.yellow().into()));
        }
    }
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
    let rows = results.into_iter().enumerate().skip(first).map(|(row, line)| {
        let side = if is_ns { Side::NorthSouth } else { Side::EastWest };
        let score = score_cell(traveller::Line::new(line).score[side]);
        // The column has room for a score, but not for every ruling's words.
        let score = if score.len() > 5 { "ruled".to_owned() } else { score };
        let score = marked(score, line.ruling.is_some());
        let contract = format!(
            "{} {} {}",
            words::bid(or_dash(line.contract.as_ref())),
            line.declarer(),
            line.tricks.map(|tricks| tricks.to_string()).unwrap_or_default()
        );
        let pair = if is_ns { [line.north(), line.south()] } else { [line.east(), line.west()] };
        let room = 15_usize.saturating_sub(contract.chars().count());
        let text = format!(
            "{contract}{score:>room$}{:>8}  {}",
            board.scoring().figure(points(line)),
            pair.join(" & ")
        );
        if Some(row) == own { text.yellow().bold().into() } else { Line::from(text) }
    });
    [heading].into_iter().chain(rows).collect()
}
