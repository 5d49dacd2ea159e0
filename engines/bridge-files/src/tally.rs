//! Scoring and ranking an event.

use std::cmp::Reverse;

use gps_bridge::{BySide, Comparison, Method, Points, Side, Total};

use crate::{Board, Event, Pair};

/// An event's points and ranking, worked out from its scores alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Each side's points, by board and line. A line that counts for nothing has `None`.
    pub points: Vec<Vec<Option<BySide<Points>>>>,
    /// The pairs, best first. With two winners, all of North-South come before East-West.
    pub ranking: Vec<Standing>,
}

/// A pair's place in the ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Means that are equal to four places share a rank, and the next rank skips.
    pub rank: usize,
    /// The pair's place in [`Event::pairs`].
    pub pair: usize,
    /// Its points and boards.
    pub total: Total,
}

impl Event {
    /// Compares the results of every board and ranks the pairs by their mean.
    ///
    /// A pair without names is compared but not ranked, unless the file names nobody at all.
    pub fn tally(&self, method: Method) -> Tally {
        let comparison = Comparison::new(method).in_field(self.field());
        let mut totals = vec![Total::default(); self.pairs.len()];
        let compare = |board: &Board| {
            let lines: Vec<_> = board.lines.iter().map(|line| (line.score, line.tables)).collect();
            let points = comparison.with_deal(board.deal, board.vulnerability).points(&lines);
            for (line, points) in board.lines.iter().zip(&points) {
                for side in Side::ALL {
                    if let (Some(pair), Some(points)) = (line.pairs[side], points) {
                        totals[pair].add(points[side]);
                    }
                }
            }
            points
        };
        let points = self.boards.iter().map(compare).collect();
        Tally { points, ranking: self.rank(totals) }
    }

    fn rank(&self, totals: Vec<Total>) -> Vec<Standing> {
        let ranked = |pair: &Pair| {
            !pair.members.is_empty() || self.people.is_empty() && !pair.id.starts_with('?')
        };
        let mut ranking: Vec<Standing> = (totals.into_iter().enumerate())
            .filter(|&(pair, total)| total.boards > 0 && ranked(&self.pairs[pair]))
            .map(|(pair, total)| Standing { rank: 0, pair, total })
            .collect();
        let direction = |standing: &Standing| self.pairs[standing.pair].direction;
        let key = |standing: &Standing| Reverse(standing.total.sort_key());
        ranking.sort_by_key(|standing| (direction(standing), key(standing)));
        for field in ranking.chunk_by_mut(|a, b| direction(a) == direction(b)) {
            let mut rank = 1;
            for tied in field.chunk_by_mut(|a, b| key(a) == key(b)) {
                tied.iter_mut().for_each(|standing| standing.rank = rank);
                rank += tied.len();
            }
        }
        ranking
    }
}
