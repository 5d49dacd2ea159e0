//! Comparing the results of one board: matchpoints, cross-IMPs and Butler.

use std::fmt;
use std::str::FromStr;

use crate::imp::{imps, mono_imp_halves};
use crate::notation::{ParseError, spelled};
use crate::results::{Results, Tied};
use crate::{BySide, Deal, Points, Ruling, Side, SideScore, Vulnerability};

/// How the results of a board are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// `mp`: the share of the other results beaten, as percent.
    Matchpoints,
    /// `imp`: the mean of the IMPs against each other result.
    CrossImps,
    /// `butler`: IMPs against a trimmed mean of the results.
    Butler,
    /// `butler-untrimmed`: IMPs against the mean of all the results, which PBN calls `Butler`.
    UntrimmedButler,
}

const METHODS: [(&str, Method); 4] = [
    ("mp", Method::Matchpoints),
    ("imp", Method::CrossImps),
    ("butler", Method::Butler),
    ("butler-untrimmed", Method::UntrimmedButler),
];

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(METHODS[*self as usize].0)
    }
}

impl FromStr for Method {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        spelled(text, &METHODS)
            .ok_or_else(|| ParseError::new(text, "a scoring method (mp, imp or butler)"))
    }
}

/// An artificial score for one side (Law 12C2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Award {
    /// `A-`: 40 percent, or −3 IMPs.
    AverageMinus,
    /// `A`: 50 percent, or no IMPs.
    Average,
    /// `A+`: 60 percent, or 3 IMPs.
    AveragePlus,
}

const AWARDS: [(&str, Award); 3] =
    [("A-", Award::AverageMinus), ("A", Award::Average), ("A+", Award::AveragePlus)];

impl Award {
    /// What it is worth, before any allowance for the side's other boards.
    pub fn points(self, method: Method) -> Points {
        let steps = self as i32 - Self::Average as i32;
        Points::whole(if method == Method::Matchpoints { 50 + 10 * steps } else { 3 * steps })
    }
}

impl fmt::Display for Award {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(AWARDS[*self as usize].0)
    }
}

impl FromStr for Award {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        spelled(text, &AWARDS)
            .ok_or_else(|| ParseError::new(text, "an artificial score (A+, A or A-)"))
    }
}

/// What one line of a traveller scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// North-South's score at the table.
    Real(i32),
    /// A director's award to each side. It takes no part in the comparison.
    Artificial(BySide<Award>),
}

impl Score {
    /// North-South's score, unless it is artificial.
    pub fn real(self) -> Option<i32> {
        match self {
            Self::Real(score) => Some(score),
            Self::Artificial(_) => None,
        }
    }

    /// Each side's award, if the score is artificial.
    pub fn awards(self) -> Option<BySide<Award>> {
        match self {
            Self::Real(_) => None,
            Self::Artificial(awards) => Some(awards),
        }
    }
}

/// The terms on which one board's results are compared.
///
/// ```
/// use gps_bridge::{Comparison, Method, Score, Side};
///
/// let lines = [(Score::Real(420), 1), (Score::Real(170), 1), (Score::Real(-50), 1)];
/// let points = Comparison::new(Method::CrossImps).points(&lines);
/// assert_eq!(points[0].unwrap()[Side::NorthSouth].to_f64(), 8.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    method: Method,
    cards: Option<(Deal, Vulnerability)>,
    field: u32,
}

impl Comparison {
    /// A comparison of a board that stands alone, and whose cards are not known.
    pub fn new(method: Method) -> Self {
        Self { method, cards: None, field: 0 }
    }

    /// Gives the cards, where they are known, so that a lone result gets Mono-IMPs.
    pub fn with_deal(self, deal: Option<Deal>, vulnerability: Vulnerability) -> Self {
        Self { cards: deal.map(|deal| (deal, vulnerability)), ..self }
    }

    /// Puts the board in an event whose fullest board was played at so many tables. Matchpoints
    /// on a board with fewer results are scaled up to that many by Neuberg's formula.
    pub fn in_field(self, tables: u32) -> Self {
        Self { field: tables, ..self }
    }

    /// Each side's points for each line, where a line is a score and how many tables had it.
    ///
    /// A line gets `None` when it counts for nothing: a lone result whose deal is not known, or
    /// a line that no table had.
    pub fn points(&self, lines: &[(Score, u32)]) -> Vec<Option<BySide<Points>>> {
        let results = Results::new(lines);
        // Many lines of a traveller have the same score, so each score is compared once.
        let by_place = self.by_place(&results);
        let points = |&(score, tables): &(Score, u32)| match score {
            _ if tables == 0 => None,
            Score::Artificial(awards) => {
                Some(BySide(awards.0.map(|award| award.points(self.method))))
            }
            Score::Real(score) => by_place[results.place_of(score)],
        };
        lines.iter().map(points).collect()
    }

