//! A ranking's totals as percentages, or as IMPs a board.

use std::collections::HashMap;

use gps_bridge::{Method, Points, Side};

use super::entries::Listed;
use super::heading::says;
use super::outline::Outline;
use super::participants::{boards_played, number};
use super::traveller::{PLAYER_NUMBERS, has_summed_imps, pair_number};
use super::tree::Element;
use crate::Record;
use crate::ids::plain;
use crate::problem::Problems;

/// An ordinary session, for a ranking by IMPs that does not give its length.
const USUAL_BOARDS: u32 = 24;

/// Makes each figure a percentage, or IMPs a board, as the method has it.
pub(super) fn set(
    list: &mut [Listed],
    event: &Element,
    outline: &Outline,
    heading: &mut Record,
    problems: &mut Problems,
) {
    let has_results = outline.lines().next().is_some();
    let any_has = |name| list.iter().any(|listed| listed.element.get(name).is_some());
    let (has_percentages, has_totals) = (any_has("PERCENTAGE"), any_has("TOTAL_SCORE"));
    let methods = ["MATCH_SCORING_METHOD", "SCORING_METHOD"];
    let has_victory_points = has_totals
        && (says(event, &methods, "VP")
            || says(event, &["EVENT_TYPE"], "SWISS") && event.get(methods[0]).is_none());
    let is_by_imps = heading.scoring.is_some_and(|method| method != Method::Matchpoints);
    let has_imps = is_by_imps && (has_totals && !has_victory_points || any_has("MEAN_IMPS"));
    if !has_results {
        let boards = boards_played(event);
        for Listed { entry, .. } in &mut *list {
            entry.published.boards = entry.published.boards.or(boards);
        }
    }
    if has_imps {
        set_mean_imps(list, event, outline, problems);
    } else if has_results {
        if has_victory_points {
            let cause =
                "the file ranks by victory points, which are left out; the boards are counted";
            problems.warn(event.line, cause);
        }
        if is_by_imps {
            list.iter_mut().for_each(|listed| listed.entry.published.figure = None);
        }
    } else if has_percentages {
        heading.scoring = Some(Method::Matchpoints);
    } else if has_totals {
        set_from_totals(list, event, heading, problems);
    }
}

/// The totals of a ranking that has neither percentages nor boards. IMPs add up to nothing, so
/// some are negative, and matchpoints and victory points average half of what could be won.
fn set_from_totals(
    list: &mut [Listed],
    event: &Element,
    heading: &mut Record,
    problems: &mut Problems,
) {
    let totals: Vec<_> = list.iter().map(|l| number(l.element, "TOTAL_SCORE", problems)).collect();
    let given = || totals.iter().flatten();
    if given().any(|&total| total < 0.0) {
        let cause = "the file has no scoring method; its totals are taken as cross-IMPs";
        problems.warn(event.line, cause);
        heading.scoring = Some(Method::CrossImps);
        return set_mean_imps(list, event, &Outline::default(), problems);
    }
    let mean = given().sum::<f64>() / given().count() as f64;
    if mean > 0.0 {
        let cause = "the ranking has no PERCENTAGE; the mean TOTAL_SCORE is taken as 50%";
        problems.warn(event.line, cause);
        heading.scoring = Some(Method::Matchpoints);
        for (Listed { entry, .. }, total) in list.iter_mut().zip(&totals) {
            let percent = total.map(|total| (50.0 * total / mean).min(100.0));
            entry.published.figure = percent.map(Points::from_f64);
        }
    }
}

/// TOTAL_SCORE is nearly always the sum over an entry's boards, but some programs give the mean.
fn set_mean_imps(list: &mut [Listed], event: &Element, outline: &Outline, problems: &mut Problems) {
    let (played, events_boards) = (Played::count(outline), boards_played(event));
    let is_two_winner = event.get("WINNER_TYPE") == Some("2");
    let mut totals = Vec::with_capacity(list.len());
    for listed in &*list {
        let boards = listed.entry.published.boards.or_else(|| played.by(listed, is_two_winner));
        let total = number(listed.element, "TOTAL_SCORE", problems);
        let total = total.filter(|_| listed.element.get("MEAN_IMPS").is_none());
        totals.push(total.map(|total| (total, boards.or(events_boards))));
    }
    // A board swings about 5 IMPs, so over n boards sums spread by 5 √n, and means by 5 / √n.
    let are_means = totals.iter().flatten().all(|&(total, boards)| {
        let boards = f64::from(boards.unwrap_or(USUAL_BOARDS));
        boards >= 9.0 && total.abs() < boards.sqrt()
    }) && totals.iter().flatten().any(|(total, _)| total.fract() != 0.0);
    let lacks_boards = totals.iter().flatten().any(|(_, boards)| boards.is_none());
    if lacks_boards && !are_means && played.0.is_empty() {
        let taken = format!("each TOTAL_SCORE is taken to cover {USUAL_BOARDS} boards");
        problems.warn(event.line, format_args!("the file has no BOARDS_PLAYED; {taken}"));
    }
    // Cross-IMPs that were not divided by the number of comparisons are on no scale of ours.
    let is_comparable = !has_summed_imps(outline.lines().map(|(_, line)| line));
    for (Listed { entry, .. }, total) in list.iter_mut().zip(totals) {
        let mean = total.filter(|_| is_comparable).map(|(total, boards)| match are_means {
            true => total,
            false => total / f64::from(boards.unwrap_or(USUAL_BOARDS)),
        });
        entry.published.figure = mean.map(Points::from_f64);
    }
}

/// How many lines each id has on each side, in a session and section or in all of them.
struct Played(HashMap<(Option<usize>, Option<usize>, String), [u32; 2]>);

impl Played {
    fn count(outline: &Outline) -> Self {
        let mut written: HashMap<_, [u32; 2]> = HashMap::new();
        for (scope, line) in outline.lines() {
            let pairs = Side::ALL.map(|side| pair_number(line, scope, side));
            let players = PLAYER_NUMBERS.map(|name| line.get(name));
            for (place, id) in pairs.into_iter().chain(players).enumerate() {
                if let Some(id) = id {
                    written.entry((scope.session, scope.section, id)).or_default()[place % 2] += 1;
                }
            }
        }
        let mut played: HashMap<_, [u32; 2]> = HashMap::new();
        for ((session, section, id), lines) in written {
            let mut scopes =
                vec![(None, None), (session, None), (None, section), (session, section)];
            scopes.sort_unstable();
            scopes.dedup();
            for (session, section) in scopes {
                let counts = played.entry((session, section, plain(id))).or_default();
                *counts = [counts[0] + lines[0], counts[1] + lines[1]];
            }
        }
        Self(played)
    }

    /// Where there are two winners, both sides may use the same numbers.
    fn by(&self, Listed { entry, scope, .. }: &Listed, is_two_winner: bool) -> Option<u32> {
        let id = plain(&entry.id);
        let bare = id.trim_end_matches("NS").trim_end_matches("EW").to_owned();
        let lines = |id| self.0.get(&(scope.session, scope.section, id));
        let (lines, is_one_side) = match lines(id.clone()) {
            Some(lines) => (lines, is_two_winner),
            None => (lines(bare)?, true),
        };
        let own = entry.direction.filter(|_| is_one_side).map(|side| lines[side as usize]);
        Some(own.unwrap_or(lines[0] + lines[1])).filter(|&boards| boards > 0)
    }
}
