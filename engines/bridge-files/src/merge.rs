//! Making one event of several files of the same boards.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, BySide};

use crate::register::Register;
use crate::{Board, Event, Line};

impl Event {
    /// Joins events that played the same boards, so that their results are compared.
    ///
    /// Boards are matched by deal, or by number where they have no deal, and pairs by their
    /// people. A line between named pairs counts once, however many files have it. A new pair whose
    /// id is taken gets its file's place as a prefix, as in `2:7`. The title, date and method are
    /// those of the first event that has them.
    pub fn merge(events: impl IntoIterator<Item = Self>) -> Self {
        let mut merged = Self::default();
        let mut register = Register::default();
        let mut earlier_boards = HashMap::new();
        let mut two_winners = true;
        for (file, event) in (1..).zip(events) {
            two_winners &= event.pairs.iter().all(|pair| pair.direction.is_some());
            let (people, pairs) = enrol(&mut register, &event, file);
            let first_new = merged.boards.len();
            for mut board in event.boards {
                for line in &mut board.lines {
                    line.players = BySeat(line.players.0.map(|person| Some(people[person?])));
                    line.pairs = BySide(line.pairs.0.map(|pair| Some(pairs[pair?])));
                }
                let key = (board.deal.ok_or(board.number), board.vulnerability);
                match *earlier_boards.entry(key).or_insert(merged.boards.len()) {
                    place if place < first_new => add_lines(&mut merged.boards[place], board.lines),
                    _ => merged.boards.push(board),
                }
            }
            if merged.title.is_empty() {
                (merged.title, merged.session) = (event.title, event.session);
            }
            merged.date = merged.date.or(event.date);
            merged.method = merged.method.or(event.method);
            merged.warnings.extend(event.warnings);
        }
        if !two_winners {
            register.pairs.iter_mut().for_each(|pair| pair.direction = None);
        }
        Self { people: register.people, pairs: register.pairs, ..merged }
    }
}

/// Adds an event's people and pairs, and returns the new place of each.
fn enrol(register: &mut Register, event: &Event, file: usize) -> (Vec<usize>, Vec<usize>) {
    let people: Vec<usize> =
        event.people.iter().map(|person| register.person(person.clone())).collect();
    let taken: HashSet<String> = register.pairs.iter().map(|pair| pair.id.clone()).collect();
    let first_new = register.pairs.len();
    let pairs = event.pairs.iter().map(|pair| {
        let members: Vec<usize> = pair.members.iter().map(|&member| people[member]).collect();
        register.pair_of(&members).filter(|&place| place < first_new).unwrap_or_else(|| {
            let clashes = taken.contains(&pair.id) && !pair.id.starts_with('?');
            let id = if clashes { format!("{file}:{}", pair.id) } else { pair.id.clone() };
            register.add_pair(id, pair.direction, members)
        })
    });
    let pairs = pairs.collect();
    (people, pairs)
}

fn add_lines(board: &mut Board, lines: Vec<Line>) {
    let key = |line: &Line| (line.pairs, line.outcome, line.score);
    let named = board.lines.iter().filter(|line| line.players.0.iter().any(Option::is_some));
    let known: HashSet<_> = named.map(key).collect();
    board.lines.extend(lines.into_iter().filter(|line| !known.contains(&key(line))));
}
