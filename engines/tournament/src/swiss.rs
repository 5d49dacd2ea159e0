//! Swiss pairing.

use std::collections::{HashMap, HashSet};

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::Round;

/// Stands for sitting out, as an opponent that nobody meets twice.
const NOBODY: usize = usize::MAX;
/// A field of up to so many is drawn with the later rounds in mind.
const SMALL_FIELD: usize = 16;
/// How many meetings that search may try.
const PATIENCE: usize = 20_000;

/// Draws the next round. `standing` has those who still play, best first, and `rounds_after` is how
/// many rounds will follow this one.
///
/// First meets second and so on down, with no rematch, backing up where needed. A sit-out goes to
/// the lowest that has had none. A small field also avoids a draw after which a later round would
/// need a rematch. Where there is no way round one, there are as few as there can be. Of two
/// opponents, the one that has been North-South less often is now.
///
/// ```
/// use gps_tournament::swiss_round;
///
/// let first = swiss_round(&[0, 1, 2, 3, 4], &[], 1);
/// assert_eq!((&first.tables[..], first.sits_out), (&[[0, 1], [2, 3]][..], Some(4)));
/// let second = swiss_round(&[1, 0, 3, 2, 4], &[first], 0);
/// assert_eq!((&second.tables[..], second.sits_out), (&[[1, 3], [4, 0]][..], Some(2)));
/// ```
pub fn swiss_round(standing: &[usize], played: &[Round], rounds_after: usize) -> Round {
    let odd = (standing.len() % 2 == 1).then_some(NOBODY);
    let field = Vec::from_iter(odd.into_iter().chain(standing.iter().copied()));
    let mut draw = Draw { field: &field, met: HashSet::new(), rounds: played.len(), tried: 0 };
    let mut north_south = HashMap::<usize, i32>::new();
    for round in played {
        for &[ns, ew] in &round.tables {
            *north_south.entry(ns).or_default() += 1;
            *north_south.entry(ew).or_default() -= 1;
            draw.met.insert(meeting(ns, ew));
        }
        draw.met.extend(round.sits_out.map(|entry| meeting(entry, NOBODY)));
    }
    let is_small = field.len() <= SMALL_FIELD;
    let tables = is_small.then(|| draw.with_later_rounds(&field, rounds_after)).flatten();
    let mut tables = tables.unwrap_or_else(|| draw.down_the_field());
    let sits_out = odd.map(|_| tables.remove(0)[1]);
    for table in &mut tables {
        table.sort_by_key(|entry| north_south.get(entry).copied().unwrap_or(0));
    }
    Round::new(tables, sits_out)
}

fn meeting(one: usize, other: usize) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

/// Each way to give the first of those who are free an opponent, the best first, with who is left.
fn choices(free: &[usize]) -> impl Iterator<Item = ([usize; 2], Vec<usize>)> {
    (1..free.len()).map(move |turn| {
        let place = if free[0] == NOBODY { free.len() - turn } else { turn };
        ([free[0], free[place]], [&free[1..place], &free[place + 1..]].concat())
    })
}

struct Draw<'a> {
    field: &'a [usize],
    met: HashSet<[usize; 2]>,
    /// How many rounds have been played, and so the most opponents that anyone has had.
    rounds: usize,
    tried: usize,
}

impl Draw<'_> {
    fn is_rematch(&self, [one, other]: [usize; 2]) -> bool {
        self.met.contains(&meeting(one, other))
    }

    /// The fewest rematches with which these can all be paired.
    fn rematches(&self, free: &[usize]) -> usize {
        // Each has yet to meet half of them, so they can all be paired (Dirac's theorem).
        if free.len() >= 2 * self.rounds + 2 {
            return 0;
        }
        let mut unmet = UnGraph::<(), ()>::default();
        for (place, &one) in free.iter().enumerate() {
            let node = unmet.add_node(());
            for earlier in (0..place).filter(|&earlier| !self.is_rematch([one, free[earlier]])) {
                unmet.add_edge(node, NodeIndex::new(earlier), ());
            }
        }
        free.len() / 2 - maximum_matching(&unmet).len()
    }

    /// Gives each in turn the best opponent that costs the rest of the field no rematch.
    fn down_the_field(&self) -> Vec<[usize; 2]> {
        let (mut free, mut tables) = (self.field.to_vec(), Vec::new());
        let mut allowed = self.rematches(&free);
        while !free.is_empty() {
            let fits = |(table, rest): &([usize; 2], Vec<usize>)| {
                let left = allowed.checked_sub(self.is_rematch(*table).into());
                left.is_some_and(|left| self.rematches(rest) <= left)
            };
            let (table, rest) = choices(&free).find(fits).expect("a best pairing has one of them");
            allowed -= usize::from(self.is_rematch(table));
            tables.push(table);
            free = rest;
        }
        tables
    }

    /// The best pairing of those who are free after which so many more rounds need no rematch.
    fn with_later_rounds(&mut self, free: &[usize], later: usize) -> Option<Vec<[usize; 2]>> {
        if free.is_empty() {
            let can_go_on = later == 0 || self.with_later_rounds(self.field, later - 1).is_some();
            return can_go_on.then(Vec::new);
        }
        for (table, rest) in choices(free) {
            if self.tried < PATIENCE && self.met.insert(meeting(table[0], table[1])) {
                self.tried += 1;
                let others = self.with_later_rounds(&rest, later);
                self.met.remove(&meeting(table[0], table[1]));
                if let Some(others) = others {
                    return Some([vec![table], others].concat());
                }
            }
        }
        None
    }
}
