//! A battle, step by step.
//!
//! Each ship's `pilot` runs its programs on what `senses` tells it. The `world` then carries out
//! all their orders together, `hits` moves everything, and `view` shows it to callers.

mod hits;
#[cfg(test)]
mod manual;
mod pilot;
mod senses;
mod view;
mod world;

pub use view::{Cause, Loss, Missile, Running, Ship, ShipId, Side, Slot};

use std::cell::Cell;

use self::pilot::Pilot;
use self::senses::Senses;
use self::world::{Deed, World};
use crate::chance::Chance;
use crate::{Fleet, limits};

/// What wins a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Victory {
    /// Having the last mothership.
    #[default]
    Mothership,
    /// Having the last ships.
    Fleet,
    /// That, or having more ships when the time is up.
    Ships,
}

/// What the players agree on. The default is what the hill uses.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub victory: Victory,
    /// When the time is up. It is lowered to [`limits::STEPS`].
    pub steps: u16,
}

impl Default for Terms {
    fn default() -> Self {
        Self { victory: Victory::default(), steps: limits::STEPS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Side>,
    pub steps: u16,
    /// Whether it was the clock that ended it.
    pub is_time_up: bool,
}

#[derive(Clone)]
pub struct Battle<'a> {
    fleets: [&'a Fleet; 2],
    terms: Terms,
    world: World,
    /// By side and ship's number.
    pilots: [[Pilot; limits::SHIPS]; 2],
    chances: [Chance; 2],
    looks: [u64; 2],
}

impl<'a> Battle<'a> {
    /// Green's fleet and Red's, before the first step. Every seed but 0 jitters their places.
    pub fn new(fleets: [&'a Fleet; 2], seed: u64, terms: Terms) -> Self {
        let mut chances = Chance::for_sides(seed);
        let mut world = World::default();
        for side in Side::BOTH {
            let jitter = Some(&mut chances[side as usize]).filter(|_| seed != 0);
            world.deploy(side, fleets[side as usize], jitter);
        }
        let terms = Terms { steps: terms.steps.min(limits::STEPS), ..terms };
        Self { fleets, terms, world, pilots: Default::default(), chances, looks: [0; 2] }
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let ships = &self.world.ships;
        let is_in = ships.each_ref().map(|ships| match self.terms.victory {
            Victory::Mothership => ships.first().is_some_and(|ship| ship.number == 0),
            Victory::Fleet | Victory::Ships => !ships.is_empty(),
        });
        let is_time_up = is_in == [true, true];
        let [green, red] = match self.terms.victory {
            _ if !is_time_up => is_in.map(usize::from),
            _ if self.world.step < self.terms.steps => return None,
            Victory::Ships => ships.each_ref().map(Vec::len),
            Victory::Mothership | Victory::Fleet => [0, 0],
        };
        let winner = (green != red).then_some(if green > red { Side::Green } else { Side::Red });
        Some(Outcome { winner, steps: self.world.step, is_time_up })
    }

    /// Takes one step, and says whether there was one left to take.
    pub fn step(&mut self) -> bool {
        if self.outcome().is_some() {
            return false;
        }
        let mut deeds = [[Deed::Nothing; limits::SHIPS]; 2];
        for side in Side::BOTH {
            let (own, looks) = (side as usize, &Cell::new(0));
            for (ship, deed) in self.world.ships[own].iter().zip(&mut deeds[own]) {
                let senses = Senses { world: &self.world, side, ship, looks };
                let number = usize::from(ship.number);
                let design = &self.fleets[own].ships[number];
                if let Some(action) = self.pilots[own][number].choose(design, &senses) {
                    *deed = senses.resolve(action, &mut self.chances[own]);
                }
            }
            self.looks[own] += looks.get();
        }
        self.world.step += 1;
        self.world.act(&deeds);
        self.world.advance();
        true
    }

    /// For Green and for Red, how many ships and missiles its conditions have had to look at. That is
    /// nearly all the work of a slow battle.
    pub fn looks(&self) -> [u64; 2] {
        self.looks
    }

    /// Fights on to the end.
    pub fn finish(&mut self) -> Outcome {
        loop {
            match self.outcome() {
                Some(outcome) => return outcome,
                None => self.step(),
            };
        }
    }
}
