//! A director's ruling that gives each side a score of its own.

use std::fmt;
use std::str::FromStr;

use crate::notation::ParseError;
use crate::{Award, BySide, Method, Points, Score, Side};

/// Each side's score after a ruling: split, weighted, a percentage or IMPs, and any fine.
///
/// It is written with North-South's part first, and each side's scores from its own point of view.
///
/// ```
/// use gps_bridge::{Ruling, Score};
///
/// let ruling: Ruling = "NS 60% of 420 and 40% of -50; EW -420, fined 10%".parse()?;
/// assert_eq!(ruling.nearest_score(), Score::Real(420));
/// assert!("NS 65%; EW A-".parse::<Ruling>().is_ok());
/// # Ok::<(), gps_bridge::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ruling {
    /// What each side scores.
    pub scores: BySide<SideScore>,
    /// What is taken from each side's points.
    pub fines: BySide<Option<Figure>>,
}

/// What one side scores on a board. Scores at the table are from that side's point of view.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SideScore {
    /// `420`: a real or assigned score.
    Table(i32),
    /// `60% of 420 and 40% of -50`: scores with their weights, which add up to 100 (Law 12C1c).
    Weighted(Vec<(u8, i32)>),
    /// `A+`: an artificial score. It takes no part in the comparison.
    Award(Award),
    /// `65%` or `2 IMPs`. It takes no part in the comparison.
    Figure(Figure),
    /// `420 scored as 75%`: the other tables are compared with the score, but the side gets the figure.
    ScoredAs(i32, Figure),
}

/// Points that a director gives or takes.
///
/// Under the other kind of scoring, 10 percent are worth 3 IMPs, as they are in average-plus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// `65%`: a share of the board's matchpoints.
    Percent(Points),
    /// `2 IMPs`.
    Imps(Points),
}

/// Thirteen down, redoubled and vulnerable.
const LARGEST_SCORE: u32 = 7600;
const MOST_WEIGHTS: usize = 10;
const MOST_IMPS: f64 = 24.0;

impl Ruling {
    /// A ruling with no fines.
    pub fn new(scores: BySide<SideScore>) -> Self {
        Self { scores, fines: BySide::default() }
    }

    /// What stands for the ruling where there is room for only one score: North-South's likeliest
    /// score at the table, or else East-West's, or else the nearest awards.
    pub fn nearest_score(&self) -> Score {
        let likeliest = |side| self.compared(side).rev().max_by_key(|&(_, weight)| weight);
        match likeliest(Side::NorthSouth).or_else(|| likeliest(Side::EastWest)) {
            Some((score, _)) => Score::Real(score),
            None => {
                Score::Artificial(BySide(self.scores.0.each_ref().map(SideScore::nearest_award)))
            }
        }
    }

    /// The scores with which a side is compared, from North-South's point of view, and their weights.
    pub(crate) fn compared(&self, side: Side) -> impl DoubleEndedIterator<Item = (i32, u8)> {
        let (whole, parts) = match &self.scores[side] {
            SideScore::Table(score) | SideScore::ScoredAs(score, _) => {
                (Some((100, *score)), &[][..])
            }
            SideScore::Weighted(parts) => (None, &parts[..]),
            SideScore::Award(_) | SideScore::Figure(_) => (None, &[][..]),
        };
        let parts =
            whole.into_iter().chain(parts.iter().copied()).filter(|&(weight, _)| weight > 0);
        parts.map(move |(weight, score)| match side {
            Side::NorthSouth => (score, weight),
            Side::EastWest => (score.saturating_neg(), weight),
        })
    }
}

impl From<Score> for Ruling {
    /// The ruling that changes nothing.
    fn from(score: Score) -> Self {
        Self::new(BySide(match score {
            Score::Real(score) => [score, score.saturating_neg()].map(SideScore::Table),
            Score::Artificial(awards) => awards.0.map(SideScore::Award),
        }))
    }
}

impl SideScore {
    fn nearest_award(&self) -> Award {
        let percent = match *self {
            Self::Award(award) => return award,
            Self::Figure(figure) => figure.as_score(Method::Matchpoints).to_f64(),
            _ => 50.0,
        };
        match percent {
            55.0.. => Award::AveragePlus,
            ..=45.0 => Award::AverageMinus,
            _ => Award::Average,
        }
    }
}

impl Figure {
    /// The points of a side that is given this figure.
    pub fn as_score(self, method: Method) -> Points {
        let average = Points::whole(50);
        match (self, method) {
            (Self::Imps(_), Method::Matchpoints) => {
                (average + self.as_fine(method)).clamp(Points::default(), Points::whole(100))
            }
            (Self::Percent(points), Method::Matchpoints) | (Self::Imps(points), _) => points,
            (Self::Percent(points), _) => Self::Percent(points - average).as_fine(method),
        }
    }

