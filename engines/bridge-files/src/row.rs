//! One line of a traveller, as a file writes it.

use gps_bridge::{BySeat, BySide, Card, Outcome, Ruling, Score, Side, SideScore, Vulnerability};

use crate::problem::{At, Problems};
use crate::score::{self, Entries, Entry, Evidence, Printed, Scale};
use crate::teams::Origin;
use crate::who::Who;
use crate::{Line, limits};

/// A result, with any ruling on it.
type Ruled = (RowResult, Option<Box<Ruling>>);

/// A line whose pairs are still the file's words for them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) at: At,
    pub(crate) result: RowResult,
    pub(crate) who: Who,
    pub(crate) stated: Option<Stated>,
    pub(crate) extra: Option<Box<Extra>>,
}

/// The points that a file gives for a line. They are only checked against our own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) unit: Unit,
    /// In ten-thousandths.
    pub(crate) points: BySide<Option<i32>>,
    /// The most decimal places that either is printed to, up to 4.
    pub(crate) places: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Percent,
    /// On whatever scale the file uses.
    Matchpoints,
    /// A sum or a mean, as the file has it.
    Imps,
}

/// What few lines have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extra {
    pub(crate) ruling: Option<Box<Ruling>>,
    pub(crate) origin: Option<Box<Origin>>,
    /// The id of the player in each seat, in an individual.
    pub(crate) player_ids: BySeat<Option<String>>,
}

impl Extra {
    /// `None` if there is nothing in it.
    pub(crate) fn boxed(self) -> Option<Box<Self>> {
        let Self { ruling, origin, player_ids } = &self;
        (ruling.is_some() || origin.is_some() || player_ids.0.iter().any(Option::is_some))
            .then(|| Box::new(self))
    }
}

impl Row {
    pub(crate) fn ruling(&self) -> Option<&Ruling> {
        self.extra.as_ref()?.ruling.as_deref()
    }

    /// The line, with nobody seated.
    pub(crate) fn line(&self) -> Line {
        let RowResult { outcome, score, tables, lead } = self.result;
        let extra = self.extra.as_deref();
        let ruling = extra.and_then(|extra| extra.ruling.clone());
        let origin = extra.and_then(|extra| extra.origin.clone());
        Line { tables, lead, ruling, origin, ..Line::new(outcome, score) }
    }
}

/// The part of a [`Line`] that a traveller gives. It is a tenth of the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowResult {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) score: Score,
    pub(crate) tables: u32,
    pub(crate) lead: Option<Card>,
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
    pub(crate) matchpoints: BySide<Option<&'a str>>,
    pub(crate) imps: BySide<Option<&'a str>>,
    /// In the notation of [`Ruling`].
    pub(crate) ruling: Option<&'a str>,
    /// It is needed only by a line that has points and no score.
    pub(crate) scale: Scale,
}

