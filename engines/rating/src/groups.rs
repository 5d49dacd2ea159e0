//! Who can be compared: those whom a chain of nights links.

use gps_ids::PlayerId;
use petgraph::unionfind::UnionFind;

use crate::constants::USUAL_BOARDS;
use crate::evidence::NOBODY;
use crate::fit::Fit;

/// Those who have met few opponents set a group's average only if it has nobody else. Otherwise a
/// few accounts that lose on purpose would lift everyone.
const FEW_OPPONENTS_SHARE: f64 = 1e-6;

pub(crate) struct Groups {
    /// For each player, the one who stands for their group.
    pub(crate) leaders: Vec<usize>,
    /// Each player's part of their group's boards. Robots have none, so that they do not set its average.
    pub(crate) shares: Vec<f64>,
}

impl Groups {
    pub(crate) fn of(
        fit: &Fit,
        players: &[PlayerId],
        has_met_enough: impl Fn(usize) -> bool,
    ) -> Self {
        let mut links = UnionFind::<usize>::new(fit.weights.len());
        for (night, _) in &fit.nights {
            if night.is_one_field {
                link(&mut links, night.named().iter().map(|member| member.player));
                continue;
            }
            for row in &night.rows {
                let table = row.pairs.map(|pair| night.players(&night.pairs[pair as usize]));
                link(&mut links, table.into_iter().flatten().filter(|&player| player != NOBODY));
            }
        }
        let shares =
            fit.weights.iter().enumerate().map(|(own, &weight)| match has_met_enough(own) {
                _ if players[own].is_robot() => 0.0,
                true => weight,
                false => weight * FEW_OPPONENTS_SHARE,
            });
        let mut groups = Self { leaders: links.into_labeling(), shares: shares.collect() };
        let totals = groups.sums(groups.shares.iter().copied());
        for (share, &leader) in groups.shares.iter_mut().zip(&groups.leaders) {
            *share /= totals[leader].max(f64::MIN_POSITIVE);
        }
        groups
    }

    /// By leader, the mean of a figure over each group's boards.
    pub(crate) fn means(&self, figures: &[f64]) -> Vec<f64> {
        self.sums(figures.iter().zip(&self.shares).map(|(figure, share)| figure * share))
    }

    /// Each player's group by number. The first has the most people who still play.
    pub(crate) fn numbers(&self, fit: &Fit, strengths: &[f64]) -> Vec<u32> {
        let sizes = self.sums(fit.weights.iter().map(|own| own.min(USUAL_BOARDS.into())));
        // Groups of one size are told apart by their results, and not by the order that they came in.
        let spreads = self.sums(strengths.iter().map(|strength| strength * strength));
        let mut leaders = Vec::from_iter((0..sizes.len()).filter(|&own| self.leaders[own] == own));
        leaders.sort_by_key(|&own| [sizes[own], spreads[own]].map(|by| -(by * 1e3).round() as i64));
        let mut numbers = vec![0; sizes.len()];
        (1..).zip(leaders).for_each(|(number, leader)| numbers[leader] = number);
        self.leaders.iter().map(|&leader| numbers[leader]).collect()
    }

    fn sums(&self, figures: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![0.0; self.leaders.len()];
        figures.zip(&self.leaders).for_each(|(figure, &leader)| sums[leader] += figure);
        sums
    }
}

fn link(links: &mut UnionFind<usize>, mut players: impl Iterator<Item = u32>) {
    let Some(first) = players.next() else { return };
    players.for_each(|other| _ = links.union(first as usize, other as usize));
}
