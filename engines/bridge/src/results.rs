//! The real scores of a board, in order, as every method of comparison needs them.

use crate::Score;
use crate::imp::{STEPS, imps};
use crate::points::divide_rounding;

/// Up to so many different scores, meeting each is quicker than a search for each step of IMPs.
const FEW_SCORES: usize = 128;

pub(crate) struct Results {
    /// The different scores, lowest first.
    pub(crate) scores: Vec<Tied>,
    /// How many tables had a real score.
    pub(crate) count: i64,
    /// What one table counts as, here and in [`Tied`]. It is 100 where scores have weights.
    pub(crate) one: i64,
}

/// The tables that had one score.
pub(crate) struct Tied {
    pub(crate) score: i32,
    pub(crate) tables: i64,
    /// How many tables scored no more.
    pub(crate) up_to: i64,
}

impl Results {
    pub(crate) fn new(lines: &[(Score, u32)]) -> Self {
        let real = lines.iter().filter_map(|&(score, tables)| Some((score.real()?, tables.into())));
        Self::weighted(real, lines.len(), 1)
    }

    /// From about so many scores, each with its tables in units of which `one` make a table.
    pub(crate) fn weighted(
        lines: impl Iterator<Item = (i32, i64)>,
        about: usize,
        one: i64,
    ) -> Self {
        let mut scores = Vec::with_capacity(about);
        let had = lines.filter(|&(_, tables)| tables > 0);
        scores.extend(had.map(|(score, tables)| Tied { score, tables, up_to: 0 }));
        scores.sort_unstable_by_key(|tied| tied.score);
        scores.dedup_by(|next, kept| {
            let is_same = next.score == kept.score;
            if is_same {
                kept.tables += next.tables;
            }
            is_same
        });
        let mut count = 0;
        for tied in &mut scores {
            count += tied.tables;
            tied.up_to = count;
        }
        Self { scores, count, one }
    }

    /// The mean to the nearest 10. If it is trimmed, and there are three tables, the highest and
    /// the lowest are left out.
    pub(crate) fn datum(&self, is_trimmed: bool) -> i32 {
        let cut = if is_trimmed && self.count >= 3 * self.one { self.one } else { 0 };
        let sum = self.scores.iter().map(|tied| {
            let kept = tied.up_to.min(self.count - cut) - (tied.up_to - tied.tables).max(cut);
            i128::from(tied.score) * i128::from(kept.max(0))
        });
        let tens = divide_rounding(sum.sum(), 10 * i128::from(self.count - 2 * cut).max(1));
        (tens as i32).saturating_mul(10)
    }

    /// Where one of the scores stands among them.
    pub(crate) fn place_of(&self, score: i32) -> usize {
        self.scores.partition_point(|tied| tied.score < score)
    }

    /// The sum of a score's IMPs against every table.
    pub(crate) fn imps_against_all(&self, score: i32) -> i64 {
        if self.scores.len() <= FEW_SCORES {
            let won = |tied: &Tied| i64::from(imps(score.saturating_sub(tied.score))) * tied.tables;
            return self.scores.iter().map(won).sum();
        }
        // Each step of the scale is one IMP from every result that far below, and one to every
        // result that far above.
        let own = i64::from(score);
        let net = |step: &i64| self.up_to(own - step) - (self.count - self.up_to(own + step - 1));
        STEPS.iter().map(net).sum()
    }

    /// How many tables scored no more than this.
    fn up_to(&self, score: i64) -> i64 {
        let within = self.scores.partition_point(|tied| i64::from(tied.score) <= score);
        self.scores[..within].last().map_or(0, |tied| tied.up_to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cross_imps_are_the_same_with_few_scores_and_with_many() {
        for different in [FEW_SCORES as i32, FEW_SCORES as i32 + 1] {
            let scores = || (0..different).map(|place| place * place - 5000);
            let results = Results::new(&Vec::from_iter(scores().map(|s| (Score::Real(s), 2))));
            for own in scores() {
                let sum: i32 = scores().map(|other| 2 * imps(own - other)).sum();
                assert_eq!(results.imps_against_all(own), i64::from(sum));
            }
        }
    }
}
