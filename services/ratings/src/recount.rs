//! Proving the stored ratings against the results.

use std::collections::BTreeSet;

use gps_platform::{Result, database, people};
use sqlx::PgPool;

use crate::store::figures::Digests;
use crate::store::fits;
use crate::{Scope, fitting};

#[derive(Default)]
pub struct Recount {
    /// The ratings that were fitted afresh: the service's, and the clubs'.
    pub fitted: usize,
    /// Those whose results have changed since their last fit. They are not compared.
    pub waiting: usize,
    /// Each thing that is not as the results say.
    pub faults: Vec<String>,
}

/// Fits every rating afresh, each in one snapshot, so it can run beside the server.
pub async fn recount(db: &PgPool) -> Result<Recount> {
    let mut report = Recount::default();
    let clubs = fits::clubs(db).await?.into_iter().map(Some);
    for scope in [None].into_iter().chain(clubs).map(Scope) {
        let mut snapshot = database::snapshot(db).await?;
        if !fits::seen(&mut snapshot, &scope).await?.is_up_to_date {
            report.waiting += 1;
            continue;
        }
        let changes = fitting::changes(snapshot, scope.clone(), Digests::Recomputed).await?;
        report.fitted += 1;
        let wrong = changes.standings.iter().map(|&(player, _)| player);
        let wrong = wrong.chain(changes.histories.iter().map(|row| row.player));
        let wrong =
            Vec::from_iter(BTreeSet::from_iter(wrong.chain(changes.dropped_histories.clone())));
        let (names, ladder) = (people::names(db, &wrong).await?, scope.ladder());
        report.faults.extend(wrong.iter().map(|player| {
            let name = names.get(player).map_or("", String::as_str);
            format!("{name} (~{player}) on {ladder}: what is stored is not what a new fit gives")
        }));
    }
    Ok(report)
}
