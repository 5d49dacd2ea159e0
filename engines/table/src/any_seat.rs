//! A seat at a table of any game.

use std::fmt;
use std::str::FromStr;

use gps_bridge::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnySeat {
    Compass(Seat),
    /// From 1.
    Numbered(u8),
}

impl AnySeat {
    pub(crate) const fn numbered<const COUNT: usize>() -> [Self; COUNT] {
        let (mut seats, mut index) = ([Self::Numbered(1); COUNT], 0);
        while index < COUNT {
            seats[index] = Self::Numbered(index as u8 + 1);
            index += 1;
        }
        seats
    }

    /// `North`, or `seat 3`.
    pub fn name(self) -> String {
        match self {
            Self::Compass(seat) => seat.name().to_owned(),
            Self::Numbered(number) => format!("seat {number}"),
        }
    }

    /// `the North seat`, or `seat 3`.
    pub fn in_a_sentence(self) -> String {
        match self {
            Self::Compass(seat) => format!("the {} seat", seat.name()),
            Self::Numbered(_) => self.name(),
        }
    }
}

impl From<Seat> for AnySeat {
    fn from(seat: Seat) -> Self {
        Self::Compass(seat)
    }
}

impl fmt::Display for AnySeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compass(seat) => seat.fmt(f),
            Self::Numbered(number) => number.fmt(f),
        }
    }
}

impl FromStr for AnySeat {
    type Err = <Seat as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::Numbered).or_else(|_| text.parse().map(Self::Compass))
    }
}
