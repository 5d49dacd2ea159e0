//! Imagining layouts, and solving one after another.

use std::collections::HashMap;

use gps_bidding::holdings::Holdings;
use gps_bidding::layouts::Layouts;
use gps_bridge::{BySeat, Card, Hand, Seat};

use super::clues::Clues;
use super::inference::Inference;
use super::{Scene, Thinking};
use crate::Solver;
use crate::analysis::position;
use crate::solver::{Depth, Solution};

/// For each hidden card, the exchanges that are tried before the first layout and between two.
const FIRST_STEPS: usize = 60;
const STEPS: usize = 3;
const STEPS_FOR_A_CLAIM: usize = 16;
/// Layouts that are imagined for each that may be solved, and the most in all.
const FOR_EACH_SAMPLE: u32 = 6;
const MOST_LAYOUTS: u32 = 240;

fn start_walk<'a>(scene: &Scene, clues: &'a Clues, seed: u64) -> Layouts<'a, Clues> {
    let play = scene.play;
    let seen = Seat::ALL.into_iter().filter_map(|seat| play.hand(seat)).flat_map(Hand::cards);
    let seen: Hand = seen.chain(play.cards().iter().copied()).collect();
    let room = Seat::ALL.map(|seat| match play.hand(seat) {
        Some(_) => 0,
        None => 13 - play.players().iter().filter(|&&from| from == seat).count(),
    });
    let unseen = Card::pack().into_iter().filter(|&card| !seen.contains(card));
    let seed = seed ^ (play.cards().len() as u64) << 56;
    let hands = position(play, scene.strain()).hands;
    let mut walk = Layouts::new(clues, hands, unseen.collect(), BySeat(room), seed);
    walk.next(FIRST_STEPS);
    walk
}

/// A claim must hold in unlikely layouts too, so these differ more, and nobody is taken to have played well.
pub(super) fn imagine_for_a_claim(scene: &Scene, thinking: Thinking) -> Vec<BySeat<Holdings>> {
    let clues = Clues::new(scene);
    let mut walk = start_walk(scene, &clues, thinking.seed);
    (0..thinking.effort.samples.min(MOST_LAYOUTS)).map(|_| walk.next(STEPS_FOR_A_CLAIM)).collect()
}

/// Whether the solver may be given a layout. A search cannot be cut short, and in the first trick voids can
/// make one last for seconds.
pub(super) fn is_quick_to_solve(scene: &Scene, layout: &BySeat<Holdings>) -> bool {
    let voids = layout.0.iter().flat_map(|hand| hand.0).filter(|&ranks| ranks == 0).count();
    match scene.play.cards().len() {
        0 => voids == 0,
        1..4 => voids < 2,
        _ => true,
    }
}

/// Layouts of the hidden cards, each as often as it is likely. Those at the front are quick to solve, and differ most.
pub(super) fn imagine(scene: &Scene, thinking: Thinking) -> Vec<BySeat<Holdings>> {
    let clues = Clues::new(scene);
    let mut walk = start_walk(scene, &clues, thinking.seed);
    let count = thinking.effort.samples.saturating_mul(FOR_EACH_SAMPLE).min(MOST_LAYOUTS);
    let mut inference = Inference::new(scene);
    // The first few are passed over, since the walk has not yet heeded the inference.
    let unsettled = count as usize / 8;
    let layouts = std::iter::repeat_with(|| walk.next_by(STEPS, |hands| inference.doubt(hands)));
    let mut layouts = Vec::from_iter((0..count).zip(layouts.skip(unsettled)));
    layouts
        .sort_by_key(|(place, layout)| (!is_quick_to_solve(scene, layout), place.reverse_bits()));
    layouts.into_iter().map(|(_, layout)| layout).collect()
}

/// Solves the layouts in order, until the thinking is spent or `take` says `false`.
pub(super) fn solve_layouts(
    scene: &Scene,
    layouts: &[BySeat<Holdings>],
    solver: &mut Solver,
    thinking: Thinking,
    depth: Depth,
    mut take: impl FnMut(&Solution) -> bool,
) {
    let mut position = position(scene.play, scene.strain());
    // Late in the play the same few layouts come up again and again.
    let mut solved = HashMap::new();
    let (mut work, mut hardest) = (0, 0);
    for &hands in layouts.iter().take(thinking.effort.samples as usize) {
        if work + 2 * hardest >= thinking.effort.work || (thinking.stop)() {
            return;
        }
        position.hands = hands;
        let solution = solved.entry(hands).or_insert_with(|| {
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
