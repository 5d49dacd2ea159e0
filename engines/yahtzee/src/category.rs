//! The thirteen boxes, and what dice are worth in each.

use std::fmt;
use std::str::FromStr;

use crate::Dice;
use crate::handfuls::{ALL, ROLLS};
use crate::notation::{ParseError, spells};

/// A box of the score card, in the order of the binary log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names are those on the card")]
pub enum Category {
    Ones,
    Twos,
    Threes,
    Fours,
    Fives,
    Sixes,
    ThreeOfAKind,
    FourOfAKind,
    FullHouse,
    SmallStraight,
    LargeStraight,
    Chance,
    Yahtzee,
}

use Category::*;

/// Each box's name, then what else may be typed for it.
const SPELLINGS: [&[&str]; 13] = [
    &["ones", "aces", "1s", "1"],
    &["twos", "2s", "2"],
    &["threes", "3s", "3"],
    &["fours", "4s", "4"],
    &["fives", "5s", "5"],
    &["sixes", "6s", "6"],
    &["three of a kind", "3 of a kind", "3k", "7"],
    &["four of a kind", "4 of a kind", "4k", "8"],
    &["full house", "fh", "9"],
    &["small straight", "ss", "10"],
    &["large straight", "ls", "11"],
    &["chance", "ch", "12"],
    &["yahtzee", "y", "13"],
];

/// The points of each roll in each box, jokers aside.
pub(crate) static POINTS: [[u8; ROLLS]; 13] = {
    let mut points = [[0; ROLLS]; 13];
    let mut cell = 0;
    while cell < 13 * ROLLS {
        let (category, roll) = (cell / ROLLS, cell % ROLLS);
        points[category][roll] = Category::ALL[category].worth(ALL.counts[roll], false);
        cell += 1;
    }
    points
};

impl Category {
    /// Every box, from the top of the card.
    pub const ALL: [Self; 13] = [
        Ones,
        Twos,
        Threes,
        Fours,
        Fives,
        Sixes,
        ThreeOfAKind,
        FourOfAKind,
        FullHouse,
        SmallStraight,
        LargeStraight,
        Chance,
        Yahtzee,
    ];

    /// From 1 for Ones to 13 for Yahtzee.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The box with this [`number`](Self::number).
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number.checked_sub(1)?)).copied()
    }

    /// Its name in lower case, such as `full house`.
    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize][0]
    }

    /// Whether it is one of Ones to Sixes.
    pub fn is_upper(self) -> bool {
        self <= Sixes
    }

    /// What `dice` score here when they are no joker.
    pub fn points(self, dice: Dice) -> u8 {
        POINTS[self as usize][dice.index()]
    }

    pub(crate) fn joker_points(self, dice: Dice) -> u8 {
        self.worth(dice.counts(), true)
    }

    pub(crate) fn bit(self) -> u16 {
        1 << self as u16
    }

    const fn worth(self, counts: [u8; 6], joker: bool) -> u8 {
        let (mut sum, mut most, mut kinds, mut run, mut longest) = (0, 0, 0, 0, 0);
        let mut face = 0;
        while face < 6 {
            let count = counts[face];
            face += 1;
            sum += count * face as u8;
            kinds += (count > 0) as u8;
            run = if count > 0 { run + 1 } else { 0 };
            most = if count > most { count } else { most };
            longest = if run > longest { run } else { longest };
        }
        match self {
            Ones | Twos | Threes | Fours | Fives | Sixes => {
                counts[self as usize] * (self as u8 + 1)
            }
            ThreeOfAKind if most >= 3 => sum,
            FourOfAKind if most >= 4 => sum,
            FullHouse if joker || (most == 3 && kinds == 2) => 25,
            SmallStraight if joker || longest >= 4 => 30,
            LargeStraight if joker || longest == 5 => 40,
            Chance => sum,
            Yahtzee if most == 5 => 50,
            _ => 0,
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Category {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let spelled = |category: &Self| {
            SPELLINGS[*category as usize].iter().any(|spelling| spells(text, spelling))
        };
        // Nearly every log was written by a program, so the exact name is tried first.
        (Self::ALL.into_iter().find(|category| category.name() == text))
            .or_else(|| Self::ALL.into_iter().find(spelled))
            .ok_or_else(|| ParseError::new(text, "a box, such as \"twos\" or \"full house\""))
    }
}
