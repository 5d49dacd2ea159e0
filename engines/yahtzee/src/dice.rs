//! Five dice, and those of them that a player keeps.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::handfuls::{ALL, EMPTY, ROLLS};
use crate::notation::{ParseError, is_gap, spells};

/// Numbers that are not dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidDice {
    /// A face is outside 1 to 6.
    #[error("a die shows 1 to 6, not {0}")]
    Face(u8),
    /// There are more than five.
    #[error("there are only five dice")]
    TooMany,
}

/// Five dice, in no order. They print as `1 2 2 2 5`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice(u8);

impl Dice {
    pub(crate) const YAHTZEES: [Self; 6] =
        [Self(0), Self(126), Self(196), Self(231), Self(246), Self(251)];

    /// The dice that show these faces.
    pub fn new(faces: [u8; 5]) -> Result<Self, InvalidDice> {
        Keep::new(&faces).map(|all| Self(all.0 as u8))
    }

    /// All 252 rolls, by id.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROLLS as u8).map(Self)
    }

    /// The roll with this id in the binary log.
    pub fn from_id(id: u8) -> Option<Self> {
        (usize::from(id) < ROLLS).then_some(Self(id))
    }

    /// From 0 for five ones to 251 for five sixes.
    pub fn id(self) -> u8 {
        self.0
    }

    /// The faces in rising order.
    pub fn faces(self) -> [u8; 5] {
        ALL.faces[self.index()]
    }

    /// Whether all five are alike.
    pub fn is_yahtzee(self) -> bool {
        let faces = self.faces();
        faces[0] == faces[4]
    }

    /// The dice at some places of [`faces`](Self::faces): bit 0 picks the lowest die.
    pub fn pick(self, places: u8) -> Keep {
        Keep(ALL.picked[self.index()][usize::from(places & 31)])
    }

    /// The lowest places that [`pick`](Self::pick) `keep`, if these dice hold it.
    pub fn places(self, keep: Keep) -> Option<u8> {
        let (mut wanted, mut places) = (keep.faces(), 0);
        for (place, face) in self.faces().into_iter().enumerate() {
            if wanted.first() == Some(&face) {
                wanted = &wanted[1..];
                places |= 1 << place;
            }
        }
        wanted.is_empty().then_some(places)
    }

    /// Whether every die of `keep` is among these.
    pub fn holds(self, keep: Keep) -> bool {
        self.counts().into_iter().zip(ALL.counts[keep.index()]).all(|(has, kept)| kept <= has)
    }

    pub(crate) fn counts(self) -> [u8; 6] {
        ALL.counts[self.index()]
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// From none to five dice, set aside before a roll. They print as `2 2`, or `none`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keep(u16);

impl Keep {
    /// No dice, as before a turn's first roll.
    pub const NONE: Self = Self(EMPTY as u16);

    /// The dice that show these faces.
    pub fn new(faces: &[u8]) -> Result<Self, InvalidDice> {
        faces.iter().try_fold(Self::NONE, |keep, &face| keep.with(face))
    }

    /// The faces in rising order.
    pub fn faces(self) -> &'static [u8] {
        &ALL.faces[self.index()][..ALL.size[self.index()].into()]
    }

    /// How many dice are left to roll.
    pub fn to_roll(self) -> usize {
        5 - self.faces().len()
    }

    /// These dice and the others, for each of which `die` gives a face.
    pub fn roll(self, mut die: impl FnMut() -> u8) -> Result<Dice, InvalidDice> {
        let all = (0..self.to_roll()).try_fold(self, |keep, _| keep.with(die()))?;
        Ok(Dice(all.0 as u8))
    }

    fn with(self, face: u8) -> Result<Self, InvalidDice> {
        match face {
            _ if self.index() < ROLLS => Err(InvalidDice::TooMany),
            1..=6 => Ok(Self(ALL.with[self.index()][usize::from(face - 1)])),
            _ => Err(InvalidDice::Face(face)),
        }
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Dice> for Keep {
    fn from(dice: Dice) -> Self {
        Self(dice.0.into())
    }
}

fn read_faces(text: &str) -> Option<Keep> {
    let mut digits = text.chars().filter(|&character| !is_gap(character));
    digits.try_fold(Keep::NONE, |keep, digit| keep.with(digit.to_digit(10)? as u8).ok())
}

impl FromStr for Dice {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let all = read_faces(text).filter(|all| all.to_roll() == 0);
        all.map(|all| Self(all.0 as u8))
            .ok_or_else(|| ParseError::new(text, "five dice, each from 1 to 6"))
    }
}

impl FromStr for Keep {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let none = || (spells(text, "none") || spells(text, "nothing")).then_some(Self::NONE);
        read_faces(text)
            .or_else(none)
            .ok_or_else(|| ParseError::new(text, "up to five dice from 1 to 6, or \"none\""))
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((&first, rest)) = self.faces().split_first() else { return out.write_str("none") };
        out.write_char(char::from(b'0' + first))?;
        rest.iter().try_for_each(|&face| {
            out.write_char(' ')?;
            out.write_char(char::from(b'0' + face))
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Keep::from(*self), out)
    }
}

impl fmt::Debug for Keep {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Keep({self})")
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Dice({self})")
    }
}
