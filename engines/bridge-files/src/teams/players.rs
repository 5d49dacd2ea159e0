//! Telling teams by their players.

use std::collections::HashMap;

use gps_bridge::Side;

use super::directory::Directory;
use super::tables::Played;
use crate::Event;

/// A team's players on one board. A pair that has no names counts as one more person.
type LineUp = [Option<usize>; 4];

/// The team that each person is mostly named with, and by how many boards.
struct Teams(Vec<Option<(usize, u32)>>);

/// What speaks against the teams that were told.
#[derive(Default)]
pub(super) struct Doubts {
    /// The first board whose names were the wrong way round for its players.
    pub(super) wrong: Option<Played>,
    /// How many boards without names have a player on another team's side.
    pub(super) mixed: usize,
}

/// Gives teams to the boards that name none, and puts right those whose names are the wrong way
/// round for their players. `listed` has each person's listed team.
pub(super) fn tell_teams(
    played: &mut [Played],
    event: &Event,
    listed: &[Option<usize>],
    directory: &mut Directory,
) -> Doubts {
    let mut doubts = Doubts::default();
    if played.iter().all(|board| board.is_sure) {
        return doubts;
    }
    let mut teams = Teams(listed.iter().map(|team| Some(((*team)?, u32::MAX / 2))).collect());
    teams.0.resize(event.people.len() + event.pairs.len(), None);
    for board in played.iter() {
        for (team, line_up) in board.teams.into_iter().flatten().zip(line_ups(event, board)) {
            line_up.into_iter().flatten().for_each(|player| teams.count(player, team));
        }
    }
    let (mut opponents, mut at_table) = (HashMap::new(), HashMap::new());
    for board in played {
        if directory.is_too_long() {
            break;
        }
        let (line_ups, is_named) = (line_ups(event, board), board.teams.is_some());
        let [home, away] = line_ups.map(|line_up| teams.of(line_up));
        let has_names = line_ups.map(|line_up| line_up != LineUp::default());
        if let Some(named) = &mut board.teams {
            if !board.is_sure && [away, home] == named.map(Some) {
                named.reverse();
                board.carry_over.reverse();
                doubts.wrong = doubts.wrong.or(Some(*board).filter(|board| !board.is_guessed));
            }
        } else if has_names == [false; 2] && at_table.contains_key(&board.table.1) {
            board.teams = at_table.get(&board.table.1).copied();
        } else {
            let away = away.filter(|_| away != home);
            // New faces are a new team, unless their opponents have met a team in this round.
            let mut team = |own: Option<usize>, other: Option<usize>, has_names: bool| {
                let met = other.and_then(|other| opponents.get(&other).copied());
                let met = met.filter(|&(_, round)| {
                    !has_names || board.round.is_some() && round == board.round
                });
                let met = met.map(|(team, _)| team);
                own.or(met).or_else(|| board.has_both().then(|| directory.nameless()))
            };
            let told = team(home, away, has_names[0]).zip(team(away, home, has_names[1]));
            board.teams = told.map(<[usize; 2]>::from);
        }
        let Some([home, away]) = board.teams else { continue };
        opponents.extend([(home, (away, board.round)), (away, (home, board.round))]);
        at_table.insert(board.table.1, [home, away]);
        let mut is_mixed = false;
        for (team, line_up) in [home, away].into_iter().zip(line_ups) {
            for player in line_up.into_iter().flatten() {
                is_mixed |= teams.0[player].get_or_insert((team, 1)).0 != team;
            }
        }
        doubts.mixed += usize::from(is_mixed && !is_named);
    }
    doubts
}

/// Each team's players. A name that is on both sides, as a program's may be, tells nothing.
fn line_ups(event: &Event, board: &Played) -> [LineUp; 2] {
    let pair = |room: usize, side: Side| {
        let Some((place, line)) = board.lines[room] else { return [None; 2] };
        let line = &event.boards[place].lines[line];
        match side.seats().map(|seat| line.players[seat]) {
            [None, None] => [line.pairs[side].map(|pair| event.people.len() + pair), None],
            players => players,
        }
    };
    let line_up = |in_open, in_closed| {
        let ([a, b], [c, d]) = (pair(0, in_open), pair(1, in_closed));
        [a, b, c, d]
    };
    let home = line_up(Side::NorthSouth, Side::EastWest);
    let away = line_up(Side::EastWest, Side::NorthSouth);
    [(home, away), (away, home)]
        .map(|(ours, theirs)| ours.map(|player| player.filter(|_| !theirs.contains(&player))))
}

impl Teams {
    /// Boyer and Moore's majority vote. In a tie the first team stands.
    fn count(&mut self, player: usize, team: usize) {
        self.0[player] = Some(match self.0[player] {
            Some((leader, lead)) if leader == team => (leader, lead + 1),
            Some((leader, lead @ 1..)) => (leader, lead - 1),
            _ => (team, 1),
        });
    }

    /// The team that most of these players are in.
    fn of(&self, line_up: LineUp) -> Option<usize> {
        let teams = line_up.map(|player| Some(self.0[player?]?.0));
        let votes = |team: &usize| teams.iter().filter(|own| **own == Some(*team)).count();
        teams.into_iter().flatten().rev().max_by_key(votes)
    }
}
