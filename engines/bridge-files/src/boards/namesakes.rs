//! Parting people who were taken as one because they have one name.
//!
//! Nobody has two seats on one board. A pair that is found to share someone with another gets a
//! person of its own, on all its lines.

use std::collections::{BTreeMap, HashSet};

use gps_bridge::Side;

use crate::firsts::Firsts;
use crate::person::is_our_robot;
use crate::problem::{Problems, quoted};
use crate::{Event, Kind, Line, Pair, Person};

pub(super) fn part(event: &mut Event, problems: &mut Problems) {
    if event.kind == Kind::Individual {
        return unname_players(event, problems);
    }
    let mut seats = vec![0_usize; event.people.len()];
    event.pairs.iter().flat_map(|pair| &pair.members).for_each(|&who| seats[who] += 1);
    let is_visitor = Vec::from_iter(event.people.iter().map(Person::is_visitor));
    if is_visitor.contains(&true) {
        unname_visitors(event, &is_visitor, problems);
    }
    // Only someone who is in two pairs, or twice in one, can be two people.
    if seats.iter().all(|&seats| seats < 2) {
        return;
    }
    let programs = programs(event);
    let may_be_two = Vec::from_iter((event.people.iter().enumerate()).map(|(who, person)| {
        seats[who] > 1
            && (is_visitor[who] || !programs.contains(&who) && !is_our_robot(&person.name))
    }));
    let Event { people, pairs, boards, .. } = event;
    let count = pairs.len();
    // The person whom each parted pair had, and the one whom it has now.
    let mut parted: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
    let mut check = |pair: usize, met: &mut Firsts, only_visitors: bool| {
        for (place, member) in pairs[pair].members.iter_mut().enumerate() {
            let (who, seat) = (*member, 2 * pair + place);
            if may_be_two.get(who) == Some(&true)
                && (is_visitor[who] || !only_visitors)
                && met.earlier(who, seat).is_some_and(|first| first != seat)
            {
                *member = people.len();
                people.push(people[who].clone());
                parted.entry(pair).or_default().push((who, *member));
            }
        }
    };
    let mut met = Firsts::default();
    // A visitor with another partner is another visitor, whether or not they meet.
    (0..count).for_each(|pair| check(pair, &mut met, true));
    for board in boards.iter() {
        met.clear();
        let sitting = board.lines.iter().flat_map(|line| line.pairs.0).flatten();
        sitting.for_each(|pair| check(pair, &mut met, false));
    }
    if parted.is_empty() {
        return;
    }
    for line in boards.iter_mut().flat_map(|board| &mut board.lines) {
        for side in Side::ALL {
            let changes = line.pairs[side].and_then(|pair| parted.get(&pair));
            for &(old, new) in changes.into_iter().flatten() {
                let mut seats = side.seats().into_iter().rev();
                if let Some(seat) = seats.find(|&seat| line.players[seat] == Some(old)) {
                    line.players[seat] = Some(new);
                }
            }
        }
    }
}

/// Those who have three seats at a table, or two against two: a program that plays itself or another.
fn programs(event: &Event) -> HashSet<usize> {
    let mut programs = HashSet::new();
    for Line { players, .. } in event.boards.iter().flat_map(|board| &board.lines) {
        let [ns, ew] = Side::ALL.map(|side| side.seats().map(|seat| players[seat]));
        for ([one, partner], others) in [(ns, ew), (ew, ns)] {
            if one == partner && (others[0] == others[1] || others.contains(&one)) {
                programs.extend(one);
            }
        }
    }
    programs
}

/// Pairs of visitors that have no ids cannot be told apart if a board has two, so none is ranked.
fn unname_visitors(event: &mut Event, is_visitor: &[bool], problems: &mut Problems) {
    let are_visitors = |pair: &Pair| {
        pair.members.iter().all(|&who| is_visitor[who]) && pair.is_known_by_names(&event.people)
    };
    let are_visitors = Vec::from_iter(event.pairs.iter().map(are_visitors));
    let mut met = Firsts::default();
    for board in &event.boards {
        met.clear();
        for pair in board.lines.iter().flat_map(|line| line.pairs.0).flatten() {
            let Pair { id, members, .. } = &mut event.pairs[pair];
            if are_visitors[pair] && met.earlier(pair, 0).is_some() && !members.is_empty() {
                let cause = "stands for several pairs, so it is not ranked";
                problems.warn(1, format_args!("{} {cause}", quoted(id)));
                members.clear();
            }
        }
    }
    for line in event.boards.iter_mut().flat_map(|board| &mut board.lines) {
        for side in Side::ALL {
            if line.pairs[side].is_some_and(|pair| event.pairs[pair].members.is_empty()) {
                side.seats().into_iter().for_each(|seat| line.players[seat] = None);
            }
        }
    }
}

/// In an individual only ids tell namesakes apart. A name that has two seats on a board and no id
/// is not ranked.
fn unname_players(event: &mut Event, problems: &mut Problems) {
    let mut met = Firsts::default();
    let mut are_two = HashSet::new();
    for board in &event.boards {
        met.clear();
        let players = board.lines.iter().flat_map(|line| line.players.0).flatten();
        are_two.extend(players.filter(|&who| met.earlier(who, 0).is_some()));
    }
    let mut unnamed = HashSet::new();
    for pair in &mut event.pairs {
        let Some(&who) = pair.members.first().filter(|who| are_two.contains(who)) else { continue };
        let name = quoted(&event.people[who].name);
        if pair.is_known_by_names(&event.people) {
            problems.warn(1, format_args!("{name} has two seats on a board, and so is not ranked"));
            unnamed.extend(pair.members.drain(..));
        } else {
            problems.warn(1, format_args!("{name} has two seats on a board; both results count"));
        }
    }
    let lines = event.boards.iter_mut().flat_map(|board| &mut board.lines);
    for player in lines.flat_map(|line| &mut line.players.0) {
        player.take_if(|who| unnamed.contains(who));
    }
}