impl Cells<'_> {
    /// Whether the line's points may be an award, which only [`Cells::scale`] gives a meaning.
    #[inline]
    pub(crate) fn needs_scale(&self) -> bool {
        let is_marked = |cell: &Option<&str>| cell.is_some_and(|cell| cell.starts_with('^'));
        self.contract.is_none()
            && self.scores.0.iter().flatten().all(|cell| cell.starts_with(['A', '^']))
            || self.matchpoints.0.iter().chain(&self.imps.0).any(is_marked)
    }

    /// The row that these cells are part of. A bye or a board that was not played gives none.
    pub(crate) fn row(
        &self,
        at: usize,
        who: Who,
        mut extra: Extra,
        vulnerability: Vulnerability,
        problems: &mut Problems,
    ) -> Option<Row> {
        let printed = Printed::first_of(self.percentages, self.matchpoints, self.imps);
        let result = self.read(at, &who, printed, vulnerability, problems);
        let result = result.map_err(|cause| format!("{cause}; the line is left out"));
        let (result, ruling) = problems.or_warn(at, result)??;
        extra.ruling = ruling.or(extra.ruling);
        let stated = printed.and_then(Printed::stated);
        Some(Row { at: At(at), result, who, stated, extra: extra.boxed() })
    }

    fn read(
        &self,
        at: usize,
        who: &Who,
        printed: Option<Printed>,
        vulnerability: Vulnerability,
        problems: &mut Problems,
    ) -> Result<Option<Ruled>, String> {
        let (outcome, mut recorded) = (self.outcome(), self.recorded()?);
        if !matches!(outcome, Ok(Some(_))) && matches!(recorded.0, [None, None]) {
            recorded[Side::NorthSouth] = self.contract.and_then(score::word_entry);
        }
        let is_scored = !matches!(recorded.0, [None, None]) || self.ruling.is_some();
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(cause) if !is_scored => return Err(cause),
            Err(cause) => {
                problems.warn(at, format_args!("{cause}; the recorded score stands"));
                None
            }
        };
        if !is_scored && outcome.is_none() {
            let is_marked = |side| printed.is_some_and(|printed| printed.is_marked(side));
            match (Side::ALL.into_iter().any(is_marked), self.contract) {
                (true, _) => {}
                (_, Some(_)) => {
                    return Err("the contract has neither declarer and tricks nor a score".into());
                }
                (_, None) if self.is_bye(who, printed) => return Ok(None),
                (_, None) => {}
            }
        }
        let (scale, ruling) = (self.scale, self.ruling);
        let evidence =
            Evidence { recorded, outcome, vulnerability, printed, scale, ruling, line: at };
        let Some((score, ruling)) = evidence.settle(problems) else { return Ok(None) };
        let tables =
            self.tables.map_or(Some(1), |tables| tables.parse().ok().filter(|&tables| tables > 0));
        let tables = tables.ok_or_else(|| {
            format!("the multiplicity is not a number from 1 to {}", limits::TABLES_A_BOARD)
        })?;
        // Leads are typed in at the table and bear on no score: one such as "S" is merely unknown.
        let lead = self.lead.and_then(|lead| score::card(lead).ok());
        let outcome = outcome.filter(|_| score.real().is_some());
        Ok(Some((RowResult { outcome, score, tables, lead }, ruling)))
    }

    /// Programs credit a pair that sits out with its own mean, which is no director's award.
    fn is_bye(&self, who: &Who, printed: Option<Printed>) -> bool {
        let sitting = match Side::ALL.map(|side| who.id(side).is_some_and(|id| id != "0")) {
            [true, false] => Side::NorthSouth,
            [false, true] => Side::EastWest,
            _ => return false,
        };
        let percentages = printed.filter(|printed| printed.unit == Unit::Percent);
        let award = percentages.map(|printed| printed.award(sitting, self.scale));
        !matches!(award, Some(Ok(Some(SideScore::Award(_)))))
    }

    #[inline]
    fn recorded(&self) -> Result<Entries, String> {
        match (self.scores.0, self.score) {
            ([None, None], Some(text)) => {
                let in_contract = || score::contract(self.contract?).ok()?.declarer;
                let declarer = self.declarer.and_then(|seat| score::seat(seat).ok());
                score::entries(text, declarer.or_else(in_contract))
            }
            // One cell may hold both sides' scores, or say that the board was passed out.
            _ => score::each(self.scores).or_else(|cause| match self.scores.0 {
                [Some(text), None] | [None, Some(text)] if score::is_pass(text) => {
                    Ok(BySide([Some(Entry::Number(0)), None]))
                }
                [Some(text), None] => score::by_side(text).map_or(Err(cause), score::each),
                _ => Err(cause),
            }),
        }
    }

    #[inline]
    fn outcome(&self) -> Result<Option<Outcome>, String> {
        let Some(text) = self.contract else { return Ok(None) };
        let written = match score::contract(text) {
            Ok(written) => written,
            Err(error) => return score::word_entry(text).map(|_| None).ok_or(error.to_string()),
        };
        let Some(contract) = written.contract else { return Ok(Some(Outcome::PassedOut)) };
        if self.tricks.is_none() && written.tricks.is_none() {
            return Ok(None);
        }
        let declarer = self.declarer.map(score::seat).transpose();
        let declarer = declarer.map_err(|error| error.to_string())?;
        let Some(declarer) = declarer.or(written.declarer) else { return Ok(None) };
        let tricks = self.tricks.map(|text| score::tricks(text, contract, declarer)).transpose()?;
        Ok(tricks.or(written.tricks).map(|tricks| Outcome::Played { contract, declarer, tricks }))
    }
}
