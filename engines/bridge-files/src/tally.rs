//! Scoring and ranking an event.

mod differences;

use std::cmp::Reverse;
use std::collections::HashMap;

use gps_bridge::{Award, BySide, Comparison, Method, Points, Side, SideScore, Total};

use crate::{Board, Event, Kind, Line, Pair};

/// An event's points and ranking, worked out from its scores alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Each side's points, by board and line. A line that counts for nothing has `None`.
    /// Average-plus and average-minus have their flat points here.
    pub points: Vec<Vec<Option<BySide<Points>>>>,
    /// The pairs, best first. With two winners, all of North-South come before East-West.
    pub ranking: Vec<Standing>,
}

/// A pair's place in the ranking, or a player's in an individual.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Means that are equal to four places share a rank, and the next rank skips.
    pub rank: usize,
    /// The pair's place in [`Event::pairs`].
    pub pair: usize,
    /// Its points and boards. Where the event is [only a ranking](Event::is_ranking_only), the mean
    /// is the file's figure and the boards are its count, and either is 0 if the file has none.
    pub total: Total,
}

type AllPoints = [Vec<Option<BySide<Points>>>];

/// Finds whom a side's points count for: its pair, or each of its players in an individual.
pub(crate) struct Entrants {
    pairs: usize,
    /// Each person's place in [`Event::pairs`], in an individual.
    of_people: Option<Vec<Option<usize>>>,
}

impl Entrants {
    pub(crate) fn new(event: &Event) -> Self {
        let of_people = (event.kind == Kind::Individual).then(|| {
            let mut places = vec![None; event.people.len()];
            for (place, pair) in event.pairs.iter().enumerate().rev() {
                if let Some(own) = pair.members.first().and_then(|&who| places.get_mut(who)) {
                    *own = Some(place);
                }
            }
            places
        });
        Self { pairs: event.pairs.len(), of_people }
    }

    #[inline]
    pub(crate) fn of(&self, line: &Line, side: Side) -> impl Iterator<Item = usize> + use<> {
        let places = match &self.of_people {
            None => [line.pairs[side].filter(|&pair| pair < self.pairs), None],
            Some(places) => side.seats().map(|seat| *places.get(line.players[seat]?)?),
        };
        places.into_iter().flatten()
    }
}

/// One side's points on a line, for one of those whom they count for.
struct Share {
    entrant: usize,
    /// The board's place, and its session's.
    board: usize,
    session: usize,
    points: Points,
    /// Average-plus or average-minus.
    award: Option<Award>,
}

impl Event {
    /// Compares the results of every board and ranks the pairs by their mean.
    ///
    /// A pair without names is compared but not ranked, unless the file names nobody at all. At
    /// matchpoints the ranking follows Law 12C2: average-plus is the better of 60% and the pair's
    /// mean on its other boards of the session, and average-minus the worse of 40% and that mean.
    pub fn tally(&self, method: Method) -> Tally {
        let points = self.points(method, true);
        let ranking = match self.is_ranking_only() {
            true => self.rank_as_published(),
            // A team gets the flat figure, and so do its pairs.
            false => self.rank(self.totals(method, &points, self.kind != Kind::Teams)),
        };
        Tally { points, ranking }
    }

    pub(crate) fn points(&self, method: Method, neuberg: bool) -> Vec<Vec<Option<BySide<Points>>>> {
        let compare = |(board, field): (&Board, u32)| {
            let lines =
                board.lines.iter().map(|line| (line.score, line.ruling.as_deref(), line.tables));
            let comparison = Comparison::new(method).in_field(if neuberg { field } else { 0 });
            comparison
                .with_deal(board.deal, board.vulnerability)
                .ruled_points(&Vec::from_iter(lines))
        };
        self.boards.iter().zip(self.fields()).map(compare).collect()
    }

    fn shares(&self, entrants: &Entrants, points: &AllPoints, mut take: impl FnMut(Share)) {
        for (board, (own, points)) in self.boards.iter().zip(points).enumerate() {
            let session = own.session;
            for (line, points) in own.lines.iter().zip(points) {
                let Some(points) = points else { continue };
                for side in Side::ALL {
                    let (points, award) = (points[side], award(line, side));
                    entrants
                        .of(line, side)
                        .for_each(|entrant| take(Share { entrant, board, session, points, award }));
                }
            }
        }
    }

