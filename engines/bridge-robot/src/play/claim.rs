//! Making a claim, and answering one.

use gps_bridge::{Card, Hand, Seat, Strain};

use super::imagining::imagine_for_a_claim;
use super::solving::solve_layouts;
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

/// With fewer tricks left it is quicker to play them.
const FEWEST_TO_CLAIM: usize = 3;

/// Whether the robot is declarer, and the hand that is to lead plainly has the rest: its cards beat all the
/// others of their suits, and it has the trumps to draw any that are out. It says so only at the first such
/// trick, so that defenders who want to play on are asked once.
pub fn claims_the_rest(view: &View) -> bool {
    let is_plain = |view: View| {
        let (contract, declarer) =
            view.contract().filter(|&(_, declarer)| declarer == view.seat)?;
        let play = view.play_seeing(&[(declarer, view.hand)])?;
        let (leader, strain) = (play.turn(), contract.bid.strain());
        let (own, partners) = (play.hand(leader)?, play.hand(leader.after(2))?);
        let others = Card::pack()
            .into_iter()
            .filter(|card| !own.contains(*card) && !play.cards().contains(card));
        let others: Hand = others.collect();
        let trumps =
            |hand: Hand| hand.cards().filter(|card| Strain::Suit(card.suit) == strain).count();
        let are_winners = own
            .cards()
            .all(|card| others.holding(card.suit).cards().all(|other| other.rank < card.rank));
        let draws_trumps =
            trumps(own) >= trumps(partners).max(trumps(others) - trumps(partners)).min(own.len());
        Some(
            view.cards.len().is_multiple_of(4)
                && own.len() >= FEWEST_TO_CLAIM
                && are_winners
                && draws_trumps,
        )
    };
    let trick_before = view.cards.len().checked_sub(4).map(|played| {
        let last = view.cards[played..].iter().copied();
        let players =
            view.play_seeing(&[]).map_or(Vec::new(), |play| play.players()[played..].to_vec());
        let held = |hand: Hand, seat| {
            hand.cards()
                .chain(
                    last.clone()
                        .zip(&players)
                        .filter(|(_, from)| **from == seat)
                        .map(|(card, _)| card),
                )
                .collect()
        };
        View {
            cards: &view.cards[..played],
            hand: held(view.hand, view.seat),
            dummy: view.dummy.map(|dummy| held(dummy, view.seat.after(2))),
            ..*view
        }
    });
    is_plain(*view) == Some(true) && trick_before.and_then(is_plain) != Some(true)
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
        let (layouts, mut holds) = (imagine_for_a_claim(&scene, thinking), false);
        solve_layouts(&scene, &layouts, solver, thinking, Depth::OneBest, |solution| {
            holds = claimers(scene.declarer_total(solution.best)) >= claimed;
            holds
        });
        holds
    })
}
