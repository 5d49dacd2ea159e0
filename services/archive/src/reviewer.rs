//! Judging the games that the house reports, and keeping the ladder up to date with them.

use std::error::Error as StdError;

use gps_ids::PlayerId;
use gps_platform::{Error, Platform, Result, Topic};
use gps_yahtzee::{Game, Log, Solver};

use crate::store::house::{self, Reported, Verdict};

/// Games in one transaction.
const BATCH: usize = 200;

pub(crate) async fn review_waiting(Platform { db, feed, .. }: Platform) -> Result<()> {
    while house::any_waiting(&db).await? {
        let mut tx = db.begin().await?;
        let batch = house::next_batch(&mut tx).await?;
        let reported = house::waiting(&mut tx, BATCH).await?;
        let players: Vec<PlayerId> = reported.iter().map(|game| game.player_id).collect();
        let judge_all =
            move || Vec::from_iter(reported.into_iter().map(|game| (judge(&game), game)));
        for (verdict, game) in
            tokio::task::spawn_blocking(judge_all).await.map_err(Error::internal)?
        {
            // One that cannot be read counts for nothing, and must not hold up those behind it.
            let verdict = verdict.inspect_err(
                |cause| tracing::error!(game.id = game.id.0, %cause, "a house game is unreadable"),
            );
            house::settle(&mut tx, &game, verdict.ok().as_ref()).await?;
        }
        house::total(&mut tx, &players, batch).await?;
        tx.commit().await?;
        feed.announce(Topic::Standings);
    }
    Ok(())
}

/// The first game under each set of rules waits for a solve.
pub(crate) fn judge(reported: &Reported) -> Result<Verdict, Box<dyn StdError + Send + Sync>> {
    let rules = reported.rules.parse()?;
    let game = match (&reported.log, &reported.moves) {
        (Some(log), _) => Log::from_bytes(log)?.replay(rules).map_err(|(_, why)| why)?,
        (None, moves) => Game::resume(rules, moves.as_deref().unwrap_or_default())?,
    };
    let given_away = Solver::shared(rules).review(&game).given_away();
    let finished = game.log().filter(|_| reported.log.is_some());
    Ok(Verdict {
        given_away: (given_away * 1e6).round() as i64,
        finished: finished.map(|log| (*game.card(), log.to_bytes())),
    })
}
