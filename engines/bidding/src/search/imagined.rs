//! The tricks in a deal that the search has imagined.

use gps_bridge::{BySeat, Seat, Strain, Suit};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::estimate::Estimate;
use crate::holdings::{ACE, Holdings};

/// How many times each deal is scored, with other luck in the estimate of tricks.
pub(super) const DRAWS: usize = 4;
/// Players choose a contract knowing more than their calls show, so it does a little better than the
/// imagined deals say. This is in spreads of the estimate, and comes to about a tenth of a trick.
const EDGE: f32 = 0.3;

/// A deal, with the tricks of those contracts that some auction has reached on it.
pub(super) struct Imagined {
    hands: BySeat<Holdings>,
    /// For a strain and a declarer, the luck and the tricks in each draw.
    estimates: Vec<(Strain, Seat, [f32; DRAWS], [u8; DRAWS])>,
}

impl Imagined {
    pub(super) fn new(hands: BySeat<Holdings>) -> Self {
        Self { hands, estimates: Vec::new() }
    }

    pub(super) fn tricks(
        &mut self,
        strain: Strain,
        declarer: Seat,
        random: &mut Xoshiro256PlusPlus,
    ) -> [u8; DRAWS] {
        let find = |seat| self.estimates.iter().find(|known| (known.0, known.1) == (strain, seat));
        if let Some(known) = find(declarer) {
            return known.3;
        }
        // What the estimate overlooks in a strain is the same for both partners.
        let luck = find(declarer.after(2))
            .map_or_else(|| [(); DRAWS].map(|()| logistic(random)), |known| known.2);
        let estimate = Estimate::of(&self.hands, strain, declarer);
        let most = 13 - self.aces_to_lose(strain, declarer);
        let tricks = luck.map(|luck| estimate.tricks(luck + EDGE).min(most));
        self.estimates.push((strain, declarer, luck, tricks));
        tricks
    }

    /// No luck saves a slam from the defenders' aces, unless one can be ruffed.
    fn aces_to_lose(&self, strain: Strain, declarer: Seat) -> u8 {
        let [own, left, dummy, right] = [0, 1, 2, 3].map(|turns| self.hands[declarer.after(turns)]);
        let is_lost = |&suit: &Suit| {
            let may_ruff = matches!(strain, Strain::Suit(trumps) if trumps != suit)
                && own.length(suit).min(dummy.length(suit)) == 0;
            left.with(right).has(suit, ACE) && !may_ruff
        };
        Suit::ALL.iter().filter(|suit| is_lost(suit)).count().min(2) as u8
    }
}

fn logistic(random: &mut Xoshiro256PlusPlus) -> f32 {
    let share: f32 = random.random_range(0.001..0.999);
    (share / (1.0 - share)).ln()
}
