//! The robot field: tables of four robots play each new board, so that the first people to finish
//! it have something to compare with.

use gps_bridge::{BySide, Outcome};
use gps_bridge_robot::{Board, Effort, Temper, Thinking, bid_out_with, play_out};
use gps_platform::{Error, Platform, Result, Topic};

use crate::background::solving;
use crate::store::{field, stored};

/// Robots of one temper would all reach the same contract.
const TEMPERS: [[Temper; 2]; 7] = {
    use Temper::{Bold, Cautious, Even};
    [
        [Even, Even],
        [Bold, Bold],
        [Cautious, Cautious],
        [Bold, Cautious],
        [Cautious, Bold],
        [Even, Bold],
        [Bold, Even],
    ]
};

/// Plays one table of a board that has had fewer than so many. False if there is no such board.
pub(crate) async fn play_next(Platform { db, feed, .. }: &Platform, tables: i32) -> Result<bool> {
    let Some(turn) = field::begin(db, tables).await? else { return Ok(false) };
    let board = Board {
        deal: stored(&turn.deal)?,
        dealer: stored(&turn.dealer)?,
        vulnerability: stored(&turn.vulnerable)?,
        scoring: stored(&turn.method)?,
    };
    let (tempers, seed) = (TEMPERS[turn.table as usize % TEMPERS.len()], rand::random());
    let (calls, cards) = solving(move |solver| {
        let calls = bid_out_with(&board, BySide(tempers)).calls().to_vec();
        let cards = play_out(&board, &calls, solver, Thinking::new(Effort::QUICK, seed));
        (calls, cards)
    })
    .await?;
    let outcome = Outcome::replay(&board.deal, board.dealer, &calls, &cards, None);
    let outcome = outcome.map_err(Error::internal)?;
    field::finish(db, &turn, &calls, &cards, outcome, board.vulnerability).await?;
    feed.announce(Topic::Marks);
    Ok(true)
}
