//! One player's results, board by board and summed up by evening.

use gps_proto::v1::{ListResultsResponse, Scoring};
use gps_views::scorecard::{Row, Scorecard, Total};

use crate::boards::{is_marked, marked, outcome_cells, points_cell, score_cell};
use crate::{columns, count, or_dash};

/// One player's line of each board.
pub fn scorecard(all: &ListResultsResponse) -> Vec<String> {
    if all.boards.is_empty() {
        return vec![format!("{} has no results that you may see.", all.player)];
    }
    let headings = [
        ">Id", "Date", ">Board", "Side", "Partner", "Contract", "By", ">Tricks", ">Score",
        ">Points",
    ];
    let rows = Scorecard::of_player(&all.player_id, &all.boards).rows;
    let mut lines = columns(headings, rows.iter().map(cells));
    lines.extend(rows.iter().filter_map(|row| {
        let note = row.line.director_note().filter(|_| is_marked(&row.line))?;
        Some(format!(
            "* Ruling on id {}: {}",
            row.board.id,
            note.strip_prefix("ruling: ").unwrap_or(&note)
        ))
    }));
    lines
}

/// A line for each day's play with one partner, in one event or at tables by one method.
pub fn evenings(all: &ListResultsResponse) -> Vec<String> {
    let sessions = Scorecard::of_player(&all.player_id, &all.boards).sessions_by_partner();
    sessions.iter().filter_map(summary).collect()
}

/// A line for the boards at IMPs, and one for those at matchpoints, if there are any.
pub fn totals(all: &ListResultsResponse) -> Vec<String> {
    let card = Scorecard::of_player(&all.player_id, &all.boards);
    let line = |scoring| {
        let total = card.only(|row| row.is_matchpoints() == (scoring == Scoring::Mp)).total()?;
        Some(format!("Total: {}", sum(scoring, total)))
    };
    [Scoring::Imp, Scoring::Mp].into_iter().filter_map(line).collect()
}

fn cells(row: &Row) -> [String; 10] {
    let [contract, declarer, tricks] = outcome_cells(row.line.outcome);
    [
        row.board.id.clone(),
        or_dash(row.day),
        row.board.number.to_string(),
        row.side.to_string(),
        or_dash(row.partner.map(|partner| partner.name)),
        contract,
        declarer,
        tricks,
        marked(score_cell(row.score()), is_marked(&row.line)),
        points_cell(row.board.scoring(), row.points()),
    ]
}

fn summary(session: &Scorecard) -> Option<String> {
    let (first, total) = (session.rows.first()?, session.total()?);
    let title = first.board.event.as_ref().map(|event| event.title.clone());
    let parts = [
        first.day.map(|day| day.to_string()),
        title.filter(|title| !title.is_empty()),
        first.partner.map(|partner| format!("with {}", partner.name)),
    ];
    let when = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
    Some(format!("{when}: {}", sum(first.board.scoring(), total)))
}

fn sum(scoring: Scoring, total: Total) -> String {
    let (mean, boards) = (scoring.figure(total.mean()), count(total.boards, "board"));
    match scoring {
        Scoring::Mp => format!("{mean} over {boards}"),
        _ => format!("{} IMPs over {boards}, {mean} a board", scoring.figure(total.points)),
    }
}
