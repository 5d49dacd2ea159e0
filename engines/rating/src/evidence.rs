//! A night, boiled down to what the fit needs. Scores here are percentages above average.

use std::collections::HashMap;
use std::iter::once;

use gps_bridge::{Award, BySide, Comparison, Method, Points, Score, Side};
use gps_ids::PlayerId;
use time::Date;

use crate::constants::{MOST_BOARDS, PERCENT_AN_IMP, USUAL_BOARDS};
use crate::{Board, Line, Night, Ranked};

/// The first of a night's members stands for anyone who is not named, and its first pair for two such.
pub(crate) const UNNAMED: u32 = 0;
/// The number of that member among all players.
pub(crate) const NOBODY: u32 = u32::MAX;

pub(crate) struct Evidence {
    pub(crate) id: i64,
    pub(crate) day: Date,
    pub(crate) is_one_field: bool,
    pub(crate) has_travellers: bool,
    pub(crate) members: Vec<Member>,
    pub(crate) pairs: Vec<Pair>,
    /// The rows of each comparison in turn.
    pub(crate) rows: Vec<Row>,
    pub(crate) comparisons: Vec<Compared>,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    /// Their number among all players.
    pub(crate) player: u32,
    /// Their boards, after repeats are discounted.
    pub(crate) weight: f64,
    /// Their part of the night's weight.
    pub(crate) share: f64,
}

#[derive(Default)]
pub(crate) struct Pair {
    /// Places among the night's members.
    pub(crate) members: [u32; 2],
    /// Its number among all partnerships.
    pub(crate) partnership: u32,
    /// Its boards and its mean as a ranking has them, with artificial scores.
    pub(crate) boards: u32,
    pub(crate) actual: f64,
}

/// What one pair scored against another on the boards of a comparison. In a ranking, the other is unnamed.
pub(crate) struct Row {
    /// Places among the night's pairs, North-South first.
    pub(crate) pairs: [u32; 2],
    /// The boards, times the tables for a row of unnamed pairs.
    pub(crate) boards: f32,
    /// The same, after repeats are discounted.
    pub(crate) weight: f32,
    /// North-South's mean, without the comparison's stretch.
    pub(crate) score: f32,
}

/// Boards that were played by just the same tables, or else the pairs of one ranking.
pub(crate) struct Compared {
    pub(crate) rows: u32,
    /// A table is compared with the others and not with itself, which stretches its lead over the
    /// mean of all n by n / (n − 1).
    pub(crate) stretch: f32,
}

impl Evidence {
    /// `None` if no score of a named player can be compared with another. `number` numbers a player.
    pub(crate) fn of(night: &Night, number: &mut dyn FnMut(PlayerId) -> u32) -> Option<Self> {
        let mut draft = Draft::new();
        night.boards.iter().for_each(|board| draft.add_board(board));
        if night.boards.is_empty() {
            for direction in [None, Some(Side::NorthSouth), Some(Side::EastWest)] {
                let half = night.ranking.iter().filter(|pair| pair.direction == direction);
                draft.add_ranking(&Vec::from_iter(half));
            }
        }
        let has_names = |rows: &Vec<Sum>| rows.iter().any(|row| row.pairs != [UNNAMED; 2]);
        draft
            .comparisons
            .iter()
            .any(|(_, rows)| has_names(rows))
            .then(|| draft.finish(night, number))
    }

    /// The rows of each comparison, with its stretch.
    pub(crate) fn compared(&self) -> impl Iterator<Item = (f64, &[Row])> {
        let mut rest = &self.rows[..];
        self.comparisons.iter().map(move |comparison| {
            let own;
            (own, rest) = rest.split_at(comparison.rows as usize);
            (comparison.stretch.into(), own)
        })
    }

    pub(crate) fn named(&self) -> &[Member] {
        &self.members[1..]
    }

    /// A pair's numbers among all players, of which one or both may be [`NOBODY`].
    pub(crate) fn players(&self, pair: &Pair) -> [u32; 2] {
        pair.members.map(|member| self.members[member as usize].player)
    }

    /// The mean strength of the night's players.
    pub(crate) fn level(&self, strengths: &[f64]) -> f64 {
        self.named().iter().map(|own| own.share * strengths[own.player as usize]).sum()
    }

    /// Fills `of_pairs` with the strength of each pair, and returns the night's level.
    pub(crate) fn strengths(&self, of_players: &[f64], of_pairs: &mut Vec<f64>) -> f64 {
        let level = self.level(of_players);
        let of = |player: u32| of_players.get(player as usize).copied().unwrap_or(level);
        of_pairs.clear();
        of_pairs.extend(self.pairs.iter().map(|pair| {
            let [one, other] = self.players(pair);
            (of(one) + of(other)) / 2.0
        }));
        level
    }

