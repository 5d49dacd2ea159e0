//! Proving the stored totals against the results.

use std::collections::{BTreeSet, HashSet};

use gps_bridge::Total;
use gps_ids::BoardId;
use gps_platform::{Result, database, people};
use sqlx::PgPool;

use crate::store::{boards, totals};
use crate::totals::{Credit, Totals, apply, earned};

/// Boards that are read at a time.
const STRIDE: i64 = 1000;

#[derive(Default)]
pub struct Recount {
    pub boards: usize,
    /// Boards that wait for the scorer. They are counted as it last saw them.
    pub waiting: usize,
    /// Players on ladders.
    pub totals: usize,
    /// Each thing that is not as the results say.
    pub faults: Vec<String>,
}

/// Scores every board afresh, in one snapshot, so it can run beside the server.
pub async fn recount(db: &PgPool) -> Result<Recount> {
    let mut snapshot = database::snapshot(db).await?;
    let marked = totals::marked_boards(&mut snapshot).await?;
    let mut report = Recount { waiting: marked.len(), ..Recount::default() };
    let mut counted = Totals::new();
    apply(&mut counted, &totals::credits(&mut snapshot, &marked).await?, 1);

    let marked: HashSet<BoardId> = marked.into_iter().collect();
    let mut last = BoardId(0);
    while let mut ids = boards::ids_after(&mut *snapshot, last, STRIDE).await?
        && let Some(&end) = ids.last()
    {
        last = end;
        report.boards += ids.len();
        ids.retain(|id| !marked.contains(id));
        let earned = earned(&mut snapshot, &ids).await?;
        let credited = totals::credits(&mut snapshot, &ids).await?;
        apply(&mut counted, &earned, 1);
        for id in ids.into_iter().filter(|&id| of_board(&earned, id) != of_board(&credited, id)) {
            report
                .faults
                .push(format!("board {id}: the points credited are not those of its results"));
        }
    }

    let kept = totals::all(&mut snapshot).await?;
    snapshot.commit().await?;
    report.totals = counted.len();
    let total = |totals: &Totals, key| totals.get(key).copied().unwrap_or_default();
    let keys = kept.keys().chain(counted.keys());
    let wrong: BTreeSet<_> =
        keys.filter(|&key| total(&kept, key) != total(&counted, key)).collect();
    let names =
        people::names(db, &wrong.iter().map(|&&(_, player)| player).collect::<Vec<_>>()).await?;
    for key @ (ladder, player) in wrong {
        let name = names.get(player).map_or("", String::as_str);
        let (kept, counted) = (describe(total(&kept, key)), describe(total(&counted, key)));
        report
            .faults
            .push(format!("{name} (~{player}) on {ladder}: stored {kept}, counted {counted}"));
    }
    Ok(report)
}

fn of_board(credits: &[Credit], board: BoardId) -> &[Credit] {
    let rest = &credits[credits.partition_point(|credit| credit.board < board)..];
    &rest[..rest.partition_point(|credit| credit.board == board)]
}

fn describe(total: Total) -> String {
    format!("{} over {} boards", total.mean(), total.boards)
}
