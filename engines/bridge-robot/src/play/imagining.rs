//! Imagining layouts of the hidden cards.

use std::collections::HashMap;

use gps_bidding::holdings::Holdings;
use gps_bidding::layouts::Layouts;
use gps_bridge::{BySeat, Card, Hand, Seat};

use super::clues::Clues;
use super::inference::Inference;
use super::solving::is_quick_to_solve;
use super::{Scene, Thinking};
use crate::analysis::position;

/// For each hidden card, the exchanges that are tried before the first layout and between two.
const FIRST_STEPS: usize = 60;
const STEPS: usize = 3;
const STEPS_FOR_A_CLAIM: usize = 16;
/// Layouts that are imagined for each that may be solved, and the most in all.
const FOR_EACH_SAMPLE: u32 = 4;
const MOST_LAYOUTS: u32 = 480;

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

/// A claim must hold in unlikely layouts too, so these differ more, and nobody is taken to have signalled or to
/// have played well.
pub(super) fn imagine_for_a_claim(scene: &Scene, thinking: Thinking) -> Vec<BySeat<Holdings>> {
    let clues = Clues::new(scene).without_signals();
    let mut walk = start_walk(scene, &clues, thinking.seed);
    (0..thinking.effort.samples.min(MOST_LAYOUTS)).map(|_| walk.next(STEPS_FOR_A_CLAIM)).collect()
}

/// Layouts of the hidden cards, each as often as it is likely. Those at the front are quick to solve, and differ most.
///
/// The inference takes too long to weigh after each exchange. So the walk goes by the clues alone, and each
/// layout that it finds is then dropped or repeated by its weight.
pub(super) fn imagine(scene: &Scene, thinking: Thinking) -> Vec<BySeat<Holdings>> {
    let (clues, inference) = (Clues::new(scene), Inference::new(scene));
    let (mut walk, mut known) = (start_walk(scene, &clues, thinking.seed), HashMap::new());
    let count = thinking.effort.samples.saturating_mul(FOR_EACH_SAMPLE).min(MOST_LAYOUTS);
    let found = Vec::from_iter((0..count).map(|_| {
        let layout = walk.next(STEPS);
        (layout, *known.entry(layout).or_insert_with(|| inference.doubt(&layout)))
    }));
    let mut layouts = Vec::from_iter((0_u32..).zip(resample(&found)));
    layouts
        .sort_by_key(|(place, layout)| (!is_quick_to_solve(scene, layout), place.reverse_bits()));
    layouts.into_iter().map(|(_, layout)| layout).collect()
}

/// As many again, with each there as often as its doubt allows (systematic resampling).
fn resample<T: Copy>(doubted: &[(T, f32)]) -> Vec<T> {
    let least = doubted.iter().map(|&(_, doubt)| doubt).fold(f32::INFINITY, f32::min);
    let weight = |doubt: f32| (least - doubt).exp();
    let mean = doubted.iter().map(|&(_, doubt)| weight(doubt)).sum::<f32>() / doubted.len() as f32;
    let (mut kept, mut due) = (Vec::new(), 0.5);
    for &(one, doubt) in doubted {
        due += weight(doubt) / mean;
        kept.resize(due as usize, one);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::resample;

    #[test]
    fn a_layout_is_repeated_by_its_weight_however_great_the_doubts() {
        let third = 3_f32.ln();
        let doubted = [('a', 200.0), ('b', 300.0), ('c', 200.0 + third), ('d', 300.0)];
        assert_eq!(resample(&doubted), ['a', 'a', 'a', 'c']);
    }
}
