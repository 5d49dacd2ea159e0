//! The rolls of one turn, and the box that ends it.

use crate::{Category, Dice, IllegalMove, Keep, Move};

/// One to three rolls, each with the dice that were kept for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rolls {
    /// A roll that was not made keeps all five, as in the binary log.
    records: [(Keep, Dice); 3],
    made: u8,
}

impl Rolls {
    pub(crate) fn first(dice: Dice) -> Self {
        Self { records: [(Keep::NONE, dice), (dice.into(), dice), (dice.into(), dice)], made: 1 }
    }

    pub(crate) fn roll(&mut self, keep: Keep, dice: Dice) -> Result<(), IllegalMove> {
        if self.left() == 0 {
            return Err(IllegalMove::NoRollLeft);
        }
        if let Some(dice) = [self.dice(), dice].into_iter().find(|dice| !dice.holds(keep)) {
            return Err(IllegalMove::NotAmong { keep, dice });
        }
        self.records[2] = (dice.into(), dice);
        self.records[usize::from(self.made)] = (keep, dice);
        self.made += 1;
        Ok(())
    }

    /// The dice as they lie now.
    pub fn dice(&self) -> Dice {
        self.records[2].1
    }

    /// How many more rolls the turn allows.
    pub fn left(&self) -> u8 {
        3 - self.made
    }

    /// What was kept for each roll, and the five dice after it.
    pub fn made(&self) -> &[(Keep, Dice)] {
        &self.records[..self.made.into()]
    }

    /// Each roll that another followed, with the dice that were kept from it.
    pub(crate) fn keeps(&self) -> impl Iterator<Item = (Dice, Move)> {
        self.made().windows(2).map(|pair| (pair[0].1, Move::Keep(pair[1].0)))
    }
}

/// A finished turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    rolls: Rolls,
    category: Category,
}

impl Turn {
    pub(crate) fn new(mut rolls: Rolls, category: Category) -> Self {
        // To keep all five and then score is to stop early, and the binary log cannot tell them apart.
        while rolls.records[usize::from(rolls.made) - 1].0.to_roll() == 0 {
            rolls.made -= 1;
        }
        Self { rolls, category }
    }

    /// Its rolls.
    pub fn rolls(&self) -> &Rolls {
        &self.rolls
    }

    /// The box that it filled.
    pub fn category(&self) -> Category {
        self.category
    }

    /// Each roll, and what the player did with it.
    pub fn moves(&self) -> impl Iterator<Item = (Dice, Move)> {
        self.rolls.keeps().chain([(self.rolls.dice(), Move::Score(self.category))])
    }

    /// The three records of the binary log. After an early stop the rest keep all five dice.
    pub fn records(&self) -> [(Keep, Dice); 3] {
        self.rolls.records
    }
}
