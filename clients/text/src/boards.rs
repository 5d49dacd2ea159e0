//! Boards and travellers.

use std::fmt::Display;

use gps_bridge::{BySeat, Outcome, Seat, Side};
use gps_bridge_files::readable;
use gps_proto::v1::{Board, Scoring};
use gps_views::player::{Kind, Player};
use gps_views::traveller::{Line, Score, Traveller};
pub use gps_views::words::full_title as title;

use crate::columns::lay_out;
pub use crate::scorecard::scorecard;
use crate::{analysis, or_dash};

/// The four hands and the traveller.
pub fn board(board: &Board) -> Vec<String> {
    let view = Traveller::new(board);
    let mut lines = Vec::from_iter(board.event.as_ref().map(title));
    lines.push(heading(board.number, &board.dealer, &board.vulnerable));
    if let Some(deal) = view.deal {
        lines.extend(readable::diagram(BySeat(Seat::ALL.map(|seat| deal.hand(seat)))));
    }
    lines.push(String::new());
    lines.extend(results(&view));
    lines.extend(analysis::of_board(&view));
    lines.extend(board.open.then(|| "The board is open: keep it to yourself.".to_owned()));
    lines
}

/// The traveller, with its rulings under it.
pub(crate) fn results(view: &Traveller) -> Vec<String> {
    if view.lines.is_empty() {
        return vec!["It has no results.".to_owned()];
    }
    let mut lines =
        traveller(view.lines.iter().map(|line| traveller_row(view.board.scoring(), line)));
    lines.extend(view.lines.iter().filter_map(|line| {
        let pairs = Side::ALL.map(|side| pair_cell(line, side));
        let note = line.director_note().filter(|_| is_marked(line))?;
        Some(ruling_note(pairs, note.strip_prefix("ruling: ").unwrap_or(&note)))
    }));
    lines
}

/// Whether a line's score needs a star. An award shows by itself that it is one.
pub(crate) fn is_marked(line: &Line) -> bool {
    line.ruling.is_some() || line.result.corrected
}

/// A score, with a star if a ruling stands in its place.
pub fn marked(score: String, is_ruled: bool) -> String {
    if is_ruled { score + "*" } else { score }
}

/// What the star on the line of these pairs stands for.
pub fn ruling_note(pairs: [impl AsRef<str>; 2], ruling: impl Display) -> String {
    match pairs.each_ref().map(AsRef::as_ref) {
        ["", ""] => format!("* Ruling: {ruling}"),
        [pair, ""] | ["", pair] => format!("* Ruling for {pair}: {ruling}"),
        [ns, ew] => format!("* Ruling for {ns} v {ew}: {ruling}"),
    }
}

/// What to call a session whose name may be only a number.
pub fn session(name: &str) -> String {
    if name.parse::<u32>().is_ok() { format!("Session {name}") } else { name.to_owned() }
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

fn traveller_row(scoring: Scoring, line: &Line) -> [String; 9] {
    let [ns, ew] = Side::ALL.map(|side| pair_cell(line, side));
    let [contract, declarer, tricks] = outcome_cells(line.outcome);
    let score = marked(scores_cell(line), is_marked(line));
    let [points_ns, points_ew] = line.points.0.map(|points| points_cell(scoring, points));
    let tables = match line.tables {
        0 => "void".to_owned(),
        1 => String::new(),
        tables => tables.to_string(),
    };
    [ns, ew, contract, declarer, tricks, score, points_ns, points_ew, tables]
}

pub(crate) fn pair_cell(line: &Line, side: Side) -> String {
    let player = |player: Player| match player.kind {
        Kind::Person => player.name.to_owned(),
        Kind::Bot | Kind::Robot => format!("{} (bot)", player.name),
    };
    let names = line.pair(side).map(player).collect::<Vec<_>>().join(" & ");
    if line.deserted[side] { names + " (left)" } else { names }
}

/// North-South's score, or both awards.
pub(crate) fn scores_cell(line: &Line) -> String {
    match line.score.0 {
        [Score::Artificial("weighted"), _] => "weighted".to_owned(),
        [Score::Artificial(ns), Score::Artificial(ew)] => format!("{ns}/{ew}"),
        [ns, _] => score_cell(ns),
    }
}

/// The contract, the declarer and the tricks.
pub(crate) fn outcome_cells(outcome: Option<Outcome>) -> [String; 3] {
    [
        or_dash(outcome.map(Outcome::contract_text)),
        or_dash(outcome.and_then(Outcome::declarer)),
        or_dash(outcome.and_then(Outcome::tricks)),
    ]
}

pub fn score_cell(score: Score) -> String {
    match score {
        Score::Real(score) => score.to_string(),
        Score::Artificial(award) => award.to_owned(),
    }
}

pub(crate) fn points_cell(scoring: Scoring, points: Option<f64>) -> String {
    or_dash(points.map(|points| scoring.figure(points)))
}
