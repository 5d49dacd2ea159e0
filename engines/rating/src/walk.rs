//! Going through the days in order: each is foretold from those before, and then taken in.
//!
//! A club's results are fitted afresh after every day. That would take time as the square of a long
//! history, so there a fit waits until the results have grown by a part, and in between each day's
//! players take one step towards their results. The ratings at the end are always a full fit.

use std::collections::BTreeMap;

use time::Date;

use crate::constants::{AVERAGE, DRIFT_A_YEAR, LUCK, NEWCOMER};
use crate::evidence::{Evidence, NOBODY, Pair};
use crate::fit::Fit;
use crate::groups::Groups;
use crate::ratings::{percentage, rounded};
use crate::results::History;
use crate::{Figures, FitError, Member, PairNight, RatedNight, uncertainty};

/// A fit along the way is right to about three places.
const TOLERANCE: f64 = 1e-6;
/// With n rows, the next fit is due when they have grown by n over this, or by a half.
const ROWS_TO_DOUBLE: f64 = 2e6;
/// The intervals start as if so many pairs had missed by just what the model says.
const PAIRS_ASSUMED: f64 = 30.0;
/// A pair with fewer boards has no say in the width of the intervals.
const BOARDS_TO_JUDGE: u32 = 8;
/// Nor does a miss count for more standard deviations than this.
const WORST_MISS: f64 = 3.0;

/// What time adds to a variance.
pub(crate) fn drift(from: Date, to: Date) -> f64 {
    DRIFT_A_YEAR * (to - from).whole_days() as f64 / 365.0
}

/// It returns the strengths that the last fit found, and 0 for those who came after it.
pub(crate) fn through(
    history: &History,
    each_night: &mut dyn FnMut(RatedNight),
) -> Result<Vec<f64>, FitError> {
    let mut known = Known::new(history);
    let mut fitted = vec![0.0; history.players.len()];
    let (mut nights, mut rows, mut due) = (0, 0.0, 0.0);
    let (mut squares, mut judged) = (PAIRS_ASSUMED, PAIRS_ASSUMED);
    for day in history.nights.chunk_by(|a, b| a.day == b.day) {
        known.welcome(day);
        let forecasts = Vec::from_iter(day.iter().map(|night| known.foretell(night)));
        nights += day.len();
        rows += day.iter().map(|night| night.rows.len() as f64).sum::<f64>();
        if rows >= due {
            known.refit(&history.nights[..nights], &mut fitted)?;
            due = rows * (1.0 + (rows / ROWS_TO_DOUBLE).min(0.5));
        } else {
            known.step(day, &forecasts);
        }
        let width = squares / judged;
        for (night, forecast) in day.iter().zip(&forecasts) {
            for (pair, own) in forecast.played(night).filter(|own| own.0.boards >= BOARDS_TO_JUDGE)
            {
                let square = (pair.actual - own.expected).powi(2) / own.variance;
                squares += square.min(WORST_MISS.powi(2));
                judged += 1.0;
            }
            each_night(known.report(night, forecast, width));
        }
    }
    Ok(fitted)
}

struct Forecast {
    level: f64,
    /// Each member's strength before the night.
    before: Vec<f64>,
    pairs: Vec<PairForecast>,
}

/// Each figure is summed over the pair's boards, and then made a mean.
#[derive(Clone, Copy, Default)]
struct PairForecast {
    boards: f64,
    weight: f64,
    expected: f64,
    scored: f64,
    stretch: f64,
    /// Of its score about the expectation.
    variance: f64,
}

impl Forecast {
    /// The named pairs that have a real score.
    fn played<'a>(
        &'a self,
        night: &'a Evidence,
    ) -> impl Iterator<Item = (&'a Pair, &'a PairForecast)> {
        night.pairs.iter().zip(&self.pairs).skip(1).filter(|(_, own)| own.boards > 0.0)
    }
}