    /// As [`Comparison::points`], where a line may have a ruling in place of its score.
    ///
    /// Each side is compared with the scores of those who sat its way, and a weighted score counts
    /// as parts of a table. A side that has nobody to be compared with, while its opponents have
    /// points, gets average.
    pub fn ruled_points(
        &self,
        lines: &[(Score, Option<&Ruling>, u32)],
    ) -> Vec<Option<BySide<Points>>> {
        if lines.iter().all(|(_, ruling, _)| ruling.is_none()) {
            return self.points(&Vec::from_iter(lines.iter().map(|&(score, _, n)| (score, n))));
        }
        let rulings = Vec::from_iter(lines.iter().map(|&(score, ruling, tables)| {
            (ruling.cloned().unwrap_or_else(|| score.into()), i64::from(tables))
        }));
        let [ns, ew] = Side::ALL.map(|side| self.side_points(side, &rulings));
        let average = Award::Average.points(self.method);
        let lines = rulings.iter().zip(ns.into_iter().zip(ew));
        let points = lines.map(|((ruling, _), (ns, ew))| {
            let earned = ns.or(ew).map(|_| BySide([ns, ew]))?;
            Some(BySide(Side::ALL.map(|side| {
                let fine = ruling.fines[side].map(|fine| fine.as_fine(self.method));
                earned[side].unwrap_or(average) - fine.unwrap_or_default()
            })))
        });
        points.collect()
    }

    /// One side's points on each line, before fines.
    fn side_points(&self, side: Side, lines: &[(Ruling, i64)]) -> Vec<Option<Points>> {
        let scores = lines.iter().flat_map(|(ruling, tables)| {
            ruling.compared(side).map(move |(score, weight)| (score, i64::from(weight) * tables))
        });
        let results = Results::weighted(scores, lines.len(), 100);
        let by_place = self.by_place(&results);
        let points = |(ruling, tables): &(Ruling, i64)| match ruling.scores[side] {
            _ if *tables == 0 => None,
            SideScore::Award(award) => Some(award.points(self.method)),
            SideScore::Figure(figure) | SideScore::ScoredAs(_, figure) => {
                Some(figure.as_score(self.method))
            }
            SideScore::Table(_) | SideScore::Weighted(_) => {
                let mut parts = ruling.compared(side);
                let sum = parts.try_fold(Points::default(), |sum, (score, weight)| {
                    Some(sum + by_place[results.place_of(score)]?[side].scaled(weight.into(), 1))
                });
                Some(sum?.scaled(1, 100))
            }
        };
        lines.iter().map(points).collect()
    }

    /// Each side's points for each of the different scores.
    fn by_place(&self, results: &Results) -> Vec<Option<BySide<Points>>> {
        let datum = match self.method {
            Method::Butler | Method::UntrimmedButler => {
                results.datum(self.method == Method::Butler)
            }
            Method::Matchpoints | Method::CrossImps => 0,
        };
        let points = |own: &Tied| {
            let (part, of) = match results.count <= results.one {
                true => self.lone(own.score)?,
                false => self.among(own, results, datum),
            };
            let ns = Points::ratio(part, of);
            let is_share = self.method == Method::Matchpoints;
            Some(BySide([ns, if is_share { Points::ratio(100 * of - part, of) } else { -ns }]))
        };
        results.scores.iter().map(points).collect()
    }

    /// North-South's points for the only result, as a fraction.
    fn lone(&self, score: i32) -> Option<(i128, i128)> {
        let (deal, vulnerability) = self.cards?;
        let halves = mono_imp_halves(score, &deal, vulnerability);
        Some(match (self.method, halves) {
            (Method::Matchpoints, 2..) => (100, 1),
            (Method::Matchpoints, ..=-2) => (0, 1),
            (Method::Matchpoints, _) => (50, 1),
            _ => (halves.into(), 2),
        })
    }

    /// North-South's points for one of several results, as a fraction.
    fn among(&self, own: &Tied, results: &Results, datum: i32) -> (i128, i128) {
        let (n, one) = (i128::from(results.count), i128::from(results.one));
        match self.method {
            Method::Matchpoints => {
                let matchpoints = i128::from(2 * own.up_to - own.tables) - one;
                let field = (i128::from(self.field) * one).max(n);
                // Neuberg: (MP + 1) · N / n − 1, out of 2(N − 1). It changes nothing when N = n.
                (100 * ((matchpoints + one) * field - n * one), 2 * (field - one) * n)
            }
            Method::CrossImps => (results.imps_against_all(own.score).into(), n - one),
            Method::Butler | Method::UntrimmedButler => {
                (imps(own.score.saturating_sub(datum)).into(), 1)
            }
        }
    }
}
