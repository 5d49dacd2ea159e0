//! A game's score, split into skill and luck.

use super::Solver;
use super::advice::TIE;
use crate::{Card, Dice, Game, Move};

/// One choice, beside the best that there was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// The turn, from 1.
    pub turn: u8,
    /// The roll of that turn, from 1.
    pub roll: u8,
    /// The dice that the player had.
    pub dice: Dice,
    /// What the player did.
    pub made: Move,
    /// What perfect play does. It is `made` when nothing is better.
    pub best: Move,
    /// The expected points that `made` gave away.
    pub cost: f64,
}

/// What a game's choices cost and its dice gave. Once the game is over, its score is
/// [`expected`](Self::expected) − [`given_away`](Self::given_away) + [`luck`](Self::luck).
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    expected: f64,
    luck: f64,
    choices: Vec<Choice>,
}

impl Review {
    pub(super) fn new(solver: &Solver, game: &Game) -> Self {
        let mut card = Card::new(game.card().rules());
        let mut review = Self { expected: solver.to_come(&card), luck: 0.0, choices: Vec::new() };
        for turn in game.turns() {
            review.judge(solver, &card, turn.moves().map(|(dice, made)| (dice, Some(made))));
            card.score(turn.rolls().dice(), turn.category()).expect("a game's turns are legal");
        }
        if let Some(rolls) = game.rolls() {
            let kept = rolls.keeps().map(|(dice, made)| (dice, Some(made)));
            review.judge(solver, &card, kept.chain([(rolls.dice(), None)]));
        }
        review
    }

    /// Judges one turn. Its last roll may still await a move.
    fn judge(
        &mut self,
        solver: &Solver,
        card: &Card,
        rolls: impl Iterator<Item = (Dice, Option<Move>)>,
    ) {
        let advice = solver.advice(card).expect("a turn has an open box");
        let turn = 14 - card.open_boxes();
        let mut before_roll = solver.to_come(card);
        for (roll, (dice, made)) in (1..).zip(rolls) {
            let (best, most) = advice.best(dice, 3 - roll);
            self.luck += most - before_roll;
            let Some(made) = made else { break };
            before_roll = advice.worth(dice, 3 - roll, made).expect("a game's moves are legal");
            let lost = most - before_roll;
            let (best, cost) = if lost > TIE { (best, lost) } else { (made, 0.0) };
            self.choices.push(Choice { turn, roll, dice, made, best, cost });
        }
    }

    /// What perfect play expects of a whole game.
    pub fn expected(&self) -> f64 {
        self.expected
    }

    /// The expected points that the choices gave away. Perfect play gives away exactly 0.
    pub fn given_away(&self) -> f64 {
        self.choices.iter().fold(0.0, |sum, choice| sum + choice.cost)
    }

    /// What the rolls added to the expected score, or took from it.
    pub fn luck(&self) -> f64 {
        self.luck
    }

    /// Every choice, in order.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The choices that cost something, in order.
    pub fn mistakes(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(|choice| choice.cost > 0.0)
    }
}
