//! The scales on which programs print a line's points.

use gps_bridge::Method;

use crate::row::Unit;

/// How many results a board has, and how many it might have had.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    /// Those that are compared.
    pub(super) real: f64,
    /// Artificial ones too.
    pub(super) lines: f64,
    /// The lines of the session's fullest board.
    pub(super) field: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Matchpoints(Factoring, Top),
    /// Butler's IMPs, or the mean of cross-IMPs.
    Imps,
    /// The sum of cross-IMPs over the number of results, and not of comparisons.
    ImpsByResults,
    SummedImps,
    /// The sum that a full board would give, by its comparisons or else by its results.
    FactoredImps {
        by_results: bool,
    },
}

/// What is done for a board with fewer results than others.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Factoring {
    Neuberg,
    /// Neuberg's formula, but only for the board's own artificial scores.
    NeubergOnBoard,
    /// The board has a lower top.
    None,
    /// The percentage is kept, on the full top.
    Proportional,
    /// Each artificial score counts as a tie with every result.
    Ties,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Top {
    Percent,
    /// 2 for a result beaten and 1 for a tie.
    Double,
    /// 1 and ½.
    Single,
    /// 1, 0 and −1, so that average is 0.
    Centred,
}

/// A straight line from our points, without Neuberg, to those that are printed.
#[derive(Clone, Copy)]
pub(super) struct Conversion {
    /// What is printed for 50 percent, or for no IMPs.
    average: f64,
    /// What is printed for each percent or IMP more.
    step: f64,
    /// How far a real result is drawn towards average.
    shrink: f64,
    /// Our points for average.
    middle: f64,
}

impl Scale {
    /// The commonest come first.
    pub(super) fn all(method: Method, unit: Unit) -> Vec<Self> {
        use Factoring::{Neuberg, NeubergOnBoard, None, Proportional, Ties};
        let with_tops = |tops: &[Top]| {
            let factorings = [Neuberg, NeubergOnBoard, None, Proportional, Ties];
            tops.iter().flat_map(|&top| factorings.map(|f| Self::Matchpoints(f, top))).collect()
        };
        let factored = |by_results| Self::FactoredImps { by_results };
        match (method, unit) {
            (Method::Matchpoints, Unit::Percent) => with_tops(&[Top::Percent]),
            (Method::Matchpoints, Unit::Matchpoints) => {
                with_tops(&[Top::Double, Top::Single, Top::Percent, Top::Centred])
            }
            (Method::Matchpoints, Unit::Imps) | (_, Unit::Percent | Unit::Matchpoints) => {
                Vec::new()
            }
            (Method::CrossImps, _) => {
                vec![
                    Self::Imps,
                    Self::SummedImps,
                    Self::ImpsByResults,
                    factored(false),
                    factored(true),
                ]
            }
            _ => vec![Self::Imps],
        }
    }

    pub(super) fn is_neuberg(&self) -> bool {
        matches!(self, Self::Matchpoints(Factoring::Neuberg, _))
    }

    /// Whether an award is printed on it as a result is. Among sums of IMPs, each federation has
    /// its own rule.
    pub(super) fn shows_awards(self) -> bool {
        matches!(self, Self::Matchpoints(..) | Self::Imps)
    }

    pub(super) fn on(self, Counts { real, lines, field }: Counts) -> Conversion {
        let imps = |step| Conversion { average: 0.0, step, shrink: 1.0, middle: 0.0 };
        let (factoring, top) = match self {
            Self::Matchpoints(factoring, top) => (factoring, top),
            Self::Imps => return imps(1.0),
            Self::ImpsByResults => return imps((real - 1.0) / real),
            Self::SummedImps => return imps(real - 1.0),
            Self::FactoredImps { by_results: false } => return imps(field - 1.0),
            Self::FactoredImps { by_results: true } => return imps((real - 1.0) * field / real),
        };
        let neuberg = |tables: f64| (tables, (real - 1.0) * tables / (real * (tables - 1.0)));
        let (tables, shrink) = match factoring {
            Factoring::Neuberg => neuberg(field),
            Factoring::NeubergOnBoard => neuberg(lines),
            Factoring::None => (real, 1.0),
            Factoring::Proportional => (field, 1.0),
            Factoring::Ties => (lines, (real - 1.0) / (lines - 1.0)),
        };
        let (average, range) = match top {
            Top::Percent => (50.0, 100.0),
            Top::Double => (tables - 1.0, 2.0 * (tables - 1.0)),
            Top::Single => ((tables - 1.0) / 2.0, tables - 1.0),
            Top::Centred => (0.0, 2.0 * (tables - 1.0)),
        };
        Conversion { average, step: range / 100.0, shrink, middle: 50.0 }
    }
}

impl Conversion {
    /// What is printed for a result that gets so many points among the board's real results.
    pub(super) fn of_result(self, points: f64) -> f64 {
        self.average + (points - self.middle) * self.shrink * self.step
    }

    pub(super) fn of_award(self, points: f64) -> f64 {
        self.average + (points - self.middle) * self.step
    }

    /// The percentage or IMPs that printed points stand for.
    pub(super) fn figure(self, printed: f64) -> f64 {
        self.middle + (printed - self.average) / self.step
    }

    /// A difference in our points, as it is printed.
    pub(super) fn width(self, points: f64) -> f64 {
        points * self.step
    }
}
