//! Finding rulings in the points that a file prints.
//!
//! Points that the scores cannot explain, while the board's other lines agree, are a ruling. The
//! file's scale is whichever explains most of its lines.

use std::cell::OnceCell;
use std::collections::HashMap;

use gps_bridge::{
    Award, BySide, Comparison, Figure, Method, Points, Ruling, Score, Side, SideScore, Total, imps,
};

use super::scales::{Conversion, Counts, Scale};
use crate::problem::Problems;
use crate::row::{Row, Stated, Unit};
use crate::tally::{Entrants, with_other_boards};
use crate::{Board, Event, Line};

/// The points that are printed on one board's lines, and where each stands in the file.
pub(super) struct Printed {
    board: usize,
    lines: Vec<(Option<Stated>, u32)>,
}

impl Printed {
    pub(super) fn of(board: usize, traveller: &[Row]) -> Option<Self> {
        let lines = traveller.iter().map(|row| (row.stated, row.at.0 as u32));
        (traveller.iter().any(|row| row.stated.is_some()))
            .then(|| Self { board, lines: lines.collect() })
    }
}

/// The scale is chosen on about this many lines, spread through the file.
const SAMPLE: usize = 2_000;
/// More real scores than this that disagree on one board are damage, and no rulings.
const MOST_RULED: usize = 3;
/// Looking for a score that was left out of the comparison takes a count for each line, so it is
/// done for no more lines than this.
const MOST_RECOUNTS: usize = 2_000;

type Totals = HashMap<(usize, usize), Total>;

pub(super) fn find_rulings(event: &mut Event, mut printed: Vec<Printed>, problems: &mut Problems) {
    // Programs compare the other lines with a split or weighted score in too many ways to tell.
    let is_plain = |line: &Line| line.ruling.is_none();
    printed.retain(|own| event.boards[own.board].lines.iter().all(is_plain));
    let all = || printed.iter().flat_map(|board| &board.lines).filter_map(|line| line.0);
    let (Some(method), Some(Stated { unit, .. })) = (event.method, all().next()) else { return };
    let places = all().take(SAMPLE).map(|stated| stated.places).max().unwrap_or(0);
    let mut check = Check {
        event,
        method,
        unit,
        last_place: 0.1_f64.powi(places.into()),
        fields: event.fields(),
        scales: Scale::all(method, unit),
        other_boards: OnceCell::new(),
        recounts: MOST_RECOUNTS,
    };
    let has_scale = check.choose_scales(&printed);
    let found = printed.iter().flat_map(|own| {
        // In a short file, one score that was left out can put most of the lines off the scale.
        let rulings = match has_scale {
            true => check.rulings(own),
            false => {
                let mut scales = Scale::all(method, unit).into_iter().filter(Scale::is_neuberg);
                Vec::from_iter(scales.find_map(|scale| check.left_out(own, scale)))
            }
        };
        rulings.into_iter().map(move |ruling| (own, ruling))
    });
    for (printed, (place, ruling)) in Vec::from_iter(found) {
        let board = &mut event.boards[printed.board];
        problems.board = Some(board.number);
        let cause = "the scores do not explain this line's points, which stand as a ruling";
        problems.warn(printed.lines[place].1 as usize, format_args!("{cause}: {ruling}"));
        let line = &mut board.lines[place];
        line.score = ruling.nearest_score();
        line.outcome = line.outcome.filter(|_| line.score.real().is_some());
        line.ruling = Some(Box::new(ruling));
    }
    problems.board = None;
}

struct Check<'a> {
    event: &'a Event,
    method: Method,
    unit: Unit,
    /// The value of the last place that the file prints.
    last_place: f64,
    fields: Vec<u32>,
    scales: Vec<Scale>,
    other_boards: OnceCell<(Entrants, Totals)>,
    recounts: usize,
}

/// A line's printed points beside ours.
struct Compared {
    place: usize,
    printed: BySide<Option<f64>>,
    /// Among the board's real results, without Neuberg.
    ours: BySide<f64>,
    is_real: bool,
}

