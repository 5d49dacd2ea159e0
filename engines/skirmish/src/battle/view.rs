//! A battle as it is shown. Places are in units from Green's south-west corner, and angles are
//! Green's: 0° is east, and 90° north.

use std::fmt;

use super::Battle;
use crate::geometry::{CORNER, Vector};
use crate::{File, Fleet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The first fleet, which starts in the west.
    Green,
    /// The second, which sees the world turned by 180°.
    Red,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Green, Self::Red];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// From this side's angle to Green's, or back.
    pub fn turn(self, angle: u16) -> u16 {
        (angle + 180 * self as u16) % 360
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["Green", "Red"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShipId {
    pub side: Side,
    /// 0 for the mothership, and then from 1 in the order of the fleet's file.
    pub number: u8,
}

impl ShipId {
    /// How far its SELFDESTRUCT reaches.
    pub fn blast_radius(self) -> i32 {
        if self.number == 0 { 100 } else { 50 }
    }
}

impl fmt::Display for ShipId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            0 => write!(f, "{} mothership", self.side),
            number => write!(f, "{} {number}", self.side),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ship<'a> {
    pub id: ShipId,
    pub x: f32,
    pub y: f32,
    pub facing: u16,
    pub speed: u16,
    pub course: u16,
    /// The action that it took in the last step, if it took one.
    pub running: Option<Running<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Running<'a> {
    pub slot: Slot,
    pub file: &'a File,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Absolute,
    /// From 1.
    Contingency(u8),
    Default,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Absolute => f.write_str("Absolute"),
            Self::Contingency(slot) => write!(f, "Contingency {slot}"),
            Self::Default => f.write_str("Default"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missile {
    pub fired_by: ShipId,
    pub x: f32,
    pub y: f32,
    /// How far it moves in a step.
    pub dx: f32,
    pub dy: f32,
}

/// The end of a ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    pub step: u16,
    pub ship: ShipId,
    pub x: f32,
    pub y: f32,
    pub cause: Cause,
    /// The ship that fired, touched it or blew up.
    pub by: ShipId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Missile,
    Collision,
    Blast,
    SelfDestruct,
}

impl Loss {
    pub(super) fn new(step: u16, ship: ShipId, at: Vector, cause: Cause, by: ShipId) -> Self {
        let (x, y) = (at + CORNER).units();
        Self { step, ship, x, y, cause, by }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { ship, by, .. } = self;
        match self.cause {
            Cause::Missile => write!(f, "{ship} is shot by {by}"),
            Cause::Collision => write!(f, "{ship} collides with {by}"),
            Cause::Blast => write!(f, "{ship} is caught in the blast of {by}"),
            Cause::SelfDestruct => write!(f, "{ship} blows itself up"),
        }
    }
}

impl<'a> Battle<'a> {
    pub fn fleet(&self, side: Side) -> &'a Fleet {
        self.fleets[side as usize]
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u16 {
        self.world.step
    }

    /// The ships that are left, Green's first.
    pub fn ships(&self) -> impl Iterator<Item = Ship<'a>> {
        Side::BOTH.into_iter().flat_map(move |side| {
            self.world.ships[side as usize].iter().map(move |ship| {
                let (x, y) = (ship.at + CORNER).units();
                let running = self.pilots[side as usize][usize::from(ship.number)].running;
                Ship {
                    id: ship.id(side),
                    x,
                    y,
                    facing: ship.facing,
                    speed: ship.speed,
                    course: ship.course,
                    running: running.map(|(slot, file, line)| Running {
                        slot,
                        file: self.fleet(side).file(file),
                        line: line.into(),
                    }),
                }
            })
        })
    }

    pub fn missiles(&self) -> impl Iterator<Item = Missile> {
        Side::BOTH.into_iter().flat_map(move |side| {
            self.world.missiles[side as usize].iter().map(move |missile| {
                let ((x, y), (dx, dy)) = ((missile.at + CORNER).units(), missile.velocity.units());
                Missile { fired_by: missile.id(side), x, y, dx, dy }
            })
        })
    }

    /// Every ship that has been lost so far, earliest first.
    pub fn losses(&self) -> &[Loss] {
        &self.world.losses
    }
}