/// What is known of those who have played so far.
struct Known<'a> {
    history: &'a History,
    strengths: Vec<f64>,
    variances: Vec<f64>,
    /// The day for which each variance holds.
    days: Vec<Date>,
    /// By partnership.
    correlations: Vec<f64>,
}

impl<'a> Known<'a> {
    fn new(history: &'a History) -> Self {
        let (strengths, variances, days, correlations) = Default::default();
        Self { history, strengths, variances, days, correlations }
    }

    /// Brings a day's players up to date. A newcomer starts at the mean of the others on their nights.
    fn welcome(&mut self, day: &[Evidence]) {
        let (today, old) = (day[0].day, self.strengths.len());
        let mut company = BTreeMap::<usize, [f64; 2]>::new();
        for night in day {
            let (mut sum, mut weight) = (0.0, 0.0);
            for member in night.named().iter().filter(|own| (own.player as usize) < old) {
                let player = member.player as usize;
                sum += member.weight * self.strengths[player];
                weight += member.weight;
                let since = std::mem::replace(&mut self.days[player], today);
                self.variances[player] += drift(since, today);
            }
            for member in night.named().iter().filter(|own| own.player as usize >= old) {
                let own = company.entry(member.player as usize).or_default();
                *own = [own[0] + sum, own[1] + weight];
            }
            let last = night.pairs.iter().map(|pair| pair.partnership as usize).max().unwrap_or(0);
            self.correlations.resize(self.correlations.len().max(last + 1), 0.0);
        }
        for [sum, weight] in company.into_values() {
            self.strengths.push(if weight > 0.0 { sum / weight } else { 0.0 });
            self.variances.push(NEWCOMER);
            self.days.push(today);
        }
    }

    /// Each partner's variance, and their covariance.
    fn doubt(&self, partnership: u32) -> ([f64; 2], f64) {
        let players = self.history.partnerships[partnership as usize];
        let [one, other] =
            players.map(|own| *self.variances.get(own as usize).unwrap_or(&NEWCOMER));
        ([one, other], self.correlations[partnership as usize] * (one * other).sqrt())
    }

    fn foretell(&self, night: &Evidence) -> Forecast {
        let mut strengths = Vec::new();
        let level = night.strengths(&self.strengths, &mut strengths);
        let lead = |[ns, ew]: [u32; 2]| strengths[ns as usize] - strengths[ew as usize];
        let mut pairs = vec![PairForecast::default(); night.pairs.len()];
        for (stretch, rows) in night.compared() {
            let boards: f64 = rows.iter().map(|row| f64::from(row.boards)).sum();
            let leads: f64 = rows.iter().map(|row| f64::from(row.boards) * lead(row.pairs)).sum();
            for row in rows {
                for (pair, sign) in row.pairs.into_iter().zip([1.0, -1.0]) {
                    let own = &mut pairs[pair as usize];
                    let stretched = stretch * f64::from(row.boards);
                    own.boards += f64::from(row.boards);
                    own.weight += f64::from(row.weight);
                    own.expected += sign * stretched * (lead(row.pairs) - leads / boards);
                    own.scored += sign * stretched * f64::from(row.score);
                    own.stretch += stretched;
                }
            }
        }
        for (pair, own) in night.pairs.iter().zip(&mut pairs).filter(|(_, own)| own.boards > 0.0) {
            own.expected /= own.boards;
            own.scored /= own.boards;
            own.stretch /= own.boards;
            let ([one, other], both) = self.doubt(pair.partnership);
            own.variance =
                own.stretch * (LUCK * LUCK / own.boards + (one + other + 2.0 * both) / 4.0);
        }
        let before = |player: u32| *self.strengths.get(player as usize).unwrap_or(&level);
        Forecast {
            level,
            before: night.members.iter().map(|own| before(own.player)).collect(),
            pairs,
        }
    }

