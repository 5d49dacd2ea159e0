//! What a fit gives. Figures are percentages, rounded to two places.

use gps_ids::PlayerId;
use time::Date;

use crate::constants::NINETY_PERCENT;

/// Everyone's rating on one day.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ratings {
    /// The day asked for, or else the last day of play.
    pub day: Option<Date>,
    /// Best first, with those who are provisional after the others.
    pub players: Vec<Rating>,
}

/// One player's rating.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// Whose it is.
    pub player: PlayerId,
    /// What they would score with an equal partner in an average field.
    pub rating: f64,
    /// Its standard deviation.
    pub uncertainty: f64,
    /// How many boards it rests on.
    pub boards: u32,
    /// Why it is not yet to be relied on.
    pub provisional: Option<Provisional>,
    /// Ratings can be compared only within a group. The largest is 1.
    pub group: u32,
}

/// Why a rating is provisional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provisional {
    /// Too few boards have been played.
    FewBoards,
    /// Too few different opponents have been met.
    FewOpponents,
    /// The boards have faded, or were mostly against the same opponents.
    FewRecentBoards,
    /// No chain of events links the player with the largest group.
    Apart,
}

impl Provisional {
    /// The reason in two or three words.
    pub fn words(self) -> &'static str {
        match self {
            Self::FewBoards => "few boards",
            Self::FewOpponents => "few opponents",
            Self::FewRecentBoards => "few recent boards",
            Self::Apart => "separate group",
        }
    }
}

/// What was expected of a night, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct RatedNight {
    /// The [`Night::id`](crate::Night::id).
    pub id: i64,
    /// The day of play.
    pub day: Date,
    /// The mean rating of its players before it, weighted by their boards.
    pub strength: f64,
    /// Every partnership with someone named in it.
    pub pairs: Vec<PairNight>,
}

/// A partnership's night.
#[derive(Clone, Debug, PartialEq)]
pub struct PairNight {
    /// The partners who are named. Two robots of one version are one member.
    pub members: Vec<Member>,
    /// Its expectation and its score.
    pub figures: Figures,
}

/// What a day of play did to a rating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Whose it is.
    pub player: PlayerId,
    /// The rating from earlier days. A newcomer starts at the strength of the field.
    pub before: f64,
    /// The rating with this day's results.
    pub after: f64,
    /// The standard deviation of `after`.
    pub uncertainty: f64,
}

/// A score beside what earlier days foretold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    /// How many boards they cover.
    pub boards: u32,
    /// The score that was foretold.
    pub expected: f64,
    /// The standard deviation of the score about that.
    pub deviation: f64,
    /// The score. IMPs are turned into a percentage.
    pub actual: f64,
}

impl Figures {
    /// The interval that holds nine scores in ten.
    pub fn interval(&self) -> [f64; 2] {
        let margin = NINETY_PERCENT * self.deviation;
        [self.expected - margin, self.expected + margin].map(percentage)
    }

    /// Several nights, or several partners, as one.
    pub fn total(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = Self::default();
        for part in parts {
            let boards = f64::from(part.boards);
            sum.boards = sum.boards.saturating_add(part.boards);
            sum.expected += boards * part.expected;
            sum.deviation += (boards * part.deviation).powi(2);
            sum.actual += boards * part.actual;
        }
        let mean = |total: f64| rounded(total / f64::from(sum.boards.max(1)));
        Self {
            boards: sum.boards,
            expected: mean(sum.expected),
            deviation: mean(sum.deviation.sqrt()),
            actual: mean(sum.actual),
        }
    }
}

/// The nudge makes a figure that is exactly half way round up, in whatever order it was summed.
pub(crate) fn rounded(figure: f64) -> f64 {
    (figure * 100.0 + 1e-7).round() / 100.0
}

pub(crate) fn percentage(figure: f64) -> f64 {
    rounded(figure.clamp(0.0, 100.0))
}
