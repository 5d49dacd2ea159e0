//! An event with the points and rankings that every format prints.

use gps_bridge::{BySide, Method, Outcome, Points};
use time::Date;

use super::numbering;
use crate::{Board, Event, Line, Person, Published, Record, Tally, TeamTally};

pub(super) struct Scored<'a> {
    pub(super) event: &'a Event,
    pub(super) method: Method,
    pub(super) tally: Tally,
    pub(super) team_tally: TeamTally,
    /// Our ranking's line for each pair, with the master points of the file's.
    pub(super) pairs: Vec<Published>,
    /// The same for each team.
    pub(super) teams: Vec<Published>,
    /// The name and day of each session, of which there is at least one.
    pub(super) sessions: Vec<(String, Option<Date>)>,
    /// Whether the figures come from results, so that a reader can work them out again.
    pub(super) has_results: bool,
    /// Each person's place among the pairs of an individual.
    entries: Vec<Option<usize>>,
}

impl<'a> Scored<'a> {
    pub(super) fn new(event: &'a Event, method: Method) -> Self {
        let has_results = event.boards.iter().any(|board| !board.lines.is_empty());
        let method = event.method.filter(|_| !has_results).unwrap_or(method);
        let (tally, team_tally) = (event.tally(method), event.team_tally());
        let unranked = |published: &Published| Published {
            master_points: published.master_points.clone(),
            boards: published.boards.filter(|_| !has_results),
            ..Published::default()
        };
        let mut pairs = Vec::from_iter(event.pairs.iter().map(|pair| unranked(&pair.published)));
        for standing in &tally.ranking {
            let line = &mut pairs[standing.pair];
            line.rank = standing.rank.try_into().ok();
            line.figure = Some(Points::from_f64(standing.total.sort_key() as f64 / 1e4));
            if has_results {
                line.boards = standing.total.boards.try_into().ok();
            }
        }
        let mut teams = Vec::from_iter(event.teams.iter().map(|team| team.published.clone()));
        for standing in &team_tally.ranking {
            let line = &mut teams[standing.team];
            (line.rank, line.figure) = (standing.rank.try_into().ok(), standing.total);
        }
        let day = |place: usize| {
            let own = event.sessions.get(place).filter(|_| event.sessions.len() > 1);
            own.and_then(|session| session.date).or(event.date)
        };
        let sessions = numbering::session_names(event).into_iter().zip((0..).map(day)).collect();
        let mut entries = vec![None; event.people.len()];
        for (place, pair) in event.pairs.iter().enumerate() {
            if let Some(entry) = pair.members.first().and_then(|&person| entries.get_mut(person)) {
                entry.get_or_insert(place);
            }
        }
        Self { event, method, tally, team_tally, pairs, teams, sessions, has_results, entries }
    }

    pub(super) fn people(&self, places: &[usize]) -> Vec<&'a Person> {
        places.iter().filter_map(|&place| self.event.people.get(place)).collect()
    }

    /// The place among the pairs of someone who plays in an individual.
    pub(super) fn entry_of(&self, person: Option<usize>) -> Option<usize> {
        *self.entries.get(person?)?
    }

    /// The places of the pairs that a file lists: the ranked ones in order, and then the others.
    pub(super) fn listed_pairs(&self) -> Vec<usize> {
        let is_other = |&place: &usize| {
            self.pairs[place].rank.is_none() && !numbering::is_unknown(&self.event.pairs[place])
        };
        let ranked = self.tally.ranking.iter().map(|standing| standing.pair);
        ranked.chain((0..self.pairs.len()).filter(is_other)).collect()
    }

    /// The places of each team's pairs.
    pub(super) fn pairs_by_team(&self) -> Vec<Vec<usize>> {
        let mut of_teams = vec![Vec::new(); self.teams.len()];
        for (place, pair) in self.event.pairs.iter().enumerate() {
            if let Some(pairs) = pair.team.and_then(|team| of_teams.get_mut(team)) {
                pairs.extend((!numbering::is_unknown(pair)).then_some(place));
            }
        }
        of_teams
    }

    /// The place of a line's match, if the event has that match and both its teams.
    pub(super) fn match_of(&self, line: &Line) -> Option<usize> {
        let place = line.table?.of_match as usize;
        let teams = self.event.matches.get(place)?.teams;
        (place < self.team_tally.matches.len() && teams.iter().all(|&team| team < self.teams.len()))
            .then_some(place)
    }

    pub(super) fn has_two_winners(&self) -> bool {
        self.event.pairs.iter().any(|pair| pair.direction.is_some())
    }

    /// Each board's place in [`Scored::sessions`].
    pub(super) fn board_sessions(&self) -> Vec<usize> {
        self.event.boards.iter().map(|board| board.session.min(self.sessions.len() - 1)).collect()
    }

    /// Each side's points on a line, given by the places of its board and itself.
    pub(super) fn points(&self, board: usize, line: usize) -> Option<BySide<Points>> {
        *self.tally.points.get(board)?.get(line)?
    }

    /// What happened at a line's table, as a game with no heading.
    pub(super) fn game(&self, board: &Board, number: u32, line: &Line) -> Record {
        let mut game = bare_board(board, number);
        let name = |person: Option<usize>| Some(self.event.people.get(person?)?.name.clone());
        game.players.0 = line.players.0.map(name);
        (game.calls, game.alerts) = (line.calls.clone(), line.alerts.clone());
        game.cards.clone_from(&line.cards);
        let auction = game.auction();
        game.bidding = auction.is_over().then(|| auction.contract().into());
        // The calls and cards keep their own contract, where a director has given the line another.
        let played = |outcome: &Outcome| match (*outcome, game.contract()) {
            (Outcome::Played { contract, declarer, .. }, Some((bid, seat))) => {
                contract == bid && declarer.side() == seat.side()
            }
            (_, bid) => bid.is_none(),
        };
        let outcome = line.outcome.filter(played);
        outcome.into_iter().for_each(|outcome| game.set_outcome(outcome));
        (game.score, game.ruling) = (Some(line.score), line.ruling.clone());
        game
    }
}

pub(super) fn bare_board(board: &Board, number: u32) -> Record {
    Record {
        number: Some(number),
        dealer: Some(board.dealer),
        vulnerability: Some(board.vulnerability),
        deal: board.deal,
        ..Record::default()
    }
}

pub(super) fn has_moves(line: &Line) -> bool {
    !line.calls.is_empty() || !line.cards.is_empty()
}
