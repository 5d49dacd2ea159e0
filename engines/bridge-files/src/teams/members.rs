//! Which people and pairs belong to each team.

use std::collections::{HashMap, HashSet};

use gps_bridge::Side;

use super::directory::Directory;
use super::{Listed, ListedTeam};
use crate::ids::plain;
use crate::{Event, Person, fold_name};

/// Each word's team, or `None` where several teams have the word.
fn teams_by(
    listed: &[ListedTeam],
    words: impl Fn(&ListedTeam) -> Vec<String>,
) -> HashMap<String, Option<usize>> {
    let mut by_word = HashMap::new();
    for (team, listed) in listed.iter().enumerate() {
        for word in words(listed) {
            let own = by_word.entry(word).or_insert(Some(team));
            *own = own.filter(|&own| own == team);
        }
    }
    by_word
}

/// The team that lists each of the event's people.
pub(super) fn of_people(event: &Event, listed: &[ListedTeam]) -> Vec<Option<usize>> {
    let by_name =
        teams_by(listed, |team| team.members.iter().map(|m| fold_name(&m.name)).collect());
    if by_name.is_empty() {
        return vec![None; event.people.len()];
    }
    event.people.iter().map(|person| *by_name.get(&fold_name(&person.name))?).collect()
}

/// The team that lists each of the event's pairs, or else its people.
pub(super) fn of_pairs(
    event: &Event,
    listed: &[ListedTeam],
    of_people: &[Option<usize>],
) -> Vec<Option<usize>> {
    let by_id = teams_by(listed, |team| team.pairs.iter().map(|id| plain(id)).collect());
    let team = |pair: &crate::Pair| {
        let mut teams = pair.members.iter().filter_map(|&member| of_people[member]);
        let by_people = teams.next().filter(|&team| teams.all(|other| other == team));
        by_id.get(&plain(&pair.id)).copied().flatten().or(by_people)
    };
    event.pairs.iter().map(team).collect()
}

/// Puts in the teams of pairs that go by their team's number, as `3` or `3NS`. Those teams are
/// new if the file lists none.
pub(super) fn by_numbers(event: &Event, of_pairs: &mut [Option<usize>], directory: &mut Directory) {
    let has_list = !directory.teams.is_empty();
    for (pair, team) in event.pairs.iter().zip(of_pairs).filter(|(_, team)| team.is_none()) {
        let id = plain(&pair.id);
        let id = id.strip_suffix("NS").or(id.strip_suffix("EW")).unwrap_or(&id);
        if !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit()) {
            *team = if has_list { directory.find(id) } else { Some(directory.team(id)) };
        }
    }
}

/// Gives each team its pairs, all who sat for it, and any others whom it lists.
pub(super) fn enrol(event: &mut Event, listed: Vec<ListedTeam>) {
    let Event { teams, pairs, matches, boards, .. } = event;
    let mut enrolled = HashSet::new();
    let mut enrol = |team: usize, person: usize| {
        if enrolled.insert((team, person)) {
            teams[team].members.push(person);
        }
    };
    for pair in pairs.iter() {
        pair.team.into_iter().for_each(|team| pair.members.iter().for_each(|&m| enrol(team, m)));
    }
    // A pair plays many boards for one team, and is enrolled for the first.
    let mut latest = vec![None; pairs.len()];
    for line in boards.iter().flat_map(|board| &board.lines) {
        let Some(table) = line.table else { continue };
        for side in Side::ALL {
            let team = matches[table.of_match as usize].teams[usize::from(side != table.home)];
            let players = side.seats().map(|seat| line.players[seat]);
            if let Some(pair) = line.pairs[side] {
                pairs[pair].team.get_or_insert(team);
                if latest[pair].replace((team, players)) == Some((team, players)) {
                    continue;
                }
            }
            players.into_iter().flatten().for_each(|player| enrol(team, player));
        }
    }
    if listed.iter().any(|team| !team.members.is_empty()) {
        add_listed(event, listed);
    }
}

/// Adds the listed members who have not played, and to the event those who are in no pair.
fn add_listed(event: &mut Event, listed: Vec<ListedTeam>) {
    let Event { teams, people, .. } = event;
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    let mut namesakes: HashMap<String, u32> = HashMap::new();
    for (place, person) in people.iter().enumerate() {
        by_name.entry(fold_name(&person.name)).or_default().push(place);
        *namesakes.entry(person.identity()).or_default() += 1;
    }
    let mut has_team: HashSet<usize> = teams.iter().flat_map(|t| &t.members).copied().collect();
    for (team, listed) in teams.iter_mut().zip(listed) {
        let mut playing: HashMap<String, Vec<usize>> = HashMap::new();
        for &member in team.members.iter().rev() {
            playing.entry(fold_name(&people[member].name)).or_default().push(member);
        }
        for member in listed.members {
            let name = fold_name(&member.name);
            let played = playing.get_mut(&name).and_then(Vec::pop);
            let same_name = by_name.entry(name).or_default();
            let may_be =
                |&known: &usize| match (&people[known].member_number, &member.member_number) {
                    (Some(ours), Some(theirs)) => ours == theirs && !member.is_visitor(),
                    _ => !has_team.contains(&known),
                };
            let known = || same_name.iter().copied().take(Listed::MOST_MEMBERS).find(may_be);
            let place = played.or_else(known).unwrap_or_else(|| {
                let earlier = namesakes.entry(member.identity()).or_default();
                people.push(Person { namesakes: *earlier, ..member });
                *earlier += 1;
                same_name.push(people.len() - 1);
                people.len() - 1
            });
            let is_new = has_team.insert(place);
            let mut latest = team.members.iter().rev().take(Listed::MOST_MEMBERS);
            if is_new || played.is_none() && !latest.any(|&member| member == place) {
                team.members.push(place);
            }
        }
    }
}
