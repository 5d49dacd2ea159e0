//! All the results that a rating is made of.

use std::collections::HashMap;

use gps_ids::PlayerId;
use time::Date;

use crate::constants::{AVERAGE, GROUP_SPREAD, MIN_BOARDS, MIN_RECENT_BOARDS};
use crate::evidence::{Evidence, NOBODY};
use crate::fit::Fit;
use crate::groups::Groups;
use crate::ratings::{percentage, rounded};
use crate::walk::{self, drift};
use crate::{FitError, Night, Provisional, RatedNight, Rating, Ratings, repeats, uncertainty};

/// The final fit is right to about five places.
const TOLERANCE: f64 = 1e-8;

/// Nights to rate. The order in which they are added makes no difference.
#[derive(Default)]
pub struct Results {
    nights: Vec<Evidence>,
    players: Vec<PlayerId>,
    numbers: HashMap<PlayerId, u32>,
}

/// Nights in order of day. Players and partnerships are numbered as they first play, so the nights
/// up to any day have just the first so many.
pub(crate) struct History {
    pub(crate) nights: Vec<Evidence>,
    pub(crate) players: Vec<PlayerId>,
    pub(crate) partnerships: Vec<[u32; 2]>,
}

impl Results {
    /// Takes in a night. One on which no named player's score can be compared is left out.
    pub fn add(&mut self, night: &Night) {
        let mut number = |player| {
            *self.numbers.entry(player).or_insert_with(|| {
                self.players.push(player);
                self.players.len() as u32 - 1
            })
        };
        self.nights.extend(Evidence::of(night, &mut number));
    }

    /// Everyone who is named in those nights.
    pub fn players(&self) -> &[PlayerId] {
        &self.players
    }

    /// The ratings on a day, from the results up to and including it, or with no day from them all.
    /// `each_night` is given those nights in order of day, with what earlier days foretold of each.
    pub fn rate(
        self,
        day: Option<Date>,
        each_night: &mut dyn FnMut(RatedNight),
    ) -> Result<Ratings, FitError> {
        let mut history = self.up_to(day);
        let Some(last) = history.nights.last().map(|night| night.day) else {
            return Ok(Ratings { day, players: Vec::new() });
        };
        let has_met_enough = repeats::discount(&mut history.nights, &history.players);
        history.nights.iter_mut().for_each(Evidence::weigh_members);
        let strengths = walk::through(&history, each_night)?;
        let day = day.unwrap_or(last);
        let players = history.ratings(strengths, &has_met_enough, drift(last, day))?;
        Ok(Ratings { day: Some(day), players })
    }

    fn up_to(self, day: Option<Date>) -> History {
        let mut nights = self.nights;
        nights.retain(|night| day.is_none_or(|day| night.day <= day));
        nights.sort_by_key(|night| (night.day, night.id));
        let (mut players, mut numbers) = (Vec::new(), vec![None; self.players.len()]);
        let (mut partnerships, mut places) = (Vec::new(), HashMap::new());
        for night in &mut nights {
            for member in &mut night.members[1..] {
                let old = member.player as usize;
                member.player = *numbers[old].get_or_insert_with(|| {
                    players.push(self.players[old]);
                    players.len() as u32 - 1
                });
            }
            for pair in &mut night.pairs {
                let [one, other] = pair.members.map(|own| night.members[own as usize].player);
                let both = [one.min(other), one.max(other)];
                pair.partnership = *places.entry(both).or_insert_with(|| {
                    partnerships.push(both);
                    partnerships.len() as u32 - 1
                });
            }
        }
        History { nights, players, partnerships }
    }
}

impl<'a> FromIterator<&'a Night> for Results {
    fn from_iter<T: IntoIterator<Item = &'a Night>>(nights: T) -> Self {
        let mut results = Self::default();
        nights.into_iter().for_each(|night| results.add(night));
        results
    }
}

impl History {
    /// Fits every night, starting from strengths that are near.
    fn ratings(
        &self,
        mut strengths: Vec<f64>,
        has_met_enough: &[bool],
        drift: f64,
    ) -> Result<Vec<Rating>, FitError> {
        let fit = Fit::new(&self.nights, self.players.len());
        fit.solve(&mut strengths, TOLERANCE)?;
        let groups = Groups::of(&fit, &self.players, |own| has_met_enough[own]);
        let (averages, numbers) = (groups.means(&strengths), groups.numbers(&fit, &strengths));
        let variances = uncertainty::exactly(&fit, &groups)?
            .unwrap_or_else(|| uncertainty::by_partnerships(&fit, &self.partnerships).variances);
        let boards = self.boards();
        let rating = |own: usize| {
            let is_apart = numbers[own] > 1;
            let reasons = [
                (boards[own] < MIN_BOARDS, Provisional::FewBoards),
                (!has_met_enough[own], Provisional::FewOpponents),
                (rounded(fit.weights[own]) < MIN_RECENT_BOARDS, Provisional::FewRecentBoards),
                (is_apart, Provisional::Apart),
            ];
            let of_group = if is_apart { GROUP_SPREAD.powi(2) } else { 0.0 };
            Rating {
                player: self.players[own],
                rating: percentage(AVERAGE + strengths[own] - averages[groups.leaders[own]]),
                uncertainty: rounded((variances[own] + of_group + drift).sqrt()),
                boards: boards[own],
                provisional: reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1),
                group: numbers[own],
            }
        };
        let rated = (0..self.players.len()).filter(|&own| fit.weights[own] > 0.0);
        let mut ratings = Vec::from_iter(rated.map(rating));
        ratings.sort_by_key(|own| {
            (own.provisional.is_some(), -(own.rating * 100.0).round() as i64, own.player)
        });
        Ok(ratings)
    }

    fn boards(&self) -> Vec<u32> {
        let mut boards = vec![0_u32; self.players.len()];
        for night in &self.nights {
            for pair in &night.pairs {
                let [one, other] = night.players(pair);
                for player in [one, if other == one { NOBODY } else { other }] {
                    if let Some(own) = boards.get_mut(player as usize) {
                        *own = own.saturating_add(pair.boards);
                    }
                }
            }
        }
        boards
    }
}
