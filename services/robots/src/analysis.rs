//! Double-dummy analysis: once for each deal, and once for each result that has cards.

use gps_bridge::Seat;
use gps_bridge_robot::{STRAINS, Slip};
use gps_platform::Result;
use gps_proto::v1;
use gps_robot_queue::Priority;
use sqlx::PgPool;

use crate::background::{Queued, enqueue};
use crate::store::{self, Origin, Played};

/// Queues the deal that has waited longest, if any waits.
pub(crate) async fn claim_deal(db: PgPool, origin: Origin) -> Result<Option<Queued>> {
    let Some((key, deal)) = store::claim_deal(&db, origin).await? else { return Ok(None) };
    Ok(Some(enqueue(
        priority(origin),
        move |solver| solver.makeable(&deal),
        async move |makeable| {
            let tricks =
                STRAINS.map(|strain| Seat::ALL.map(|seat| makeable.tricks(seat, strain).count()));
            store::store_analysis(&db, &key, tricks.as_flattened()).await
        },
    )))
}

/// Queues the result that has waited longest, if any waits.
pub(crate) async fn claim_review(db: PgPool, origin: Origin) -> Result<Option<Queued>> {
    let Some(played) = store::claim_review(&db, origin).await? else { return Ok(None) };
    let Played { result, inputs, deal, contract, declarer, cards } = played;
    Ok(Some(enqueue(
        priority(origin),
        move |solver| solver.review(&deal, contract.bid.strain(), declarer, &cards),
        async move |review| {
            let slips = review.slips.into_iter().map(slip).collect();
            store::store_review(&db, result, &inputs, &v1::Review { slips }).await
        },
    )))
}

fn priority(origin: Origin) -> Priority {
    match origin {
        Origin::Live => Priority::LiveAnalysis,
        Origin::Imported => Priority::ImportedAnalysis,
    }
}

fn slip(slip: Slip) -> v1::Slip {
    v1::Slip {
        index: slip.index as i32,
        seat: slip.seat.to_string(),
        card: slip.card.to_string(),
        cost: slip.cost.into(),
        better: slip.better.cards().map(|card| card.to_string()).collect(),
    }
}