    fn refit(&mut self, nights: &[Evidence], fitted: &mut [f64]) -> Result<(), FitError> {
        let fitted = &mut fitted[..self.strengths.len()];
        let fit = Fit::new(nights, fitted.len());
        fit.solve(fitted, TOLERANCE)?;
        // Whom each has met is known only for the last day, which must not change an earlier forecast.
        let groups = Groups::of(&fit, &self.history.players, |_| true);
        let averages = groups.means(fitted);
        let centred =
            fitted.iter().zip(&groups.leaders).map(|(own, &leader)| own - averages[leader]);
        self.strengths = centred.collect();
        let partnerships = &self.history.partnerships[..self.correlations.len()];
        let estimate = uncertainty::by_partnerships(&fit, partnerships);
        (self.variances, self.correlations) = (estimate.variances, estimate.correlations);
        self.days.fill(nights[nights.len() - 1].day);
        Ok(())
    }

    /// A step of a Kalman filter that knows no covariance but that of partners.
    fn step(&mut self, day: &[Evidence], forecasts: &[Forecast]) {
        // By partnership: the precision of its day's surprise, and that times the surprise.
        let mut surprises = BTreeMap::<u32, [f64; 2]>::new();
        for (night, forecast) in day.iter().zip(forecasts) {
            for (pair, own) in forecast.played(night) {
                let precision = own.weight / (LUCK * LUCK * own.stretch);
                let sum = surprises.entry(pair.partnership).or_default();
                *sum = [sum[0] + precision, sum[1] + precision * (own.scored - own.expected)];
            }
        }
        // The same by player.
        let mut lessons = BTreeMap::<u32, [f64; 2]>::new();
        for (partnership, [precision, pull]) in surprises {
            let (variances, both) = self.doubt(partnership);
            let with_pair = variances.map(|own| (own + both) / 2.0);
            let total = 1.0 / precision + (with_pair[0] + with_pair[1]) / 2.0;
            let players = self.history.partnerships[partnership as usize];
            let is_one = players[0] == players[1];
            for own in (usize::from(is_one)..2).filter(|&own| players[own] != NOBODY) {
                let slope = with_pair[own] / variances[own];
                let noise = total - slope * with_pair[own];
                let sum = lessons.entry(players[own]).or_default();
                *sum = [sum[0] + slope * slope / noise, sum[1] + slope * pull / precision / noise];
            }
            let [one, other] = [0, 1].map(|own| variances[own] - with_pair[own].powi(2) / total);
            let both = both - with_pair[0] * with_pair[1] / total;
            self.correlations[partnership as usize] =
                (both / (one * other).sqrt()).clamp(-1.0, 1.0);
        }
        for (player, [precision, pull]) in lessons {
            let variance = &mut self.variances[player as usize];
            *variance = 1.0 / (1.0 / *variance + precision);
            self.strengths[player as usize] += *variance * pull;
        }
    }

    /// `width` multiplies the variances of the scores.
    fn report(&self, night: &Evidence, forecast: &Forecast, width: f64) -> RatedNight {
        let member = |place: u32| {
            let player = night.members[place as usize].player as usize;
            Some(Member {
                player: *self.history.players.get(player)?,
                before: percentage(AVERAGE + forecast.before[place as usize]),
                after: percentage(AVERAGE + self.strengths[player]),
                uncertainty: rounded(self.variances[player].sqrt()),
            })
        };
        let pairs = forecast.played(night).map(|(pair, own)| {
            let mut members = Vec::from_iter(pair.members.into_iter().filter_map(member));
            members.dedup_by_key(|member| member.player);
            let figures = Figures {
                boards: pair.boards,
                expected: percentage(AVERAGE + own.expected),
                deviation: rounded((width * own.variance).sqrt()),
                actual: percentage(AVERAGE + pair.actual),
            };
            PairNight { members, figures }
        });
        let strength = percentage(AVERAGE + forecast.level);
        RatedNight { id: night.id, day: night.day, strength, pairs: pairs.collect() }
    }
}
