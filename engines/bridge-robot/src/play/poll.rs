//! Adding up what each card loses over the layouts, and knowing when more would change nothing.

/// No lead is trusted on fewer layouts.
const FEWEST: i64 = 24;
/// A card is out of the running once it trails by this many standard errors.
const CLEAR: i64 = 3;

pub(super) struct Poll {
    layouts: i64,
    losses: Vec<i64>,
    /// For each two cards, the sum of the squares of the differences between their losses.
    spreads: Vec<Vec<i64>>,
    /// Two cards that have lost the same in each of so many layouts are taken to be equal.
    alike_after: i64,
}

impl Poll {
    pub(super) fn new(cards: usize, most_layouts: u32) -> Self {
        Self {
            layouts: 0,
            losses: vec![0; cards],
            spreads: vec![vec![0; cards]; cards],
            alike_after: i64::from(most_layouts / 3),
        }
    }

    /// Takes each card's loss in one more layout.
    pub(super) fn add(&mut self, losses: &[i64]) {
        self.layouts += 1;
        for (card, loss) in losses.iter().enumerate() {
            self.losses[card] += loss;
            for (spread, other) in self.spreads[card].iter_mut().zip(losses) {
                *spread += (loss - other).pow(2);
            }
        }
    }

    /// The card that has lost least, and of several the first.
    pub(super) fn leader(&self) -> usize {
        (0..self.losses.len()).min_by_key(|&card| self.losses[card]).unwrap_or(0)
    }

    pub(super) fn is_settled(&self) -> bool {
        let leader = self.leader();
        let mut rivals = (0..self.losses.len()).filter(|&card| card != leader);
        self.layouts >= FEWEST
            && rivals.all(|rival| match self.spreads[leader][rival] {
                0 => self.layouts >= self.alike_after,
                spread => {
                    (self.losses[rival] - self.losses[leader]).pow(2) >= CLEAR.pow(2) * spread
                }
            })
    }
}

#[cfg(test)]
mod tests {
    use super::Poll;

    /// How many layouts it takes, of 240, when they come round in this order.
    fn layouts(round: &[[i64; 2]]) -> (usize, usize) {
        let mut poll = Poll::new(2, 240);
        let unsettled = round.iter().cycle().take(240).take_while(|losses| {
            poll.add(*losses);
            !poll.is_settled()
        });
        (unsettled.count(), poll.leader())
    }

    #[test]
    fn a_clear_choice_is_made_early_and_a_close_one_gets_every_layout() {
        assert_eq!(layouts(&[[2, 0]]), (23, 1));
        assert_eq!(layouts(&[[0, 0]]), (79, 0));
        assert_eq!(layouts(&[[2, 0], [0, 2]]), (240, 0));
    }
}
