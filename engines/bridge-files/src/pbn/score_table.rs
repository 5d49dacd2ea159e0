//! The ScoreTable tag: a board's traveller.

use gps_bridge::{BySide, Vulnerability};

use super::game::Tag;
use super::table::{Column, Table};
use crate::problem::{At, Problems};
use crate::row::{Cells, Row};
use crate::who::Who;

pub(super) fn read(tag: &Tag, vulnerability: Vulnerability, problems: &mut Problems) -> Vec<Row> {
    let table = Table::new(tag);
    let [section, contract, declarer, tricks, lead, score, tables] =
        ["Section", "Contract", "Declarer", "Result", "Lead", "Score", "Multiplicity"]
            .map(|name| table.column(name));
    let [ids, names, scores, percentages] = [
        ["PairId_NS", "PairId_EW"],
        ["Names_NS", "Names_EW"],
        ["Score_NS", "Score_EW"],
        ["Percentage_NS", "Percentage_EW"],
    ]
    .map(|names| names.map(|name| table.column(name)));
    if !tag.words.is_empty() && [contract, score].iter().chain(&scores).all(Option::is_none) {
        problems
            .warn(tag.line, "the ScoreTable has no column of scores or contracts; it is left out");
        return Vec::new();
    }
    let written = table.rows(problems);
    let mut rows = Vec::with_capacity(written.len());
    rows.extend(written.into_iter().filter_map(|row| {
        let cells = Cells {
            contract: row.get(contract),
            declarer: row.get(declarer),
            tricks: row.get(tricks),
            lead: row.get(lead),
            score: row.get(score),
            scores: BySide([row.get(scores[0]), row.get(scores[1])]),
            percentages: BySide([row.get(percentages[0]), row.get(percentages[1])]),
            tables: row.get(tables),
        };
        let text = |[ns, ew]: [Column; 2]| BySide([row.written(ns), row.written(ew)]);
        Some(Row {
            at: At(row.line()),
            result: cells.result(row.line(), vulnerability, problems)?,
            who: Who::new(row.get(section), text(ids), text(names)),
        })
    }));
    rows
}
