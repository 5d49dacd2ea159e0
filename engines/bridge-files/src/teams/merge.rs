//! Joining the teams and matches of several files: the segments of a match, or the rounds of a league.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Deal, Points, Side};

use super::fixtures::either_way;
use super::{Match, MatchTable, Team, directory};
use crate::ids::plain;
use crate::{Event, Kind, Published, fold_name};

/// The boards of a match, each known by its deal or else its number.
type Boards = HashSet<Result<Deal, u32>>;

/// How many earlier matches of the same teams and round are looked through.
const MOST_ALIKE: usize = 100;

/// Moves the teams and matches of `from` to `into`, and makes its pairs and lines refer to them
/// there. `people` has the place in `into` of each of its people.
pub(crate) fn merge(into: &mut Event, from: &mut Event, people: &[usize]) {
    if from.teams.is_empty() {
        return;
    }
    for member in from.teams.iter_mut().flat_map(|team| &mut team.members) {
        *member = people.get(*member).copied().unwrap_or(*member);
    }
    if into.teams.is_empty() {
        (into.kind, into.team_scoring) = (Kind::Teams, from.team_scoring);
        into.teams = std::mem::take(&mut from.teams);
        into.matches = std::mem::take(&mut from.matches);
        return;
    }
    let mut teams = into.teams.iter().chain(&from.teams);
    let has_figures = teams.any(|team| team.published.figure.is_some());
    let totals = [&*into, &*from].map(|event| if has_figures { totals(event) } else { Vec::new() });
    let earlier_matches = into.matches.len();

    let published = Vec::from_iter(from.teams.iter().map(|team| team.published.clone()));
    let teams = join_teams(&mut into.teams, std::mem::take(&mut from.teams));
    let (tables, same) = join_matches(into, from, &teams);
    for pair in &mut from.pairs {
        pair.team = pair.team.and_then(|team| teams.get(team).copied());
    }
    for line in from.boards.iter_mut().flat_map(|board| &mut board.lines) {
        line.table = line
            .table
            .and_then(|table| Some((*tables.get(table.of_match as usize)?)?[table.home as usize]));
    }

    let mut theirs = vec![None; into.teams.len()];
    teams.iter().enumerate().for_each(|(place, &team)| theirs[team] = Some(place));
    let total = |file: usize, team: Option<usize>| *totals[file].get(team?)?;
    let is_repeated = |(team, place): (&Team, &Option<usize>)| {
        place.is_none_or(|place| published[place].figure == team.published.figure)
    };
    // One file covers the other if it has all its matches, or is the ranking that it lacks.
    let (is_covered, covers) = match (earlier_matches, tables.len()) {
        (0, 0) => (into.teams.iter().zip(&theirs).all(is_repeated), false),
        (0, _) | (_, 0) => (true, false),
        (earlier, later) => (same == later, same == earlier),
    };
    let is_ranking_shared = earlier_matches == 0 || tables.is_empty() || is_covered && covers;
    for (place, (team, theirs)) in into.teams.iter_mut().zip(theirs).enumerate() {
        let ours = std::mem::take(&mut team.published);
        let later = theirs.map(|theirs| published[theirs].clone()).unwrap_or_default();
        let has_figure = ours.figure.or(later.figure).is_some();
        team.published = match (is_covered, covers) {
            (true, _) if is_ranking_shared && ours == Published::default() => later,
            (true, _) => ours,
            (false, true) => later,
            (false, false) => {
                let totals = total(0, Some(place)).into_iter().chain(total(1, theirs));
                let figure = totals.reduce(|a, b| a + b).filter(|_| has_figure && same == 0);
                let master_points = ours.master_points.or(later.master_points);
                Published { figure, master_points, ..Published::default() }
            }
        };
    }
}

fn totals(event: &Event) -> Vec<Option<Points>> {
    let mut totals = vec![None; event.teams.len()];
    event.team_tally().ranking.into_iter().for_each(|own| totals[own.team] = own.total);
    totals
}

