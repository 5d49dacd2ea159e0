//! A card, and its four facets.

use std::fmt;
use std::str::FromStr;

/// One of the 81 cards. It is written as its four facets, each a digit from 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facet {
    Colour,
    Shape,
    Number,
    Fill,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card, which is four digits from 0 to 2: colour, shape, number and fill")]
pub struct NotACard(String);

impl Facet {
    /// In the order in which they are written and tested.
    pub const ALL: [Self; 4] = [Self::Colour, Self::Shape, Self::Number, Self::Fill];

    pub fn name(self) -> &'static str {
        ["colour", "shape", "number", "fill"][self as usize]
    }
}

impl Card {
    pub fn deck() -> impl Iterator<Item = Self> {
        (0..81).map(Self)
    }

    /// 0, 1 or 2.
    pub fn value(self, facet: Facet) -> usize {
        usize::from(self.0 / [27, 9, 3, 1][facet as usize] % 3)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Facet::ALL.iter().try_for_each(|&facet| write!(f, "{}", self.value(facet)))
    }
}

impl FromStr for Card {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Self, NotACard> {
        let digits = Some(text).filter(|text| text.len() == 4 && !text.starts_with('+'));
        let number = digits.and_then(|digits| u8::from_str_radix(digits, 3).ok());
        number.map(Self).ok_or_else(|| NotACard(text.chars().take(20).collect()))
    }
}