    /// Gives each member the weight of their rows.
    pub(crate) fn weigh_members(&mut self) {
        for row in &self.rows {
            for member in row.pairs.into_iter().flat_map(|pair| self.pairs[pair as usize].members) {
                self.members[member as usize].weight += f64::from(row.weight);
            }
        }
        let total: f64 = self.named().iter().map(|member| member.weight).sum();
        self.members[1..].iter_mut().for_each(|member| member.share = member.weight / total);
    }
}

/// A row while it is added up. Integers make the order of the boards of no account.
#[derive(Clone, Copy)]
struct Sum {
    pairs: [u32; 2],
    boards: i64,
    units: i128,
}

/// A pair's points as a ranking counts them.
#[derive(Default)]
struct Card {
    boards: u32,
    units: i128,
    /// Its average-minuses and average-pluses at matchpoints, which are among its boards.
    awards: [u32; 2],
}

/// What makes boards one comparison: the tables that their stretch is for, and who met at how many.
type Tables = (u32, Vec<([u32; 2], i64)>);

struct Draft {
    members: Vec<PlayerId>,
    member_places: HashMap<PlayerId, u32>,
    pairs: Vec<([u32; 2], Card)>,
    pair_places: HashMap<[Option<PlayerId>; 2], u32>,
    /// Each with its stretch.
    comparisons: Vec<(f64, Vec<Sum>)>,
    comparison_places: HashMap<Tables, usize>,
}

impl Draft {
    fn new() -> Self {
        Self {
            members: Vec::new(),
            member_places: HashMap::new(),
            pairs: vec![([UNNAMED; 2], Card::default())],
            pair_places: HashMap::from([([None; 2], UNNAMED)]),
            comparisons: Vec::new(),
            comparison_places: HashMap::new(),
        }
    }

    fn pair(&mut self, [one, other]: [Option<PlayerId>; 2]) -> u32 {
        *self.pair_places.entry([one.min(other), one.max(other)]).or_insert_with(|| {
            let mut place = |player| {
                *self.member_places.entry(player).or_insert_with(|| {
                    self.members.push(player);
                    self.members.len() as u32
                })
            };
            let members = [one, other].map(|player| player.map_or(UNNAMED, &mut place));
            self.pairs.push((members, Card::default()));
            self.pairs.len() as u32 - 1
        })
    }

    fn add_board(&mut self, Board { method, field, lines }: &Board) {
        let scores = lines.iter().map(|line| (line.score, line.ruling.as_deref(), line.tables));
        let points =
            Comparison::new(*method).in_field(*field).ruled_points(&Vec::from_iter(scores));
        let mut rows = Vec::with_capacity(lines.len());
        let mut unnamed = Sum { pairs: [UNNAMED; 2], boards: 0, units: 0 };
        for (line, points) in lines.iter().zip(points) {
            let Some(points) = points else { continue };
            let points = after_desertion(line, points, *method);
            let pairs = Side::ALL.map(|side| self.pair(side.seats().map(|at| line.players[at])));
            let units = points.0.map(|points| above_average(points, *method));
            for side in [0, 1] {
                let award = awards(line, *method).map(|awards| awards.0[side]);
                self.pairs[pairs[side] as usize].1.add(units[side], 1, award);
            }
            // An artificial score says nothing of how anyone played.
            if line.score.real().is_some() {
                let (units, is_named) = ((units[0] - units[1]) / 2, pairs != unnamed.pairs);
                rows.extend(is_named.then_some(Sum { pairs, boards: 1, units }));
                let others = i64::from(line.tables) - i64::from(is_named);
                unnamed.boards += others;
                unnamed.units += units * i128::from(others);
            }
        }
        rows.extend((unnamed.boards > 0).then_some(unnamed));
        if rows.len() < 2 {
            return;
        }
        rows.sort_unstable_by_key(|row| row.pairs);
        let played: i64 = rows.iter().map(|row| row.boards).sum();
        let played = u32::try_from(played).unwrap_or(u32::MAX);
        let tables = match method {
            // Neuberg's formula stretches a short board as if it were a full one.
            Method::Matchpoints => played.max(*field),
            Method::CrossImps => played,
            // A Butler datum has the table's own score in it.
            _ => u32::MAX,
        };
        let key = (tables, Vec::from_iter(rows.iter().map(|row| (row.pairs, row.boards))));
        let place = *self.comparison_places.entry(key).or_insert(self.comparisons.len());
        match self.comparisons.get_mut(place) {
            None => self.comparisons.push((stretch(tables), rows)),
            Some((_, sums)) => sums.iter_mut().zip(rows).for_each(|(sum, row)| {
                sum.boards += row.boards;
                sum.units += row.units;
            }),
        }
    }