    /// Each pair's total, with Law 12C2 or else with flat awards.
    fn totals(&self, method: Method, points: &AllPoints, by_law: bool) -> Vec<Total> {
        let entrants = Entrants::new(self);
        let mut totals = vec![Total::default(); self.pairs.len()];
        let mut has_awards = false;
        self.shares(&entrants, points, |share| {
            totals[share.entrant].add(share.points);
            has_awards |= share.award.is_some();
        });
        if has_awards && by_law && method == Method::Matchpoints {
            let others = self.other_boards(&entrants, points);
            self.shares(&entrants, points, |Share { entrant, session, award, .. }| {
                let Some(award) = award else { return };
                let points = with_other_boards(award, method, others[&(entrant, session)]);
                // Any fine has been taken already, and stays.
                totals[entrant].units += (points - award.points(method)).units();
            });
        }
        totals
    }

    /// For each entrant and session with average-plus or average-minus, the boards with neither.
    pub(crate) fn other_boards(
        &self,
        entrants: &Entrants,
        points: &AllPoints,
    ) -> HashMap<(usize, usize), Total> {
        let mut others = HashMap::new();
        let mut has_award = vec![false; self.pairs.len()];
        self.shares(entrants, points, |share| {
            if share.award.is_some() {
                others.insert((share.entrant, share.session), Total::default());
                has_award[share.entrant] = true;
            }
        });
        self.shares(entrants, points, |share| {
            if share.award.is_none()
                && has_award[share.entrant]
                && let Some(total) = others.get_mut(&(share.entrant, share.session))
            {
                total.add(share.points);
            }
        });
        others
    }

    fn is_ranked(&self, pair: &Pair) -> bool {
        !pair.members.is_empty() || self.people.is_empty() && !pair.id.starts_with('?')
    }

    fn rank(&self, totals: Vec<Total>) -> Vec<Standing> {
        let ranking = (totals.into_iter().enumerate())
            .filter(|&(pair, total)| total.boards > 0 && self.is_ranked(&self.pairs[pair]))
            .map(|(pair, total)| Standing { rank: 0, pair, total });
        self.in_order(ranking.collect(), |standing| Reverse(standing.total.sort_key()))
    }

    /// By the file's figures, whose ties its ranks may split, or else by its ranks alone.
    fn rank_as_published(&self) -> Vec<Standing> {
        let has_figures = self.pairs.iter().any(|pair| pair.published.figure.is_some());
        let standing = |(place, pair): (usize, &Pair)| {
            let own = &pair.published;
            let figure =
                if has_figures { own.figure? } else { own.rank.map(|_| Points::default())? };
            let boards = own.boards.and_then(|boards| i32::try_from(boards).ok()).unwrap_or(0);
            let total = match figure.units().checked_mul(boards.max(1).into()) {
                Some(units) => Total { units, boards },
                None => Total { units: figure.units(), boards: 0 },
            };
            let rank = own.rank.unwrap_or(0) as usize;
            self.is_ranked(pair).then_some(Standing { rank, pair: place, total })
        };
        let mut ranking = Vec::from_iter(self.pairs.iter().enumerate().filter_map(standing));
        if !has_figures {
            ranking.sort_by_key(|standing| (self.pairs[standing.pair].direction, standing.rank));
            return ranking;
        }
        // Ranks that go against the figures are by section or by handicap, and split no tie.
        let key = |standing: &Standing| Reverse(standing.total.sort_key());
        let direction = |standing: &Standing| self.pairs[standing.pair].direction;
        ranking.sort_by_key(|standing| (direction(standing), key(standing), standing.rank));
        let ranks_agree = ranking.iter().all(|standing| standing.rank > 0)
            && ranking.is_sorted_by_key(|standing| (direction(standing), standing.rank));
        let published =
            |own: &Standing| self.pairs[own.pair].published.rank.filter(|_| ranks_agree);
        self.in_order(ranking, |standing| (key(standing), published(standing)))
    }

    /// Sorts standings and gives them their ranks, each direction apart.
    fn in_order<K: Ord>(
        &self,
        mut ranking: Vec<Standing>,
        key: impl Fn(&Standing) -> K,
    ) -> Vec<Standing> {
        let direction = |standing: &Standing| self.pairs[standing.pair].direction;
        ranking.sort_by_cached_key(|standing| (direction(standing), key(standing), standing.pair));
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

/// A side's average-plus or average-minus on a line.
#[inline]
fn award(line: &Line, side: Side) -> Option<Award> {
    let award = match line.ruling.as_ref().map(|ruling| &ruling.scores[side]) {
        None => line.score.awards()?[side],
        Some(&SideScore::Award(award)) => award,
        Some(_) => return None,
    };
    (award != Award::Average).then_some(award)
}

/// What an award is worth to someone with this total on the session's other boards (Law 12C2).
pub(crate) fn with_other_boards(award: Award, method: Method, others: Total) -> Points {
    let flat = award.points(method);
    match award {
        Award::AveragePlus if others.boards > 0 => flat.max(others.mean_points()),
        Award::AverageMinus if others.boards > 0 => flat.min(others.mean_points()),
        _ => flat,
    }
}
