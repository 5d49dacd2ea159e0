//! Saying where our ranking differs from the one in the file, and why.

use std::collections::HashSet;

use gps_bridge::{Method, Points, Total};

use super::{Entrants, Standing, Tally};
use crate::{Event, Kind};

/// A pair that we rank, and what the file says of it.
#[derive(Clone, Copy)]
struct Compared {
    pair: usize,
    rank: usize,
    mean: f64,
    their_rank: Option<u32>,
    their_figure: Option<f64>,
}

/// The pairs whose figures differ, the furthest first, and those whose ranks do.
struct Differing {
    figures: Vec<Compared>,
    ranks: Vec<Compared>,
    /// How many pairs have a figure to compare.
    compared: usize,
}

impl Differing {
    fn is_empty(&self) -> bool {
        self.figures.is_empty() && self.ranks.is_empty()
    }
}

impl Event {
    /// Sentences that say where a tally's ranking differs from the file's own, and why if that can be told.
    ///
    /// There are none where the file agrees as far as it prints, or was scored by another method.
    pub fn differences(&self, method: Method, tally: &Tally) -> Vec<String> {
        if self.method != Some(method) || self.kind == Kind::Teams {
            return Vec::new();
        }
        let differing = self.differing(method, &tally.ranking);
        if differing.is_empty() {
            return Vec::new();
        }
        let (noun, unit, what) = (
            if self.kind == Kind::Individual { "player" } else { "pair" },
            if method == Method::Matchpoints { "%" } else { " IMPs a board" },
            if method == Method::Matchpoints { "percentages" } else { "IMPs" },
        );
        let sentence = |what, pairs: &[Compared], tell: &dyn Fn(&Compared) -> String| {
            let count = pairs.len();
            let some = pairs
                .iter()
                .take(2)
                .map(|own| format!("{} {}", self.called(own.pair, noun), tell(own)));
            let (plural, some) =
                (if count == 1 { "" } else { "s" }, Vec::from_iter(some).join("; "));
            (count > 0).then(|| {
                format!("Our {what} differ from the file's for {count} {noun}{plural}: {some}.")
            })
        };
        let figures = sentence(what, &differing.figures, &|own| {
            let theirs = own.their_figure.unwrap_or_default();
            format!("has {:.2}{unit} here and {theirs:.2}{unit} in the file", own.mean)
        });
        let ranks = sentence("ranks", &differing.ranks, &|own| {
            format!("is ranked {} here and {} in the file", own.rank, own.their_rank.unwrap_or(0))
        });
        let reason = self.reason(method, tally, &differing).map(str::to_owned);
        [figures, ranks, reason].into_iter().flatten().collect()
    }

    fn called(&self, pair: usize, noun: &str) -> String {
        let pair = &self.pairs[pair];
        let names =
            pair.members.iter().filter_map(|&who| Some(self.people.get(who)?.name.as_str()));
        match Vec::from_iter(names).join(" & ") {
            names if names.is_empty() => format!("{noun} {}", pair.id),
            names if pair.is_known_by_names(&self.people) => names,
            names => format!("{noun} {} ({names})", pair.id),
        }
    }

    fn differing(&self, method: Method, ranking: &[Standing]) -> Differing {
        let most_boards = ranking.iter().map(|own| own.total.boards).fold(1, i32::max);
        let compared = ranking.iter().filter_map(|&Standing { rank, pair, total }| {
            let published = &self.pairs.get(pair)?.published;
            let mean = total.mean();
            // Some programs scale the IMPs of a pair that sat out up to a total for all the boards.
            let share = f64::from(total.boards) / f64::from(most_boards);
            let their_figure = published.figure.map(Points::to_f64).map(|figure| {
                let is_scaled = (figure * share - mean).abs() < (figure - mean).abs();
                if is_scaled && method != Method::Matchpoints { figure * share } else { figure }
            });
            Some(Compared { pair, rank, mean, their_rank: published.rank, their_figure })
        });
        let mut all = Vec::from_iter(compared);
        if method == Method::CrossImps {
            rescale(&mut all);
        }
        let precision = precision(all.iter().filter_map(|own| own.their_figure));
        let error =
            |own: &Compared| own.their_figure.map_or(0.0, |figure| (figure - own.mean).abs());
        let mut figures = Vec::from_iter(all.iter().copied().filter(|own| error(own) > precision));
        figures.sort_by(|a, b| error(b).total_cmp(&error(a)));
        let compared = all.iter().filter(|own| own.their_figure.is_some()).count();

        all.retain(|own| own.their_rank.is_some());
        let has_no_figures = self.is_ranking_only() && compared == 0;
        let direction = |own: &Compared| self.pairs[own.pair].direction;
        let fields = all.chunk_by(|a, b| direction(a) == direction(b)).filter(|_| !has_no_figures);
        let ranks = fields.flat_map(|field| misplaced(field, precision)).collect();
        Differing { figures, ranks, compared }
    }

