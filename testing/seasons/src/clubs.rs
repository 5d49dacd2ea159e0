//! Simulated clubs. A table's score is the difference between its pairs' skill, plus luck, and the
//! boards are then scored as any others are.

use gps_bridge::{BySeat, Method, Score};
use gps_ids::PlayerId;
use gps_rating::{Board, Line, Night};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use time::{Date, Duration, Month};

/// With this, a pair that is a point better beats another table's score 1% more often.
const LUCK_A_POINT: f64 = 0.035_45;
/// The standard deviation of a score at the table. It gives cross-IMPs their usual spread, near 5.
const SCORE_SPREAD: f64 = 270.0;
/// The standard deviation of a pair's form on a night, which the rating does not model.
const FORM: f64 = 1.5;
/// The members who belong to each night of the week, and the tables that they fill.
const MEMBERS: usize = 40;
const TABLES: usize = 8;
const BOARDS_A_ROUND: usize = 3;

/// How a club with two nights a week differs from the plainest.
#[derive(Clone, Copy)]
pub struct Club {
    pub name: &'static str,
    pub weeks: usize,
    /// The standard deviation of skill among the members of one night.
    pub spread: f64,
    /// How much better one night's members are than the other's.
    pub gap: f64,
    /// How many come to each night from the other.
    pub visitors: usize,
    /// How often a member plays with their regular partner.
    pub loyalty: f64,
    /// How many members are replaced each week by newcomers, who are 3 points weaker.
    pub newcomers: usize,
    /// What the first member gains over the weeks.
    pub improvement: f64,
    /// How the weaker night is scored. The other is at matchpoints.
    pub method: Method,
}

/// A spread of 7 is about that of the real season which the constants were chosen on.
pub const PLAIN: Club = Club {
    name: "Two equal nights",
    weeks: 52,
    spread: 7.0,
    gap: 0.0,
    visitors: 2,
    loyalty: 0.0,
    newcomers: 0,
    improvement: 0.0,
    method: Method::Matchpoints,
};
pub const STRONG_AND_WEAK: Club =
    Club { name: "A strong and a weak night", spread: 5.0, gap: 10.0, ..PLAIN };
pub const FIXED: Club =
    Club { name: "Partnerships fixed 4 nights in 5", loyalty: 0.8, ..STRONG_AND_WEAK };
pub const NEWCOMERS: Club = Club { name: "A newcomer every week", newcomers: 1, ..STRONG_AND_WEAK };
pub const IMPROVER: Club =
    Club { name: "Someone gains 10 points", improvement: 10.0, ..STRONG_AND_WEAK };
pub const IMPS: Club =
    Club { name: "The weak night at IMPs", method: Method::CrossImps, ..STRONG_AND_WEAK };
pub const CLOSE: Club = Club {
    name: "Closer in skill, with more visitors",
    spread: 4.0,
    gap: 8.0,
    visitors: 4,
    ..PLAIN
};
/// All but the first have a strong and a weak night.
pub const ALL: [Club; 7] = [PLAIN, STRONG_AND_WEAK, FIXED, NEWCOMERS, IMPROVER, IMPS, CLOSE];

/// A club's nights, and each player's skill at the end. Ids are places in `skills`.
pub struct Simulated {
    pub nights: Vec<Night>,
    pub skills: Vec<f64>,
}

impl Club {
    pub fn simulate(&self, seed: u64) -> Simulated {
        let mut chance = Chance::new(seed);
        let level = |night: usize| self.gap * (0.5 - night as f64);
        let skill = |member| level(member / MEMBERS) + self.spread * chance.normal();
        let mut skills = Vec::from_iter((0..2 * MEMBERS).map(skill));
        // Regular partners are neighbours in a roll.
        let mut rolls = [0, 1].map(|night| Vec::from_iter(night * MEMBERS..(night + 1) * MEMBERS));
        let mut nights = Vec::new();
        for week in 0..self.weeks {
            skills[0] += self.improvement / self.weeks as f64;
            for _ in 0..self.newcomers {
                rolls[week % 2][chance.0.random_range(1..MEMBERS)] = skills.len();
                skills.push(level(week % 2) - 3.0 + self.spread * chance.normal());
            }
            for (night, method) in [Method::Matchpoints, self.method].into_iter().enumerate() {
                let mut pairs = chance.pairs(&rolls[night], self.loyalty);
                pairs.truncate(2 * TABLES - self.visitors / 2);
                let visitors = chance.pairs(&rolls[1 - night][MEMBERS - 12..], self.loyalty);
                pairs.extend(&visitors[..self.visitors / 2]);
                chance.shuffle(&mut pairs);
                let boards = chance.mitchell(&pairs, &skills, method, BOARDS_A_ROUND);
                let (id, day) = (nights.len() as i64, day(7 * week + 2 * night));
                nights.push(Night::of_boards(id, day, boards));
            }
        }
        Simulated { nights, skills }
    }
}

/// So many days after the first of every simulation.
pub fn day(number: usize) -> Date {
    let first = Date::from_calendar_date(2024, Month::January, 2).expect("a date");
    first + Duration::days(number as i64)
}

/// Seeded luck.
pub struct Chance(StdRng);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    /// By the Box–Muller transform.
    pub fn normal(&mut self) -> f64 {
        let (radius, turn): (f64, f64) = (self.0.random(), self.0.random());
        (-2.0 * (1.0 - radius).ln()).sqrt() * (std::f64::consts::TAU * turn).cos()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// Pairs off a roll in a random order. Neighbours stay together with the given chance.
    pub fn pairs(&mut self, roll: &[usize], loyalty: f64) -> Vec<[usize; 2]> {
        let neighbours = roll.as_chunks::<2>().0.iter().copied();
        let (mut pairs, parted): (Vec<_>, Vec<_>) =
            neighbours.partition(|_| self.0.random_bool(loyalty));
        let mut single = parted.into_flattened();
        self.shuffle(&mut single);
        pairs.extend(single.as_chunks::<2>().0);
        self.shuffle(&mut pairs);
        pairs
    }

    /// The travellers of a night on which every North-South pair meets every East-West pair.
    pub fn mitchell(
        &mut self,
        pairs: &[[usize; 2]],
        skills: &[f64],
        method: Method,
        boards_a_round: usize,
    ) -> Vec<Board> {
        let tables = pairs.len() / 2;
        let strength = |&[a, b]: &[usize; 2]| (skills[a] + skills[b]) / 2.0 + FORM * self.normal();
        let strengths = Vec::from_iter(pairs.iter().map(strength));
        let board = |number: usize| {
            let line = |ns: usize| {
                let ew = tables + (ns + number / boards_a_round) % tables;
                self.line([pairs[ns], pairs[ew]], strengths[ns] - strengths[ew])
            };
            Board { method, field: tables as u32, lines: (0..tables).map(line).collect() }
        };
        (0..tables * boards_a_round).map(board).collect()
    }

    /// A result at a table where North-South are better by `lead`.
    pub fn line(&mut self, [[north, south], [east, west]]: [[usize; 2]; 2], lead: f64) -> Line {
        let score = SCORE_SPREAD * (LUCK_A_POINT * lead + self.normal());
        let players = [north, east, south, west].map(|player| Some(PlayerId(player as i64)));
        Line::new(BySeat(players), Score::Real((score / 10.0).round() as i32 * 10))
    }
}
