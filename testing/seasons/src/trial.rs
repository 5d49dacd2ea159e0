//! Walking through a season with every method, each night foretold from earlier days only.

use std::collections::{BTreeMap, HashMap};

use gps_ids::PlayerId;
use gps_rating::constants::{MIN_BOARDS, NINETY_PERCENT};
use gps_rating::{FitError, Night, Ratings, Results};

use crate::baselines::{Baseline, Kind, Meeting, mean, meetings};

const KINDS: [Kind; 4] = [Kind::Constant, Kind::Average, Kind::Lehman, Kind::NgsLike];
/// The order of the figures in every array here.
pub const METHODS: [&str; 5] = ["Constant", "Plain average", "Lehman", "NGS-like", "Rating"];
pub const AVERAGE: usize = 1;
pub const LEHMAN: usize = 2;
pub const RATING: usize = 4;

pub struct Trial {
    /// For each pair's night, how far each method missed.
    pub misses: Vec<[f64; 5]>,
    /// The part of those nights that the rating's 90% intervals held.
    pub held: f64,
    pub ratings: Ratings,
    baselines: [Baseline; 4],
}

impl Trial {
    pub fn of(nights: &[Night]) -> Result<Self, FitError> {
        let mut foretold = HashMap::new();
        let ratings = Results::from_iter(nights).rate(None, &mut |night| {
            for pair in night.pairs {
                let mut players = Vec::from_iter(pair.members.iter().map(|member| member.player));
                players.sort();
                foretold.insert((night.id, night.day, players), pair.figures);
            }
        })?;
        let mut nights = Vec::from_iter(nights);
        nights.sort_by_key(|night| night.day);
        let (mut baselines, mut misses, mut held) = (KINDS.map(Baseline::new), Vec::new(), 0.0);
        for day in nights.chunk_by(|a, b| a.day == b.day) {
            let met = Vec::from_iter(day.iter().map(|night| meetings(night)));
            for (night, met) in day.iter().zip(&met) {
                let expected = baselines.each_ref().map(|baseline| baseline.expect(met));
                let mut by_pair = BTreeMap::<_, Vec<(usize, &Meeting)>>::new();
                met.iter()
                    .enumerate()
                    .for_each(|own| by_pair.entry(own.1.pair).or_default().push(own));
                for (pair, own) in by_pair {
                    let Some(ours) = foretold.get(&(night.id, night.day, pair.into())) else {
                        continue;
                    };
                    let [a, b, c, d] = (expected.each_ref())
                        .map(|all| mean(own.iter().map(|&(place, one)| (one.boards, all[place]))));
                    misses.push([a, b, c, d, ours.expected].map(|expected| ours.actual - expected));
                    let [low, high] = ours.interval();
                    held += f64::from((low..=high).contains(&ours.actual));
                }
            }
            baselines.iter_mut().for_each(|baseline| baseline.learn(day[0].day, &met));
        }
        Ok(Self { held: held / misses.len() as f64, misses, ratings, baselines })
    }

    /// Each method's root mean square error.
    pub fn errors(&self) -> [f64; 5] {
        std::array::from_fn(|own| {
            mean(self.misses.iter().map(|all| (1.0, all[own].powi(2)))).sqrt()
        })
    }

    /// The rating's error less another method's, and the standard error of that difference.
    pub fn against(&self, method: usize) -> (f64, f64) {
        let errors = self.errors();
        let gaps = self.misses.iter().map(|all| all[RATING].powi(2) - all[method].powi(2));
        let of_squares = (variance(&Vec::from_iter(gaps)) / self.misses.len() as f64).sqrt();
        (errors[RATING] - errors[method], of_squares / (errors[RATING] + errors[method]))
    }

    /// Each method's last figure for a player.
    pub fn figures(&self, player: PlayerId) -> [f64; 5] {
        let [a, b, c, d] = self.baselines.each_ref().map(|baseline| baseline.rating(player));
        let ours = self.ratings.players.iter().find(|own| own.player == player);
        [a, b, c, d, ours.map_or(f64::NAN, |own| own.rating)]
    }

    /// The part of the variance of true skill that each method leaves unexplained, among those with
    /// enough boards. It is 1 − r², so a method loses nothing by having a scale of its own.
    pub fn unexplained(&self, skills: &[f64]) -> [f64; 5] {
        let players = self.ratings.players.iter().filter(|own| own.boards >= MIN_BOARDS);
        let (truth, figures): (Vec<f64>, Vec<_>) =
            players.map(|own| (skills[own.player.0 as usize], self.figures(own.player))).unzip();
        std::array::from_fn(|method| {
            let own = Vec::from_iter(figures.iter().map(|all| all[method]));
            let spreads = variance(&own) * variance(&truth);
            if spreads < 1e-9 { 1.0 } else { 1.0 - covariance(&own, &truth).powi(2) / spreads }
        })
    }

    /// The part of the players whose true skill is within their rating's 90% band.
    pub fn skills_held(&self, skills: &[f64]) -> f64 {
        let players = &self.ratings.players;
        let miss = |own: &gps_rating::Rating| own.rating - skills[own.player.0 as usize];
        let level = mean(players.iter().map(|own| (own.boards.into(), miss(own))));
        let is_held = |own| (miss(own) - level).abs() <= NINETY_PERCENT * own.uncertainty;
        mean(players.iter().map(|own| (1.0, f64::from(is_held(own)))))
    }
}

fn covariance(one: &[f64], other: &[f64]) -> f64 {
    let [a, b] = [one, other].map(|values| mean(values.iter().map(|&value| (1.0, value))));
    mean(one.iter().zip(other).map(|(x, y)| (1.0, (x - a) * (y - b))))
}

fn variance(values: &[f64]) -> f64 {
    covariance(values, values)
}
