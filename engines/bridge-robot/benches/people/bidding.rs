//! How far from par each table's contract lands, when both are played double dummy.

use gps_bridge::{Outcome, imps};
use gps_bridge_robot::{Solver, bid_out};

use crate::{Table, report};

pub(crate) fn compare(tables: &[&Table], solver: &mut Solver) {
    let from_par = tables.iter().map(|Table { board, outcome, .. }| {
        let makeable = solver.makeable(&board.deal);
        let par = makeable.par(board.dealer, board.vulnerability).score_ns;
        let peoples = match *outcome {
            Outcome::Played { contract, declarer, .. } => Some((contract, declarer)),
            Outcome::PassedOut => None,
        };
        [bid_out(board).contract(), peoples].map(|reached| {
            let outcome = reached.map(|(contract, declarer)| makeable.outcome(contract, declarer));
            imps(outcome.map_or(0, |outcome| outcome.score_ns(board.vulnerability)) - par).abs()
        })
    });
    report("IMPs from par", &from_par.collect::<Vec<_>>());
}
