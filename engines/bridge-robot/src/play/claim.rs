//! Answering a claim.

use gps_bridge::{Hand, Seat};

use super::layouts::Layouts;
use super::{Scene, Thinking};
use crate::solver::Depth;
use crate::{Solver, View};

/// An offer to end the play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Who makes it.
    pub by: Seat,
    /// Declarer's total for the hand.
    pub tricks: u8,
    /// The claimer's cards, if the table shows them. Without them few claims can be seen to hold.
    pub shown: Option<Hand>,
}

/// Whether the robot agrees to a claim. It always agrees with its partner.
///
/// An opponent's claim must hold against best play as the cards lie, and also in the other layouts
/// that the claimer has to reckon with. So nobody can learn from the answer that a finesse works.
pub fn accepts_claim(view: &View, claim: Claim, solver: &mut Solver, thinking: Thinking) -> bool {
    let Some((contract, declarer)) = view.contract() else { return false };
    let shown = claim.shown.map(|hand| (claim.by, hand));
    let seen: Vec<_> = shown.into_iter().chain([(view.seat, view.hand)]).collect();
    let Some(play) = view.play_seeing(&seen) else { return false };
    let is_by_declarer = claim.by.side() == declarer.side();
    let claimers = |total: u8| if is_by_declarer { total } else { 13_u8.saturating_sub(total) };
    let claimed = claimers(claim.tricks);
    if claim.by.side() == view.seat.side() || claimed <= play.tricks_won(claim.by.side()) {
        return true;
    }

    let as_claimer_sees = shown.and_then(|shown| view.play_seeing(&[shown]));
    [Some(play), as_claimer_sees].iter().flatten().all(|play| {
        let scene = Scene { view, play, contract, declarer };
        let mut holds = false;
        Layouts::new(&scene, thinking.seed).solve(solver, thinking, Depth::OneBest, |solution| {
            holds = claimers(scene.declarer_total(solution.best)) >= claimed;
            holds
        });
        holds
    })
}
