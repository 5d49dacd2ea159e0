//! A tally for a spreadsheet (RFC 4180).

use std::fmt::Display;

use clap::ValueEnum;
use gps_bridge::{Outcome, Side};

use super::Sheet;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Rows {
    /// One for each pair
    Ranking,
    /// One for each line of each traveller
    Results,
}

/// A cell of a file's own words. A spreadsheet would run one that starts like a formula.
fn text(value: Option<&str>) -> String {
    let Some(value) = value else { return String::new() };
    let guard = if value.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", value.replace('"', "\"\""))
}

fn plain(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Sheet {
    pub(super) fn csv(&self, rows: Rows) -> Vec<String> {
        match rows {
            Rows::Ranking => self.ranking_rows(),
            Rows::Results => self.result_rows(),
        }
    }

    fn ranking_rows(&self) -> Vec<String> {
        let mut rows = vec!["rank,direction,id,name1,name2,boards,average".to_owned()];
        for standing in &self.tally.ranking {
            let (pair, names) = (&self.event.pairs[standing.pair], self.names(standing));
            let cells = [
                standing.rank.to_string(),
                plain(pair.direction),
                text(Some(&pair.id)),
                text(names.first().copied()),
                text(names.get(1).copied()),
                standing.total.boards.to_string(),
                format!("{:.4}", standing.total.sort_key() as f64 / 1e4),
            ];
            rows.push(cells.join(","));
        }
        rows
    }

    fn result_rows(&self) -> Vec<String> {
        let heading =
            "board,ns,ew,contract,declarer,tricks,scoreNs,awardNs,awardEw,count,pointsNs,pointsEw";
        let mut rows = vec![heading.to_owned()];
        for (board, points) in self.event.boards.iter().zip(&self.tally.points) {
            for (line, points) in board.lines.iter().zip(points) {
                let mut cells = vec![board.number.to_string()];
                cells.extend(Side::ALL.map(|side| text(self.pair_id(line, side))));
                cells.extend([
                    plain(line.outcome.map(Outcome::contract_text)),
                    plain(line.outcome.and_then(Outcome::declarer)),
                    plain(line.outcome.and_then(Outcome::tricks)),
                    plain(line.score.real()),
                ]);
                cells.extend(Side::ALL.map(|side| plain(line.score.awards().map(|a| a[side]))));
                cells.push(line.tables.to_string());
                let figure = |side| points.map(|points| format!("{:.4}", points[side].to_f64()));
                cells.extend(Side::ALL.map(|side| plain(figure(side))));
                rows.push(cells.join(","));
            }
        }
        rows
    }
}
