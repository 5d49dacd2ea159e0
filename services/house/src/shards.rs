//! The shards into which tables fall, and a fair way to share them out.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use gps_ids::{ReplicaId, TableId};
use gps_table_host::RunningTable;
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

/// It is also the most replicas that can have work. All that run together must agree on it.
pub(crate) const SHARDS: usize = 64;

pub(crate) fn of(table: TableId) -> usize {
    table.0.rem_euclid(SHARDS as i64) as usize
}

/// A shard that this process holds, for one term.
pub(crate) struct Shard {
    pub(crate) number: i32,
    pub(crate) term: i64,
    /// Cancelled when the process holds it no longer.
    pub(crate) lost: CancellationToken,
    /// A cell is empty while its table is being loaded, or if that failed.
    pub(crate) tables: Mutex<HashMap<TableId, Arc<OnceCell<Arc<RunningTable>>>>>,
    /// When it last had all of its open tables.
    pub(crate) loaded_at: Mutex<Option<Instant>>,
}

/// The fewest moves that give the `takers` equal shares and nobody else any. Each is a shard and who gets it.
pub(crate) fn moves(
    holders: &[Option<ReplicaId>],
    takers: &[ReplicaId],
) -> Vec<(usize, ReplicaId)> {
    let held = |taker: ReplicaId| holders.iter().filter(|&&holder| holder == Some(taker)).count();
    let mut takers = takers.to_vec();
    takers.sort_by_key(|&taker| (Reverse(held(taker)), taker.0));
    // One entry for each shard that a taker should have. Those who have most keep any odd ones.
    let mut wanted = Vec::from_iter(takers.into_iter().cycle().take(holders.len()));
    let mut loose = Vec::new();
    for (shard, holder) in holders.iter().enumerate() {
        match wanted.iter().position(|&taker| Some(taker) == *holder) {
            Some(place) => drop(wanted.remove(place)),
            None => loose.push(shard),
        }
    }
    loose.into_iter().zip(wanted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shares the shards out, and answers with how many moved and how many each taker has.
    fn share(holders: &mut [Option<ReplicaId>], takers: &[i64]) -> (usize, Vec<usize>) {
        let takers = Vec::from_iter(takers.iter().copied().map(ReplicaId));
        let moved = moves(holders, &takers);
        moved.iter().for_each(|&(shard, taker)| holders[shard] = Some(taker));
        assert_eq!(moves(holders, &takers), []);
        let held = |&taker: &ReplicaId| holders.iter().filter(|&&own| own == Some(taker)).count();
        (moved.len(), takers.iter().map(held).collect())
    }

    #[test]
    fn only_the_shards_of_one_who_comes_or_goes_are_moved() {
        let holders = &mut [None; SHARDS];
        assert_eq!(share(holders, &[5]), (64, vec![64]));
        assert_eq!(share(holders, &[5, 2]), (32, vec![32, 32]));
        assert_eq!(share(holders, &[5, 2, 1]), (21, vec![21, 22, 21]));
        assert_eq!(share(holders, &[5, 1]), (22, vec![32, 32]));
        assert_eq!(share(holders, &[]), (0, vec![]));
    }
}
