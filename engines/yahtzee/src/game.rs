//! One player's game, in progress or over.

use std::fmt;
use std::str::FromStr;

use crate::notation::{ParseError, is_gap};
use crate::{Card, Category, Dice, Keep, Log, Rolls, Rules, Turn};

/// What a player does with a roll. It prints as `keep 2 2` or `score full house`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Keep these dice, and roll the others.
    Keep(Keep),
    /// End the turn in this box.
    Score(Category),
}

/// A move that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// All thirteen boxes are filled.
    #[error("the game is over")]
    Over,
    /// The turn has had no roll.
    #[error("roll the dice first")]
    NotRolled,
    /// The turn has had three rolls.
    #[error("a turn has only three rolls: choose a box")]
    NoRollLeft,
    /// Kept dice are missing from the roll before or the roll after.
    #[error("the kept dice {keep} are not all among {dice}")]
    NotAmong {
        /// What was kept.
        keep: Keep,
        /// The roll that lacks it.
        dice: Dice,
    },
    /// The box is not open.
    #[error("the {0} box is already filled")]
    Filled(Category),
    /// The forced rules send a further Yahtzee to its own upper box.
    #[error("a further Yahtzee must go in {0} while that box is open")]
    JokerGoesIn(Category),
    /// The forced rules send a further Yahtzee to a lower box when its upper box is filled.
    #[error("this further Yahtzee must go in a lower box while one is open")]
    JokerGoesBelow,
}

/// A card, the turns that filled it, and the turn in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    card: Card,
    turns: Vec<Turn>,
    rolls: Option<Rolls>,
}

impl Game {
    /// A game before its first roll.
    pub fn new(rules: Rules) -> Self {
        Self { card: Card::new(rules), turns: Vec::with_capacity(13), rolls: None }
    }

    pub(crate) fn finished(card: Card, turns: [Turn; 13]) -> Self {
        Self { card, turns: turns.into(), rolls: None }
    }

    /// The score card.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// The finished turns.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The rolls of the turn in hand, or `None` between turns.
    pub fn rolls(&self) -> Option<&Rolls> {
        self.rolls.as_ref()
    }

    /// The dice as they lie, or `None` between turns.
    pub fn dice(&self) -> Option<Dice> {
        self.rolls.map(|rolls| rolls.dice())
    }

    /// How many rolls the turn still allows: three before its first, and none once the game is over.
    pub fn rolls_left(&self) -> u8 {
        self.rolls.map_or(if self.is_over() { 0 } else { 3 }, |rolls| rolls.left())
    }

    /// Whether every box is filled.
    pub fn is_over(&self) -> bool {
        self.card.open_boxes() == 0
    }

    /// The boxes that the dice may go in now, each with its points.
    pub fn options(&self) -> impl Iterator<Item = (Category, u8)> {
        self.dice().into_iter().flat_map(|dice| self.card.options(dice))
    }

    /// Whether the player may keep these dice and roll the others.
    pub fn may_roll(&self, keep: Keep) -> Result<(), IllegalMove> {
        match self.rolls {
            _ if self.is_over() => Err(IllegalMove::Over),
            None if keep == Keep::NONE => Ok(()),
            None => Err(IllegalMove::NotRolled),
            Some(mut rolls) => rolls.roll(keep, rolls.dice()),
        }
    }

    /// Keeps some dice, and takes `dice` as all five after the roll: see [`Keep::roll`]. A turn's
    /// first roll keeps [`Keep::NONE`]. Keeping all five is allowed, and uses up a roll.
    pub fn roll(&mut self, keep: Keep, dice: Dice) -> Result<(), IllegalMove> {
        if let Some(rolls) = &mut self.rolls {
            return rolls.roll(keep, dice);
        }
        self.may_roll(keep)?;
        self.rolls = Some(Rolls::first(dice));
        Ok(())
    }

    /// Ends the turn in a box, and gives the points that it now holds.
    pub fn score(&mut self, category: Category) -> Result<u8, IllegalMove> {
        let no_dice = if self.is_over() { IllegalMove::Over } else { IllegalMove::NotRolled };
        let rolls = self.rolls.ok_or(no_dice)?;
        let points = self.card.score(rolls.dice(), category)?;
        self.turns.push(Turn::new(rolls, category));
        self.rolls = None;
        Ok(points)
    }

    /// Its log, once it is over.
    pub fn log(&self) -> Option<Log> {
        self.turns.as_slice().try_into().ok().map(Log::new)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep(keep) => write!(out, "keep {keep}"),
            Self::Score(category) => write!(out, "score {category}"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    /// Also takes `k` for `keep` and `s` for `score`, and a box's name alone.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_matches(is_gap);
        let end = text.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(text.len());
        let (verb, rest) = (&text[..end], text[end..].trim_start_matches(is_gap));
        let is =
            |word: &str| verb.eq_ignore_ascii_case(word) || verb.eq_ignore_ascii_case(&word[..1]);
        if is("keep") {
            rest.parse().map(Self::Keep)
        } else if is("score") {
            rest.parse().map(Self::Score)
        } else {
            // A bare number could as well be a die to keep.
            let named = text.parse().ok().filter(|_| text.contains(char::is_alphabetic));
            let expected = "a move, such as \"keep 2 2\" or \"score full house\"";
            named.map(Self::Score).ok_or_else(|| ParseError::new(text, expected))
        }
    }
}
