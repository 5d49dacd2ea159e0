//! The ScoreTable tag: a board's traveller.

use gps_bridge::{BySide, Contract, Outcome, Seat, Side, Vulnerability};

use super::game::Tag;
use super::score::{self, Entry};
use super::table::{Column, Row, Table};
use crate::problem::Problems;
use crate::{Line, limits};

/// A line whose pairs are still the file's words for them.
#[derive(PartialEq, Eq)]
pub(super) struct Unseated {
    pub(super) line: Line,
    pub(super) section: Option<Box<str>>,
    pub(super) ids: BySide<Option<Box<str>>>,
    pub(super) names: BySide<Option<Box<str>>>,
}

struct Columns {
    section: Column,
    ids: BySide<Column>,
    names: BySide<Column>,
    contract: Column,
    declarer: Column,
    tricks: Column,
    lead: Column,
    score: Column,
    scores: BySide<Column>,
    percentages: BySide<Column>,
    tables: Column,
}

/// The traveller's results, each with its line in the file.
pub(super) fn read(
    tag: &Tag,
    vulnerability: Vulnerability,
    problems: &mut Problems,
) -> Vec<(Unseated, usize)> {
    let table = Table::new(tag);
    let for_each_side =
        |name: &str| BySide(Side::ALL.map(|side| table.column(&format!("{name}_{side}"))));
    let columns = Columns {
        section: table.column("Section"),
        ids: for_each_side("PairId"),
        names: for_each_side("Names"),
        contract: table.column("Contract"),
        declarer: table.column("Declarer"),
        tricks: table.column("Result"),
        lead: table.column("Lead"),
        score: table.column("Score"),
        scores: for_each_side("Score"),
        percentages: for_each_side("Percentage"),
        tables: table.column("Multiplicity"),
    };
    if !tag.words.is_empty()
        && [columns.contract, columns.score].iter().chain(&columns.scores.0).all(Option::is_none)
    {
        problems
            .warn(tag.line, "the ScoreTable has no column of scores or contracts; it is left out");
        return Vec::new();
    }
    let rows = table.rows(problems).into_iter().filter_map(|row| {
        let line = columns.line(row, vulnerability, problems);
        let line = problems.or_warn(
            row.line(),
            line.map_err(|cause| format!("{cause}; the line is left out")),
        )??;
        let text = |columns: BySide<Column>| {
            BySide(columns.0.map(|column| row.written(column).map(Box::from)))
        };
        let section = row.get(columns.section).map(Box::from);
        Some((
            Unseated { line, section, ids: text(columns.ids), names: text(columns.names) },
            row.line(),
        ))
    });
    rows.collect()
}

impl Columns {
    /// The row's result. A bye or a board that was not played has none.
    fn line(
        &self,
        row: Row,
        vulnerability: Vulnerability,
        problems: &mut Problems,
    ) -> Result<Option<Line>, String> {
        let recorded = self.recorded(row)?;
        let outcome = match self.outcome(row) {
            Ok(outcome) => outcome,
            Err(cause) if recorded == BySide::default() => return Err(cause),
            Err(cause) => {
                problems.warn(row.line(), format_args!("{cause}; the recorded score stands"));
                None
            }
        };
        let Some(score) = score::settle(recorded, outcome, vulnerability, row.line(), problems)
        else {
            let unscored = recorded == BySide::default() && row.get(self.contract).is_some();
            return if unscored {
                Err("the contract has neither declarer and tricks nor a score".into())
            } else {
                Ok(None)
            };
        };
        let tables = row
            .get(self.tables)
            .map_or(Some(1), |tables| tables.parse().ok().filter(|&tables| tables > 0));
        let tables = tables.ok_or_else(|| {
            format!("the multiplicity is not a number from 1 to {}", limits::TABLES_A_BOARD)
        })?;
        // Leads are typed in at the table and bear on no score: one such as "S" is merely unknown.
        let lead = row.get(self.lead).and_then(|lead| lead.parse().ok());
        Ok(Some(Line {
            tables,
            lead,
            ..Line::new(outcome.filter(|_| score.real().is_some()), score)
        }))
    }

    fn recorded(&self, row: Row) -> Result<BySide<Option<Entry>>, String> {
        let [ns, ew] = self.scores.0.map(|column| row.get(column).map(score::entry).transpose());
        let recorded = BySide([ns?, ew?]);
        if recorded != BySide::default() {
            return Ok(recorded);
        }
        if let Some(text) = row.get(self.score) {
            return score::entries(text, row.get(self.declarer).and_then(|seat| seat.parse().ok()));
        }
        Ok(match row.get(self.contract) {
            Some(contract) => BySide([score::word_entry(contract), None]),
            // With neither contract nor score, a percentage can only be a director's award.
            None => BySide(
                self.percentages.0.map(|column| score::award(row.get(column)?).map(Entry::Award)),
            ),
        })
    }

    fn outcome(&self, row: Row) -> Result<Option<Outcome>, String> {
        let contract = match row.get(self.contract) {
            Some(text) if score::is_pass(text) => return Ok(Some(Outcome::PassedOut)),
            Some(text) => text
                .parse::<Contract>()
                .map(Some)
                .or_else(|error| score::word_entry(text).map(|_| None).ok_or(error.to_string()))?,
            None => None,
        };
        let (Some(contract), Some(declarer), Some(tricks)) =
            (contract, row.get(self.declarer), row.get(self.tricks))
        else {
            return Ok(None);
        };
        let declarer = declarer.parse::<Seat>().map_err(|error| error.to_string())?;
        Ok(Some(Outcome::Played {
            contract,
            declarer,
            tricks: score::tricks(tricks, contract, declarer)?,
        }))
    }
}
