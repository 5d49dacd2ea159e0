//! Imagining how the hidden cards lie.
//!
//! Dealing afresh until a deal fits a long auction can take for ever. So one deal is changed a pair
//! of cards at a time (the Metropolis walk), which visits each layout as often as the clues make it
//! likely.

use std::collections::HashMap;

use gps_bridge::{BySeat, Card, Hand, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::clues::Clues;
use super::{Scene, Thinking};
use crate::Solver;
use crate::analysis::position;
use crate::solver::{Depth, Position, Solution};

/// For each hidden card, the exchanges that are tried before the first layout and between two.
const FIRST_STEPS: usize = 30;
const STEPS: usize = 12;

pub(super) struct Layouts<'a> {
    clues: Clues,
    random: Xoshiro256PlusPlus,
    position: Position<'a>,
    /// Each hidden card, and the seat that has it for now.
    hidden: Vec<(Card, Seat)>,
    doubts: BySeat<f32>,
}

impl<'a> Layouts<'a> {
    pub(super) fn new(scene: &Scene<'a>, seed: u64) -> Self {
        let play = scene.play;
        let turn = play.cards().len() as u64;
        let mut layouts = Self {
            clues: Clues::new(scene),
            random: Xoshiro256PlusPlus::seed_from_u64(seed ^ turn << 56),
            position: position(play, scene.strain()),
            hidden: Vec::new(),
            doubts: BySeat::default(),
        };
        let seen = Seat::ALL.into_iter().filter_map(|seat| play.hand(seat)).flat_map(Hand::cards);
        let seen: Hand = seen.chain(play.cards().iter().copied()).collect();
        let room = Seat::ALL.map(|seat| match play.hand(seat) {
            Some(_) => 0,
            None => 13 - play.players().iter().filter(|&&from| from == seat).count(),
        });
        let unseen = Card::pack().into_iter().filter(|&card| !seen.contains(card));
        layouts.deal(unseen.collect(), BySeat(room));
        layouts
    }

    /// Solves one layout after another, until the thinking is spent or `take` says `false`.
    pub(super) fn solve(
        mut self,
        solver: &mut Solver,
        thinking: Thinking,
        depth: Depth,
        mut take: impl FnMut(&Solution) -> bool,
    ) {
        // Late in the play the same few layouts come up again and again.
        let mut solved = HashMap::new();
        let (mut work, mut hardest) = (0, 0);
        for sample in 0..thinking.effort.samples {
            if work + 2 * hardest >= thinking.effort.work || (thinking.stop)() {
                return;
            }
            let steps = if sample == 0 { FIRST_STEPS } else { STEPS };
            (0..steps * self.hidden.len()).for_each(|_| self.step());
            let solution = solved.entry(self.position.hands).or_insert_with(|| {
                solver.solve(&self.position, depth).inspect(|solution| {
                    work += solution.work;
                    hardest = solution.work.max(hardest);
                })
            });
            if !solution.as_ref().is_some_and(&mut take) {
                return;
            }
        }
    }

    /// Makes a first layout. A card that only one seat can hold is placed before the others.
    fn deal(&mut self, mut cards: Vec<Card>, mut room: BySeat<usize>) {
        let holders = |card, room: BySeat<usize>| -> Vec<Seat> {
            let seats = Seat::ALL.into_iter();
            seats.filter(|&seat| room[seat] > 0 && self.clues.may_hold(seat, card)).collect()
        };
        cards.shuffle(&mut self.random);
        cards.sort_by_cached_key(|&card| holders(card, room).len());
        for card in cards {
            // With no holder the view is impossible, and the solver will refuse the layout.
            let seats = holders(card, room);
            let Ok(&seat) = seats.choose_weighted(&mut self.random, |&seat| room[seat]) else {
                return;
            };
            room[seat] -= 1;
            self.position.hands[seat].toggle(card);
            self.hidden.push((card, seat));
        }
        self.doubts =
            BySeat(Seat::ALL.map(|seat| self.clues.doubt(seat, self.position.hands[seat])));
    }

    fn step(&mut self) {
        let places = [(); 2].map(|()| self.random.random_range(0..self.hidden.len()));
        let [(card, seat), (other_card, other_seat)] = places.map(|place| self.hidden[place]);
        if seat == other_seat
            || !self.clues.may_hold(seat, other_card)
            || !self.clues.may_hold(other_seat, card)
        {
            return;
        }
        let (mut hands, mut doubts) = (self.position.hands, self.doubts);
        let mut rise = 0.0;
        for seat in [seat, other_seat] {
            hands[seat].toggle(card);
            hands[seat].toggle(other_card);
            doubts[seat] = self.clues.doubt(seat, hands[seat]);
            rise += doubts[seat] - self.doubts[seat];
        }
        if rise <= 0.0 || self.random.random::<f32>() < (-rise).exp() {
            (self.position.hands, self.doubts) = (hands, doubts);
            self.hidden[places[0]].1 = other_seat;
            self.hidden[places[1]].1 = seat;
        }
    }
}
