//! Proving the Yahtzee ladder.

use gps_platform::{Error, Result, database};
use sqlx::PgPool;

use crate::reviewer::judge;
use crate::store::house;

/// Games that are read at once.
const BATCH: i64 = 1000;

/// Judges every reviewed house game again, adds them up, and lists what differs from that which is stored.
pub async fn check(db: &PgPool) -> Result<Vec<String>> {
    let mut tx = database::snapshot(db).await?;
    let (mut faults, mut after) = (house::wrong_totals(&mut tx).await?, 0);
    loop {
        let games = house::reviewed(&mut tx, after, BATCH).await?;
        let Some((last, _)) = games.last() else { return Ok(faults) };
        after = last.id.0;
        let judge_all = move || {
            let wrong = games.into_iter().filter(|(game, stored)| {
                let verdict = judge(game).ok();
                let score = verdict
                    .as_ref()
                    .and_then(|verdict| Some(i32::from(verdict.finished.as_ref()?.0.total())));
                (verdict.map(|verdict| verdict.given_away), score) != *stored
            });
            Vec::from_iter(wrong.map(|(game, _)| {
                format!("yahtzee: the review of game {} does not follow from its moves", game.id.0)
            }))
        };
        faults.extend(tokio::task::spawn_blocking(judge_all).await.map_err(Error::internal)?);
    }
}
