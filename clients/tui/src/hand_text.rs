//! The auction and the tricks of a hand, as lines of text.

use gps_bridge::Seat;
use gps_table::bridge::{Board, Table};
use gps_text::{columns, or_dash};
use gps_views::table::{AuctionView, Explanation, tricks_for_review};

use crate::words;

/// The order in which an auction is printed.
const SEATS: [Seat; 4] = [Seat::West, Seat::North, Seat::East, Seat::South];

/// The seats' names, and then a row for each round of calls.
pub(crate) fn auction(auction: &AuctionView) -> Vec<String> {
    let skipped = SEATS.iter().position(|&seat| seat == auction.dealer).unwrap_or(0);
    let calls = auction.calls.iter();
    let calls = calls.map(|made| words::bid(made.call) + if made.is_alerted { "!" } else { "" });
    let mut cells: Vec<String> = SEATS.iter().map(|seat| seat.name().to_owned()).collect();
    cells.extend(vec![String::new(); skipped].into_iter().chain(calls));
    cells.extend(auction.is_open.then(|| "?".to_owned()));
    cells.chunks(4).map(|round| round.iter().map(|cell| format!("{cell:<6}")).collect()).collect()
}

pub(crate) fn explanation(Explanation { seat, call, text, .. }: &Explanation) -> String {
    format!("{seat} {}: {text}", words::bid(call))
}

/// The auction, its explanations, and whatever tricks may be reviewed.
pub(crate) fn record(table: &Table, board: &Board) -> Vec<String> {
    let (calls, tricks) = (AuctionView::of(table, board), tricks_for_review(board));
    let mut lines = auction(&calls);
    lines.extend(calls.explanations.iter().map(explanation));
    if tricks.is_empty() {
        return lines;
    }
    let rows = tricks.iter().zip(1..).map(|(trick, number): (_, u32)| {
        let [west, north, east, south] = SEATS.map(|seat| {
            or_dash(
                trick.iter().find(|(from, _)| *from == seat).map(|(_, card)| words::card(*card)),
            )
        });
        [number.to_string(), trick[0].0.to_string(), west, north, east, south]
    });
    lines.push(String::new());
    lines.extend(columns([">Trick", "Lead", "West", "North", "East", "South"], rows));
    lines
}
