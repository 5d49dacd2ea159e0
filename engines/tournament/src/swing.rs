//! Comparing the two tables of a match on one board.

use gps_bridge::{Award, Method, Points, Ruling, Side, SideScore, imps};

/// How the two tables of a match are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardScoring {
    /// The difference in score is turned into IMPs (Law 78B).
    Imps,
    /// The better score gets 2 points, and equal scores 1 each.
    PointABoard,
}

/// What one board is worth to each team.
///
/// Each team is scored from its own two results, so after a ruling the two need not balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing {
    scoring: BoardScoring,
    /// How far each team is above average, before fines.
    earned: [Points; 2],
    fines: [Points; 2],
}

impl Swing {
    /// Compares the results of the open room and the closed one.
    ///
    /// An artificial score at either table stands for the whole board (Law 86A). Without one, a
    /// board that only one table played does not count, and is `None`.
    pub fn new(
        scoring: BoardScoring,
        open: Option<&Ruling>,
        closed: Option<&Ruling>,
    ) -> Option<Self> {
        let team = |[in_open, in_closed]: [Side; 2]| {
            let tables = [open.zip(Some(in_open)), closed.zip(Some(in_closed))];
            let scores = tables.map(|table| table.map(|(ruling, side)| &ruling.scores[side]));
            let fines =
                tables.into_iter().flatten().filter_map(|(ruling, side)| ruling.fines[side]);
            let fines = fines.map(|fine| scoring.of_figure(fine.as_fine(scoring.method())));
            Some((scoring.earned(scores)?, fines.fold(Points::default(), |sum, fine| sum + fine)))
        };
        let home = team([Side::NorthSouth, Side::EastWest]);
        let away = team([Side::EastWest, Side::NorthSouth]);
        home.or(away)?;
        let [home, away] = [home, away].map(Option::unwrap_or_default);
        Some(Self { scoring, earned: [home.0, away.0], fines: [home.1, away.1] })
    }

    /// The board as it counts in knockout play, where one team's gain must be the other's loss.
    /// Scores that do not balance are averaged (Law 12C4), and a fine goes to the opponents.
    pub fn balanced(self) -> Self {
        let home = part(self.earned[0] - self.earned[1], 1, 2) - self.fines[0] + self.fines[1];
        Self { earned: [home, -home], fines: Default::default(), ..self }
    }

    /// What each team gains or loses against average.
    pub fn net(self) -> [Points; 2] {
        [0, 1].map(|team| self.earned[team] - self.fines[team])
    }

    /// What a scorecard shows: the IMPs that each team won, or its points at point-a-board.
    pub fn won(self) -> [Points; 2] {
        self.net().map(|net| match self.scoring {
            BoardScoring::Imps => net.max(Points::default()),
            BoardScoring::PointABoard => net + Points::whole(1),
        })
    }
}

impl BoardScoring {
    /// The method of a pairs event in whose unit a director's figures are given.
    fn method(self) -> Method {
        match self {
            Self::Imps => Method::CrossImps,
            Self::PointABoard => Method::Matchpoints,
        }
    }

    /// A figure in the unit of [`BoardScoring::method`], as IMPs or as a share of 2 points.
    fn of_figure(self, figure: Points) -> Points {
        match self {
            Self::Imps => figure,
            Self::PointABoard => part(figure, 2, 100),
        }
    }

    /// What a team earns with its scores at the two tables.
    fn earned(self, scores: [Option<&SideScore>; 2]) -> Option<Points> {
        let zero = Points::default();
        match scores.map(|score| self.awarded(score?)) {
            [None, None] => Some(self.compared(scores[0]?, scores[1]?)),
            // A board that neither table could play is still one board, so awards do not pile up.
            awards => {
                let [one, other] = awards.map(Option::unwrap_or_default);
                Some(one.max(other).max(zero) + one.min(other).min(zero))
            }
        }
    }

    /// How far above average a director's figure is, if the score is one.
    fn awarded(self, score: &SideScore) -> Option<Points> {
        let figure = match *score {
            SideScore::Award(award) => award.points(self.method()),
            SideScore::Figure(figure) | SideScore::ScoredAs(_, figure) => {
                figure.as_score(self.method())
            }
            _ => return None,
        };
        Some(self.of_figure(figure - Award::Average.points(self.method())))
    }

    /// Each part of a weighted score is compared by itself, and the points are weighted (Law 12C1c).
    fn compared(self, one: &SideScore, other: &SideScore) -> Points {
        let mut sum = 0;
        for (weight, score) in parts(one) {
            for (others_weight, others) in parts(other) {
                let difference = score.saturating_add(others);
                let points = match self {
                    Self::Imps => imps(difference),
                    Self::PointABoard => difference.signum(),
                };
                sum += i64::from(weight) * i64::from(others_weight) * i64::from(points);
            }
        }
        part(Points::whole(1), sum, 100 * 100)
    }
}

/// The scores at the table that make up a side's score, each after its weight.
fn parts(score: &SideScore) -> impl Iterator<Item = (u8, i32)> {
    let (whole, parts) = match score {
        SideScore::Table(score) => (Some((100, *score)), &[][..]),
        SideScore::Weighted(parts) => (None, &parts[..]),
        _ => (None, &[][..]),
    };
    whole.into_iter().chain(parts.iter().copied())
}

fn part(points: Points, times: i64, over: i64) -> Points {
    Points::from_units((i128::from(points.units()) * i128::from(times) / i128::from(over)) as i64)
}
