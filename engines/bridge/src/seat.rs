//! Seats, sides, and containers with one value for each.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use crate::notation::{ParseError, spelled};

/// A place at the table, written `N`, `E`, `S` or `W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// `N`
    North,
    /// `E`
    East,
    /// `S`
    South,
    /// `W`
    West,
}

impl Seat {
    /// The seats, clockwise from North.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Who deals a board of this number (Law 2).
    pub fn dealer_of(board: u32) -> Self {
        Self::West.after(board as usize)
    }

    /// The seat so many turns further clockwise.
    pub fn after(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns % 4) % 4]
    }

    /// The partnership of this seat.
    pub fn side(self) -> Side {
        match self {
            Self::North | Self::South => Side::NorthSouth,
            Self::East | Self::West => Side::EastWest,
        }
    }

    /// The name in full, such as `North`.
    pub fn name(self) -> &'static str {
        ["North", "East", "South", "West"][self as usize]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name()[..1])
    }
}

impl FromStr for Seat {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let seat = match text.as_bytes() {
            b"N" | b"n" => Some(Self::North),
            b"E" | b"e" => Some(Self::East),
            b"S" | b"s" => Some(Self::South),
            b"W" | b"w" => Some(Self::West),
            _ => Self::ALL.into_iter().find(|seat| text.eq_ignore_ascii_case(seat.name())),
        };
        seat.ok_or_else(|| ParseError::new(text, "a seat (N, E, S or W)"))
    }
}

/// A partnership, written `NS` or `EW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// `NS`
    NorthSouth,
    /// `EW`
    EastWest,
}

impl Side {
    /// Both sides, North-South first.
    pub const ALL: [Self; 2] = [Self::NorthSouth, Self::EastWest];

    /// The partners' seats.
    pub fn seats(self) -> [Seat; 2] {
        match self {
            Self::NorthSouth => [Seat::North, Seat::South],
            Self::EastWest => [Seat::East, Seat::West],
        }
    }

    /// Turns this side's score into North-South's, or North-South's into this side's.
    pub fn signed(self, score: i32) -> i32 {
        match self {
            Self::NorthSouth => score,
            Self::EastWest => score.saturating_neg(),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["NS", "EW"][*self as usize])
    }
}

impl FromStr for Side {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        spelled(text, &[("NS", Self::NorthSouth), ("EW", Self::EastWest)])
            .ok_or_else(|| ParseError::new(text, "a side (NS or EW)"))
    }
}

/// One value for each seat, clockwise from North.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>(pub [T; 4]);

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}

/// One value for each side, North-South first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>(pub [T; 2]);

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
