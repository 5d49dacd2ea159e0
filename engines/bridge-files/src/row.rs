//! One line of a traveller, as a file writes it.

use gps_bridge::{BySide, Card, Contract, Outcome, Score, Seat, Side, Vulnerability};

use crate::problem::{At, Problems};
use crate::score::{self, Entry};
use crate::who::Who;
use crate::{Line, limits};

/// A line whose pairs are still the file's words for them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) at: At,
    pub(crate) result: RowResult,
    pub(crate) who: Who,
}

/// The part of a [`Line`] that a traveller gives. It is a tenth of the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowResult {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) score: Score,
    pub(crate) tables: u32,
    pub(crate) lead: Option<Card>,
}

impl RowResult {
    pub(crate) fn line(self) -> Line {
        Line { tables: self.tables, lead: self.lead, ..Line::new(self.outcome, self.score) }
    }
}

/// The cells that give a result, where they are filled in.
#[derive(Default)]
pub(crate) struct Cells<'a> {
    pub(crate) contract: Option<&'a str>,
    pub(crate) declarer: Option<&'a str>,
    pub(crate) tricks: Option<&'a str>,
    pub(crate) lead: Option<&'a str>,
    /// Declarer's, unless it names a side.
    pub(crate) score: Option<&'a str>,
    pub(crate) scores: BySide<Option<&'a str>>,
    pub(crate) percentages: BySide<Option<&'a str>>,
    pub(crate) tables: Option<&'a str>,
}

impl Cells<'_> {
    /// The row's result. A bye or a board that was not played has none.
    pub(crate) fn result(
        &self,
        at: usize,
        vulnerability: Vulnerability,
        problems: &mut Problems,
    ) -> Option<RowResult> {
        let result = self.read(at, vulnerability, problems);
        problems.or_warn(at, result.map_err(|cause| format!("{cause}; the line is left out")))?
    }

    fn read(
        &self,
        at: usize,
        vulnerability: Vulnerability,
        problems: &mut Problems,
    ) -> Result<Option<RowResult>, String> {
        let recorded = self.recorded()?;
        let outcome = match self.outcome() {
            Ok(outcome) => outcome,
            Err(cause) if recorded == BySide::default() => return Err(cause),
            Err(cause) => {
                problems.warn(at, format_args!("{cause}; the recorded score stands"));
                None
            }
        };
        let Some(score) = score::settle(recorded, outcome, vulnerability, at, problems) else {
            let unscored = recorded == BySide::default() && self.contract.is_some();
            return if unscored {
                Err("the contract has neither declarer and tricks nor a score".into())
            } else {
                Ok(None)
            };
        };
        let tables =
            self.tables.map_or(Some(1), |tables| tables.parse().ok().filter(|&tables| tables > 0));
        let tables = tables.ok_or_else(|| {
            format!("the multiplicity is not a number from 1 to {}", limits::TABLES_A_BOARD)
        })?;
        // Leads are typed in at the table and bear on no score: one such as "S" is merely unknown.
        let lead = self.lead.and_then(|lead| lead.parse().ok());
        let outcome = outcome.filter(|_| score.real().is_some());
        Ok(Some(RowResult { outcome, score, tables, lead }))
    }

    fn recorded(&self) -> Result<BySide<Option<Entry>>, String> {
        let entry = |side| self.scores[side].map(score::entry).transpose();
        let recorded = BySide([entry(Side::NorthSouth)?, entry(Side::EastWest)?]);
        if recorded != BySide::default() {
            return Ok(recorded);
        }
        if let Some(text) = self.score {
            return score::entries(text, self.declarer.and_then(|seat| seat.parse().ok()));
        }
        Ok(match self.contract {
            Some(contract) => BySide([score::word_entry(contract), None]),
            // With neither contract nor score, a percentage can only be a director's award.
            None => BySide(self.percentages.0.map(|cell| score::award(cell?).map(Entry::Award))),
        })
    }

    fn outcome(&self) -> Result<Option<Outcome>, String> {
        let contract = match self.contract {
            Some(text) if score::is_pass(text) => return Ok(Some(Outcome::PassedOut)),
            Some(text) => text
                .parse::<Contract>()
                .map(Some)
                .or_else(|error| score::word_entry(text).map(|_| None).ok_or(error.to_string()))?,
            None => None,
        };
        let (Some(contract), Some(declarer), Some(tricks)) = (contract, self.declarer, self.tricks)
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
