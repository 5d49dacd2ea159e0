//! Howell and Mitchell movements, for tables that all play the same boards in a round.

use std::fmt;

use crate::{Round, balance};

/// The first rounds of the best cyclic Howells for 3 to 8 tables, found by trying every starter.
/// Each has one table for each difference between two moving pairs' numbers.
const STARTERS: [&[[usize; 2]]; 6] = [
    &[[2, 3], [4, 1]],
    &[[2, 3], [4, 6], [5, 1]],
    &[[1, 2], [4, 6], [5, 8], [3, 7]],
    &[[1, 2], [4, 6], [10, 7], [9, 5], [8, 3]],
    &[[1, 2], [4, 6], [8, 11], [9, 5], [7, 12], [10, 3]],
    &[[1, 2], [3, 5], [8, 11], [10, 6], [9, 14], [13, 7], [12, 4]],
];

/// How pairs move from round to round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MovementKind {
    /// Any pair may meet any other. For teams it is a round robin.
    Howell,
    /// The first half of the pairs stay at their tables, and meet only the second half.
    Mitchell,
}

impl MovementKind {
    /// The movement that suits a field: a Mitchell, unless there are too many rounds for one.
    pub fn suiting(pairs: usize, rounds: usize) -> Self {
        match pairs > 2 && rounds <= Self::Mitchell.most_rounds(pairs) {
            true => Self::Mitchell,
            false => Self::Howell,
        }
    }

    /// How many rounds so many pairs can play before two of them meet again.
    pub fn most_rounds(self, pairs: usize) -> usize {
        let tables = pairs.div_ceil(2);
        match self {
            Self::Howell => (2 * tables).saturating_sub(1),
            Self::Mitchell => tables,
        }
        .min(Movement::MOST_ROUNDS)
    }
}

impl fmt::Display for MovementKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Howell => "Howell",
            Self::Mitchell => "Mitchell",
        })
    }
}

/// Why there is no such movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovementError {
    /// There are too few pairs, or too many.
    #[error("a movement is for 2 to {most} pairs, and not {0}", most = Movement::MOST_PAIRS)]
    Pairs(usize),
    /// There are no rounds, or so many that two pairs would meet twice.
    #[error("a {kind} for {pairs} pairs has 1 to {most} rounds, and not {rounds}", most = .kind.most_rounds(*.pairs))]
    Rounds {
        /// The movement that was asked for.
        kind: MovementKind,
        /// Its pairs.
        pairs: usize,
        /// Its rounds.
        rounds: usize,
    },
}

/// Who meets whom in every round. No pair meets another twice, or sits out twice.
///
/// ```
/// use gps_tournament::{Movement, MovementKind};
///
/// let howell = Movement::new(MovementKind::Howell, 8, 7)?.balanced();
/// assert_eq!((howell.rounds()[0].tables.len(), howell.balance()), (4, 100.0));
/// # Ok::<(), gps_tournament::MovementError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    pairs: usize,
    rounds: Vec<Round>,
}

impl Movement {
    /// The largest field.
    pub const MOST_PAIRS: usize = 2000;
    /// The most rounds, however large the field.
    pub const MOST_ROUNDS: usize = 100;

    /// A movement with no table switched. In a Mitchell the first `pairs / 2` pairs then sit
    /// North-South throughout, as an event with two winners needs.
    pub fn new(kind: MovementKind, pairs: usize, rounds: usize) -> Result<Self, MovementError> {
        if !(2..=Self::MOST_PAIRS).contains(&pairs) {
            return Err(MovementError::Pairs(pairs));
        } else if !(1..=kind.most_rounds(pairs)).contains(&rounds) {
            return Err(MovementError::Rounds { kind, pairs, rounds });
        }
        let rounds = match kind {
            MovementKind::Howell => howell(pairs, rounds),
            MovementKind::Mitchell => (0..rounds).map(|round| mitchell(pairs, round)).collect(),
        };
        Ok(Self { pairs, rounds })
    }

    /// The same meetings, with the two pairs switched at those tables where that improves the
    /// [balance](Self::balance). The search is bounded, and always gives the same answer.
    pub fn balanced(mut self) -> Self {
        balance::improve(self.pairs, &mut self.rounds);
        self
    }

    /// The rounds, in the order of play.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// How evenly every two pairs are compared, as the quality factor Qf. The best is 100.
    pub fn balance(&self) -> f64 {
        balance::quality(self.pairs, &self.rounds)
    }
}

/// The last pair stays at the last table, and in an odd field whoever would meet it sits out.
fn howell(pairs: usize, rounds: usize) -> Vec<Round> {
    let moving = 2 * pairs.div_ceil(2) - 1;
    let first = match STARTERS.iter().find(|starter| starter.len() == moving / 2) {
        Some(starter) => starter.to_vec(),
        None => {
            // With the squares North-South, a prime of the form 4n + 3 is balanced exactly (Paley).
            let mut is_square = vec![false; moving];
            (1..moving).for_each(|root| is_square[root * root % moving] = true);
            let table = |pair| [[moving - pair, pair], [pair, moving - pair]];
            (1..=moving / 2).map(|pair| table(pair)[usize::from(is_square[pair])]).collect()
        }
    };
    let round = |round: usize| {
        let moved = first.iter().map(|table| table.map(|pair| (pair + round) % moving));
        let last = (moving < pairs).then_some([moving, round]);
        Round::new(moved.chain(last).collect(), last.is_none().then_some(round))
    };
    (0..rounds).map(round).collect()
}

/// East-West move up one table. No table skips, since the boards do not travel.
fn mitchell(pairs: usize, round: usize) -> Round {
    let (stationary, moving) = (pairs / 2, pairs.div_ceil(2));
    let visitor = |table: usize| stationary + (table + moving - round) % moving;
    let tables = (0..stationary).map(|table| [table, visitor(table)]).collect();
    Round::new(tables, (moving > stationary).then(|| visitor(stationary)))
}
