//! Double-dummy analysis: once for each deal, and once for each result that has cards.

use std::collections::HashMap;

use gps_bridge::{Card, Contract, Deal, Seat, Tricks, parse_list};
use gps_bridge_robot::{Makeable, STRAINS, Slip};
use gps_platform::{Error, Result};
use gps_proto::v1;
use prost::Message;
use sqlx::{PgConnection, PgPool};

use crate::background::solving;
use crate::store::{analyses, stored};

/// Solves a deal that waits. False if none does.
pub(crate) async fn solve_next(db: &PgPool) -> Result<bool> {
    let Some(text) = analyses::begin_deal(db).await? else { return Ok(false) };
    let deal: Deal = stored(&text)?;
    let makeable = solving(move |solver| solver.makeable(&deal)).await?;
    let tricks = STRAINS.map(|strain| Seat::ALL.map(|seat| makeable.tricks(seat, strain).count()));
    analyses::finish_deal(db, &text, tricks.as_flattened()).await?;
    Ok(true)
}

/// Reviews a result that waits. False if none does.
pub(crate) async fn review_next(db: &PgPool) -> Result<bool> {
    let Some(played) = analyses::begin_review(db).await? else { return Ok(false) };
    let deal: Deal = stored(&played.deal)?;
    let strain = stored::<Contract>(&played.contract)?.bid.strain();
    let declarer = stored(&played.declarer)?;
    let cards: Vec<Card> = parse_list(&played.cards).map_err(Error::internal)?;
    let review = solving(move |solver| solver.review(&deal, strain, declarer, &cards)).await?;
    let slips = review.map_err(Error::internal)?.slips.into_iter().map(slip).collect();
    analyses::finish_review(db, played.result, &v1::Review { slips }.encode_to_vec()).await?;
    Ok(true)
}

/// Adds what has been worked out so far. It goes only where the deal goes, so it is as secret.
pub(crate) async fn add_to(
    db: &mut PgConnection,
    boards: &mut HashMap<i64, v1::Board>,
) -> Result<()> {
    for known in analyses::of_boards(db, &Vec::from_iter(boards.keys().copied())).await? {
        let Some(board) = boards.get_mut(&known.board) else { continue };
        board.analysis = known.tricks.map(|tricks| analysis(board, &tricks)).transpose()?;
        let reviews: HashMap<String, Vec<u8>> =
            known.reviewed.iter().map(i64::to_string).zip(known.reviews).collect();
        for line in &mut board.results {
            let review = reviews.get(&line.id).map(|body| v1::Review::decode(&body[..]));
            line.review = review.transpose().map_err(Error::internal)?;
        }
    }
    Ok(())
}

/// Par is not stored, as one deal may be on boards of different vulnerability.
fn analysis(board: &v1::Board, tricks: &[u8]) -> Result<v1::Analysis> {
    let tricks: Option<Vec<Tricks>> = tricks.iter().map(|&count| Tricks::new(count)).collect();
    let tricks = tricks.ok_or_else(|| Error::internal("an analysis has more than 13 tricks"))?;
    let makeable = Makeable::from_fn(|seat, strain| {
        tricks[4 * STRAINS.partition_point(|&lower| lower < strain) + seat as usize]
    });
    let rows = Seat::ALL.map(|seat| {
        let [clubs, diamonds, hearts, spades, no_trump] =
            STRAINS.map(|strain| makeable.tricks(seat, strain).count().into());
        v1::Makeable { declarer: seat.to_string(), clubs, diamonds, hearts, spades, no_trump }
    });
    let par = makeable.par(stored(&board.dealer)?, stored(&board.vulnerable)?);
    let contracts = par.contracts.iter().filter_map(|outcome| {
        Some(v1::ParContract {
            contract: outcome.contract_text(),
            declarer: outcome.declarer()?.to_string(),
            tricks: outcome.tricks()?.count().into(),
        })
    });
    Ok(v1::Analysis {
        makeable: rows.into(),
        par_ns: par.score_ns,
        par_contracts: contracts.collect(),
    })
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
