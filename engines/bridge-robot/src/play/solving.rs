//! Solving one layout after another.

use std::collections::HashMap;

use gps_bidding::holdings::Holdings;
use gps_bridge::BySeat;

use super::{Scene, Thinking};
use crate::Solver;
use crate::analysis::position;
use crate::solver::{Depth, Solution};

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
