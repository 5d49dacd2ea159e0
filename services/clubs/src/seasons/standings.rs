//! Working a season out from the scores of a club's nights. All is in the units of `Points`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use gps_bridge::{Points, Total};
use gps_duplicate::is_in_series;
use gps_events::Score;
use gps_ids::{EventId, PlayerId};
use gps_proto::v1::Handicap;
use gps_rating::constants::{AVERAGE, PERCENT_AN_IMP};
use serde::{Deserialize, Serialize};
use time::Date;

/// A handicap by form is taken from so many earlier nights, and is nothing with fewer than the least.
const FORM_NIGHTS: usize = 8;
const LEAST_FORM_NIGHTS: usize = 3;

pub(crate) struct Terms {
    pub(crate) id: String,
    pub(crate) is_matchpoints: bool,
    pub(crate) first_day: Option<Date>,
    pub(crate) last_day: Option<Date>,
    pub(crate) sources: Vec<String>,
    pub(crate) series: String,
    pub(crate) best: Option<i32>,
    pub(crate) of_pairs: bool,
    pub(crate) by_slams: bool,
    /// Each night weighs the same. If not, each board does.
    pub(crate) by_nights: bool,
    pub(crate) min_events: i32,
    pub(crate) min_boards: i32,
    /// The name of the API's value.
    pub(crate) handicap: String,
    /// Those who have fixed handicaps, and each one's.
    pub(crate) handicapped: Vec<PlayerId>,
    pub(crate) handicaps: Vec<i64>,
}

pub(crate) struct Night {
    pub(crate) event: EventId,
    pub(crate) title: String,
    pub(crate) series: Option<String>,
    pub(crate) is_matchpoints: bool,
    pub(crate) source: String,
    pub(crate) day: Date,
    pub(crate) scores: Vec<Score>,
    /// Its players' ratings before it, if a season needs them.
    pub(crate) ratings: HashMap<PlayerId, f64>,
}

/// A player's or a pair's line of a season.
#[derive(PartialEq, Serialize)]
pub(crate) struct Row {
    pub(crate) player: PlayerId,
    /// Their id is the greater.
    pub(crate) partner: Option<PlayerId>,
    pub(crate) sort_key: i64,
    pub(crate) figure: f64,
    pub(crate) played: i32,
    pub(crate) provisional: bool,
    pub(crate) nights: Vec<Cell>,
}

/// One night of a row. A closed season keeps these, so fields may only be added, with defaults.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub(crate) event: EventId,
    /// With the handicap.
    pub(crate) score: i64,
    pub(crate) handicap: i64,
    pub(crate) dropped: bool,
    /// The sum over the night's boards, with the handicap on each.
    points: i64,
    boards: i32,
}

impl Terms {
    pub(crate) fn counts(&self, night: &Night) -> bool {
        self.first_day.is_none_or(|first| night.day >= first)
            && self.last_day.is_none_or(|last| night.day <= last)
            && (self.by_slams || night.is_matchpoints == self.is_matchpoints)
            && self.sources.contains(&night.source)
            && is_in_series(&night.title, night.series.as_deref(), &self.series)
    }

    /// Whether its standings rest on this night's scores.
    pub(crate) fn needs(&self, night: &Night) -> bool {
        self.counts(night) || self.kind() == Handicap::Form
    }

    pub(crate) fn kind(&self) -> Handicap {
        Handicap::from_str_name(&self.handicap).unwrap_or_default()
    }