    /// Scores the event as other programs do, until it agrees with the file.
    fn reason(&self, method: Method, tally: &Tally, differing: &Differing) -> Option<&'static str> {
        let agrees = |totals| self.differing(method, &self.rank(totals)).is_empty();
        let scored =
            |method, neuberg, by_law| self.totals(method, &self.points(method, neuberg), by_law);
        let is_matchpoints = method == Method::Matchpoints;
        let mut winners = HashSet::new();
        let firsts = tally.ranking.iter().filter_map(|own| self.pairs.get(own.pair));
        let mut firsts = firsts.filter(|pair| pair.published.rank == Some(1));
        let has_several_winners = firsts.any(|pair| !winners.insert(pair.direction));
        Some(match method {
            _ if self.is_ranking_only() => {
                "We rank by the file's figures, but it may rank by section or with a handicap."
            }
            _ if is_matchpoints && agrees(scored(method, true, false)) => {
                "The file counts average-plus as 60% and average-minus as 40%, whatever a pair's other boards (Law 12C2)."
            }
            _ if is_matchpoints
                && (agrees(scored(method, false, true)) || agrees(self.by_tops())) =>
            {
                "The file does not use Neuberg's formula for boards with fewer results."
            }
            _ if is_matchpoints && agrees(scored(method, false, false)) => {
                "The file does not use Neuberg's formula, and counts average-plus as 60% and average-minus as 40%."
            }
            Method::Butler if agrees(scored(Method::UntrimmedButler, true, true)) => {
                "The file's datum is the mean of all the scores, with none trimmed."
            }
            Method::UntrimmedButler if agrees(scored(Method::Butler, true, true)) => {
                "The file's datum leaves out the highest and the lowest score."
            }
            _ if differing.figures.is_empty() && self.ranks_follow_sums(&tally.ranking) => {
                "The file ranks by total, and we by the mean a board."
            }
            _ if !is_matchpoints && self.has_award(tally, differing) => {
                "One of them has an artificial score, which we count as 3 IMPs and the file may not."
            }
            _ if has_several_winners && !differing.ranks.is_empty() => {
                "The file has several winners, so it may rank each section or direction apart."
            }
            _ if differing.figures.is_empty() && differing.compared > 0 => {
                "The figures agree, so the file's ranks may include a handicap or a carry-over."
            }
            _ if differing.figures.is_empty() => return None,
            _ if 3 * differing.figures.len() <= differing.compared => {
                "The other figures agree, so the file's totals may include a fine or an adjustment."
            }
            _ if is_handicap(&differing.figures, is_matchpoints) => {
                "The differences are in round steps, so the file's totals may include a handicap or fines."
            }
            _ if is_matchpoints && self.has_short_board() => {
                "Some boards have fewer results than others, and the file may not use Neuberg's formula for them."
            }
            _ => return None,
        })
    }

    fn has_short_board(&self) -> bool {
        self.boards.iter().zip(self.fields()).any(|(board, field)| {
            let real = board.lines.iter().filter(|line| line.score.real().is_some());
            (1..field).contains(&real.map(|line| line.tables).sum())
        })
    }

    /// Matchpoints over the sum of the boards' own tops, as if each were a mean.
    fn by_tops(&self) -> Vec<Total> {
        let mut sums = vec![(0.0, 0.0); self.pairs.len()];
        let tops = Vec::from_iter(self.boards.iter().map(|board| f64::from(board.tables()) - 1.0));
        self.shares(&Entrants::new(self), &self.points(Method::Matchpoints, false), |share| {
            let (top, sum) = (tops[share.board], &mut sums[share.entrant]);
            *sum = (sum.0 + share.points.to_f64() * top, sum.1 + top);
        });
        let mean = |(points, tops): (f64, f64)| Total {
            units: Points::from_f64(points / tops).units(),
            boards: i32::from(tops > 0.0),
        };
        sums.into_iter().map(mean).collect()
    }

    /// Whether a pair that differs has average-plus or average-minus, and no other figure differs.
    fn has_award(&self, tally: &Tally, differing: &Differing) -> bool {
        let awarded = self.other_boards(&Entrants::new(self), &tally.points);
        let awarded: HashSet<usize> = awarded.into_keys().map(|(pair, _)| pair).collect();
        let is_awarded = |own: &Compared| awarded.contains(&own.pair);
        differing.figures.iter().all(is_awarded)
            && differing.figures.iter().chain(&differing.ranks).any(is_awarded)
    }

    fn ranks_follow_sums(&self, ranking: &[Standing]) -> bool {
        let placed = ranking.iter().filter_map(|own| {
            let pair = self.pairs.get(own.pair)?;
            Some((pair.direction, std::cmp::Reverse(own.total.units), pair.published.rank?))
        });
        let mut placed = Vec::from_iter(placed);
        placed.sort_unstable();
        placed.is_sorted_by_key(|&(direction, _, rank)| (direction, rank))
    }
}

