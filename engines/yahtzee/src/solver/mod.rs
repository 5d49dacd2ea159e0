//! Perfect play: the choices that give the highest expected score.

mod advice;
mod review;
mod table;

use std::num::NonZeroUsize;
use std::sync::OnceLock;

pub use advice::Advice;
pub use review::{Choice, Review};

use crate::rules::UPPER_TARGET;
use crate::{Card, Game, Move, Rules};

/// The expected points still to come from every position between turns, under one set of rules.
///
/// Its methods panic when they are given a card or game that has other rules.
pub struct Solver {
    rules: Rules,
    table: table::Table,
}

impl Solver {
    /// Solves the game from nothing.
    pub fn solve(rules: Rules, threads: NonZeroUsize) -> Self {
        Self { rules, table: table::Table::solve(rules, threads) }
    }

    /// The process's one solver for `rules`. The first call solves, on every core, and so blocks for
    /// a fraction of a second. The table takes 6 MB.
    pub fn shared(rules: Rules) -> &'static Self {
        static SOLVED: [OnceLock<Solver>; 3] = [const { OnceLock::new() }; 3];
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        SOLVED[rules as usize].get_or_init(|| Self::solve(rules, cores()))
    }

    /// The expected score of a whole game.
    pub fn expected_score(&self) -> f64 {
        self.to_come(&Card::new(self.rules))
    }

    /// The points that perfect play expects to add to `card`, from before a turn's first roll.
    pub fn to_come(&self, card: &Card) -> f64 {
        assert_eq!(card.rules(), self.rules, "the card and the solver have different rules");
        let upper = card.upper().min(UPPER_TARGET.into());
        self.table.row(card.open(), card.bonus_is_on())[usize::from(upper)]
    }

    /// The worth of every move in the turn that starts from `card`, or `None` if the card is full.
    pub fn advice(&self, card: &Card) -> Option<Advice<'_>> {
        (card.open_boxes() > 0).then(|| Advice::new(self, *card))
    }

    /// The best move with the dice as they lie, or `None` between turns.
    pub fn best_move(&self, game: &Game) -> Option<Move> {
        let rolls = game.rolls()?;
        Some(self.advice(game.card())?.best(rolls.dice(), rolls.left()).0)
    }

    /// Judges every choice made so far in `game`, which need not be over.
    pub fn review(&self, game: &Game) -> Review {
        Review::new(self, game)
    }
}
