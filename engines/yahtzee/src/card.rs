//! One player's score card.

use crate::rules::{ALL_BOXES, UPPER_BONUS, UPPER_TARGET, YAHTZEE_BONUS};
use crate::{Category, Dice, IllegalMove, Rules};

/// The boxes that a player has filled, and the bonuses that they have earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    rules: Rules,
    open: u16,
    points: [u8; 13],
    yahtzees: u8,
    bonuses: u8,
}

impl Card {
    /// An empty card.
    pub fn new(rules: Rules) -> Self {
        Self { rules, open: ALL_BOXES, points: [0; 13], yahtzees: 0, bonuses: 0 }
    }

    /// The rules that it is scored by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The points in a box, or `None` while it is open.
    pub fn get(&self, category: Category) -> Option<u8> {
        (self.open & category.bit() == 0).then_some(self.points[category as usize])
    }

    /// How many boxes are open.
    pub fn open_boxes(&self) -> u8 {
        self.open.count_ones() as u8
    }

    /// The boxes that `dice` may go in, each with the points that it would hold.
    pub fn options(&self, dice: Dice) -> impl Iterator<Item = (Category, u8)> + use<> {
        let Self { rules, open, .. } = *self;
        let option = move |category| Some((category, rules.points(open, dice, category)?));
        Category::ALL.into_iter().filter_map(option)
    }

    /// Whether `dice` earn the bonus of 100, whichever box they go in.
    pub fn earns_bonus(&self, dice: Dice) -> bool {
        dice.is_yahtzee() && self.bonus_is_on()
    }

    /// Fills a box, and gives the points that it now holds.
    pub fn score(&mut self, dice: Dice, category: Category) -> Result<u8, IllegalMove> {
        let Some(points) = self.rules.points(self.open, dice, category) else {
            return Err(match (self.get(category), self.options(dice).next()) {
                (None, Some((own, _))) if own.is_upper() => IllegalMove::JokerGoesIn(own),
                (None, _) => IllegalMove::JokerGoesBelow,
                (Some(_), _) => IllegalMove::Filled(category),
            });
        };
        self.bonuses += u8::from(self.earns_bonus(dice));
        self.yahtzees += u8::from(dice.is_yahtzee());
        self.open &= !category.bit();
        self.points[category as usize] = points;
        Ok(points)
    }

    /// The sum of Ones to Sixes.
    pub fn upper(&self) -> u16 {
        self.points[..6].iter().copied().map(u16::from).sum()
    }

    /// 35 once [`upper`](Self::upper) has reached 63.
    pub fn upper_bonus(&self) -> u16 {
        if self.upper() >= UPPER_TARGET.into() { UPPER_BONUS } else { 0 }
    }

    /// The sum of the seven lower boxes.
    pub fn lower(&self) -> u16 {
        self.points[6..].iter().copied().map(u16::from).sum()
    }

    /// 100 for each further Yahtzee that earned it.
    pub fn yahtzee_bonus(&self) -> u16 {
        u16::from(self.bonuses) * YAHTZEE_BONUS
    }

    /// How many turns ended with five alike, whichever box they went in.
    pub fn yahtzees(&self) -> u8 {
        self.yahtzees
    }

    /// The score so far.
    pub fn total(&self) -> u16 {
        self.upper() + self.upper_bonus() + self.lower() + self.yahtzee_bonus()
    }

    pub(crate) fn open(&self) -> u16 {
        self.open
    }

    pub(crate) fn bonus_is_on(&self) -> bool {
        self.rules != Rules::Plain && self.points[Category::Yahtzee as usize] > 0
    }
}
