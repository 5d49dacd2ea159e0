//! Moving everything by one step, and finding what meets on the way.

use super::world::World;
use super::{Cause, Loss, ShipId, Side};
use crate::geometry::{CORNER, UNIT, Vector};
use crate::{SHIP_RADIUS, limits};

/// A straight move of one step.
#[derive(Clone, Copy, Default)]
struct Path {
    from: Vector,
    by: Vector,
}

impl Path {
    fn meets(self, other: Self, reach: i32) -> bool {
        (self.from - other.from).comes_within(self.by - other.by, reach)
    }

    /// The first and last band of each axis that it comes within `margin` of.
    fn bands(self, margin: i32) -> [(usize, usize); 2] {
        let band = |place: i32| (place + BANDS as i32 / 2 * BAND) as usize / BAND as usize % BANDS;
        [(self.from.x, self.by.x), (self.from.y, self.by.y)].map(|(from, by)| {
            (band(from + by.min(0) - margin * UNIT), band(from + by.max(0) + margin * UNIT))
        })
    }
}

/// The bands of an axis span more than the field and a missile's last step beyond it.
const BAND: i32 = 16 * UNIT;
const BANDS: usize = 48;

/// Finds the few ships that a path may meet, so that only those need the exact test. Each set of
/// ships has a bit for each.
struct Sieve {
    /// By axis and band, the ships that start in it or before, and those that end in it or after.
    started: [[u32; BANDS]; 2],
    unended: [[u32; BANDS]; 2],
}

impl Sieve {
    fn new(paths: &[Path]) -> Self {
        let (mut started, mut unended) = ([[0; BANDS]; 2], [[0; BANDS]; 2]);
        for (ship, path) in paths.iter().enumerate() {
            for (axis, (first, last)) in path.bands(SHIP_RADIUS).into_iter().enumerate() {
                started[axis][first] |= 1 << ship;
                unended[axis][last] |= 1 << ship;
            }
        }
        let mut so_far = [0; 4];
        for band in 0..BANDS {
            let ([x, y], [back_x, back_y], back) = (&mut started, &mut unended, BANDS - 1 - band);
            let sets = [&mut x[band], &mut y[band], &mut back_x[back], &mut back_y[back]];
            for (set, so_far) in sets.into_iter().zip(&mut so_far) {
                *so_far |= *set;
                *set = *so_far;
            }
        }
        Self { started, unended }
    }

    fn near(&self, path: Path, margin: i32) -> impl Iterator<Item = usize> {
        let [(west, east), (south, north)] = path.bands(margin);
        let mut ships = self.started[0][east]
            & self.unended[0][west]
            & self.started[1][north]
            & self.unended[1][south];
        std::iter::from_fn(move || {
            let ship = (ships != 0).then(|| ships.trailing_zeros() as usize)?;
            ships &= ships - 1;
            Some(ship)
        })
    }
}

impl World {
    pub(super) fn advance(&mut self) {
        const MOST: usize = 2 * limits::SHIPS;
        let mut paths = [Path::default(); MOST];
        let mut ids = [ShipId { side: Side::Green, number: 0 }; MOST];
        let mut count = 0;
        for side in Side::BOTH {
            for ship in &mut self.ships[side as usize] {
                let from = ship.at;
                ship.sail();
                (paths[count], ids[count]) = (Path { from, by: ship.at - from }, ship.id(side));
                count += 1;
            }
        }
        let sieve = Sieve::new(&paths[..count]);

        let mut fates = [None; MOST];
        for (ship, &path) in paths[..count].iter().enumerate() {
            let hits = |&other: &usize| other != ship && path.meets(paths[other], 2 * SHIP_RADIUS);
            let other = sieve.near(path, SHIP_RADIUS).find(hits);
            fates[ship] = other.map(|other| (Cause::Collision, ids[other]));
        }
        for side in Side::BOTH {
            self.missiles[side as usize].retain_mut(|missile| {
                let path = Path { from: missile.at, by: missile.velocity };
                missile.at = missile.at + missile.velocity;
                missile.fuel -= 1;
                for ship in sieve.near(path, 0) {
                    if ids[ship] != missile.id(side) && path.meets(paths[ship], SHIP_RADIUS) {
                        fates[ship].get_or_insert((Cause::Missile, missile.id(side)));
                        missile.fuel = 0;
                    }
                }
                missile.fuel > 0 && missile.at.x.abs() <= CORNER.x && missile.at.y.abs() <= CORNER.y
            });
        }

        let mut fates = fates.into_iter();
        for side in Side::BOTH {
            self.ships[side as usize].retain(|ship| {
                let Some((cause, by)) = fates.next().flatten() else { return true };
                self.losses.push(Loss::new(self.step, ship.id(side), ship.at, cause, by));
                false
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    #[test]
    fn the_sieve_keeps_every_ship_that_a_path_meets() {
        let [mut chance, _] = Chance::for_sides(1);
        let mut path = |top_speed: u16| Path {
            from: Vector::place(chance.below(641).into(), chance.below(481).into()),
            by: Vector::polar(chance.below(top_speed + 1), chance.below(360)),
        };
        let mut meetings = 0;
        for _ in 0..2000 {
            let ships = [(); 20].map(|()| path(30));
            let sieve = Sieve::new(&ships);
            for margin in [0, SHIP_RADIUS].repeat(20) {
                let path = path(50);
                let meets = |&ship: &usize| path.meets(ships[ship], SHIP_RADIUS + margin);
                let found: Vec<_> = sieve.near(path, margin).filter(meets).collect();
                assert_eq!(found, Vec::from_iter((0..20).filter(meets)));
                meetings += found.len();
            }
        }
        assert!(meetings > 1000);
    }
}
