//! The robot field: tables of four robots play each new board, so that the first people to finish
//! it have something to compare with.

use gps_bridge::{BySide, Outcome};
use gps_bridge_robot::{Effort, Temper, Thinking, bid_out, bid_out_by_rules, play_out};
use gps_ids::PlayerId;
use gps_platform::{Error, Platform, Result, Topic};
use gps_robot_queue::Priority;

use crate::background::{Queued, enqueue};
use crate::store;

/// Clockwise from North. Robots 1 to 4 sit at people's tables.
const ROBOTS: [PlayerId; 4] =
    [PlayerId::robot(5), PlayerId::robot(6), PlayerId::robot(7), PlayerId::robot(8)];

/// Robots that all searched would all reach one contract. So only a board's first table does, and the others
/// bid by the rules, with these tempers.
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

/// Queues one table of a board that has had fewer than so many, if there is such a board.
pub(crate) async fn claim(platform: Platform, most_tables: i32) -> Result<Option<Queued>> {
    let Platform { db, feed, .. } = platform;
    let Some(table) = store::claim_field_table(&db, most_tables).await? else { return Ok(None) };
    let (board, seed) = (table.board, rand::random());
    let tempers = (table.tables_played > 0)
        .then(|| BySide(TEMPERS[table.tables_played as usize % TEMPERS.len()]));
    Ok(Some(enqueue(
        Priority::Field,
        move |solver| {
            let auction = tempers
                .map_or_else(|| bid_out(&board), |tempers| bid_out_by_rules(&board, tempers));
            let calls = auction.calls().to_vec();
            let cards = play_out(&board, &calls, solver, Thinking::new(Effort::QUICK, seed));
            (calls, cards)
        },
        async move |(calls, cards)| {
            let outcome = Outcome::replay(&board.deal, board.dealer, &calls, &cards, None);
            let outcome = outcome.map_err(Error::internal)?;
            store::store_field_table(&db, &table, ROBOTS, &calls, &cards, outcome).await?;
            feed.announce(Topic::Marks);
            Ok(())
        },
    )))
}
