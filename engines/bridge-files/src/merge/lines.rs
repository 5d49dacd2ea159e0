//! Adding a file's lines to boards that earlier files have, so that each result counts once.

use std::collections::HashMap;

use gps_bridge::{BySeat, BySide, Outcome, Score, Side};

use super::twins::{Twins, names};
use crate::problem::{Problems, quoted};
use crate::{Board, Event, Line, Pair};

/// `shared` has each board's place in its own file and among the merged, and its lines.
pub(super) fn add(
    merged: &mut Event,
    shared: Vec<(usize, usize, Vec<Line>)>,
    twins: &Twins,
    problems: &mut Problems,
) {
    let twins: HashMap<_, _> = twins.lines.iter().map(|twin| (twin.own, twin.earlier.1)).collect();
    let is_copy = shared.iter().any(|(_, _, lines)| lines.iter().any(is_bare))
        && (shared.iter())
            .all(|(_, place, lines)| bare(&merged.boards[*place].lines).eq(bare(lines)));
    if is_copy {
        problems.warn(1, "its unnamed results are the same as an earlier file's; they count once");
    }
    let people = Vec::from_iter(0..if shared.is_empty() { 0 } else { merged.people.len() });
    for (own, place, lines) in shared {
        let board = &mut merged.boards[place];
        problems.board = Some(board.number);
        let mut further = Vec::new();
        for (line_place, line) in lines.into_iter().enumerate() {
            let twin = twins.get(&(own, line_place)).map(|&twin| &mut board.lines[twin]);
            match twin.filter(|twin| may_be_one_table(twin, &line)) {
                Some(earlier) => settle(earlier, line, &merged.pairs, problems),
                None if is_copy && is_bare(&line) => {}
                None => further.push(line),
            }
        }
        add_lines(board, further, &people);
    }
    problems.board = None;
    if !twins.is_empty() {
        name_players(merged);
    }
}

/// Whether nothing tells a line from another table's with the same result.
fn is_bare(line: &Line) -> bool {
    line.players == BySeat::default() && line.cards.is_empty()
}

fn bare(lines: &[Line]) -> impl Iterator<Item = (Option<Outcome>, Score, u32)> {
    lines.iter().filter(|line| is_bare(line)).map(|line| (line.outcome, line.score, line.tables))
}

/// Makes one line of two that are of one table. The result that stands is that of the file which
/// names the players, since the other is a file of hands, or else the earlier.
fn settle(earlier: &mut Line, mut line: Line, pairs: &[Pair], problems: &mut Problems) {
    let differ = earlier.score != line.score
        || earlier.outcome.zip(line.outcome).is_some_and(|(one, other)| one != other)
        || earlier.ruling.is_some() && line.ruling.is_some() && earlier.ruling != line.ruling;
    if differ {
        let is_named = |line: &Line| line.players != BySeat::default();
        let is_replaced = is_named(&line) && !is_named(earlier);
        let ids =
            earlier.pairs.0.into_iter().filter_map(|pair| Some(quoted(&pairs.get(pair?)?.id)));
        let cause = format!(
            "the files give different results for {}",
            Vec::from_iter(ids).join(" against ")
        );
        let which = if is_replaced { "this file's" } else { "the earlier one" };
        problems.warn(1, format_args!("{cause}; {which} stands"));
        if is_replaced {
            std::mem::swap(earlier, &mut line);
        }
        (line.outcome, line.ruling) = (None, None);
    }
    join(earlier, line);
}

/// Fills in what a line lacks from another record of the same result.
fn join(earlier: &mut Line, line: Line) {
    let seated = |line: &Line| {
        let mut players = line.players.0;
        players.sort_unstable();
        players
    };
    let moves = |line: &Line| line.calls.len() + line.cards.len();
    let has_more = moves(&line) > moves(earlier);
    // A game knows who sat where, and a traveller only who were partners.
    if earlier.players == BySeat::default() || has_more && seated(earlier) == seated(&line) {
        earlier.players = line.players;
    }
    earlier.pairs = BySide(Side::ALL.map(|side| earlier.pairs[side].or(line.pairs[side])));
    earlier.outcome = earlier.outcome.or(line.outcome);
    earlier.ruling = earlier.ruling.take().or(line.ruling);
    earlier.table = earlier.table.or(line.table);
    earlier.lead = earlier.lead.or(line.lead);
    if has_more {
        earlier.lead = line.cards.first().copied().or(earlier.lead);
        (earlier.calls, earlier.alerts, earlier.cards) = (line.calls, line.alerts, line.cards);
    }
}

/// Adds the lines that the board lacks. Each line that it has stands for one of them at most, as
/// four people may play a board again with the same result.
fn add_lines(board: &mut Board, lines: Vec<Line>, people: &[usize]) {
    if lines.is_empty() {
        return;
    }
    let key = |line: &Line| {
        let names = names(line, people);
        (names, line.score, names.is_none().then(|| line.cards.clone()))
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
        match same {
            None => board.lines.push(line),
            Some(place) => join(&mut board.lines[place], line),
        }
    }
}

fn may_be_one_table(one: &Line, other: &Line) -> bool {
    one.table.zip(other.table).is_none_or(|(a, b)| a == b)
}

fn may_be_one_play(one: &Line, other: &Line) -> bool {
    one.outcome.zip(other.outcome).is_none_or(|(a, b)| a == b)
        && may_be_one_table(one, other)
        && one.calls.iter().zip(&other.calls).all(|(a, b)| a == b)
        && one.cards.iter().zip(&other.cards).all(|(a, b)| a == b)
}

/// Seats the members of pairs that one file names on the lines that only the other has.
fn name_players(merged: &mut Event) {
    for line in merged.boards.iter_mut().flat_map(|board| &mut board.lines) {
        for side in Side::ALL {
            let pair = line.pairs[side].and_then(|pair| merged.pairs.get(pair));
            if side.seats().iter().all(|&seat| line.players[seat].is_none()) {
                let members = pair.into_iter().flat_map(|pair| &pair.members);
                side.seats()
                    .into_iter()
                    .zip(members)
                    .for_each(|(seat, &who)| line.players[seat] = Some(who));
            }
        }
    }
}
