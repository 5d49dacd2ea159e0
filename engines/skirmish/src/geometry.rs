//! Places, velocities and angles, in integers.
//!
//! The origin is the middle of the field and every rounding is towards zero. So turning the world
//! by 180° is just a change of sign, and neither side has an edge.

use std::ops::{Add, Neg, Sub};

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 480;
pub const SHIP_RADIUS: i32 = 5;

/// How many parts a unit of the field has.
pub(crate) const UNIT: i32 = 1024;

/// The north-east corner.
pub(crate) const CORNER: Vector = Vector { x: WIDTH / 2 * UNIT, y: HEIGHT / 2 * UNIT };

/// The sine of each degree of a right angle, times 65,536.
const SINES: [i32; 91] = [
    0, 1144, 2287, 3430, 4572, 5712, 6850, 7987, 9121, 10252, 11380, 12505, 13626, 14742, 15855,
    16962, 18064, 19161, 20252, 21336, 22415, 23486, 24550, 25607, 26656, 27697, 28729, 29753,
    30767, 31772, 32768, 33754, 34729, 35693, 36647, 37590, 38521, 39441, 40348, 41243, 42126,
    42995, 43852, 44695, 45525, 46341, 47143, 47930, 48703, 49461, 50203, 50931, 51643, 52339,
    53020, 53684, 54332, 54963, 55578, 56175, 56756, 57319, 57865, 58393, 58903, 59396, 59870,
    60326, 60764, 61183, 61584, 61966, 62328, 62672, 62997, 63303, 63589, 63856, 64104, 64332,
    64540, 64729, 64898, 65048, 65177, 65287, 65376, 65446, 65496, 65526, 65536,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

/// The square of a length of so many units, to compare with [`Vector::square`].
pub(crate) const fn square_of(units: i32) -> i64 {
    (units as i64 * UNIT as i64).pow(2)
}

impl Vector {
    /// A place as players give it: in units, from the south-west corner.
    pub(crate) fn place(x: i32, y: i32) -> Self {
        Self { x: x * UNIT, y: y * UNIT } - CORNER
    }

    /// In units, for drawing. A float holds them exactly.
    pub(crate) fn units(self) -> (f32, f32) {
        (self.x as f32 / UNIT as f32, self.y as f32 / UNIT as f32)
    }

    /// So many units at an angle below 360.
    pub(crate) fn polar(units: u16, angle: u16) -> Self {
        let part = |angle: u16| i32::from(units) * SINES[usize::from(angle)] / (65_536 / UNIT);
        let (x, y) = (part(90 - angle % 90), part(angle % 90));
        match angle / 90 {
            0 => Self { x, y },
            1 => Self { x: -y, y: x },
            2 => Self { x: -x, y: -y },
            _ => Self { x: y, y: -x },
        }
    }

    /// Its direction to the nearest degree, if it has any length.
    pub(crate) fn angle(self) -> Option<u16> {
        let (x, y) = (i64::from(self.x.abs()), i64::from(self.y.abs()));
        let past = |angle: usize| y * i64::from(SINES[90 - angle]) - x * i64::from(SINES[angle]);
        let mut below = 0;
        for stride in [64, 32, 16, 8, 4, 2, 1] {
            let next = (below + stride).min(89);
            below = std::hint::select_unpredictable(past(next) >= 0, next, below);
        }
        let angle = below as u16 + u16::from(past(below) > -past(below + 1));
        (self != Self::default()).then_some(match (self.x < 0, self.y < 0) {
            (false, false) => angle,
            (true, false) => 180 - angle,
            (true, true) => 180 + angle,
            (false, true) => (360 - angle) % 360,
        })
    }

    /// Its length to the nearest unit.
    pub(crate) fn length(self) -> u16 {
        ((4 * self.square() / square_of(1)) as u32).isqrt().div_ceil(2) as u16
    }

    pub(crate) fn square(self) -> i64 {
        self.dot(self)
    }

    fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Whether something that is this far off, and keeps this velocity, ever comes within reach.
    pub(crate) fn will_come_within(self, velocity: Self, reach: i32) -> bool {
        let aside = i128::from(self.dot(Self { x: velocity.y, y: -velocity.x }));
        self.square() <= square_of(reach)
            || self.dot(velocity) < 0
                && aside * aside <= i128::from(square_of(reach)) * i128::from(velocity.square())
    }

    /// Whether it does so in one step.
    pub(crate) fn comes_within(self, velocity: Self, reach: i32) -> bool {
        let end = self + velocity;
        if end.dot(velocity) <= 0 {
            end.square() <= square_of(reach)
        } else {
            self.will_come_within(velocity, reach)
        }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_speed_and_angle_agrees_with_trigonometry_and_reads_back() {
        for (speed, angle) in (1..=50).flat_map(|speed| (0..360).map(move |angle| (speed, angle))) {
            let velocity = Vector::polar(speed, angle);
            let (sine, cosine) = f32::from(angle).to_radians().sin_cos();
            let (x, y) = velocity.units();
            let length = f32::from(speed);
            assert!((x - length * cosine).hypot(y - length * sine) < 0.002, "{speed} at {angle}");
            assert_eq!((velocity.length(), velocity.angle()), (speed, Some(angle)));
        }
    }

    #[test]
    fn a_direction_is_rounded_to_the_nearest_degree() {
        for (x, y) in (-40..=40).flat_map(|x| (-40..=40).map(move |y| (x, y))) {
            let Some(angle) = (Vector { x: x * 9973, y: y * 7919 }).angle() else {
                assert_eq!((x, y), (0, 0));
                continue;
            };
            let exact = f64::from(y * 7919).atan2(f64::from(x * 9973)).to_degrees();
            let error = (f64::from(angle) - exact + 180.0).rem_euclid(360.0) - 180.0;
            assert!(angle < 360 && error.abs() < 0.501, "{x}, {y}");
        }
    }
}
