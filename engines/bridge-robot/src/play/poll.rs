//! What each card is expected to lose, and knowing when more solving would change nothing.
//!
//! A card's risk is estimated in every layout, and only the first few are solved. So it is expected to lose its
//! mean risk, corrected by how far the estimate missed in those few.

/// The estimate counts for as much as so many solved layouts. Layouts differ most before dummy is seen.
const ESTIMATE_WORTH: f32 = 3.0;
const ESTIMATE_WORTH_AT_LEAD: f32 = 30.0;
/// What a trick is taken to be worth, until layouts show it.
const USUAL_TRICK: f32 = 5.0;

/// A card is out of the running once it trails by this many tricks, over the root of the number of layouts.
const FAR_BEHIND: f32 = 1.2;
/// After so many layouts it is also out if it trails in them by this many standard errors.
const FEWEST: usize = 24;
const CLEAR: f32 = 3.0;

/// A choice is close among so many cards at most, which trail by less than so many tricks.
const MOST_CLOSE: usize = 4;
const CLOSE: f32 = 0.12;

pub(super) struct Poll {
    /// For each layout, the tricks that each card is estimated to give up.
    risks: Vec<Vec<f32>>,
    /// Each card's mean risk, less the tricks by which it is preferred.
    mean_risks: Vec<f32>,
    estimate_worth: f32,
    solved: usize,
    /// These are sums over the solved layouts: of what a trick is worth, of each card's loss, and of how much
    /// that was more than its estimate.
    tricks: f32,
    losses: Vec<f32>,
    misses: Vec<f32>,
    /// For each two cards, the sum of the squares of the differences between their losses.
    spreads: Vec<Vec<f32>>,
    /// Two cards that have lost the same in each of so many layouts are taken to be equal.
    alike_after: usize,
}

impl Poll {
    pub(super) fn new(
        risks: Vec<Vec<f32>>,
        preferences: &[f32],
        is_opening_lead: bool,
        most_solved: u32,
    ) -> Self {
        let cards = preferences.len();
        let mean =
            |card: usize| risks.iter().map(|one| one[card]).sum::<f32>() / risks.len() as f32;
        Self {
            mean_risks: (0..cards).map(|card| mean(card) - preferences[card]).collect(),
            risks,
            estimate_worth: if is_opening_lead { ESTIMATE_WORTH_AT_LEAD } else { ESTIMATE_WORTH },
            solved: 0,
            tricks: 0.0,
            losses: vec![0.0; cards],
            misses: vec![0.0; cards],
            spreads: vec![vec![0.0; cards]; cards],
            alike_after: most_solved as usize / 3,
        }
    }

    /// Takes each card's loss in the next layout, and the loss that one trick would be there.
    pub(super) fn add(&mut self, losses: &[f32], trick: f32) {
        for (card, loss) in losses.iter().enumerate() {
            self.losses[card] += loss;
            self.misses[card] += loss - trick * self.risks[self.solved][card];
            for (spread, other) in self.spreads[card].iter_mut().zip(losses) {
                *spread += (loss - other).powi(2);
            }
        }
        self.solved += 1;
        self.tricks += trick;
    }

    fn weight(&self) -> f32 {
        self.solved as f32 + self.estimate_worth
    }

    /// In tricks of the mean worth.
    fn expected_loss(&self, card: usize) -> f32 {
        let trick = (self.tricks + USUAL_TRICK * self.estimate_worth) / self.weight();
        self.mean_risks[card] + self.misses[card] / self.weight() / trick
    }

    /// The card that is expected to lose least.
    pub(super) fn leader(&self) -> usize {
        let losses = (0..self.losses.len()).map(|card| self.expected_loss(card)).enumerate();
        losses.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(card, _)| card)
    }

    /// The leader and the cards that are close behind it, each with its expected loss.
    pub(super) fn close(&self) -> Vec<(usize, f32)> {
        let most = self.expected_loss(self.leader()) + CLOSE;
        let losses = (0..self.losses.len()).map(|card| (card, self.expected_loss(card)));
        let mut close = Vec::from_iter(losses.filter(|&(_, loss)| loss < most));
        close.sort_by(|one, other| one.1.total_cmp(&other.1));
        close.truncate(MOST_CLOSE);
        close
    }

    pub(super) fn is_settled(&self) -> bool {
        let leader = self.leader();
        (0..self.losses.len()).filter(|&card| card != leader).all(|rival| {
            let expected = self.expected_loss(rival) - self.expected_loss(leader);
            let is_clear = match self.spreads[leader][rival] {
                // A difference that has not come up in so many layouts is too rare to make up that lead.
                0.0 => self.solved >= self.alike_after || expected * self.solved as f32 >= 1.0,
                spread => self.losses[rival] - self.losses[leader] >= CLEAR * spread.sqrt(),
            };
            expected * self.weight().sqrt() >= FAR_BEHIND || self.solved >= FEWEST && is_clear
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Poll, USUAL_TRICK};

    /// How many layouts are solved, of 240, and which card wins. The tricks lost come round in this order.
    fn poll(risks: [f32; 2], round: &[[f32; 2]]) -> (usize, usize) {
        let mut poll = Poll::new(vec![risks.into(); 240], &[0.01, 0.0], false, 240);
        for lost in round.iter().cycle().take(240) {
            if !poll.is_settled() {
                poll.add(&lost.map(|tricks| tricks * USUAL_TRICK), USUAL_TRICK);
            }
        }
        (poll.solved, poll.leader())
    }

    #[test]
    fn a_clear_choice_is_made_early_and_a_close_one_gets_every_layout() {
        assert_eq!(poll([0.9, 0.1], &[[1.0, 0.0]]), (0, 1));
        assert_eq!(poll([0.0, 0.0], &[[1.0, 0.0]]), (3, 1));
        assert_eq!(poll([0.5, 0.5], &[[1.0, 0.0], [0.0, 1.0]]), (240, 0));
    }

    #[test]
    fn the_solver_overrules_a_wrong_estimate_and_habit_settles_a_tie() {
        assert_eq!(poll([0.0, 0.4], &[[1.0, 0.0]]).1, 1);
        assert_eq!(poll([0.1, 0.0], &[[0.0, 0.0]]), (80, 0));
    }
}
