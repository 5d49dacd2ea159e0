//! The record of a finished game, in its binary and text forms.

mod binary;
mod error;
mod reader;
mod text;

pub use error::{Fault, Location, LogError};
pub use reader::{Entry, Reader};

use crate::{Card, Game, IllegalMove, Rules, Turn};

/// Thirteen turns that fill thirteen boxes. It names no rules, player or time.
///
/// Logs are equal when their games are, however they were written. A log prints in the text form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Log {
    turns: [Turn; 13],
}

impl Log {
    /// The most bytes that a game takes in the binary form.
    pub const MAX_BYTES: usize = 60;

    pub(crate) fn new(turns: [Turn; 13]) -> Self {
        Self { turns }
    }

    /// Its turns.
    pub fn turns(&self) -> &[Turn; 13] {
        &self.turns
    }

    /// The game under `rules`, or the first turn (from 0) that they forbid, and why.
    pub fn replay(&self, rules: Rules) -> Result<Game, (usize, IllegalMove)> {
        let mut card = Card::new(rules);
        for (index, turn) in self.turns.iter().enumerate() {
            card.score(turn.rolls().dice(), turn.category()).map_err(|why| (index, why))?;
        }
        Ok(Game::finished(card, self.turns))
    }

    /// The bits of the binary form as one integer, in decimal. No other game has the same.
    pub fn number(&self) -> String {
        const BASE: u64 = 10u64.pow(16);
        let mut digits: Vec<u64> = Vec::with_capacity(10);
        for byte in self.to_bytes().into_iter().rev() {
            let mut carry = u64::from(byte);
            for digit in &mut digits {
                let sum = *digit * 256 + carry;
                (carry, *digit) = (sum / BASE, sum % BASE);
            }
            digits.extend((carry > 0).then_some(carry));
        }
        let highest = digits.pop().unwrap_or(0).to_string();
        digits.iter().rev().fold(highest, |number, digit| number + &format!("{digit:016}"))
    }
}
