//! What becomes of the files' own rankings, and of their two winners, when they are merged.

use std::collections::HashSet;

use gps_bridge::Method;

use crate::problem::Problems;
use crate::{Event, Published};

pub(super) struct Rankings {
    /// For each merged pair, what each file that adds to the event says of it.
    parts: Vec<Vec<Published>>,
    /// How many files have added a ranking or results of their own.
    files: usize,
    has_one_winner: bool,
    /// The rankings that have been added, so that a copy of one counts once.
    added: HashSet<Contents>,
}

/// The title, date and session of a ranking, and its ids, ranks and figures.
type Contents = (String, Option<time::Date>, String, Vec<(String, Option<u32>, Option<i64>)>);

fn contents(event: &Event) -> Contents {
    let lines = event.pairs.iter().map(|pair| {
        (pair.id.clone(), pair.published.rank, pair.published.figure.map(|figure| figure.units()))
    });
    (event.title.clone(), event.date, event.session.clone(), lines.collect())
}

impl Rankings {
    pub(super) fn new(first: &Event) -> Self {
        Self {
            parts: first.pairs.iter().map(|pair| vec![pair.published.clone()]).collect(),
            files: usize::from(first.is_ranking_only() || first.count_lines() > 0),
            has_one_winner: false,
            added: HashSet::from_iter(first.is_ranking_only().then(|| contents(first))),
        }
    }

    /// False, with a warning, for a ranking that cannot be added to the earlier ones.
    pub(super) fn can_take(
        &mut self,
        merged: &Event,
        event: &Event,
        problems: &mut Problems,
    ) -> bool {
        if !event.is_ranking_only() || !event.teams.is_empty() {
            return true;
        }
        let is_percent = |event: &Event| event.method.map(|method| method == Method::Matchpoints);
        let has_figures = event.pairs.iter().any(|pair| pair.published.figure.is_some());
        let cause = match is_percent(merged).zip(is_percent(event)) {
            _ if !self.added.insert(contents(event)) => {
                "is the same as an earlier file's; it counts once"
            }
            _ if self.files == 0 || merged.count_lines() > 0 => return true,
            Some((a, b)) if a != b => "is by another method than the earlier files; it is left out",
            _ if !has_figures => "has no figures to add to the earlier files'; it is left out",
            _ => return true,
        };
        problems.warn(1, format_args!("the ranking {cause}"));
        false
    }

    /// `places` has the merged place of each of the event's pairs. `lines` has how many lines the
    /// earlier files had, how many this one has, and how many there are now.
    pub(super) fn add(
        &mut self,
        merged: &mut Event,
        event: &Event,
        places: &[usize],
        [old_lines, own_lines, lines]: [usize; 3],
        problems: &mut Problems,
    ) {
        let has_new_pairs = merged.pairs.len() > self.parts.len();
        let is_ranked = event.pairs.iter().any(|pair| pair.published.is_ranked());
        let has_ranking_apart = own_lines == 0 && is_ranked || old_lines == 0 && self.files > 0;
        if lines > 0 && has_ranking_apart && has_new_pairs {
            let cause =
                "one file has only a ranking, and names other pairs than the one with results";
            problems.warn(1, format_args!("{cause}; only the results are ranked"));
        }
        // A file that has every result, or that ranks results without having any, describes the whole.
        let is_whole = lines > 0 && (own_lines == lines || own_lines == 0) || self.files == 0;
        let was_whole = lines > 0 && (old_lines == lines || old_lines == 0);
        let is_further = !is_whole && !was_whole && (is_ranked || own_lines > 0);
        let was_ranked = self.files == 1 && self.parts.iter().flatten().any(Published::is_ranked);
        let replaces = is_whole && (!was_whole || !was_ranked && is_ranked);
        self.parts.resize_with(merged.pairs.len(), Vec::new);
        if replaces {
            self.parts.iter_mut().for_each(Vec::clear);
            self.files = usize::from(is_ranked || lines > 0);
        }
        self.files += usize::from(is_further);
        for (pair, &place) in event.pairs.iter().zip(places) {
            if replaces || is_further {
                self.parts[place].push(pair.published.clone());
            }
            let direction = &mut merged.pairs[place].direction;
            self.has_one_winner |= is_further && *direction != pair.direction;
            *direction = direction.or(pair.direction);
        }
    }

    pub(super) fn finish(self, merged: &mut Event) {
        let has_results = merged.count_lines() > 0;
        let has_one_winner = self.has_one_winner
            || self.files > 1 && merged.pairs.iter().any(|pair| pair.direction.is_none());
        for (pair, mut parts) in merged.pairs.iter_mut().zip(self.parts) {
            pair.published = match self.files {
                0 | 1 => parts.pop().unwrap_or_default(),
                _ => Published::over_sessions(&parts),
            };
            // The results are compared anew, so no file's figure describes them.
            if self.files > 1 && has_results {
                (pair.published.figure, pair.published.boards) = (None, None);
            }
            pair.direction = pair.direction.filter(|_| !has_one_winner);
        }
    }
}
