//! Ranking teams, which are known by their places in a list.

use std::cmp::Reverse;

use gps_bridge::Points;

/// A team's place in a ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// From 1. Teams that did equally well share a rank, and the next rank skips.
    pub rank: usize,
    /// The team's place in the list of teams.
    pub team: usize,
    /// Its total, or in a knockout how many matches it won. It is `None` if the team has no result.
    pub total: Option<Points>,
}

/// The teams' totals in a league, a Swiss event or a multiple-teams event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals(Vec<Option<Points>>);

impl Totals {
    /// So many teams, with no results.
    pub fn new(teams: usize) -> Self {
        Self(vec![None; teams])
    }

    /// Adds what a team got for a match or a bye, or takes away a penalty. A team that is not in
    /// the list gets nothing.
    pub fn add(&mut self, team: usize, points: Points) {
        if let Some(total) = self.0.get_mut(team) {
            *total = Some(total.unwrap_or_default() + points);
        }
    }

    /// A team's total, unless it has no result.
    pub fn of(&self, team: usize) -> Option<Points> {
        *self.0.get(team)?
    }

    /// The teams, best first, and last those with no result. Totals that are equal to four places
    /// share a rank.
    pub fn ranking(&self) -> Vec<Place> {
        let key = |total: Points| (total.to_f64() * 1e4).round() as i64;
        rank(self.0.iter().map(|&total| (total.map(key), total)))
    }
}

/// How far each team of a knockout went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knockout(Vec<Option<Run>>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Run {
    /// The round of the team's latest match.
    reached: u32,
    lost_in: Option<u32>,
    wins: i32,
    /// Matches won after that loss, such as one for third place.
    play_offs_won: u32,
}

impl Knockout {
    /// So many teams, with no results.
    pub fn new(teams: usize) -> Self {
        Self(vec![None; teams])
    }

    /// Adds a match, after any earlier ones of its teams. Without a round, it is in the one after
    /// the latest that either has played. A level match puts neither team out.
    pub fn add(&mut self, round: Option<u32>, teams: [usize; 2], scores: [Points; 2]) {
        let reached =
            |team: usize| self.0.get(team).copied().flatten().map_or(0, |run| run.reached);
        let round = round.unwrap_or(reached(teams[0]).max(reached(teams[1])).saturating_add(1));
        for (side, team) in teams.into_iter().enumerate() {
            let Some(run) = self.0.get_mut(team).map(Option::get_or_insert_default) else {
                continue;
            };
            run.reached = round;
            if scores[side] > scores[1 - side] {
                run.wins += 1;
                run.play_offs_won += u32::from(run.lost_in.is_some());
            } else if scores[side] < scores[1 - side] {
                run.lost_in.get_or_insert(round);
            }
        }
    }

    /// The unbeaten teams first, and then the others from the last that went out. Those that went
    /// out in one round share a rank, unless they played off.
    pub fn ranking(&self) -> Vec<Place> {
        let key = |run: Run| (run.lost_in.is_none(), run.lost_in, run.play_offs_won);
        rank(self.0.iter().map(|run| (run.map(key), run.map(|run| Points::whole(run.wins)))))
    }
}

/// Ranks by each team's key, highest first. Equal teams stay in the order of the list.
fn rank<K: Ord + Copy>(teams: impl Iterator<Item = (K, Option<Points>)>) -> Vec<Place> {
    let place = |(team, (key, total))| (key, Place { rank: 0, team, total });
    let mut places = Vec::from_iter(teams.enumerate().map(place));
    places.sort_by_key(|&(key, _)| Reverse(key));
    let mut rank = 1;
    for tied in places.chunk_by_mut(|a, b| a.0 == b.0) {
        tied.iter_mut().for_each(|(_, place)| place.rank = rank);
        rank += tied.len();
    }
    places.into_iter().map(|(_, place)| place).collect()
}