/// How far a figure may be from ours. One that was worked out from a total has the error of two
/// places, as has one whose last place was cut and not rounded.
fn precision(figures: impl Iterator<Item = f64> + Clone) -> f64 {
    let has_places = |places| {
        let scale = 10_f64.powi(places);
        figures.clone().all(|figure| (figure * scale - (figure * scale).round()).abs() < 1e-6)
    };
    match figures.clone().next() {
        Some(_) if has_places(0) => 0.500_001,
        Some(_) if has_places(1) => 0.050_001,
        _ => 0.010_001,
    }
}

/// Programs divide cross-IMPs by the comparisons, by the tables or not at all. Figures that are
/// all one multiple of ours are the same figures, but for boards with fewer results.
fn rescale(pairs: &mut [Compared]) {
    let both = || pairs.iter().filter_map(|own| Some((own.mean, own.their_figure?)));
    let mut ratios =
        Vec::from_iter(both().filter(|(ours, _)| ours.abs() > 0.1).map(|(a, b)| b / a));
    ratios.sort_by(f64::total_cmp);
    let Some(&ratio) = ratios.get(ratios.len() / 2) else { return };
    let alike = ratios.iter().filter(|&&own| (own / ratio - 1.0).abs() < 0.1).count();
    let equal = both().filter(|(ours, theirs)| (ours - theirs).abs() <= 0.01).count();
    if ratio > 0.0 && 2 * alike > ratios.len() && 2 * equal < both().count() {
        pairs.iter_mut().for_each(|own| own.their_figure = None);
    }
}

/// The pairs of one field, best first, whose places are not ours. Only the order counts, since the
/// file may rank pairs that we do not, and may make or split a tie that is too close to print.
fn misplaced(field: &[Compared], precision: f64) -> Vec<Compared> {
    let mut theirs = Vec::from_iter(field.iter().map(|own| own.their_rank));
    theirs.sort_unstable();
    let is_misplaced = |own: &&Compared| {
        let place = theirs.partition_point(|&rank| rank < own.their_rank);
        let best = field.partition_point(|other| other.mean > own.mean + 2.0 * precision);
        let worst = field.partition_point(|other| other.mean >= own.mean - 2.0 * precision);
        !(best..worst).contains(&place) && own.their_rank != u32::try_from(own.rank).ok()
    };
    field.iter().filter(is_misplaced).copied().collect()
}

/// Whether each difference is a whole number of quarters of a percent.
fn is_handicap(pairs: &[Compared], is_matchpoints: bool) -> bool {
    let quarters = pairs.iter().filter_map(|own| Some(4.0 * (own.their_figure? - own.mean)));
    is_matchpoints && quarters.into_iter().all(|steps| (steps - steps.round()).abs() < 0.05)
}
