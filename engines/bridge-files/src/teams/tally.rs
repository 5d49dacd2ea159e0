//! Scoring an event's matches, and ranking its teams.

use gps_bridge::Points;
use gps_tournament::{Knockout, Totals};

use super::cards::{self, Scored};
use super::{MatchCard, TeamScoring, notes};
use crate::{Event, Kind};

/// An event's matches and the ranking of its teams.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamTally {
    /// One for each of [`Event::matches`].
    pub matches: Vec<MatchCard>,
    /// The teams, best first.
    pub ranking: Vec<TeamStanding>,
    /// Sentences that say where the file's own figures stand in place of ours, or differ from them.
    pub notes: Vec<String>,
}

/// A team's place in the ranking.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamStanding {
    /// From 1. Equal totals share a rank, and the next rank skips.
    pub rank: usize,
    /// The team's place in [`Event::teams`].
    pub team: usize,
    /// What it is ranked by: see [`Event::team_scoring`].
    pub total: Option<Points>,
}

impl Event {
    /// Scores the matches and ranks the teams. It is empty unless the event is for teams.
    ///
    /// The file's IMPs stand for a match that lacks boards, and its victory points and totals
    /// wherever the event has kept them. Its ranks stand if there is no board to count.
    pub fn team_tally(&self) -> TeamTally {
        if self.kind != Kind::Teams {
            return TeamTally::default();
        }
        let scored = cards::score(self);
        let sums = sums(self, &scored);
        let mut ranking = self.rank_teams(&scored, &sums);
        let has_ranks = self.teams.iter().all(|team| team.published.rank.is_some())
            || ranking.iter().all(|standing| standing.total.is_none());
        if has_ranks && scored.iter().all(|scored| scored.counted.is_none()) {
            let ranked = self.teams.iter().filter(|team| team.published.rank.is_some()).count();
            for standing in &mut ranking {
                let rank = self.teams[standing.team].published.rank;
                standing.rank = rank.map_or(ranked + 1, |rank| rank as usize);
            }
            ranking.sort_by_key(|standing| standing.rank);
        }
        let notes = notes::write(self, &scored, &sums, &ranking);
        TeamTally { matches: scored.into_iter().map(|own| own.card).collect(), ranking, notes }
    }

    fn rank_teams(&self, scored: &[Scored], sums: &Totals) -> Vec<TeamStanding> {
        let places = if self.team_scoring == TeamScoring::Knockout && !self.matches.is_empty() {
            let mut knockout = Knockout::new(self.teams.len());
            let mut matches = Vec::from_iter(self.matches.iter().zip(scored));
            let has_rounds = self.matches.iter().all(|fixture| fixture.round.is_some());
            matches.sort_by_key(|(fixture, _)| fixture.round.filter(|_| has_rounds));
            for (fixture, scored) in matches {
                if let Some(scores) = scored.worth(fixture, self.team_scoring) {
                    knockout.add(fixture.round.filter(|_| has_rounds), fixture.teams, scores);
                }
            }
            knockout.ranking()
        } else {
            let mut totals = Totals::new(self.teams.len());
            for (place, team) in self.teams.iter().enumerate() {
                let total = team.published.figure.or(sums.of(place));
                total.into_iter().for_each(|total| totals.add(place, total));
            }
            totals.ranking()
        };
        let places = places.into_iter();
        places
            .map(|own| TeamStanding { rank: own.rank, team: own.team, total: own.total })
            .collect()
    }
}

/// What each team's matches add up to.
pub(super) fn sums(event: &Event, scored: &[Scored]) -> Totals {
    let mut sums = Totals::new(event.teams.len());
    for (fixture, scored) in event.matches.iter().zip(scored) {
        let worth = scored.worth(fixture, event.team_scoring).into_iter().flatten();
        fixture.teams.into_iter().zip(worth).for_each(|(team, points)| sums.add(team, points));
    }
    sums
}
