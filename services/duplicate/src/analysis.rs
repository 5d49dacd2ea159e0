//! Adding stored double-dummy analysis to the boards that a caller is shown.

use std::collections::HashMap;

use gps_bridge::{Seat, Tricks};
use gps_bridge_robot::{Makeable, STRAINS};
use gps_ids::BoardId;
use gps_platform::{Error, Result};
use gps_proto::v1;
use prost::Message;
use sqlx::PgConnection;

use crate::store::{analyses, stored};

/// Adds what has been worked out so far. It goes only where the deal goes, so it is as secret.
pub(crate) async fn add_to(
    db: &mut PgConnection,
    boards: &mut HashMap<BoardId, v1::Board>,
) -> Result<()> {
    for known in analyses::of_boards(db, &Vec::from_iter(boards.keys().copied())).await? {
        let Some(board) = boards.get_mut(&known.board) else { continue };
        board.analysis = known.tricks.map(|tricks| analysis(board, &tricks)).transpose()?;
        let reviews: HashMap<String, Vec<u8>> =
            known.reviews.into_iter().map(|(result, body)| (result.to_string(), body)).collect();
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
