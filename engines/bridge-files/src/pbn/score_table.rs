//! The ScoreTable tag: a board's traveller.

use gps_bridge::{BySeat, BySide, Vulnerability};

use super::game::Tag;
use super::table::{self, Column, Table};
use crate::problem::Problems;
use crate::row::{Cells, Extra, Row};
use crate::score::{Scale, figure};
use crate::text::short_text;
use crate::who::Who;

/// The columns that give the player in each seat of an individual.
const PLAYER_IDS: [[&str; 2]; 4] = [
    ["PlayerId_North", "PairId_North"],
    ["PlayerId_East", "PairId_East"],
    ["PlayerId_South", "PairId_South"],
    ["PlayerId_West", "PairId_West"],
];

/// Whether a traveller is an individual's.
pub(super) fn names_players(table: &Table) -> bool {
    table.first_of(&PLAYER_IDS[0]).is_some()
}

pub(super) fn read(
    tag: &Tag,
    table: &Table,
    vulnerability: Vulnerability,
    problems: &mut Problems,
) -> Vec<Row> {
    let [section, contract, declarer, tricks, lead, score, tables, ruling] =
        ["Section", "Contract", "Declarer", "Result", "Lead", "Score", "Multiplicity", "Ruling"]
            .map(|name| table.column(name));
    let [ids, names] = [["PairId_NS", "PairId_EW"], ["Names_NS", "Names_EW"]]
        .map(|names| names.map(|name| table.column(name)));
    let [mut scores, percentages, matchpoints, imps] = [
        [["Score_NS", "Score_North"], ["Score_EW", "Score_East"]],
        [["Percentage_NS", "Percentage_North"], ["Percentage_EW", "Percentage_East"]],
        [["MP_NS", "MP_North"], ["MP_EW", "MP_East"]],
        [["IMP_NS", "IMP_North"], ["IMP_EW", "IMP_East"]],
    ]
    .map(|sides| sides.map(|names| table.first_of(&names)));
    let results = [[contract, score], scores, percentages, matchpoints, imps, [ruling; 2]];
    if !tag.words.is_empty() && results.as_flattened().iter().all(Option::is_none) {
        let cause = "the ScoreTable has no column of scores, contracts or points; it is left out";
        problems.warn(tag.line, cause);
        return Vec::new();
    }
    let players = names_players(table).then(|| PLAYER_IDS.map(|names| table.first_of(&names)));
    let teams = super::teams::Columns::new(table);
    let written = table.rows(problems);
    table.warn_of_adjustments(&written, problems);
    if repeats_north_souths(&written, scores) {
        scores[1] = None;
    }
    let mut scale = None;
    let mut rows = Vec::with_capacity(written.len());
    rows.extend(written.iter().filter_map(|&row| {
        let mut cells = Cells {
            contract: row.get(contract),
            declarer: row.get(declarer),
            tricks: row.get(tricks),
            lead: row.get(lead),
            score: row.get(score),
            scores: row.both(scores),
            percentages: row.both(percentages),
            matchpoints: row.both(matchpoints),
            imps: row.both(imps),
            ruling: row.get(ruling),
            tables: row.get(tables),
            scale: Scale::default(),
        };
        if cells.needs_scale() {
            cells.scale = *scale.get_or_insert_with(|| {
                let has_result = |row: &table::Row| {
                    let mut cells = [contract, score, scores[0], scores[1]].into_iter();
                    cells.any(|column| {
                        row.get(column).is_some_and(|cell| !cell.starts_with(['A', '^']))
                    })
                };
                let played = Vec::from_iter(written.iter().copied().filter(has_result));
                scale_of(&played, matchpoints, imps)
            });
        }
        let text = |[ns, ew]: [Column; 2]| BySide([row.written(ns), row.written(ew)]);
        let who = Who::new(row.get(section), text(ids), text(names));
        let mut extra = Extra { origin: teams.origin(row), ..Extra::default() };
        if let Some(players) = players {
            let id = |column| row.get(column).map(|id| short_text(id, row.line(), problems));
            extra.player_ids = BySeat(players.map(id));
        }
        cells.row(row.line(), who, extra, vulnerability, problems)
    }));
    rows
}

/// Whether East-West's column only repeats North-South's scores, which would split every one.
fn repeats_north_souths(rows: &[table::Row], [ns, ew]: [Column; 2]) -> bool {
    let is_number = |cell: &str| cell.parse::<i32>().is_ok();
    let repeats =
        |row: &table::Row| row.get(ns) == row.get(ew) && row.get(ns).is_some_and(is_number);
    rows.len() > 1 && rows.iter().all(repeats)
}

/// The units of a board's points, from the lines that were played.
fn scale_of(played: &[table::Row], matchpoints: [Column; 2], imps: [Column; 2]) -> Scale {
    let number = |row: &table::Row, column| figure(row.get(column)?);
    let shared = |row| Some(number(row, matchpoints[0])? + number(row, matchpoints[1])?);
    let mut tops = Vec::from_iter(played.iter().filter_map(shared));
    tops.sort_by(f64::total_cmp);
    let mut all_imps =
        played.iter().flat_map(|row| imps.map(|column| number(row, column))).flatten();
    let are_sums = played.len() > 1 && all_imps.any(|imps| imps.abs() > 24.0);
    Scale {
        top: tops.get(tops.len() / 2).copied(),
        comparisons: are_sums.then_some(played.len() as f64 - 1.0),
    }
}
