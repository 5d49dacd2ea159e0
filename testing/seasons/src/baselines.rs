//! Simpler ratings. Each sees a night as its pairs' percentages, and the tables where they met.

use std::collections::{BTreeMap, HashMap};

use gps_bridge::{Comparison, Method, Points, Side};
use gps_ids::PlayerId;
use gps_rating::Night;
use gps_rating::constants::{AVERAGE, PERCENT_AN_IMP, USUAL_BOARDS};
use time::Date;

pub type Pair = [PlayerId; 2];

/// What a pair scored against another over some boards. In a ranking, the opponents are unknown.
pub struct Meeting {
    pub pair: Pair,
    pub opponents: Option<Pair>,
    /// The half of a ranking with two winners.
    pub direction: Option<Side>,
    pub boards: f64,
    pub percent: f64,
}

/// A night's meetings between pairs that are named in full, from each side's point of view.
pub fn meetings(night: &Night) -> Vec<Meeting> {
    let pair = |[one, other]: [Option<PlayerId>; 2]| Some([one?.min(other?), one?.max(other?)]);
    let percent = |points: Points, method| match method {
        Method::Matchpoints => points.to_f64(),
        _ => AVERAGE + PERCENT_AN_IMP as f64 * points.to_f64(),
    };
    let mut sums = BTreeMap::<_, (f64, f64)>::new();
    for board in &night.boards {
        let scores = Vec::from_iter(board.lines.iter().map(|line| (line.score, line.tables)));
        let points = Comparison::new(board.method).in_field(board.field).points(&scores);
        for (line, points) in board.lines.iter().zip(points) {
            let pairs = Side::ALL.map(|side| pair(side.seats().map(|seat| line.players[seat])));
            for side in [0, 1] {
                let Some((own, points)) = pairs[side].zip(points) else { continue };
                let sum = sums.entry((own, pairs[1 - side])).or_default();
                *sum = (sum.0 + 1.0, sum.1 + percent(points.0[side], board.method));
            }
        }
    }
    let met = sums.into_iter().map(|((pair, opponents), (boards, total))| Meeting {
        pair,
        opponents,
        direction: None,
        boards,
        percent: total / boards,
    });
    let ranked = night.ranking.iter().filter_map(|own| {
        Some(Meeting {
            pair: pair(own.players)?,
            opponents: None,
            direction: own.direction,
            boards: own.boards.unwrap_or(USUAL_BOARDS).into(),
            percent: percent(own.figure, own.method),
        })
    });
    met.chain(ranked).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Everyone scores 50%.
    Constant,
    /// The mean of a player's boards.
    Average,
    /// OKbridge's. A pair is expected to take its share of the four ratings at the table, and a
    /// rating is the fading mean of the values that would have made that so.
    Lehman,
    /// After the English Bridge Union's grades. Par is 50, plus the pair's mean grade, less the
    /// field's. A grade is the mean over 2,000 boards, the newer counting more, of the grade that
    /// would have made par right.
    NgsLike,
}

/// Lehman's and the NGS-like ratings start at 50, as if from so many boards.
const STARTING_BOARDS: f64 = 48.0;
/// What is left of a board's weight in Lehman's rating after a week.
const LEHMAN_FADING: f64 = 0.98;
const NGS_BOARDS: f64 = 2000.0;

/// One value of a player's, over some boards.
struct Value {
    day: Date,
    boards: f64,
    value: f64,
}

pub struct Baseline {
    kind: Kind,
    values: HashMap<PlayerId, Vec<Value>>,
    ratings: HashMap<PlayerId, f64>,
}

impl Baseline {
    pub fn new(kind: Kind) -> Self {
        Self { kind, values: HashMap::new(), ratings: HashMap::new() }
    }

    pub fn rating(&self, player: PlayerId) -> f64 {
        self.ratings.get(&player).copied().unwrap_or(AVERAGE)
    }

    fn mean(&self, [one, other]: Pair) -> f64 {
        (self.rating(one) + self.rating(other)) / 2.0
    }

    /// The mean rating that each meeting's pair is measured against.
    fn opposition(&self, night: &[Meeting]) -> Vec<f64> {
        let field = |direction| {
            let field = night.iter().filter(|other| other.direction == direction);
            mean(field.map(|other| (other.boards, self.mean(other.pair))))
        };
        let fields = [None, Some(Side::NorthSouth), Some(Side::EastWest)].map(field);
        let against = |own: &Meeting| match own.opponents {
            Some(opponents) if self.kind == Kind::Lehman => self.mean(opponents),
            _ => fields[own.direction.map_or(0, |side| 1 + side as usize)],
        };
        night.iter().map(against).collect()
    }

    /// The percentage that it expects of each meeting.
    pub fn expect(&self, night: &[Meeting]) -> Vec<f64> {
        let expected = night.iter().zip(self.opposition(night)).map(|(meeting, against)| {
            let own = self.mean(meeting.pair);
            match self.kind {
                Kind::Constant => AVERAGE,
                Kind::Average => own,
                Kind::Lehman => 100.0 * own / (own + against),
                Kind::NgsLike => AVERAGE + own - against,
            }
        });
        expected.collect()
    }

    /// Takes in the nights of one day.
    pub fn learn(&mut self, day: Date, nights: &[Vec<Meeting>]) {
        for night in nights {
            for (meeting, against) in night.iter().zip(self.opposition(night)) {
                for player in meeting.pair {
                    let (rating, pair) = (self.rating(player), self.mean(meeting.pair));
                    let value = match self.kind {
                        Kind::Constant => AVERAGE,
                        Kind::Average => meeting.percent,
                        Kind::Lehman => lehman_value(meeting.percent, rating, pair, against),
                        Kind::NgsLike => rating + meeting.percent - (AVERAGE + pair - against),
                    };
                    let start = Value { day, boards: STARTING_BOARDS, value: AVERAGE };
                    let start = Vec::from_iter((self.kind != Kind::Average).then_some(start));
                    let values = self.values.entry(player).or_insert(start);
                    match values[..] {
                        [_, .., ref mut last] if last.day == day => {
                            last.value = mean([(last.boards, last.value), (meeting.boards, value)]);
                            last.boards += meeting.boards;
                        }
                        _ => values.push(Value { day, boards: meeting.boards, value }),
                    }
                }
            }
        }
        for (&player, values) in &self.values {
            let mut newer = 0.0;
            let weighted = values.iter().rev().map(|own| {
                let weight = match self.kind {
                    Kind::Lehman => LEHMAN_FADING.powi((day - own.day).whole_weeks() as i32),
                    Kind::NgsLike => (1.0 - newer / NGS_BOARDS).max(0.0),
                    Kind::Constant | Kind::Average => 1.0,
                };
                newer += own.boards;
                (weight * own.boards, own.value)
            });
            self.ratings.insert(player, mean(weighted));
        }
    }
}

/// The share taken, times the sum of the four ratings, times the player's part of the pair's.
/// `pair` and `against` are the two sides' mean ratings.
pub fn lehman_value(percent: f64, rating: f64, pair: f64, against: f64) -> f64 {
    percent / 100.0 * (pair + against) * rating / pair
}

/// Of values that each follow their weight.
pub fn mean(weighted: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let add = |(weights, sum), (weight, value)| (weights + weight, sum + weight * value);
    let (weights, sum): (f64, f64) = weighted.into_iter().fold((0.0, 0.0), add);
    sum / weights
}
