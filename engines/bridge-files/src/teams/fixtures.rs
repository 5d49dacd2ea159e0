//! Finding the match that a board belongs to.

use std::collections::{BTreeMap, HashMap};

use gps_bridge::Points;

use super::directory::Directory;
use super::{ListedMatch, Match, Words};
use crate::ids::plain;
use crate::problem::Problems;

/// Two teams, whichever is at home.
pub(super) fn either_way([one, other]: [usize; 2]) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

/// The matches of an event while they are gathered. The listed ones come first.
#[derive(Default)]
pub(super) struct Fixtures {
    pub(super) matches: Vec<Match>,
    /// Whether each has a result, or a line that belongs to it.
    pub(super) is_played: Vec<bool>,
    /// Each team that sat out, with its IMPs and its victory points for that.
    pub(super) byes: Vec<(usize, Option<Points>, Option<Points>)>,
    /// Some match is listed twice, once for each team.
    pub(super) has_repeats: bool,
    by_id: HashMap<String, usize>,
    /// By the line on which it is listed, its teams and its round, as a file may be one line.
    by_line: HashMap<(usize, [usize; 2], Option<u32>), usize>,
    by_round: HashMap<([usize; 2], Option<u32>), usize>,
    by_first_board: BTreeMap<([usize; 2], u32), usize>,
    /// The first match between two teams.
    by_teams: HashMap<[usize; 2], usize>,
    listed: usize,
}

impl Fixtures {
    pub(super) fn new(
        listed: Vec<ListedMatch>,
        directory: &mut Directory,
        problems: &mut Problems,
    ) -> Self {
        let mut fixtures = Self::default();
        for row in listed {
            let teams = row.teams.each_ref().map(|word| {
                let word = word.as_deref()?;
                directory.find(word).or_else(|| (!is_bye(word)).then(|| directory.team(word)))
            });
            let of = |figures: Option<[Points; 2]>, side: usize| Some(figures?[side]);
            let bye = |team, side| (team, of(row.imps, side), of(row.victory_points, side));
            match teams {
                [Some(home), Some(away)] if home != away => fixtures.list([home, away], row),
                [Some(team), None] => fixtures.byes.push(bye(team, 0)),
                [None, Some(team)] => fixtures.byes.push(bye(team, 1)),
                _ => problems.warn(row.at.0, "the match does not name two teams; it is left out"),
            }
        }
        fixtures.listed = fixtures.matches.len();
        fixtures
    }

    fn list(&mut self, teams: [usize; 2], row: ListedMatch) {
        let ListedMatch { round, boards, imps, victory_points, carry_over, .. } = row;
        let listed = Match { round, teams, boards, imps, victory_points, carry_over };
        let earlier = self.by_round.get(&(either_way(teams), round)).copied().filter(|&place| {
            row.id.is_none()
                && (round.is_some() || row.first_board.is_some())
                && listed.turned() == self.matches[place]
                && row.first_board.is_none_or(|first| {
                    self.by_first_board.get(&(either_way(teams), first)) == Some(&place)
                })
        });
        self.has_repeats |= earlier.is_some();
        let place = earlier.unwrap_or_else(|| self.add(listed));
        self.is_played[place] |= row.id.is_some() || imps.or(victory_points).is_some();
        self.by_id.extend(row.id.map(|id| (plain(&id), place)));
        self.by_line.entry((row.at.0, teams, round)).or_insert(place);
        self.by_first_board
            .extend(row.first_board.map(|first| ((either_way(teams), first), place)));
    }

    fn add(&mut self, new: Match) -> usize {
        let (place, teams) = (self.matches.len(), either_way(new.teams));
        self.by_round.entry((teams, new.round)).or_insert(place);
        self.by_teams.entry(teams).or_insert(place);
        self.matches.push(new);
        self.is_played.push(false);
        place
    }

    /// The listed match that a line names, or stands in.
    pub(super) fn named(&self, words: &Words, teams: Option<[usize; 2]>) -> Option<usize> {
        let place = match words.of_match {
            Some(id) => self.by_id.get(&plain(id)),
            None if words.is_in_match => {
                self.by_line.get(&(words.at, teams?, words.round.and_then(super::round)))
            }
            None => None,
        };
        place.copied()
    }

    /// The match of a board, which is new if there is none. The two tables of a match may play a
    /// board in different rounds, so a result that is alone joins any match between its teams.
    pub(super) fn find(&mut self, like: Match, board: u32, is_alone: bool) -> usize {
        let teams = either_way(like.teams);
        let by_board = self.by_first_board.range((teams, 0)..=(teams, board)).next_back();
        let by_board = by_board.map(|(_, place)| place).filter(|_| like.round.is_none());
        let any = || {
            self.by_teams.get(&teams).filter(|&&place| {
                let lacks_round = like.round.and(self.matches[place].round).is_none();
                is_alone || place < self.listed && lacks_round
            })
        };
        let found = by_board.or_else(|| self.by_round.get(&(teams, like.round))).or_else(any);
        found.copied().unwrap_or_else(|| self.add(like))
    }
}

impl Match {
    /// The same match with the other team at home.
    pub(super) fn turned(&self) -> Self {
        fn turn<T>([home, away]: [T; 2]) -> [T; 2] {
            [away, home]
        }
        Self {
            teams: turn(self.teams),
            imps: self.imps.map(turn),
            victory_points: self.victory_points.map(turn),
            carry_over: turn(self.carry_over),
            ..*self
        }
    }
}

/// Whether this is what programs put for the opponent of a team that sits out.
fn is_bye(word: &str) -> bool {
    ["0", "bye", "phantom", "sit out", "sit-out"].iter().any(|bye| bye.eq_ignore_ascii_case(word))
}