/// Adds the teams that are new, and returns the place of each. A team is known by its name. Where
/// one has none it is known by most of its players, or with none of those by its id.
fn join_teams(into: &mut Vec<Team>, from: Vec<Team>) -> Vec<usize> {
    let earlier = || into.iter().enumerate().rev();
    let named = earlier().filter(|(_, team)| !team.name.is_empty());
    let by_name: HashMap<_, _> =
        named.map(|(place, team)| (fold_name(&team.name), place)).collect();
    let by_id: HashMap<_, _> = earlier().map(|(place, team)| (plain(&team.id), place)).collect();
    let members = earlier().flat_map(|(place, team)| team.members.iter().map(move |&m| (m, place)));
    let by_member: HashMap<_, _> = members.collect();
    let mut taken = HashSet::new();
    let places = from.iter().map(|team| {
        let may_be = |&place: &usize| team.name.is_empty() || into[place].name.is_empty();
        let by_players = || {
            let mut teams = Vec::from_iter(team.members.iter().filter_map(|m| by_member.get(m)));
            teams.sort_unstable();
            let most = teams.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
            Some(*most[0]).filter(|_| most.len() >= team.members.len().min(2))
        };
        let same_id = || {
            let place = *by_id.get(&plain(&team.id))?;
            (team.members.is_empty() || into[place].members.is_empty()).then_some(place)
        };
        let same_name = by_name.get(&fold_name(&team.name)).copied();
        let place = same_name.or_else(|| by_players().or_else(same_id).filter(may_be));
        place.filter(|&place| taken.insert(place))
    });
    let places = Vec::from_iter(places);
    let places = from.into_iter().zip(places).map(|(mut team, place)| {
        let Some(place) = place else {
            if by_id.contains_key(&plain(&team.id)) {
                team.id.clear();
            }
            into.push(Team { published: Published::default(), ..team });
            return into.len() - 1;
        };
        let own = &mut into[place];
        let known: HashSet<usize> = own.members.iter().copied().collect();
        own.members.extend(team.members.into_iter().filter(|member| !known.contains(member)));
        if own.name.is_empty() {
            own.name = team.name;
        }
        place
    });
    let places = places.collect();
    directory::number(into);
    places
}

/// Adds the matches that are new. It returns the tables that each one's two rooms have become, and
/// how many were there already with the same boards.
fn join_matches(
    into: &mut Event,
    from: &mut Event,
    teams: &[usize],
) -> (Vec<Option<[MatchTable; 2]>>, usize) {
    let (our_boards, their_boards) = (boards(into), boards(from));
    let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, own) in into.matches.iter().enumerate() {
        alike.entry((either_way(own.teams), own.round)).or_default().push(place);
    }
    let mut same = 0;
    let matches = std::mem::take(&mut from.matches).into_iter().zip(their_boards);
    let tables = matches.map(|(fixture, boards)| {
        let [home, away] = fixture.teams.map(|team| teams.get(team).copied());
        let fixture = Match { teams: [home?, away?], ..fixture };
        let like = |own: &Match| match own.teams == fixture.teams {
            true => fixture.clone(),
            false => fixture.turned(),
        };
        // Two results with no round and no boards are two matches, unless their figures agree.
        let fits = |&place: &usize| {
            let (own, other) = (&into.matches[place], like(&into.matches[place]));
            let has_boards = !boards.is_empty() || !our_boards[place].is_empty();
            has_boards || (own.imps, own.victory_points) == (other.imps, other.victory_points)
        };
        let earlier =
            alike.get_mut(&(either_way(fixture.teams), fixture.round)).and_then(|places| {
                let found = places.iter().take(MOST_ALIKE).position(fits)?;
                Some(places.remove(found))
            });
        let place = earlier.unwrap_or(into.matches.len());
        let mut tables = Side::ALL.map(|home| MatchTable::new(place as u32, home));
        let Some(own) = into.matches.get_mut(place) else {
            into.matches.push(fixture);
            return Some(tables);
        };
        if own.teams != fixture.teams {
            tables.reverse();
        }
        let (other, ours) = (like(own), &our_boards[place]);
        if boards.is_subset(ours) || ours.is_subset(&boards) {
            same += 1;
            let is_longer = !ours.is_empty() && boards.len() > ours.len();
            let is_shorter = !boards.is_empty() && boards.len() < ours.len();
            if is_longer {
                *own = other;
            } else if !is_shorter {
                *own = own.filled_in(&other);
            }
        } else {
            *own = own.with_segment(&other, boards.is_disjoint(ours));
        }
        Some(tables)
    });
    (tables.collect(), same)
}

fn boards(event: &Event) -> Vec<Boards> {
    let mut boards = vec![Boards::new(); event.matches.len()];
    for board in &event.boards {
        for table in board.lines.iter().filter_map(|line| line.table) {
            if let Some(boards) = boards.get_mut(table.of_match as usize) {
                boards.insert(board.deal.ok_or(board.number));
            }
        }
    }
    boards
}

impl Match {
    /// With the figures that only another record of it has.
    fn filled_in(&self, other: &Self) -> Self {
        let has_carry_over = self.carry_over != <[Points; 2]>::default();
        Self {
            boards: self.boards.or(other.boards),
            imps: self.imps.or(other.imps),
            victory_points: self.victory_points.or(other.victory_points),
            carry_over: if has_carry_over { self.carry_over } else { other.carry_over },
            ..*self
        }
    }

    /// With more boards. A later segment's carry-over holds the earlier ones, so the least stands.
    fn with_segment(&self, other: &Self, is_apart: bool) -> Self {
        let carry_overs = [self.carry_over, other.carry_over].into_iter();
        let boards = self.boards.zip(other.boards).filter(|_| is_apart);
        Self {
            boards: boards.map(|(ours, theirs)| ours.saturating_add(theirs)),
            imps: None,
            victory_points: None,
            carry_over: carry_overs.min_by_key(|&[home, away]| home + away).unwrap_or_default(),
            ..*self
        }
    }
}
