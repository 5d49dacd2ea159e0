//! Solving one imagined layout after another.

use std::collections::HashMap;

use gps_bridge::{BySeat, Card, Hand, Seat};

use super::clues::Clues;
use super::{Scene, Thinking};
use crate::Solver;
use crate::analysis::position;
use crate::solver::{Depth, Solution};
use gps_bidding::layouts::Layouts;

/// For each hidden card, the exchanges that are tried before the first layout and between two.
const FIRST_STEPS: usize = 60;
const STEPS: usize = 16;

/// It goes on until the thinking is spent or `take` says `false`.
pub(super) fn solve_layouts(
    scene: &Scene,
    solver: &mut Solver,
    thinking: Thinking,
    depth: Depth,
    mut take: impl FnMut(&Solution) -> bool,
) {
    let (play, clues) = (scene.play, Clues::new(scene));
    let mut position = position(play, scene.strain());
    let seen = Seat::ALL.into_iter().filter_map(|seat| play.hand(seat)).flat_map(Hand::cards);
    let seen: Hand = seen.chain(play.cards().iter().copied()).collect();
    let room = Seat::ALL.map(|seat| match play.hand(seat) {
        Some(_) => 0,
        None => 13 - play.players().iter().filter(|&&from| from == seat).count(),
    });
    let unseen = Card::pack().into_iter().filter(|&card| !seen.contains(card));
    let seed = thinking.seed ^ (play.cards().len() as u64) << 56;
    let mut layouts = Layouts::new(&clues, position.hands, unseen.collect(), BySeat(room), seed);

    // Late in the play the same few layouts come up again and again.
    let mut solved = HashMap::new();
    let (mut work, mut hardest) = (0, 0);
    for sample in 0..thinking.effort.samples {
        if work + 2 * hardest >= thinking.effort.work || (thinking.stop)() {
            return;
        }
        position.hands = layouts.next(if sample == 0 { FIRST_STEPS } else { STEPS });
        let solution = solved.entry(position.hands).or_insert_with(|| {
            solver.solve(&position, depth).inspect(|solution| {
                work += solution.work;
                hardest = solution.work.max(hardest);
            })
        });
        if !solution.as_ref().is_some_and(&mut take) {
            return;
        }
    }
}