    /// The nights that count, and the standings. `nights` are all of the club's, earliest first.
    pub(crate) fn work_out<'a>(&self, nights: &'a [Night]) -> (Vec<&'a Night>, Vec<Row>) {
        let fixed = HashMap::<_, _>::from_iter(self.handicapped.iter().zip(&self.handicaps));
        let mut earlier: HashMap<PlayerId, Vec<i64>> = HashMap::new();
        let mut cells: BTreeMap<(PlayerId, Option<PlayerId>), Vec<Cell>> = BTreeMap::new();
        let mut counted = Vec::new();
        for day in nights.chunk_by(|a, b| a.day == b.day) {
            let handicap = |player: PlayerId, night: &Night| match self.kind() {
                Handicap::Unspecified => 0,
                Handicap::Rating => {
                    night.ratings.get(&player).map_or(0, |&own| self.by_rating(own))
                }
                Handicap::Fixed => fixed.get(&player).map_or(0, |&&units| units),
                Handicap::Form => earlier.get(&player).map_or(0, |scores| self.by_form(scores)),
            };
            for night in day.iter().filter(|night| self.counts(night)) {
                let mut is_counted = false;
                for score in &night.scores {
                    let own = handicap(score.player, night);
                    let handicap =
                        score.partner.map_or(own, |partner| own.midpoint(handicap(partner, night)));
                    if let Some((key, cell)) =
                        self.key(score).zip(self.cell(night, score, handicap))
                    {
                        cells.entry(key).or_default().push(cell);
                        is_counted = true;
                    }
                }
                counted.extend(is_counted.then_some(night));
            }
            let alike = day.iter().filter(|night| night.is_matchpoints == self.is_matchpoints);
            for score in
                alike.filter(|_| self.kind() == Handicap::Form).flat_map(|night| &night.scores)
            {
                earlier
                    .entry(score.player)
                    .or_default()
                    .extend(score.ranked.map(|(_, figure)| figure));
            }
        }
        let rows = cells.into_iter().map(|(key, cells)| self.row(key, cells));
        (counted, rows.filter(|row| !self.by_slams || row.figure > 0.0).collect())
    }

    /// What would bring a rating to average.
    fn by_rating(&self, rating: f64) -> i64 {
        let a_point = if self.is_matchpoints { 1 } else { PERCENT_AN_IMP };
        Points::from_f64(AVERAGE - rating).units() / a_point
    }

    /// What would bring a player's last few nights to average.
    fn by_form(&self, scores: &[i64]) -> i64 {
        let last = &scores[scores.len().saturating_sub(FORM_NIGHTS)..];
        let average = Points::whole(if self.is_matchpoints { 50 } else { 0 });
        let mean = Total { units: last.iter().sum(), boards: last.len() as i32 }.mean_points();
        if last.len() < LEAST_FORM_NIGHTS { 0 } else { (average - mean).units() }
    }

    /// Whose row a score goes on. A pair's is that of its first player.
    fn key(&self, score: &Score) -> Option<(PlayerId, Option<PlayerId>)> {
        match self.of_pairs {
            true => score
                .partner
                .filter(|&partner| partner > score.player)
                .map(|p| (score.player, Some(p))),
            false => Some((score.player, None)),
        }
    }

    fn cell(&self, night: &Night, score: &Score, handicap: i64) -> Option<Cell> {
        let Score { points, boards, .. } = *score;
        let own = match (self.by_slams, self.by_nights) {
            (true, _) => Points::whole(score.slams?).units(),
            (false, true) => score.ranked?.1,
            (false, false) if boards == 0 => return None,
            (false, false) => Total { units: points, boards }.mean_points().units(),
        };
        let points = points + handicap * i64::from(boards);
        Some(Cell {
            event: night.event,
            score: own + handicap,
            handicap,
            dropped: false,
            points,
            boards,
        })
    }

    fn row(&self, (player, partner): (PlayerId, Option<PlayerId>), mut nights: Vec<Cell>) -> Row {
        // Of two equal nights, the earlier counts.
        let mut best_first = Vec::from_iter(nights.iter_mut());
        best_first.sort_by_key(|cell| Reverse(cell.score));
        let best = self.best.map_or(usize::MAX, |best| best as usize);
        best_first.into_iter().skip(best).for_each(|cell| cell.dropped = true);

        let counted = || nights.iter().filter(|cell| !cell.dropped);
        let (scores, count) = (counted().map(|cell| cell.score).sum(), counted().count() as i32);
        let boards = nights.iter().map(|cell| cell.boards).sum();
        let total = match (self.by_slams, self.by_nights) {
            (true, _) => Total { units: scores, boards: 1 },
            (false, true) => Total { units: scores, boards: count },
            (false, false) => Total { units: counted().map(|cell| cell.points).sum(), boards },
        };
        Row {
            player,
            partner,
            sort_key: total.sort_key(),
            figure: total.mean(),
            played: if self.by_nights { nights.len() as i32 } else { boards },
            provisional: (nights.len() as i32) < self.min_events || boards < self.min_boards,
            nights,
        }
    }
}
