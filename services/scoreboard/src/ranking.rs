//! One ladder in order, where both the rank of a player and the player at a position are quick to find.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use gps_ids::PlayerId;
use indexset::BTreeSet;

/// A player's line on a ladder.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) player: PlayerId,
    pub(crate) name: Arc<str>,
    pub(crate) name_key: Arc<str>,
    /// An account's full name, and that name folded.
    pub(crate) full_name: Option<Box<[Box<str>; 2]>>,
    pub(crate) guest: bool,
    pub(crate) sort_key: i64,
    pub(crate) figure: f64,
    pub(crate) played: i32,
    pub(crate) provisional: bool,
    pub(crate) beside: Box<[f64]>,
}

/// Those with the same merit share a rank. Less is better.
type Merit = (bool, Reverse<i64>);

/// Ties are listed by name, and namesakes by id. `None` comes before everyone of that merit.
type Key = (Merit, Option<(Arc<str>, PlayerId)>);

impl Entry {
    fn merit(&self) -> Merit {
        (self.provisional, Reverse(self.sort_key))
    }

    fn key(&self) -> Key {
        (self.merit(), Some((self.name_key.clone(), self.player)))
    }
}

pub(crate) struct Ranking {
    order: BTreeSet<Key>,
    /// Boxed, since a map has up to twice as many slots as entries.
    entries: HashMap<PlayerId, Box<Entry>>,
    /// Those who are not guests, by folded name. No two have the same.
    accounts: HashMap<Arc<str>, PlayerId>,
}

impl Default for Ranking {
    fn default() -> Self {
        // Each change moves half a node.
        let order = BTreeSet::with_maximum_node_size(128);
        Self { order, entries: HashMap::new(), accounts: HashMap::new() }
    }
}

impl Ranking {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn put(&mut self, entry: Entry) {
        self.remove(entry.player);
        self.order.insert(entry.key());
        if !entry.guest {
            self.accounts.insert(entry.name_key.clone(), entry.player);
        }
        self.entries.insert(entry.player, entry.into());
    }

    pub(crate) fn remove(&mut self, player: PlayerId) {
        if let Some(entry) = self.entries.remove(&player) {
            self.order.remove(&entry.key());
            // Another account may have taken the name earlier in the same batch.
            if self.accounts.get(&entry.name_key) == Some(&player) {
                self.accounts.remove(&entry.name_key);
            }
        }
    }

    pub(crate) fn entry(&self, player: PlayerId) -> Option<&Entry> {
        self.entries.get(&player).map(Box::as_ref)
    }

    pub(crate) fn account(&self, name_key: &str) -> Option<PlayerId> {
        self.accounts.get(name_key).copied()
    }

    /// One more than the number of players who are better.
    pub(crate) fn rank(&self, entry: &Entry) -> usize {
        self.order.rank(&(entry.merit(), None)) + 1
    }

    /// Where a page of this size starts, to have the entry as near its middle as a full page can.
    pub(crate) fn start_around(&self, entry: &Entry, size: usize) -> usize {
        let index = self.order.rank(&entry.key());
        index.saturating_sub(size / 2).min(self.len().saturating_sub(size))
    }

    /// Those whose folded names or full names hold this text, in order.
    pub(crate) fn search(&self, part: &str) -> Vec<&Entry> {
        let people = self.order.iter().filter_map(|(_, who)| who.as_ref());
        let holds = |entry: &&Entry| {
            entry.name_key.contains(part)
                || entry.full_name.as_ref().is_some_and(|names| names[1].contains(part))
        };
        people.filter_map(|(_, id)| self.entry(*id)).filter(holds).collect()
    }

    /// Each entry with its rank. Only the first rank needs a search.
    pub(crate) fn page(&self, start: usize, size: usize) -> impl Iterator<Item = (usize, &Entry)> {
        let keys = self.order.range_idx(start..start.saturating_add(size));
        // All are found before any is read, so that the waits for memory overlap.
        let entries = Vec::from_iter(keys.filter_map(|(_, who)| self.entry(who.as_ref()?.1)));
        let mut above = entries.first().map(|first| (first.merit(), self.rank(first)));
        (start + 1..).zip(entries).map(move |(place, entry)| {
            above.take_if(|(merit, _)| *merit != entry.merit());
            (above.get_or_insert((entry.merit(), place)).1, entry)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn entry(player: i64, sort_key: i64, provisional: bool) -> Entry {
        let name = Arc::<str>::from(format!("p{}", player % 700));
        let name_key = name.clone();
        Entry {
            player: PlayerId(player),
            name,
            name_key,
            full_name: None,
            guest: false,
            sort_key,
            figure: 0.0,
            played: 1,
            provisional,
            beside: Box::default(),
        }
    }

    #[test]
    fn accounts_that_swap_names_are_found_by_their_new_ones() {
        let mut ranking = Ranking::default();
        for (player, name) in [(1, "ann"), (2, "bob"), (1, "bob"), (2, "ann")] {
            ranking.put(Entry { name_key: name.into(), ..entry(player, 0, false) });
        }
        ranking.put(Entry { name_key: "ann".into(), guest: true, ..entry(3, 0, false) });
        assert_eq!(
            ["ann", "bob"].map(|name| ranking.account(name)),
            [2, 1].map(PlayerId).map(Some)
        );
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1992),
            failure_persistence: None,
            ..Config::with_cases(12)
        })]

        // Long enough to split the index's nodes, and with runs of removals that empty them.
        #[test]
        fn ranks_and_pages_equal_those_of_a_sorted_list(
            puts in prop::collection::vec((0..3000_i64, -20..20_i64, any::<bool>()), 0..5000),
            dropped in -20..20_i64,
        ) {
            let mut ranking = Ranking::default();
            let mut model = HashMap::new();
            for (player, key, provisional) in puts {
                ranking.put(entry(player, key, provisional));
                model.insert(player, entry(player, key, provisional));
            }
            for (player, _) in model.extract_if(|_, entry| entry.sort_key > dropped) {
                ranking.remove(PlayerId(player));
            }
            let mut sorted: Vec<Entry> = model.into_values().collect();
            sorted.sort_by_key(|e| (e.provisional, -e.sort_key, e.name.clone(), e.player));

            let listed: Vec<PlayerId> = ranking.page(0, usize::MAX).map(|(_, e)| e.player).collect();
            prop_assert_eq!(listed, sorted.iter().map(|e| e.player).collect::<Vec<_>>());
            for entry in &sorted {
                let better = sorted.partition_point(|other| other.merit() < entry.merit());
                prop_assert_eq!(ranking.rank(entry), better + 1);
                let around: Vec<_> = ranking.page(ranking.start_around(entry, 4), 4).collect();
                prop_assert_eq!(around.len(), sorted.len().min(4));
                prop_assert!(around.iter().any(|(_, other)| other.player == entry.player));
                prop_assert!(around.iter().all(|&(rank, other)| rank == ranking.rank(other)));
            }
        }
    }
}
