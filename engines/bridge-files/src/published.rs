//! What a file's own ranking says of a pair, a player or a team.

use gps_bridge::Points;

use crate::limits;

/// A line of a file's own ranking. It stands where there are no boards to count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// From 1.
    pub rank: Option<u32>,
    /// A pair's or a player's percentage or IMPs a board, or a team's total.
    pub figure: Option<Points>,
    /// How many boards it covers.
    pub boards: Option<u32>,
    /// What each member was awarded, as the file gives it: `24 black`, or `0.35`.
    pub master_points: Option<String>,
}

impl Published {
    /// Whether it has a place in a ranking.
    pub(crate) fn is_ranked(&self) -> bool {
        self.rank.is_some() || self.figure.is_some()
    }

    /// What several sessions come to: the mean of their figures, weighted by boards, and no rank.
    /// A session that does not say how many boards it had counts as an ordinary one.
    pub(crate) fn over_sessions(parts: &[Self]) -> Self {
        let figures = || parts.iter().filter_map(|part| Some((part.figure?, part.boards)));
        let known = Vec::from_iter(figures().filter_map(|(_, boards)| boards.filter(|&n| n > 0)));
        let boards = known.iter().fold(0_u32, |sum, &boards| sum.saturating_add(boards));
        let ordinary = (boards / known.len().max(1) as u32).max(1);
        let (sum, weight) = figures().fold((0, 0), |(sum, weight), (figure, boards)| {
            let boards = i128::from(boards.filter(|&n| n > 0).unwrap_or(ordinary));
            (sum + i128::from(figure.units()) * boards, weight + boards)
        });
        Self {
            rank: None,
            figure: (weight > 0).then(|| Points::from_units((sum / weight) as i64)),
            boards: (weight > 0 && known.len() == figures().count()).then_some(boards),
            master_points: add_master_points(parts),
        }
    }
}

/// Awards of one colour are added up, and any that is no number is kept as it is written.
fn add_master_points(parts: &[Published]) -> Option<String> {
    let written = Vec::from_iter(parts.iter().filter_map(|part| part.master_points.as_deref()));
    if let [] | [_] = written[..] {
        return written.first().map(|&award| award.to_owned());
    }
    let mut sums: Vec<(Option<f64>, &str)> = Vec::new();
    for award in written.iter().flat_map(|awards| awards.split(", ")) {
        let (number, colour) = award.split_once(' ').unwrap_or((award, ""));
        let number = number.parse::<f64>().ok().filter(|number| number.is_finite());
        let same = sums.iter_mut().take(limits::NAME_CHARS).find(|(_, own)| *own == colour);
        match (number, same) {
            (Some(number), Some((Some(sum), _))) => *sum += number,
            (Some(_), _) => sums.push((number, colour)),
            (None, _) => sums.push((None, award)),
        }
    }
    let awards = sums.into_iter().map(|(sum, colour)| match sum {
        Some(sum) => format!("{} {colour}", (sum * 1e4).round() / 1e4).trim_end().to_owned(),
        None => colour.to_owned(),
    });
    Some(Vec::from_iter(awards).join(", ").chars().take(limits::NAME_CHARS).collect())
}