    fn add_ranking(&mut self, ranking: &[&Ranked]) {
        if ranking.len() < 2 {
            return;
        }
        let rows = Vec::from_iter(ranking.iter().map(|ranked| {
            let pair = self.pair(ranked.players);
            let boards = ranked.boards.filter(|&boards| boards > 0).unwrap_or(USUAL_BOARDS);
            let (boards, most) = (boards.min(MOST_BOARDS), i128::from(50 * Points::UNIT));
            let units = above_average(ranked.figure, ranked.method).clamp(-most, most);
            let units = units * i128::from(boards);
            self.pairs[pair as usize].1.add(units, boards, None);
            Sum { pairs: [pair, UNNAMED], boards: boards.into(), units }
        }));
        self.comparisons.push((stretch(rows.len() as u32), rows));
    }

    fn finish(self, night: &Night, number: &mut dyn FnMut(PlayerId) -> u32) -> Evidence {
        let players = once(NOBODY).chain(self.members.into_iter().map(number));
        let pairs = self.pairs.iter().map(|(members, card)| Pair {
            members: *members,
            partnership: 0,
            boards: card.boards,
            actual: card.mean(),
        });
        let mut rows = Vec::with_capacity(self.comparisons.iter().map(|(_, own)| own.len()).sum());
        for (stretch, sums) in &self.comparisons {
            rows.extend(sums.iter().map(|&Sum { pairs, boards, units }| Row {
                pairs,
                boards: boards as f32,
                weight: boards as f32,
                score: (percent(units) / boards as f64 / stretch) as f32,
            }));
        }
        let comparisons = (self.comparisons.iter())
            .map(|(stretch, rows)| Compared { rows: rows.len() as u32, stretch: *stretch as f32 });
        Evidence {
            id: night.id,
            day: night.day,
            is_one_field: night.is_one_field,
            has_travellers: !night.boards.is_empty(),
            members: players.map(|player| Member { player, weight: 0.0, share: 0.0 }).collect(),
            pairs: pairs.collect(),
            rows,
            comparisons: comparisons.collect(),
        }
    }
}

impl Card {
    fn add(&mut self, units: i128, boards: u32, award: Option<Award>) {
        self.boards = self.boards.saturating_add(boards);
        self.units += units;
        self.awards[0] += u32::from(award == Some(Award::AverageMinus));
        self.awards[1] += u32::from(award == Some(Award::AveragePlus));
    }

    /// Law 12C2: average-plus is at least the mean of the other boards, and average-minus at most.
    fn mean(&self) -> f64 {
        let (boards, [minuses, pluses]) = (f64::from(self.boards), self.awards.map(f64::from));
        let others = percent(self.units) - 10.0 * (pluses - minuses);
        let mean = others / (boards - pluses - minuses).max(1.0);
        (others + pluses * mean.max(10.0) + minuses * mean.min(-10.0)) / boards.max(1.0)
    }
}

fn awards(line: &Line, method: Method) -> Option<BySide<Award>> {
    match line.score {
        Score::Artificial(awards) if method == Method::Matchpoints && line.ruling.is_none() => {
            Some(awards)
        }
        _ => None,
    }
}

/// Leaving a bad board must not pay, so a side that left gets at most average-minus.
fn after_desertion(line: &Line, points: BySide<Points>, method: Method) -> BySide<Points> {
    let limit = |side: Side| match line.deserted[side] {
        true => points[side].min(Award::AverageMinus.points(method)),
        false => points[side].max(Award::AveragePlus.points(method)),
    };
    if line.deserted.0.contains(&true) { BySide(Side::ALL.map(limit)) } else { points }
}

/// In the units of [`Points`].
fn above_average(points: Points, method: Method) -> i128 {
    match method {
        Method::Matchpoints => i128::from(points.units()) - i128::from(50 * Points::UNIT),
        _ => i128::from(points.units()) * i128::from(PERCENT_AN_IMP),
    }
}

fn percent(units: i128) -> f64 {
    units as f64 / Points::UNIT as f64
}

fn stretch(tables: u32) -> f64 {
    f64::from(tables) / f64::from(tables - 1)
}
