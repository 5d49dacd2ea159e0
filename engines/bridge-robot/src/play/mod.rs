//! Card play: imagine layouts of the hidden cards, estimate what each card risks in all of them, solve as many as
//! there is time for, and play what does best over all. Declarer settles a close choice by playing the layouts out.

mod carding;
mod claim;
mod clues;
mod habits;
mod imagining;
mod inference;
mod leads;
mod playout;
mod poll;
mod solving;
mod turn;

use std::collections::HashMap;

use gps_bidding::holdings::Holdings;
use gps_bridge::{BySeat, Card, Contract, Method, Play, Seat, Strain, Tricks, imps};

pub use claim::{Claim, accepts_claim, claims_the_rest};
use imagining::imagine;
use poll::Poll;
use solving::{is_quick_to_solve, solve_layouts};

use crate::analysis::position;
use crate::risk::{Features, Sight};
use crate::solver::Depth;
use crate::{Solver, View};

/// How hard a robot thinks about one card or claim. It stops at whichever bound comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The most layouts that it solves. With 0 it plays by rule of thumb alone.
    pub samples: u32,
    /// It starts on no layout that might take its search past this many positions, but the first.
    pub work: u64,
    /// Whether declarer plays the layouts out to settle a close choice, in place of some of that search.
    pub plays_out: bool,
}

impl Effort {
    /// For a table with people at it.
    pub const FULL: Self = Self { samples: 240, work: 1_500_000, plays_out: true };
    /// For tables of robots, where many boards matter more than each trick.
    pub const QUICK: Self = Self { samples: 12, work: 300_000, plays_out: true };
}

/// The search that declarer gives up for its playouts, but never more than half. At quick effort they take as long.
const PLAYOUTS_WORK: u64 = 150_000;

/// What a caller decides about a robot's thinking.
#[derive(Clone, Copy)]
pub struct Thinking<'a> {
    /// How hard it thinks.
    pub effort: Effort,
    /// The source of its layouts. One seed may serve a whole board, but must not come from the deal.
    pub seed: u64,
    /// Asked before each layout is solved. On `true` the robot goes by what it has so far.
    pub stop: &'a dyn Fn() -> bool,
}

impl Thinking<'_> {
    /// Thinking that only the effort bounds, and so gives the same moves on any machine.
    pub fn new(effort: Effort, seed: u64) -> Self {
        Self { effort, seed, stop: &|| false }
    }
}

/// The robot's card, from its own hand or, as declarer, from dummy.
///
/// `None` if the next card is not this seat's to choose, or the view holds an illegal move.
pub fn choose_card(view: &View, solver: &mut Solver, mut thinking: Thinking) -> Option<Card> {
    let (contract, declarer) = view.contract()?;
    let play = view.play_seeing(&[(view.seat, view.hand)])?;
    let is_for_dummy = view.seat == declarer && play.turn() == declarer.after(2);
    if play.turn() != view.seat && !is_for_dummy {
        return None;
    }
    play.hand(play.turn())?;
    let scene = Scene { view, play: &play, contract, declarer };
    let (cards, preferences) = habits::candidates(&scene);
    if cards.len() < 2 || thinking.effort.samples == 0 {
        return cards.first().copied();
    }

    // Defenders were not found to gain by it, and their close choices are often signals.
    let plays_out = thinking.effort.plays_out && !scene.is_defending();
    if plays_out {
        thinking.effort.work -= PLAYOUTS_WORK.min(thinking.effort.work / 2);
    }
    let layouts = imagine(&scene, thinking);
    let mut known = HashMap::new();
    let risks = layouts
        .iter()
        .map(|hands| known.entry(hands).or_insert_with(|| scene.risks(hands, &cards)).clone());
    let mut poll =
        Poll::new(risks.collect(), &preferences, play.cards().is_empty(), thinking.effort.samples);
    let depth = if thinking.effort.samples == 1 { Depth::OneBest } else { Depth::EveryCard };
    if !poll.is_settled() {
        let quick = layouts.partition_point(|layout| is_quick_to_solve(&scene, layout));
        solve_layouts(&scene, &layouts[..quick], solver, thinking, depth, |solution| {
            let losses = cards.iter().map(|&card| scene.loss(solution.best, solution.after(card)));
            let best = solution.best.max(1);
            poll.add(&Vec::from_iter(losses), scene.loss(best, best - 1));
            !poll.is_settled()
        });
    }
    let close = Vec::from_iter(poll.close().into_iter().map(|(place, loss)| (cards[place], loss)));
    if plays_out && close.len() > 1 && !(thinking.stop)() {
        return playout::best(&scene, &layouts, &close);
    }
    Some(cards[poll.leader()])
}

/// The play as one player sees it.
struct Scene<'a> {
    view: &'a View<'a>,
    play: &'a Play,
    contract: Contract,
    declarer: Seat,
}

impl Scene<'_> {
    fn strain(&self) -> Strain {
        self.contract.bid.strain()
    }

    /// Whose card is at this place in the play, which may be the next.
    fn player(&self, place: usize) -> Seat {
        self.play.players().get(place).copied().unwrap_or(self.play.turn())
    }

    fn is_defending(&self) -> bool {
        self.play.turn().side() != self.declarer.side()
    }

    /// Declarer's total, if the side to play takes so many of the tricks that remain.
    fn declarer_total(&self, more: u8) -> u8 {
        let total = self.play.tricks_won(self.play.turn().side()) + more;
        if self.is_defending() { 13 - total } else { total }
    }

    /// The tricks that each card is expected to give up in one layout.
    fn risks(&self, hands: &BySeat<Holdings>, cards: &[Card]) -> Vec<f32> {
        let (seats, trick) =
            ((self.play.turn(), self.declarer), position(self.play, self.strain()).trick);
        Sight::AllHands.network().risks(&Features::new(hands, self.strain(), seats, trick, cards))
    }

    /// What the side to play loses by taking only so many more tricks, of the `best` that it could.
    fn loss(&self, best: u8, taken: u8) -> f32 {
        let is_vulnerable = self.view.vulnerability.includes(self.declarer.side());
        let score = |more| {
            let tricks = Tricks::new(self.declarer_total(more));
            tricks.map_or(0, |tricks| self.contract.score(tricks, is_vulnerable))
        };
        let tricks = i32::from(best - taken);
        let loss = match self.view.scoring {
            Method::Matchpoints => 4 * tricks,
            // Tricks count too: a few layouts cannot show every way in which one may matter.
            _ => 2 * tricks + imps(score(best) - score(taken)).abs(),
        };
        loss as f32
    }
}
