//! Which of a corrected file's boards and results are ones that the event already has.

use std::collections::HashMap;
use std::hash::Hash;

use gps_bridge::{BySeat, Outcome, Score, Side};
use gps_bridge_files::Board;
use gps_duplicate::event_boards::StoredBoard;
use gps_ids::PlayerId;

use crate::entries::number;

/// For each new board, the index of the old one that it is. A board is known by its deal, and
/// failing that by its number.
pub(crate) fn boards(old: &[StoredBoard], new: &[Board]) -> Vec<Option<usize>> {
    let old = Vec::from_iter(old.iter().map(|b| (b.session, b.number as u32, b.deal.clone())));
    let new =
        new.iter().map(|b| (number(b.session), b.number, b.deal.map(|deal| deal.to_string())));
    let new = Vec::from_iter(new);
    let mut matching = Matching::new(&old, &new);
    matching.by(Some);
    matching.by(|(_, number, deal)| Some((number, deal.as_ref()?)));
    matching.by(|(_, _, deal)| deal.as_ref());
    matching.by(|(session, number, _)| Some((session, number)));
    matching.by(|(_, number, _)| Some(number));
    matching.found
}

/// What tells a result from the others on its board.
pub(crate) struct Traits<'a> {
    pub(crate) labels: [Option<&'a str>; 2],
    pub(crate) players: BySeat<Option<PlayerId>>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) score: Score,
}

impl Traits<'_> {
    /// Whether the same pairs sit the same way: by their people, or else their labels.
    pub(crate) fn sits_as(&self, other: &Traits) -> bool {
        let are_named = self.people() != [[None; 2]; 2];
        self.labels == other.labels && (!are_named || self.labels != [None; 2])
            || are_named && self.people() == other.people()
    }

    /// Each side's people, whichever way round they sit.
    fn people(&self) -> [[Option<PlayerId>; 2]; 2] {
        Side::ALL.map(|side| {
            let [one, other] = side.seats().map(|seat| self.players[seat]);
            [one.min(other), one.max(other)]
        })
    }
}

/// For each new result of a board, the index of the old one that it is. A result is known by its
/// people, and failing that by its pairs' labels. One with neither is known by its contract and score.
pub(crate) fn results(old: &[Traits], new: &[Traits]) -> Vec<Option<usize>> {
    let mut matching = Matching::new(old, new);
    matching.by(|one| {
        Some((one.people(), one.labels, one.outcome.map(Outcome::contract_text), one.score))
    });
    matching.by(|one| Some(one.people()).filter(|people| *people != [[None; 2]; 2]));
    matching.by(|one| Some(one.labels).filter(|labels| *labels != [None; 2]));
    matching.found
}

/// Pairs off two lists by one key after another. An item is matched once at most.
struct Matching<'a, T> {
    old: &'a [T],
    new: &'a [T],
    is_taken: Vec<bool>,
    /// For each new item, the index of its old one.
    found: Vec<Option<usize>>,
}

impl<'a, T> Matching<'a, T> {
    fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, is_taken: vec![false; old.len()], found: vec![None; new.len()] }
    }

    /// Matches items that are left and have equal keys, in order where several have.
    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&'a T) -> Option<K>) {
        let mut free: HashMap<K, Vec<usize>> = HashMap::new();
        for index in (0..self.old.len()).rev().filter(|&index| !self.is_taken[index]) {
            if let Some(key) = key(&self.old[index]) {
                free.entry(key).or_default().push(index);
            }
        }
        let unmatched = self.new.iter().zip(&mut self.found).filter(|(_, found)| found.is_none());
        for (item, found) in unmatched {
            *found = key(item).and_then(|key| free.get_mut(&key)?.pop());
            if let Some(index) = *found {
                self.is_taken[index] = true;
            }
        }
    }
}
