//! The score that stands, from all that a file says of a result.

mod entry;
mod points;
mod spelling;

use gps_bridge::{
    Award, BySide, Figure, Outcome, Points, Ruling, Score, Side, SideScore, Vulnerability,
};

pub(crate) use self::entry::{Entries, Entry, by_side, each, entries, word_entry};
pub(crate) use self::points::{Printed, Scale, figure};
pub(crate) use self::spelling::{call, card, contract, is_pass, seat, tricks, vulnerability};
use crate::problem::Problems;

/// A number that the service can store too.
pub(crate) fn board_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| i32::try_from(number).is_ok())
}

/// A score, and the ruling that it is nearest to if it cannot hold all of it.
pub(crate) type Settled = (Score, Option<Box<Ruling>>);

/// All that bears on the score of one result.
pub(crate) struct Evidence<'a> {
    pub(crate) recorded: Entries,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) vulnerability: Vulnerability,
    pub(crate) printed: Option<Printed<'a>>,
    pub(crate) scale: Scale,
    /// In the notation of [`Ruling`].
    pub(crate) ruling: Option<&'a str>,
    pub(crate) line: usize,
}

impl Evidence<'_> {
    /// The score that stands: the ruling, the recorded score, the contract's, or else the printed
    /// points as an award. `None` is no result.
    #[inline]
    pub(crate) fn settle(self, problems: &mut Problems) -> Option<Settled> {
        let is_marked = |printed: Printed| Side::ALL.iter().any(|&side| printed.is_marked(side));
        if self.ruling.is_some() || self.printed.is_some_and(is_marked) {
            return self.ruled(problems);
        }
        let earned = self.earned();
        let score = match (&self.recorded.0, earned) {
            ([None, None], Some(earned)) => earned,
            // Some programs fill the loser's column with 0.
            (&[None | Some(Entry::Number(0)), Some(Entry::Number(ew))], _) => -ew,
            (&[Some(Entry::Number(ns)), None | Some(Entry::Number(0))], _) => ns,
            (&[Some(Entry::Number(ns)), Some(Entry::Number(ew))], _) if ns == -ew => ns,
            _ => return self.ruled(problems),
        };
        if let (Some(earned), Some(outcome)) = (earned, self.outcome)
            && earned != score
        {
            let contract = outcome.contract_text();
            let cause = format!("{contract} gives North-South {earned}, but {score} is recorded");
            problems.warn(self.line, format_args!("{cause}; the recorded score stands"));
        }
        Some((Score::Real(score), None))
    }

    fn earned(&self) -> Option<i32> {
        self.outcome.map(|outcome| outcome.score_ns(self.vulnerability))
    }

    #[cold]
    fn ruled(self, problems: &mut Problems) -> Option<Settled> {
        if let Some(text) = self.ruling {
            let ruling = text.parse::<Ruling>();
            let ruling = ruling.map_err(|cause| format!("{cause}; the ruling is left out"));
            return match problems.or_warn(self.line, ruling) {
                Some(ruling) => Some((ruling.nearest_score(), Some(Box::new(ruling)))),
                None => Self { ruling: None, ..self }.settle(problems),
            };
        }
        let line = self.line;
        let scores = self.each_side(problems);
        let scores = scores.map_err(|cause| format!("{cause}; the result is left out"));
        let ruling = Ruling::new(problems.or_warn(line, scores)??);
        let score = ruling.nearest_score();
        Some((score, (ruling != score.into()).then(|| Box::new(ruling))))
    }

    fn each_side(self, problems: &mut Problems) -> Result<Option<BySide<SideScore>>, String> {
        let earned = self.earned();
        let recorded = match (self.recorded.0, earned, self.printed) {
            ([None, None], Some(earned), _) => [Some(Entry::Number(earned)), None],
            ([None, None], None, Some(printed)) => printed.awards(self.scale)?.0,
            (recorded, ..) => recorded,
        };
        let one = |entry| match entry {
            Some(Entry::Number(score)) => Some(SideScore::Table(score)),
            Some(Entry::Given(given)) => Some(*given),
            _ => None,
        };
        let is_filler = earned != Some(0);
        let mut scores = BySide(match recorded {
            [Some(Entry::NotPlayed), _] | [_, Some(Entry::NotPlayed)] => return Ok(None),
            [Some(Entry::Both(both)), _] | [_, Some(Entry::Both(both))] => both.0.map(Some),
            [Some(Entry::Number(0)), ew @ Some(_)] if is_filler => [None, one(ew)],
            [ns @ Some(_), Some(Entry::Number(0))] if is_filler => [one(ns), None],
            recorded => recorded.map(one),
        });
        if let [Some(SideScore::Table(ns)), Some(SideScore::Table(ew))] = scores.0
            && (entry::is_percentage(ns) || entry::is_percentage(ew) || [ns, ew] == [50, 50])
            && let percentages @ [Some(_), Some(_)] = [ns, ew].map(|n| entry::percent(n.into()))
            && earned.is_none()
        {
            scores = BySide(percentages);
        }
        let at_the_table = |score: &Option<SideScore>| {
            matches!(score, Some(SideScore::Table(_) | SideScore::Weighted(_)))
        };
        for (side, other) in [Side::ALL, [Side::EastWest, Side::NorthSouth]].map(<(_, _)>::from) {
            if scores[side].is_none() && at_the_table(&scores[other]) {
                scores[side] = scores[other].as_ref().map(opposite);
            }
        }
        for side in Side::ALL {
            let printed = self.printed.filter(|printed| match scores[side] {
                None => scores != BySide::default(),
                ref score => at_the_table(score) && printed.is_marked(side),
            });
            if let Some(Ok(Some(award))) = printed.map(|printed| printed.award(side, self.scale)) {
                scores[side] = Some(award);
            }
        }
        let mut other = |given: &SideScore| {
            let other = opposite(given);
            let cause = format!("only one side has an artificial score, {given}");
            problems.warn(self.line, format_args!("{cause}; the other side gets {other}"));
            other
        };
        Ok(match scores.0 {
            [Some(ns), Some(ew)] => Some(BySide([ns, ew])),
            [Some(ns), None] => Some(BySide([ns.clone(), other(&ns)])),
            [None, Some(ew)] => Some(BySide([other(&ew), ew])),
            [None, None] => None,
        })
    }
}

/// What a side's score leaves for its opponents.
fn opposite(score: &SideScore) -> SideScore {
    match score {
        SideScore::Table(score) => SideScore::Table(-score),
        SideScore::Weighted(parts) => {
            SideScore::Weighted(parts.iter().map(|&(weight, score)| (weight, -score)).collect())
        }
        SideScore::Award(Award::AveragePlus) => SideScore::Award(Award::AverageMinus),
        SideScore::Award(Award::AverageMinus) => SideScore::Award(Award::AveragePlus),
        SideScore::Figure(Figure::Percent(share)) => {
            SideScore::Figure(Figure::Percent(Points::whole(100) - *share))
        }
        SideScore::Figure(Figure::Imps(imps)) => SideScore::Figure(Figure::Imps(-*imps)),
        _ => SideScore::Award(Award::Average),
    }
}
