//! Every handful of up to five dice, numbered, and which handfuls differ by one die.
//!
//! Larger handfuls come first, and those of one size are in dictionary order. That gives the 252
//! whole rolls the ids that the binary log uses.

use std::ops::{Add, Mul};

pub(crate) const ROLLS: usize = 252;
pub(crate) const HANDFULS: usize = 462;
pub(crate) const EMPTY: usize = HANDFULS - 1;

/// The first handful of each size.
const FIRST: [usize; 6] = [EMPTY, 455, 434, 378, ROLLS, 0];

pub(crate) struct Handfuls {
    /// How many dice show each face.
    pub(crate) counts: [[u8; 6]; HANDFULS],
    /// The faces in rising order, then zeros.
    pub(crate) faces: [[u8; 5]; HANDFULS],
    pub(crate) size: [u8; HANDFULS],
    /// The handful with one more die of each face. Whole rolls have none.
    pub(crate) with: [[u16; 6]; HANDFULS],
    /// The handful without each of its dice.
    without: [[u16; 5]; HANDFULS],
    /// For each roll, the handful at each set of places.
    pub(crate) picked: [[u16; 32]; ROLLS],
}

pub(crate) static ALL: Handfuls = Handfuls::list();

impl Handfuls {
    const fn list() -> Self {
        let mut all = Self {
            counts: [[0; 6]; HANDFULS],
            faces: [[0; 5]; HANDFULS],
            size: [0; HANDFULS],
            with: [[0; 6]; HANDFULS],
            without: [[0; 5]; HANDFULS],
            picked: [[EMPTY as u16; 32]; ROLLS],
        };
        let mut smaller = EMPTY;
        while smaller >= ROLLS {
            let mut face = 0;
            while face < 6 {
                all.grow(smaller, face);
                face += 1;
            }
            smaller -= 1;
        }
        let mut cell = 0;
        while cell < ROLLS * 32 {
            let (roll, places) = (cell / 32, cell % 32);
            if places != 0 {
                let rest = all.picked[roll][places & (places - 1)] as usize;
                let face = all.faces[roll][places.trailing_zeros() as usize] as usize;
                all.picked[roll][places] = all.with[rest][face - 1];
            }
            cell += 1;
        }
        all
    }

    /// Lists the handful that is `smaller` and one die more.
    const fn grow(&mut self, smaller: usize, added: usize) {
        let mut counts = self.counts[smaller];
        counts[added] += 1;
        let size = self.size[smaller] as usize + 1;
        let (mut number, mut faces, mut left) = (FIRST[size], [0; 5], counts);
        let (mut place, mut face) = (0, 0);
        while place < size {
            if left[face] == 0 {
                // Every handful that has this face here comes earlier.
                number += handfuls_of(size - place - 1, 6 - face);
                face += 1;
            } else {
                left[face] -= 1;
                faces[place] = face as u8 + 1;
                place += 1;
            }
        }
        self.counts[number] = counts;
        self.faces[number] = faces;
        self.size[number] = size as u8;
        self.with[smaller][added] = number as u16;
        while place > 0 {
            place -= 1;
            if faces[place] as usize == added + 1 {
                self.without[number][place] = smaller as u16;
            }
        }
    }
}

const fn handfuls_of(dice: usize, faces: usize) -> usize {
    match dice {
        0 => 1,
        _ => handfuls_of(dice - 1, faces) * (faces + dice - 1) / dice,
    }
}

/// A value for each handful. Its length is a power of two, so that a mask replaces the bounds check.
pub(crate) type Values<T> = [T; 512];

/// From the value of each roll, gives each smaller handful the mean value of rolling the other dice.
///
/// Rolling them one at a time takes 1,260 additions, where listing each keep's outcomes takes 4,368.
#[inline(always)]
pub(crate) fn average<T>(values: &mut Values<T>)
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    for handful in ROLLS..HANDFULS {
        let with = &ALL.with[handful];
        let at = |face: usize| values[usize::from(with[face]) & 511];
        values[handful] = ((at(0) + at(1)) + (at(2) + at(3)) + (at(4) + at(5))) * (1.0 / 6.0);
    }
}

/// From the value of each keep, gives each handful the value of the best keep within it.
#[inline(always)]
pub(crate) fn choose<T: Copy>(values: &mut Values<T>, max: impl Fn(T, T) -> T + Copy) {
    choose_among::<T, 1>(values, max);
    choose_among::<T, 2>(values, max);
    choose_among::<T, 3>(values, max);
    choose_among::<T, 4>(values, max);
    choose_among::<T, 5>(values, max);
}

#[inline(always)]
fn choose_among<T: Copy, const SIZE: usize>(values: &mut Values<T>, max: impl Fn(T, T) -> T) {
    for handful in FIRST[SIZE]..FIRST[SIZE - 1] {
        let mut best = values[handful];
        for &smaller in &ALL.without[handful][..SIZE] {
            best = max(best, values[usize::from(smaller) & 511]);
        }
        values[handful] = best;
    }
}

/// One instruction, where `f64::max` spends several on NaNs that cannot occur.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
