//! The teams and matches as a file lists them.

use std::collections::HashMap;

use gps_bridge::Points;

use super::TeamScoring;
use crate::ids::plain;
use crate::problem::{At, Problems};
use crate::{Person, Published, ReadError, fold_name, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listed {
    /// What the teams are ranked by, if the file says.
    pub(crate) scoring: Option<TeamScoring>,
    /// Whether the games that name their kind of competition all say that it is for teams.
    pub(crate) is_stated: Option<bool>,
    pub(crate) teams: Vec<ListedTeam>,
    pub(crate) matches: Vec<ListedMatch>,
    /// The first team that has the id of an earlier one, but another name.
    pub(super) clash: Option<At>,
    /// Each team's place, by its [`plain`] id.
    places: HashMap<String, usize>,
    /// How many members the teams have in all.
    players: usize,
    /// Each match's place, and the table that listed it.
    tabled: HashMap<Heading, (usize, At)>,
}

/// A match's id, round and teams.
type Heading = (Option<String>, Option<u32>, [Option<String>; 2]);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ListedTeam {
    pub(crate) at: At,
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) members: Vec<Person>,
    /// The ids of its pairs.
    pub(crate) pairs: Vec<String>,
    pub(crate) published: Published,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ListedMatch {
    pub(crate) at: At,
    /// What the lines of the travellers call it.
    pub(crate) id: Option<String>,
    pub(crate) round: Option<u32>,
    /// Ids or names. A team that sits out has no opponent.
    pub(crate) teams: [Option<String>; 2],
    pub(crate) first_board: Option<u32>,
    pub(crate) boards: Option<u32>,
    pub(crate) imps: Option<[Points; 2]>,
    pub(crate) victory_points: Option<[Points; 2]>,
    pub(crate) carry_over: [Points; 2],
}

impl Listed {
    /// The most members that one line of a file may give a team.
    pub(crate) const MOST_MEMBERS: usize = 100;

    pub(crate) fn is_empty(&self) -> bool {
        self.teams.is_empty() && self.matches.is_empty()
    }

    /// A team may be listed after each round or session. Its latest figures stand.
    pub(crate) fn add_team(&mut self, team: ListedTeam) {
        let place = *self.places.entry(plain(&team.id)).or_insert(self.teams.len());
        let Some(earlier) = self.teams.get_mut(place) else {
            self.players += team.members.len().max(team.pairs.len());
            return self.teams.push(team);
        };
        if team.published != Published::default() {
            earlier.published = team.published;
        }
        if earlier.name.is_empty() {
            earlier.name = team.name;
        } else if !team.name.is_empty() && fold_name(&team.name) != fold_name(&earlier.name) {
            self.clash = self.clash.or(Some(team.at));
        }
        earlier.pairs.extend(team.pairs);
        earlier.pairs.sort_unstable();
        earlier.pairs.dedup();
        earlier.pairs.truncate(Self::MOST_MEMBERS);
        let known = earlier.members.len().min(Self::MOST_MEMBERS);
        for member in team.members {
            if !earlier.members[..known].contains(&member) {
                earlier.members.push(member);
                self.players += 1;
            }
        }
    }

    pub(crate) fn add_match(&mut self, listed: ListedMatch) {
        self.matches.push(listed);
    }

    /// Adds a row of the table on this line. It takes the place of the same match in an earlier
    /// table, as some programs repeat the table in every game.
    pub(crate) fn add_row(&mut self, row: ListedMatch, table: usize) {
        let (heading, next) = ((row.id.clone(), row.round, row.teams.clone()), self.matches.len());
        let (place, listed_in) = self.tabled.entry(heading).or_insert((next, At(table)));
        if std::mem::replace(&mut listed_in.0, table) == table {
            self.matches.push(row);
        } else {
            self.matches[*place] = row;
        }
    }

    /// Whether [`Listed::check`] will refuse the file, so that no more need be read.
    pub(crate) fn is_too_long(&self) -> bool {
        self.teams.len().max(self.players) > limits::ENTRIES || self.matches.len() > limits::MATCHES
    }

    /// Refuses a file that lists too many teams, players or matches.
    pub(crate) fn check(&self, problems: &Problems) -> Result<(), ReadError> {
        problems.limit(self.teams.len(), limits::ENTRIES, "teams")?;
        problems.limit(self.players, limits::ENTRIES, "players")?;
        problems.limit(self.matches.len(), limits::MATCHES, "matches")
    }
}

/// The IMPs that each team won, where a file may give only the margin, as `5` and `-5`.
pub(crate) fn gross(imps: [Points; 2]) -> [Points; 2] {
    if imps[0] == -imps[1] { imps.map(|imps| imps.max(Points::default())) } else { imps }
}
