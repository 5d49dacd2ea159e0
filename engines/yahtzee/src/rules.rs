//! The three ways to treat a further Yahtzee.

use std::fmt;
use std::str::FromStr;

use crate::notation::{ParseError, spells};
use crate::{Category, Dice};

pub(crate) const UPPER_TARGET: u8 = 63;
pub(crate) const UPPER_BONUS: u16 = 35;
pub(crate) const YAHTZEE_BONUS: u16 = 100;

const UPPER_BOXES: u16 = 0b11_1111;
pub(crate) const ALL_BOXES: u16 = (1 << 13) - 1;

/// What happens to five alike once the Yahtzee box is filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// The official rules. It earns 100 if the Yahtzee box holds 50. It must go in its upper box if
    /// that is open, else in an open lower box at full value, else as zero in an upper box.
    #[default]
    Forced,
    /// The same bonus, and any open box. A lower box gives full value once its upper box is filled.
    Free,
    /// No bonus and no joker.
    Plain,
}

impl Rules {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Forced, Self::Free, Self::Plain];

    /// `forced`, `free` or `plain`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Free => "free",
            Self::Plain => "plain",
        }
    }

    /// What `dice` score in `category`, bonuses aside, or `None` if they may not go there.
    /// `open` has a bit for each open box.
    pub(crate) fn points(self, open: u16, dice: Dice, category: Category) -> Option<u8> {
        if open & category.bit() == 0 {
            return None;
        }
        if !self.is_further_yahtzee(open, dice) {
            return Some(category.points(dice));
        }
        let own_box = open & (1 << (dice.faces()[0] - 1));
        let allowed = match (self, own_box, open & !UPPER_BOXES) {
            (Self::Forced, 1.., _) => own_box,
            (Self::Forced, 0, lower @ 1..) => lower,
            _ => open,
        };
        let points = if own_box == 0 { category.joker_points(dice) } else { category.points(dice) };
        (allowed & category.bit() != 0).then_some(points)
    }

    pub(crate) fn is_further_yahtzee(self, open: u16, dice: Dice) -> bool {
        self != Self::Plain && open & Category::Yahtzee.bit() == 0 && dice.is_yahtzee()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.into_iter().find(|rules| spells(text, rules.name()));
        named.ok_or_else(|| ParseError::new(text, "forced, free or plain"))
    }
}
