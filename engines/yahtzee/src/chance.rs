//! The chance of making a box with one more roll.

use std::sync::LazyLock;

use crate::handfuls::{self, Values};
use crate::{Category, Dice};

/// The chance of making `category` from `dice` with one more roll and the best keep for that box.
///
/// Ones to Sixes need three of the face, and Chance a sum of 19. Jokers are left out.
pub fn chance(dice: Dice, category: Category) -> f64 {
    static CHANCES: LazyLock<[Values<f64>; 13]> = LazyLock::new(|| Category::ALL.map(chances));
    CHANCES[category as usize][dice.index()]
}

fn chances(category: Category) -> Values<f64> {
    let least = match category {
        Category::Chance => 19,
        upper if upper.is_upper() => 3 * upper.number(),
        _ => 1,
    };
    let mut values = [0.0; _];
    for dice in Dice::all().filter(|&dice| category.points(dice) >= least) {
        values[dice.index()] = 1.0;
    }
    handfuls::average(&mut values);
    handfuls::choose(&mut values, handfuls::greater);
    values
}
