//! Finding the lines that two files both have, before it is known who is who in them.
//!
//! Such lines show which pairs and people are the same, where names or numbers are missing.

use std::collections::HashMap;

use gps_bridge::{BySeat, BySide, Side};

use super::boards::differ;
use super::entrants::{Entrants, bare_id};
use crate::problem::Problems;
use crate::{Board, Event, Line, Person, fold_name};

/// A line of the new file and one of the merged, each as its board's place and its own.
#[derive(Clone, Copy)]
pub(super) struct Twin {
    pub(super) own: (usize, usize),
    pub(super) earlier: (usize, usize),
}

#[derive(Default)]
pub(super) struct Twins {
    /// Those that are one result, by their pairs' ids or because one file names nobody.
    pub(super) lines: Vec<Twin>,
    /// Those with the same names and score. They may still be two plays by the same people.
    pub(super) by_names: Vec<Twin>,
    /// Whether the two files number their pairs alike.
    pub(super) share_ids: bool,
    /// Lines at which the same people, or the same ids with no names to compare, met on one board.
    named: Count,
    nameless: Count,
    /// Lines with the same ids and other people.
    renamed: Count,
    sessions_differ: bool,
    is_other_section: bool,
}

#[derive(Clone, Copy, Default)]
struct Count {
    agree: usize,
    disagree: usize,
}

impl Count {
    fn add(&mut self, agree: bool) {
        *(if agree { &mut self.agree } else { &mut self.disagree }) += 1;
    }
}

/// How the people of two lines compare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum People {
    Unknown,
    Same,
    Other,
}

/// No more lines of one board with the same ids are compared. Sections may number their pairs alike.
const MOST_ALIKE: usize = 32;

impl Twins {
    pub(super) fn find(
        merged: &Event,
        event: &Event,
        places: &[Option<usize>],
        entrants: &Entrants,
    ) -> Self {
        let mut twins = Self::default();
        let shared = places.iter().enumerate().filter_map(|(own, &place)| Some((own, place?)));
        let is_played = |&(own, place): &(usize, usize)| {
            !event.boards[own].lines.is_empty() && !merged.boards[place].lines.is_empty()
        };
        let shared = Vec::from_iter(shared.filter(is_played));
        if shared.is_empty() {
            return twins;
        }
        let own_ids = Vec::from_iter(event.pairs.iter().map(|pair| bare_id(pair, &event.people)));
        let mut numbers = HashMap::new();
        let [earlier_names, own_names] = [merged, event].map(|event| {
            Vec::from_iter(event.people.iter().map(|person| {
                let next = numbers.len();
                *numbers.entry(fold_name(&person.name)).or_insert(next)
            }))
        });
        let mut compared = HashMap::new();
        let mut nameless = Vec::new();
        for &(own, place) in &shared {
            let (board, earlier) = (&event.boards[own], &merged.boards[place]);
            twins.sessions_differ |=
                differ((&merged.sessions[earlier.session], &event.sessions[board.session]));
            let (mut by_ids, mut by_names) = (HashMap::<_, Vec<usize>>::new(), HashMap::new());
            for (line_place, line) in earlier.lines.iter().enumerate() {
                ids(line, &entrants.ids)
                    .into_iter()
                    .for_each(|ids| by_ids.entry(ids).or_default().push(line_place));
                by_names.extend(names(line, &earlier_names).map(|names| (names, line_place)));
            }
            for (line_place, line) in board.lines.iter().enumerate() {
                let twin = |other| Twin { own: (own, line_place), earlier: (place, other) };
                let agrees = |other: usize| earlier.lines[other].score == line.score;
                let alike = ids(line, &own_ids).and_then(|ids| by_ids.get_mut(&ids));
                let best = alike.and_then(|alike| {
                    let judged = alike.iter().take(MOST_ALIKE).enumerate().map(|(at, &other)| {
                        let people =
                            compare([merged, event], [&earlier.lines[other], line], &mut compared);
                        (people == People::Other, !agrees(other), at, people)
                    });
                    let (is_other, _, at, people) = judged.min()?;
                    Some((if is_other { alike[at] } else { alike.swap_remove(at) }, people))
                });
                match best {
                    Some((other, People::Same)) => {
                        twins.named.add(agrees(other));
                        twins.lines.push(twin(other));
                        continue;
                    }
                    Some((other, People::Unknown)) => {
                        twins.nameless.add(agrees(other));
                        nameless.push(twin(other));
                        continue;
                    }
                    Some((other, People::Other)) => twins.renamed.add(agrees(other)),
                    None => {}
                }
                let other = names(line, &own_names).and_then(|names| by_names.get(&names));
                twins
                    .by_names
                    .extend(other.filter(|&&other| agrees(other)).map(|&other| twin(other)));
            }
        }
        // Another section has the same ids too, but other results.
        let Count { agree, disagree } = twins.nameless;
        let least = if merged.people.is_empty() && event.people.is_empty() { 2 } else { 4 };
        twins.is_other_section = disagree > agree && (disagree >= least || twins.sessions_differ);
        if !twins.is_other_section {
            twins.lines.append(&mut nameless);
        }
        twins.share_ids = !twins.lines.is_empty();
        if twins.lines.is_empty() && twins.by_names.is_empty() {
            twins.lines = by_scores(merged, event, &shared).unwrap_or_default();
        }
        twins
    }

