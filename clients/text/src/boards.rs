//! Boards and travellers.

use gps_bridge::{BySeat, Deal, Seat};
use gps_bridge_files::readable;
use gps_proto::v1::{Board, Event, TableResult};

use crate::columns::lay_out;
pub use crate::scorecard::scorecard;
use crate::{analysis, or_dash};

/// The four hands and the traveller.
pub fn board(board: &Board) -> Vec<String> {
    let mut lines = Vec::from_iter(board.event.as_ref().map(title));
    lines.push(heading(board.number, &board.dealer, &board.vulnerable));
    lines.extend(board.deal.as_deref().map(diagram).unwrap_or_default());
    lines.push(String::new());
    lines.extend(match &board.results[..] {
        [] => vec!["It has no results.".to_owned()],
        results => traveller(results.iter().map(|line| traveller_row(board, line))),
    });
    lines.extend(analysis::of_board(board));
    lines.extend(board.open.then(|| "The board is open: keep it to yourself.".to_owned()));
    lines
}

/// An event as people know it.
pub fn title(event: &Event) -> String {
    let title = if event.title.is_empty() { "An untitled event" } else { &event.title };
    let parts = [event.date(), &event.session].into_iter().filter(|part| !part.is_empty());
    match parts.collect::<Vec<_>>().join(", ").as_str() {
        "" => title.to_owned(),
        when => format!("{title} ({when})"),
    }
}

pub fn heading(number: impl ToString, dealer: impl ToString, vulnerable: impl ToString) -> String {
    let [number, dealer, vulnerable] =
        [number.to_string(), dealer.to_string(), vulnerable.to_string()];
    format!("Board {number}: dealer {dealer}, vulnerable {vulnerable}")
}

/// The lines of a traveller, whether from the service or from a file. If names make it too wide
/// for a terminal, each pair gets a line of its own.
pub fn traveller<S: AsRef<str>>(rows: impl IntoIterator<Item = [S; 9]>) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().collect();
    let headings = [
        "NS",
        "EW",
        "Contract",
        "By",
        ">Tricks",
        ">Score NS",
        ">Points NS",
        ">Points EW",
        ">Tables",
    ];
    let fits = |line: &String| line.len() <= 80 || line.chars().count() <= 80;
    let wide: Option<Vec<String>> =
        lay_out(&headings, &rows).map(|line| Some(line).filter(fits)).collect();
    if let Some(wide) = wide {
        return wide;
    }
    // The pairs' cells share one string, as a tally may have millions of them.
    let labels = String::from_iter(
        rows.iter().flat_map(|[ns, ew, ..]| ["NS ", ns.as_ref(), "EW ", ew.as_ref()]),
    );
    let mut later_labels = labels.as_str();
    let mut label = |pair: &str| {
        let (label, later) = later_labels.split_at("NS ".len() + pair.len());
        later_labels = later;
        label
    };
    let mut stacked: Vec<[&str; 7]> = Vec::with_capacity(2 * rows.len());
    for row in &rows {
        let [ns, ew, contract, by, tricks, score, points_ns, points_ew, tables] =
            row.each_ref().map(S::as_ref);
        stacked.push([label(ns), contract, by, tricks, score, points_ns, tables]);
        stacked.push([label(ew), "", "", "", "", points_ew, ""]);
    }
    let headings = ["Pair", "Contract", "By", ">Tricks", ">Score NS", ">Points", ">Tables"];
    lay_out(&headings, &stacked).collect()
}

fn traveller_row(board: &Board, line: &TableResult) -> [String; 9] {
    let player = |(seat, name): (&str, &Option<String>)| {
        Some(format!(
            "{}{}",
            name.as_ref()?,
            if line.bots.iter().any(|bot| bot == seat) { " (bot)" } else { "" }
        ))
    };
    let pair = |side: &str, seats: [_; 2]| {
        let names = seats.into_iter().filter_map(player).collect::<Vec<_>>().join(" & ");
        if line.deserted.iter().any(|left| left == side) { names + " (left)" } else { names }
    };
    let points = |points: Option<f64>| or_dash(points.map(|points| board.scoring().figure(points)));
    [
        pair("NS", [("N", &line.north), ("S", &line.south)]),
        pair("EW", [("E", &line.east), ("W", &line.west)]),
        or_dash(line.contract.as_ref()),
        or_dash(line.declarer.as_ref()),
        or_dash(line.tricks),
        line.score_ns
            .map_or_else(|| format!("{}/{}", line.award_ns(), line.award_ew()), |s| s.to_string()),
        points(line.points_ns),
        points(line.points_ew),
        match line.count {
            0 => "void".to_owned(),
            1 => String::new(),
            tables => tables.to_string(),
        },
    ]
}

/// The four hands of a deal in PBN form, with North at the top.
fn diagram(deal: &str) -> Vec<String> {
    let hands = deal.parse().map(|deal: Deal| BySeat(Seat::ALL.map(|seat| deal.hand(seat))));
    hands.map(readable::diagram).unwrap_or_default()
}