impl Check<'_> {
    /// Keeps the scales that explain nearly as much as the best, which differ on short boards.
    fn choose_scales(&mut self, printed: &[Printed]) -> bool {
        let lines: usize = printed.iter().map(|board| board.lines.len()).sum();
        let mut votes = Vec::from_iter(self.scales.iter().map(|&scale| (scale, 0)));
        let mut total = 0;
        for board in printed.iter().step_by(lines.div_ceil(SAMPLE).max(1)) {
            let (counts, lines) = self.compare(board, None);
            total += lines.iter().filter(|line| line.is_real).count();
            for (scale, votes) in &mut votes {
                *votes += self.agreeing(&lines, scale.on(counts));
            }
        }
        votes.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
        let best = votes.first().map_or(0, |best| best.1);
        let good = votes.iter().filter(|(_, votes)| 5 * votes >= 4 * best);
        self.scales = good.map(|&(scale, _)| scale).collect();
        best >= 2 && if total < 20 { 3 * best >= 2 * total } else { 4 * best >= 3 * total }
    }

    /// The lines that have printed points and no ruling yet. One may be left out of the comparison.
    fn compare(&self, printed: &Printed, left_out: Option<usize>) -> (Counts, Vec<Compared>) {
        let board = &self.event.boards[printed.board];
        let average = Score::Artificial(BySide([Award::Average; 2]));
        let scores = Vec::from_iter(board.lines.iter().enumerate().map(|(place, line)| {
            let score = if left_out == Some(place) { average } else { line.score };
            (score, line.ruling.as_deref(), line.tables)
        }));
        let real = scores.iter().filter(|line| line.0.real().is_some()).map(|line| line.2);
        let counts = Counts {
            real: real.sum::<u32>().into(),
            lines: board.tables().into(),
            field: self.fields[printed.board].into(),
        };
        let points = Comparison::new(self.method).ruled_points(&scores);
        let lines = printed.lines.iter().zip(scores.iter().zip(points)).enumerate();
        let lines = lines.filter_map(|(place, (&(stated, _), (&(score, ruling, _), ours)))| {
            let stated = stated.filter(|stated| stated.unit == self.unit && ruling.is_none())?;
            let is_real = score.real().is_some();
            // Programs print 0 for both sides where they have yet to work the points out.
            let is_blank = stated.points == BySide([Some(0); 2]) && !is_real;
            let printed = BySide(stated.points.0.map(|points| Some(f64::from(points?) / 1e4)));
            let ours = BySide(ours?.0.map(Points::to_f64));
            (!is_blank).then_some(Compared { place, printed, ours, is_real })
        });
        (counts, lines.collect())
    }

    /// Programs round or cut the last place, and some round ties to one decimal whatever they print.
    fn is_printed_as(&self, ours: f64, printed: f64) -> bool {
        (ours - printed).abs() < self.last_place.max(0.06) - 1e-6
    }

    fn side_agrees(&self, line: &Compared, side: Side, conversion: Conversion) -> bool {
        let ours = match line.is_real {
            true => conversion.of_result(line.ours[side]),
            false => conversion.of_award(line.ours[side]),
        };
        line.printed[side].is_none_or(|printed| self.is_printed_as(ours, printed))
    }

    fn agrees(&self, line: &Compared, conversion: Conversion) -> bool {
        Side::ALL.into_iter().all(|side| self.side_agrees(line, side, conversion))
    }

    fn agreeing(&self, lines: &[Compared], conversion: Conversion) -> usize {
        lines.iter().filter(|line| line.is_real && self.agrees(line, conversion)).count()
    }

    /// Whether a short traveller of real scores has the matchpoints that counting gives. Nearly all
    /// do, and this takes a fraction of the time of a whole comparison.
    fn is_plainly_right(&self, printed: &Printed) -> bool {
        let lines = &self.event.boards[printed.board].lines;
        let mut scores = [0; 32];
        let Some(scores) = scores.get_mut(..lines.len()).filter(|all| all.len() > 1) else {
            return false;
        };
        let (Method::Matchpoints, Some(scale)) = (self.method, self.scales.first()) else {
            return false;
        };
        for (score, line) in scores.iter_mut().zip(lines) {
            let Some(real) = line.score.real().filter(|_| line.tables == 1) else { return false };
            *score = real;
        }
        let (real, field) = (lines.len() as f64, self.fields[printed.board].into());
        let conversion = scale.on(Counts { real, lines: real, field });
        scores.iter().zip(&printed.lines).all(|(own, (stated, _))| {
            let beaten =
                scores.iter().map(|other| i32::from(own > other) + i32::from(own >= other));
            let ns = f64::from(beaten.sum::<i32>() - 1) * 50.0 / (real - 1.0);
            let points = stated.map_or([None; 2], |stated| stated.points.0);
            points.into_iter().zip([ns, 100.0 - ns]).all(|(theirs, ours)| {
                theirs.is_none_or(|theirs| {
                    self.is_printed_as(conversion.of_result(ours), f64::from(theirs) / 1e4)
                })
            })
        })
    }

    /// The rulings on one board, by the place of their line.
    fn rulings(&mut self, printed: &Printed) -> Vec<(usize, Ruling)> {
        if self.is_plainly_right(printed) {
            return Vec::new();
        }
        let (counts, lines) = self.compare(printed, None);
        let explains = |scale: &Scale| {
            let conversion = scale.on(counts);
            lines.iter().all(|line| self.agrees(line, conversion))
        };
        if self.scales.iter().any(explains) {
            return Vec::new();
        }
        let board = &self.event.boards[printed.board];
        let scores = self.scales.iter().map(|&s| (s, self.agreeing(&lines, s.on(counts))));
        let Some((scale, agreeing)) = scores.rev().max_by_key(|&(_, agreeing)| agreeing) else {
            return Vec::new();
        };
        let mut differing = lines.iter().filter(|line| line.is_real).count() - agreeing;
        let has_own_datum = differing > 0 && self.has_own_datum(board, &lines);
        if has_own_datum {
            differing = 0;
        }
        if differing > MOST_RULED
            || differing > 1 && 2 * differing > agreeing
            || differing > agreeing
        {
            return Vec::from_iter(self.left_out(printed, scale));
        }
        let conversion = scale.on(counts);
        let is_ruled = |line: &&Compared| match line.is_real {
            true => differing > 0 && !self.agrees(line, conversion),
            false => scale.shows_awards() && !self.is_award(board, line, counts),
        };
        let ruled = lines.iter().filter(is_ruled);
        ruled.filter_map(|line| Some((line.place, self.ruling(board, line, conversion)?))).collect()
    }

    /// Whether some datum explains every line. Programs differ in how they trim and round it.
    fn has_own_datum(&self, board: &Board, lines: &[Compared]) -> bool {
        if !matches!(self.method, Method::Butler | Method::UntrimmedButler) {
            return false;
        }
        let sides = lines.iter().flat_map(|line| {
            let score = board.lines[line.place].score.real();
            let BySide([ns, ew]) = line.printed;
            [ns, ew.map(|imps| -imps)].into_iter().filter_map(move |imps| score.zip(imps))
        });
        // A line's IMPs fall as the datum rises, so the least that suits them all is searched for.
        let against = |score: i32, datum| f64::from(imps(score.saturating_sub(datum)));
        let (mut low, mut high) = (-8000, 8000);
        while low < high {
            let datum = low + (high - low) / 2;
            match sides.clone().all(|(score, printed)| against(score, datum) <= printed) {
                true => high = datum,
                false => low = datum + 1,
            }
        }
        sides.into_iter().all(|(score, printed)| against(score, low) == printed)
    }

    /// Whether an artificial score has its flat points, or those of Law 12C2.
    fn is_award(&self, board: &Board, line: &Compared, counts: Counts) -> bool {
        let conversions = || self.scales.iter().map(|scale| scale.on(counts));
        let own = &board.lines[line.place];
        Side::ALL.into_iter().all(|side| {
            let (Some(printed), Some(awards)) = (line.printed[side], own.score.awards()) else {
                return true;
            };
            // A program's mean for the other boards is not quite ours, as it factors in its own way.
            let margin = if self.method == Method::Matchpoints { 2.5 } else { 0.5 };
            let is_near = |points: Points| {
                conversions().any(|conversion| {
                    (conversion.of_award(points.to_f64()) - printed).abs()
                        < conversion.width(margin).max(self.last_place)
                })
            };
            conversions().any(|conversion| self.side_agrees(line, side, conversion))
                || self.raised(board, own, side, awards[side]).any(is_near)
        })
    }

    /// What Law 12C2 makes of an award, where that is not its flat points.
    fn raised(
        &self,
        board: &Board,
        line: &Line,
        side: Side,
        award: Award,
    ) -> impl Iterator<Item = Points> {
        let (entrants, others) = self.other_boards.get_or_init(|| {
            let (entrants, points) =
                (Entrants::new(self.event), self.event.points(self.method, true));
            let others = self.event.other_boards(&entrants, &points);
            (entrants, others)
        });
        let others = entrants.of(line, side).filter_map(|who| others.get(&(who, board.session)));
        let points = others.map(move |&others| with_other_boards(award, self.method, others));
        points.filter(move |&points| points != award.points(self.method))
    }

    /// The one line whose score the others were not compared with, if that explains them all.
    fn left_out(&mut self, printed: &Printed, scale: Scale) -> Option<(usize, Ruling)> {
        let board = &self.event.boards[printed.board];
        let count = printed.lines.len();
        self.recounts = self.recounts.checked_sub(count).filter(|_| count <= 50)?;
        let (counts, lines) = self.compare(printed, None);
        if lines.iter().all(|line| !line.is_real || self.agrees(line, scale.on(counts))) {
            return None;
        }
        let real = (0..count).filter(|&place| board.lines[place].score.real().is_some());
        let mut found = real.filter_map(|place| {
            let (counts, lines) = self.compare(printed, Some(place));
            let (conversion, agreeing) =
                (scale.on(counts), self.agreeing(&lines, scale.on(counts)));
            let own = lines.iter().find(|line| line.place == place)?;
            let is_all = agreeing >= 2 && agreeing == lines.iter().filter(|l| l.is_real).count();
            let figure = |side| self.figure(self.stated_figure(own, side, conversion)?);
            let [ns, ew] = Side::ALL.map(|side| figure(side).map(SideScore::Figure));
            (is_all && scale.shows_awards()).then_some((place, Ruling::new(BySide([ns?, ew?]))))
        });
        found.next().filter(|_| found.next().is_none())
    }

    fn ruling(&self, board: &Board, line: &Compared, conversion: Conversion) -> Option<Ruling> {
        let own = Some(&board.lines[line.place]).filter(|line| line.tables == 1)?;
        let mut ruling = Ruling::from(own.score);
        for side in Side::ALL {
            let other = if side == Side::NorthSouth { Side::EastWest } else { Side::NorthSouth };
            // Where one side's points are printed, the other has the rest of a real result.
            let shown = if line.printed[side].is_none() && line.is_real { other } else { side };
            if self.side_agrees(line, shown, conversion) {
                continue;
            }
            let points = self.stated_figure(line, side, conversion)?;
            // Less than nothing is what is left after a fine.
            let least = if self.method == Method::Matchpoints { 0.0 } else { -24.0 };
            let figure = self.figure(points.max(least))?;
            if points < least {
                ruling.fines[side] = Some(self.figure(least - points)?);
            }
            ruling.scores[side] = match ruling.scores[side] {
                SideScore::Table(score) => SideScore::ScoredAs(score, figure),
                _ => SideScore::Figure(figure),
            };
        }
        Some(ruling).filter(|ruling| *ruling != Ruling::from(own.score))
    }

    /// A side's printed points as a percentage or IMPs.
    fn stated_figure(&self, line: &Compared, side: Side, conversion: Conversion) -> Option<f64> {
        let whole = if self.method == Method::Matchpoints { 100.0 } else { 0.0 };
        let rest = || Some(whole - conversion.figure(line.printed.0.into_iter().flatten().next()?));
        line.printed[side].map(|printed| conversion.figure(printed)).or_else(rest)
    }

    /// `None` if no director could give so much.
    fn figure(&self, points: f64) -> Option<Figure> {
        let rounded = Points::from_f64((points * 1e4).round() / 1e4);
        match self.method {
            Method::Matchpoints => {
                (0.0..=100.0).contains(&points).then_some(Figure::Percent(rounded))
            }
            _ => (-24.0..=24.0).contains(&points).then_some(Figure::Imps(rounded)),
        }
    }
}
