//! The ships and missiles on the field, and what ships do to them.

use super::{Cause, Loss, ShipId, Side};
use crate::chance::Chance;
use crate::fleet::{THIRD, touch};
use crate::geometry::{CORNER, UNIT, Vector, square_of};
use crate::{Fleet, HEIGHT, limits};

pub(super) const TOP_SPEED: u16 = 30;
const MISSILE_SPEED: u16 = 20;
const MISSILE_STEPS: u8 = 15;
/// How far a seed may move a ship along each axis.
const JITTER: i32 = 8 * UNIT;

/// A ship or a missile. Its angles are Green's.
#[derive(Clone, Copy, Default)]
pub(super) struct Object {
    pub(super) at: Vector,
    pub(super) velocity: Vector,
    /// The velocity, to the nearest unit and degree.
    pub(super) speed: u16,
    pub(super) course: u16,
    pub(super) facing: u16,
    /// The ship's, or that of the ship that fired the missile.
    pub(super) number: u8,
    /// How many more steps a missile flies.
    pub(super) fuel: u8,
}

/// What a ship does in a step.
#[derive(Clone, Copy)]
pub(super) enum Deed {
    Nothing,
    Face(u16),
    Go(u16),
    Fire,
    Explode,
}

#[derive(Clone, Default)]
pub(super) struct World {
    pub(super) step: u16,
    /// By side, the ships that are left, in order of number.
    pub(super) ships: [Vec<Object>; 2],
    pub(super) missiles: [Vec<Object>; 2],
    pub(super) losses: Vec<Loss>,
}

impl World {
    pub(super) fn deploy(&mut self, side: Side, fleet: &Fleet, jitter: Option<&mut Chance>) {
        let mut places: Vec<Vector> = fleet.ships.iter().map(|design| design.at).collect();
        if let Some(chance) = jitter {
            let limit = Vector::place(THIRD, HEIGHT);
            for ship in 0..places.len() {
                let mut shift = |from: i32, least, most| {
                    let by = i32::from(chance.below(2 * JITTER as u16 + 1)) - JITTER;
                    (from + by).clamp(least, most)
                };
                let Vector { x, y } = places[ship];
                let to =
                    Vector { x: shift(x, -CORNER.x, limit.x), y: shift(y, -CORNER.y, limit.y) };
                // A tight formation must not be wrecked before it starts.
                if (0..places.len()).all(|other| other == ship || !touch(places[other], to)) {
                    places[ship] = to;
                }
            }
        }
        let ships = fleet.ships.iter().zip(places).zip(0..).map(|((design, at), number)| {
            let (at, facing) = (if side == Side::Red { -at } else { at }, side.turn(design.facing));
            Object { at, facing, course: facing, number, ..Object::default() }
        });
        self.ships[side as usize] = ships.collect();
    }

    /// Carries out each ship's deed, and then sets off all the blasts.
    pub(super) fn act(&mut self, deeds: &[[Deed; limits::SHIPS]; 2]) {
        let mut blasts = Vec::new();
        for side in Side::BOTH {
            for (ship, &deed) in self.ships[side as usize].iter_mut().zip(&deeds[side as usize]) {
                match deed {
                    Deed::Nothing => {}
                    Deed::Face(angle) => ship.facing = angle,
                    Deed::Go(speed) => {
                        (ship.speed, ship.course) = (speed, ship.facing);
                        ship.velocity = Vector::polar(speed, ship.facing);
                    }
                    Deed::Fire => self.missiles[side as usize].push(ship.missile()),
                    Deed::Explode => blasts.push((ship.id(side), ship.at)),
                }
            }
        }
        if !blasts.is_empty() {
            self.blast(&blasts);
        }
    }

    fn blast(&mut self, blasts: &[(ShipId, Vector)]) {
        let caught_by = |object: &Object| {
            let reaches = |&&(by, at): &&(ShipId, Vector)| {
                (object.at - at).square() <= square_of(by.blast_radius())
            };
            blasts.iter().find(reaches).map(|&(by, _)| by)
        };
        for side in Side::BOTH {
            self.missiles[side as usize].retain(|missile| caught_by(missile).is_none());
            self.ships[side as usize].retain(|ship| {
                let id = ship.id(side);
                let (cause, by) = match caught_by(ship) {
                    None => return true,
                    Some(_) if blasts.iter().any(|&(by, _)| by == id) => (Cause::SelfDestruct, id),
                    Some(by) => (Cause::Blast, by),
                };
                self.losses.push(Loss::new(self.step, id, ship.at, cause, by));
                false
            });
        }
    }
}

impl Object {
    pub(super) fn id(&self, side: Side) -> ShipId {
        ShipId { side, number: self.number }
    }

    fn missile(&self) -> Self {
        let velocity = self.velocity + Vector::polar(MISSILE_SPEED, self.facing);
        let course = velocity.angle().unwrap_or(self.facing);
        Self { velocity, speed: velocity.length(), course, fuel: MISSILE_STEPS, ..*self }
    }

    /// Moves a ship by one step. An edge mirrors its course, and its facing if that is outwards.
    pub(super) fn sail(&mut self) {
        self.at = self.at + self.velocity;
        if self.at.x.abs() > CORNER.x {
            let (outwards, mirror) = (self.at.x.signum(), |angle| (540 - angle) % 360);
            self.at.x = 2 * outwards * CORNER.x - self.at.x;
            (self.velocity.x, self.course) = (-self.velocity.x, mirror(self.course));
            if Vector::polar(1, self.facing).x.signum() == outwards {
                self.facing = mirror(self.facing);
            }
        }
        if self.at.y.abs() > CORNER.y {
            let (outwards, mirror) = (self.at.y.signum(), |angle| (360 - angle) % 360);
            self.at.y = 2 * outwards * CORNER.y - self.at.y;
            (self.velocity.y, self.course) = (-self.velocity.y, mirror(self.course));
            if Vector::polar(1, self.facing).y.signum() == outwards {
                self.facing = mirror(self.facing);
            }
        }
    }
}