    /// No pair plays a board twice, so these are other boards with the same numbers.
    pub(super) fn show_another_session(&self) -> bool {
        self.sessions_differ && self.named.disagree > self.named.agree
    }

    pub(super) fn report(&self, problems: &mut Problems) {
        if self.is_other_section {
            let cause = "its pairs have an earlier file's numbers but other results";
            problems.warn(1, format_args!("{cause}; they are taken as other pairs"));
        }
        if !self.sessions_differ && self.renamed.agree > 1 && self.renamed.disagree == 0 {
            let cause = "it has an earlier file's pair numbers and results, but other names";
            problems.warn(1, format_args!("{cause}; both count"));
        }
    }
}

fn ids<'a>(line: &Line, ids: &'a [Option<String>]) -> Option<[Option<&'a str>; 2]> {
    Some(line.pairs.0.map(|pair| ids.get(pair?)?.as_deref())).filter(|ids| *ids != [None; 2])
}

/// Each side's names as numbers, whichever way round the partners sit.
pub(super) fn names(line: &Line, numbers: &[usize]) -> Option<[[Option<usize>; 2]; 2]> {
    let side = |side: Side| {
        let [a, b] = side.seats().map(|seat| numbers.get(line.players[seat]?).copied());
        [a.min(b), a.max(b)]
    };
    (line.players != BySeat::default()).then(|| Side::ALL.map(side))
}

/// Two pairs are the same if they share someone, since a name may be mistyped or a player replaced.
fn compare(
    [merged, event]: [&Event; 2],
    [earlier, own]: [&Line; 2],
    compared: &mut HashMap<(usize, usize), People>,
) -> People {
    let pairs = earlier.pairs.0.into_iter().zip(own.pairs.0).filter_map(|(a, b)| a.zip(b));
    let people = pairs.map(|(one, other)| {
        *compared.entry((one, other)).or_insert_with(|| {
            let (ones, others) = (known_members(merged, one), known_members(event, other));
            match ones.iter().any(|one| others.iter().any(|other| one.has_name_like(other))) {
                true => People::Same,
                false if ones.is_empty() || others.is_empty() => People::Unknown,
                false => People::Other,
            }
        })
    });
    people.max().unwrap_or(People::Unknown)
}

fn known_members(event: &Event, pair: usize) -> Vec<&Person> {
    let members = event.pairs.get(pair).into_iter().flat_map(|pair| &pair.members);
    members.filter_map(|&who| event.people.get(who)).filter(|who| !who.is_visitor()).collect()
}

/// Where just one file says who played, its lines are the other's if every traveller has the same scores.
fn by_scores(merged: &Event, event: &Event, shared: &[(usize, usize)]) -> Option<Vec<Twin>> {
    let is_anonymous = |board: &Board| {
        let mut lines = board.lines.iter();
        lines.all(|line| line.pairs == BySide::default() && line.players == BySeat::default())
    };
    let in_order = |board: &Board| {
        let scores = board.lines.iter().map(|line| (line.score.real(), line.tables));
        let mut scores = Vec::from_iter(scores.zip(0..));
        scores.sort_unstable();
        scores
    };
    let mut twins = Vec::new();
    for &(own, place) in shared {
        let (board, earlier) = (&event.boards[own], &merged.boards[place]);
        if is_anonymous(board) == is_anonymous(earlier) || board.lines.len() != earlier.lines.len()
        {
            return None;
        }
        for ((score, line), (other_score, other)) in
            in_order(board).into_iter().zip(in_order(earlier))
        {
            twins.push(
                (score == other_score)
                    .then_some(Twin { own: (own, line), earlier: (place, other) })?,
            );
        }
    }
    // One result on each board is no traveller, and may well be another table's.
    (twins.len() > shared.len()).then_some(twins)
}