    /// The points that a side loses if it is fined this figure.
    pub fn as_fine(self, method: Method) -> Points {
        match (self, method) {
            (Self::Imps(points), Method::Matchpoints) => points.scaled(10, 3),
            (Self::Percent(points), Method::Matchpoints) | (Self::Imps(points), _) => points,
            (Self::Percent(points), _) => points.scaled(3, 10),
        }
    }
}

impl fmt::Display for Figure {
    /// To six places at most, which is finer than any ranking.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (points, unit) = match *self {
            Self::Percent(points) => (points, "%"),
            Self::Imps(points) if points.to_f64().abs() == 1.0 => (points, " IMP"),
            Self::Imps(points) => (points, " IMPs"),
        };
        write!(f, "{}{unit}", (points.to_f64() * 1e6).round() / 1e6 + 0.0)
    }
}

impl fmt::Display for SideScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(score) => write!(f, "{score}"),
            Self::Weighted(parts) => {
                let parts = parts.iter().map(|(weight, score)| format!("{weight}% of {score}"));
                f.write_str(&Vec::from_iter(parts).join(" and "))
            }
            Self::Award(award) => write!(f, "{award}"),
            Self::Figure(figure) => write!(f, "{figure}"),
            Self::ScoredAs(score, figure) => write!(f, "{score} scored as {figure}"),
        }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, before) in Side::ALL.into_iter().zip(["", "; "]) {
            write!(f, "{before}{side} {}", self.scores[side])?;
            if let Some(fine) = self.fines[side] {
                write!(f, ", fined {fine}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Figure {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lower = text.trim().to_ascii_lowercase();
        let number = |digits: &str, least: f64, most: f64| {
            let number =
                digits.trim().parse().ok().filter(|number| (least..=most).contains(number));
            number.map(Points::from_f64)
        };
        let figure = match lower.strip_suffix('%') {
            Some(digits) => number(digits, 0.0, 100.0).map(Self::Percent),
            None => (lower.strip_suffix("imps").or(lower.strip_suffix("imp")))
                .and_then(|digits| number(digits, -MOST_IMPS, MOST_IMPS).map(Self::Imps)),
        };
        figure.ok_or_else(|| ParseError::new(text, "from 0% to 100%, or from -24 IMPs to 24 IMPs"))
    }
}

impl FromStr for SideScore {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let lower = text.to_ascii_lowercase();
        if let Some((score, figure)) = lower.split_once(" scored as ") {
            Ok(Self::ScoredAs(table_score(score)?, figure.parse()?))
        } else if lower.contains(" of ") {
            weighted(&lower).map(Self::Weighted)
        } else if lower.starts_with('a') {
            text.parse().map(Self::Award)
        } else if lower.ends_with('%') || lower.contains("imp") {
            text.parse().map(Self::Figure)
        } else {
            table_score(text).map(Self::Table)
        }
    }
}

fn table_score(text: &str) -> Result<i32, ParseError> {
    let score =
        text.trim().parse::<i32>().ok().filter(|score| score.unsigned_abs() <= LARGEST_SCORE);
    score.ok_or_else(|| ParseError::new(text, "a score from -7600 to 7600"))
}

fn weighted(text: &str) -> Result<Vec<(u8, i32)>, ParseError> {
    let unfit = || ParseError::new(text, "a weighted score: up to 10 parts that add up to 100%");
    let part = |part: &str| {
        let (weight, score) = part.split_once("% of ").ok_or_else(unfit)?;
        let weight = weight.trim().parse().ok().filter(|&weight| weight > 0);
        Ok((weight.ok_or_else(unfit)?, table_score(score)?))
    };
    let parts = text.split(" and ").take(MOST_WEIGHTS + 1).map(part);
    let parts: Vec<(u8, i32)> = parts.collect::<Result<_, _>>()?;
    let sum: u32 = parts.iter().map(|&(weight, _)| u32::from(weight)).sum();
    if sum == 100 && parts.len() <= MOST_WEIGHTS { Ok(parts) } else { Err(unfit()) }
}

impl FromStr for Ruling {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unfit = || ParseError::new(text, "a ruling such as \"NS -50; EW -420\"");
        let part = |part: &str, side: Side| {
            let (named, rest) = part.trim().split_once(' ').ok_or_else(unfit)?;
            if named.parse() != Ok(side) {
                return Err(unfit());
            }
            let (score, fine) = rest.split_once(", fined ").unzip();
            let fine = fine.map(|written| match written.parse()? {
                Figure::Imps(imps) if imps < Points::default() => {
                    Err(ParseError::new(written, "a fine, which cannot be less than nothing"))
                }
                fine => Ok(fine),
            });
            Ok((score.unwrap_or(rest).parse()?, fine.transpose()?))
        };
        let (ns, ew) = text.split_once(';').ok_or_else(unfit)?;
        let ((ns, fine_ns), (ew, fine_ew)) =
            (part(ns, Side::NorthSouth)?, part(ew, Side::EastWest)?);
        Ok(Self { scores: BySide([ns, ew]), fines: BySide([fine_ns, fine_ew]) })
    }
}
