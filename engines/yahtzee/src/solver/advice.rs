//! The worth of each move within one turn.

use super::Solver;
use super::table::Start;
use crate::handfuls::{self, Values, greater};
use crate::rules::UPPER_TARGET;
use crate::{Card, Category, Dice, Move};

/// Worths that differ by less are equal: the rest is rounding.
pub(super) const TIE: f64 = 1e-9;

/// One turn, solved. A move's worth is the points that perfect play expects to add to the card
/// after it, those of the move included.
pub struct Advice<'a> {
    solver: &'a Solver,
    card: Card,
    /// The worth of each keep, with one roll left and with two.
    keeps: [Values<f64>; 2],
}

impl<'a> Advice<'a> {
    pub(super) fn new(solver: &'a Solver, card: Card) -> Self {
        assert_eq!(card.rules(), solver.rules, "the card and the solver have different rules");
        let (table, rules) = (&solver.table, solver.rules);
        let start = Start { table, rules, open: card.open(), bonus: card.bonus_is_on() };
        let upper = card.upper().min(UPPER_TARGET.into());

        let mut keeps = [[0.0; _]; 2];
        let [last, earlier] = &mut keeps;
        start.score(last, &[upper.into()], |[worth]| worth, greater);
        handfuls::average(last);
        *earlier = *last;
        handfuls::choose(earlier, greater);
        handfuls::average(earlier);
        Self { solver, card, keeps }
    }

    /// The worth of a move, or `None` if it is not legal.
    pub fn worth(&self, dice: Dice, rolls_left: u8, made: Move) -> Option<f64> {
        match made {
            Move::Score(category) => self.worth_of_box(dice, category),
            Move::Keep(keep) => {
                let keeps = self.keeps.get(usize::from(rolls_left.checked_sub(1)?))?;
                dice.holds(keep).then(|| keeps[keep.index()])
            }
        }
    }

    /// The best move and its worth. It scores unless rolling is better.
    pub fn best(&self, dice: Dice, rolls_left: u8) -> (Move, f64) {
        let rolling = rolls_left.checked_sub(1).and_then(|later| {
            let worths = &self.keeps[usize::from(later.min(1))];
            let keeps = (0..31).rev().map(|places| dice.pick(places));
            first_best(keeps.map(|keep| (Move::Keep(keep), worths[keep.index()])))
        });
        // To keep all five for the last roll is worth what their best box is.
        let stopping = self.keeps[0][dice.index()];
        let scoring = || {
            let option =
                |category| Some((Move::Score(category), self.worth_of_box(dice, category)?));
            first_best(Category::ALL.into_iter().filter_map(option))
        };
        let best = rolling.filter(|&(_, worth)| worth > stopping + TIE).or_else(scoring);
        best.expect("a card with an open box has room for any dice")
    }

    fn worth_of_box(&self, dice: Dice, category: Category) -> Option<f64> {
        let mut after = self.card;
        after.score(dice, category).ok()?;
        Some(f64::from(after.total() - self.card.total()) + self.solver.to_come(&after))
    }
}

fn first_best(moves: impl Iterator<Item = (Move, f64)>) -> Option<(Move, f64)> {
    moves.reduce(|best, other| if other.1 > best.1 + TIE { other } else { best })
}
