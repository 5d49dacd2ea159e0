//! The ScoreTable tag: a board's traveller.

use gps_bridge::{BySide, Side, Vulnerability};

use super::game::Tag;
use super::table::{Column, Table};
use crate::problem::{At, Problems};
use crate::row::{Cells, Row};

pub(super) fn read(tag: &Tag, vulnerability: Vulnerability, problems: &mut Problems) -> Vec<Row> {
    let table = Table::new(tag);
    let [section, contract, declarer, tricks, lead, score, tables] =
        ["Section", "Contract", "Declarer", "Result", "Lead", "Score", "Multiplicity"]
            .map(|name| table.column(name));
    let [ids, names, scores, percentages] = ["PairId", "Names", "Score", "Percentage"]
        .map(|name| Side::ALL.map(|side| table.column(&format!("{name}_{side}"))));
    if !tag.words.is_empty() && [contract, score].iter().chain(&scores).all(Option::is_none) {
        problems
            .warn(tag.line, "the ScoreTable has no column of scores or contracts; it is left out");
        return Vec::new();
    }
    let rows = table.rows(problems).into_iter().filter_map(|row| {
        let cells = Cells {
            contract: row.get(contract),
            declarer: row.get(declarer),
            tricks: row.get(tricks),
            lead: row.get(lead),
            score: row.get(score),
            scores: BySide(scores.map(|column| row.get(column))),
            percentages: BySide(percentages.map(|column| row.get(column))),
            tables: row.get(tables),
        };
        let text =
            |columns: [Column; 2]| BySide(columns.map(|column| row.written(column).map(Box::from)));
        Some(Row {
            at: At(row.line()),
            line: cells.line(row.line(), vulnerability, problems)?,
            section: row.get(section).map(Box::from),
            ids: text(ids),
            names: text(names),
        })
    });
    rows.collect()
}
