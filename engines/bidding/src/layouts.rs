//! Imagining how the hidden cards lie.
//!
//! Dealing afresh until a deal fits a long auction can take for ever. So one deal is changed a pair
//! of cards at a time (the Metropolis walk), which visits each layout as often as the evidence makes it
//! likely.

use gps_bridge::{BySeat, Card, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::holdings::Holdings;

/// What is known of the hidden hands.
pub trait Evidence {
    fn may_hold(&self, seat: Seat, card: Card) -> bool;

    /// A holding with a doubt of 1 is e times less likely than one with none.
    fn doubt(&self, seat: Seat, held: Holdings) -> f32;
}

pub struct Layouts<'a, E> {
    evidence: &'a E,
    random: Xoshiro256PlusPlus,
    hands: BySeat<Holdings>,
    /// Each hidden card, and the seat that has it for now.
    hidden: Vec<(Card, Seat)>,
    doubts: BySeat<f32>,
}

impl<'a, E: Evidence> Layouts<'a, E> {
    /// Deals the `unseen` cards to the seats that have `room`. A card that only one seat can hold is
    /// placed before the others.
    pub fn new(
        evidence: &'a E,
        seen: BySeat<Holdings>,
        mut unseen: Vec<Card>,
        mut room: BySeat<usize>,
        seed: u64,
    ) -> Self {
        let (mut random, mut hands, mut hidden) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), seen, Vec::new());
        let holders = |card, room: BySeat<usize>| -> Vec<Seat> {
            let seats = Seat::ALL.into_iter();
            seats.filter(|&seat| room[seat] > 0 && evidence.may_hold(seat, card)).collect()
        };
        unseen.shuffle(&mut random);
        unseen.sort_by_cached_key(|&card| holders(card, room).len());
        for card in unseen {
            // With no holder the view is impossible, and the solver will refuse the layout.
            let seats = holders(card, room);
            let Ok(&seat) = seats.choose_weighted(&mut random, |&seat| room[seat]) else { break };
            room[seat] -= 1;
            hands[seat].toggle(card);
            hidden.push((card, seat));
        }
        let doubts = BySeat(Seat::ALL.map(|seat| evidence.doubt(seat, hands[seat])));
        Self { evidence, random, hands, hidden, doubts }
    }

    /// The layout after so many exchanges have been tried for each hidden card.
    pub fn next(&mut self, steps: usize) -> BySeat<Holdings> {
        (0..steps * self.hidden.len()).for_each(|_| self.step());
        self.hands
    }

    fn step(&mut self) {
        let places = [(); 2].map(|()| self.random.random_range(0..self.hidden.len()));
        let [(card, seat), (other_card, other_seat)] = places.map(|place| self.hidden[place]);
        if seat == other_seat
            || !self.evidence.may_hold(seat, other_card)
            || !self.evidence.may_hold(other_seat, card)
        {
            return;
        }
        let (mut hands, mut doubts) = (self.hands, self.doubts);
        // The most doubt that the two new hands may raise between them.
        let mut allowed = doubts[seat] + doubts[other_seat] - self.random.random::<f32>().ln();
        for seat in [seat, other_seat] {
            hands[seat].toggle(card);
            hands[seat].toggle(other_card);
            doubts[seat] = self.evidence.doubt(seat, hands[seat]);
            allowed -= doubts[seat];
            if allowed < 0.0 {
                return;
            }
        }
        (self.hands, self.doubts) = (hands, doubts);
        self.hidden[places[0]].1 = other_seat;
        self.hidden[places[1]].1 = seat;
    }
}
