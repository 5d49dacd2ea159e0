//! Making one event of several files of the same boards.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, BySide, Outcome, Score};

use crate::register::Register;
use crate::{Board, Event, Line, Warning};

impl Event {
    /// Joins events that played the same boards, so that their results are compared.
    ///
    /// Boards are matched by deal, or by number where they have no deal, and pairs by their
    /// people. A result counts once, however many files have it: it is known by its names, or else
    /// by its cards. Results with neither count once only if the files agree in all of them. A new
    /// pair whose id is taken gets its file's place as a prefix, as in `2:7`. The title, date and
    /// method are those of the first event that has them.
    pub fn merge(events: impl IntoIterator<Item = Self>) -> Self {
        let mut merged = Self::default();
        let mut register = Register::default();
        let mut earlier_boards = HashMap::new();
        let mut two_winners = true;
        for (file, event) in (1..).zip(events) {
            two_winners &= event.pairs.iter().all(|pair| pair.direction.is_some());
            let (people, pairs) = enrol(&mut register, &event, file);
            let first_new = merged.boards.len();
            let mut shared = Vec::new();
            for mut board in event.boards {
                for line in &mut board.lines {
                    line.players = BySeat(line.players.0.map(|person| Some(people[person?])));
                    line.pairs = BySide(line.pairs.0.map(|pair| Some(pairs[pair?])));
                }
                let key = (board.deal.ok_or(board.number), board.vulnerability);
                match *earlier_boards.entry(key).or_insert(merged.boards.len()) {
                    place if place < first_new => shared.push((place, board.lines)),
                    _ => merged.boards.push(board),
                }
            }
            let is_copy = shared.iter().any(|(_, lines)| lines.iter().any(is_bare))
                && shared
                    .iter()
                    .all(|(place, lines)| bare(&merged.boards[*place].lines).eq(bare(lines)));
            if is_copy {
                let message =
                    "its unnamed results are the same as an earlier file's; they count once";
                merged.warnings.push(Warning {
                    file: event.file,
                    line: 1,
                    message: message.to_owned(),
                });
            }
            for (place, mut lines) in shared {
                lines.retain(|line| !(is_copy && is_bare(line)));
                add_lines(&mut merged.boards[place], lines, &register);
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

/// Whether nothing tells a line from another table's with the same result.
fn is_bare(line: &Line) -> bool {
    line.players == BySeat::default() && line.cards.is_empty()
}

fn bare(lines: &[Line]) -> impl Iterator<Item = (Option<Outcome>, Score, u32)> {
    lines.iter().filter(|line| is_bare(line)).map(|line| (line.outcome, line.score, line.tables))
}

/// Adds the lines that the board lacks. Each line that it has stands for one of them at most, as
/// four people may play a board again with the same result.
fn add_lines(board: &mut Board, lines: Vec<Line>, register: &Register) {
    let key = |line: &Line| {
        let named =
            line.pairs.0.map(|pair| pair.filter(|&p| !register.pairs[p].members.is_empty()));
        (named, line.outcome, line.score, (named == [None; 2]).then(|| line.cards.clone()))
    };
    let mut known: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, line) in board.lines.iter().enumerate().filter(|(_, line)| !is_bare(line)) {
        known.entry(key(line)).or_default().push(place);
    }
    for line in lines {
        let same = known.get_mut(&key(&line)).and_then(|places| {
            let found =
                places.iter().position(|&place| may_be_one_play(&board.lines[place], &line))?;
            Some(places.swap_remove(found))
        });
        match same.map(|place| &mut board.lines[place]) {
            None => board.lines.push(line),
            Some(first) if first.calls.is_empty() && !line.calls.is_empty() => {
                *first = Line { tables: first.tables, ..line };
            }
            Some(_) => {}
        }
    }
}

fn may_be_one_play(one: &Line, other: &Line) -> bool {
    one.calls.iter().zip(&other.calls).all(|(a, b)| a == b)
        && one.cards.iter().zip(&other.cards).all(|(a, b)| a == b)
}
