//! Checking a file's own figures against our count.
//!
//! A figure that follows from the boards, or from the file's other figures, is dropped. So the
//! event is counted afresh when a director changes a line, and only what we cannot count stands.

use gps_bridge::Points;
use gps_tournament::{MatchScore, VictoryPoints};

use super::cards::{self, Scored};
use super::tables::Played;
use super::tally::sums;
use super::{Match, TeamScoring};
use crate::Event;
use crate::problem::Problems;

/// Whether a file that prints two places may mean our figure.
pub(super) fn is_near(theirs: Points, ours: Points) -> bool {
    (theirs - ours).to_f64().abs() < 0.0051
}

pub(super) fn are_near(theirs: [Points; 2], ours: [Points; 2]) -> bool {
    is_near(theirs[0], ours[0]) && is_near(theirs[1], ours[1])
}

/// Whether a file's IMPs are ours. Some give only the margin, as so many to none.
pub(super) fn are_ours(imps: [Points; 2], counted: MatchScore) -> bool {
    let won = counted.won();
    are_near(imps, won)
        || imps.contains(&Points::default()) && is_near(imps[0] - imps[1], won[0] - won[1])
}

/// Warns where the IMPs that a game states are not ours. Programs differ on whose side they give.
pub(super) fn check_boards(event: &Event, played: &[Played], problems: &mut Problems) {
    if event.team_scoring == TeamScoring::PointABoard {
        return;
    }
    let mut differing = played.iter().filter(|board| board.has_both()).filter_map(|board| {
        let theirs = board.imps?.abs();
        let ours = cards::swing(event, board.lines)?.net().map(|net| net.to_f64().abs());
        let differs = ours.iter().all(|ours| (f64::from(theirs) - ours).abs() > 0.5);
        differs.then_some((board, theirs, ours[0]))
    });
    let Some((board, theirs, ours)) = differing.next() else { return };
    let number = event.boards[board.first().0].number;
    let more = match differing.count() {
        0 => String::new(),
        1 => "; one more board differs".to_owned(),
        count => format!("; {count} more boards differ"),
    };
    let cause = format!("the file gives {theirs} IMPs, but the scores give {ours}, which count");
    problems.warn(board.at, format_args!("board {number}: {cause}{more}"));
}

/// Drops the figures that follow from others. A bye has no match, so it goes in its team's total.
pub(super) fn keep_those_that_stand(
    event: &mut Event,
    byes: &[(usize, Option<Points>, Option<Points>)],
) {
    let has_figures = event.matches.iter().any(|own| own.imps.or(own.victory_points).is_some())
        || event.teams.iter().any(|team| team.published.figure.is_some());
    if !has_figures && byes.is_empty() {
        return;
    }
    let (scoring, mut scale) = (event.team_scoring, VictoryPoints::default());
    let ours = cards::score(event);
    let as_printed = event.matches.iter().zip(&ours).map(|(fixture, ours)| {
        let counted =
            ours.counted.filter(|&ours| fixture.imps.is_none_or(|own| are_ours(own, ours)));
        let boards = fixture.boards.or(ours.card.boards);
        Scored::new(&Match { boards, ..*fixture }, counted, scoring, &mut scale)
    });
    let as_printed = Vec::from_iter(as_printed);
    let printed_sums = sums(event, &as_printed);

    drop_imps(event, &ours);
    let ours = cards::score(event);
    drop_victory_points(&mut event.matches, &ours, &as_printed);

    let mut our_sums = sums(event, &cards::score(event));
    let is_knockout = scoring == TeamScoring::Knockout && !event.matches.is_empty();
    let had_totals = Vec::from_iter(event.teams.iter().map(|team| team.published.figure.is_some()));
    for (place, team) in event.teams.iter_mut().enumerate() {
        let mut sums = our_sums.of(place).into_iter().chain(printed_sums.of(place));
        team.published.figure.take_if(|&mut own| is_knockout || sums.any(|sum| is_near(own, sum)));
    }
    for &(team, imps, victory_points) in
        byes.iter().filter(|bye| !had_totals[bye.0] && !is_knockout)
    {
        let worth = if scoring == TeamScoring::VictoryPoints { victory_points } else { imps };
        if let Some(worth) = worth.filter(|&worth| worth != Points::default()) {
            our_sums.add(team, worth);
            event.teams[team].published.figure = our_sums.of(team);
        }
    }
}

fn drop_imps(event: &mut Event, ours: &[Scored]) {
    let is_point_a_board = event.team_scoring == TeamScoring::PointABoard;
    let follows = event.matches.iter().zip(ours).map(|(fixture, ours)| {
        let (imps, counted) = fixture.imps.zip(ours.counted)?;
        Some(if is_point_a_board { are_near(imps, counted.won()) } else { are_ours(imps, counted) })
    });
    let follows = Vec::from_iter(follows);
    let count = |answer| follows.iter().filter(|&&own| own == Some(answer)).count();
    // On another scale of points, a match that agrees does so by chance.
    if is_point_a_board && count(false) > count(true) {
        return;
    }
    for (fixture, follows) in event.matches.iter_mut().zip(follows) {
        fixture.imps.take_if(|_| follows == Some(true));
    }
}

fn drop_victory_points(matches: &mut [Match], ours: &[Scored], as_printed: &[Scored]) {
    let follows =
        matches.iter().zip(ours.iter().zip(as_printed)).map(|(fixture, (ours, printed))| {
            let (theirs, on_scale) = fixture.victory_points.zip(ours.on_scale)?;
            // The file's IMPs are still there only if they are not ours.
            let by_its_own = printed.on_scale.filter(|_| fixture.imps.is_some());
            Some(are_near(theirs, on_scale) || by_its_own.is_some_and(|own| are_near(theirs, own)))
        });
    let follows = Vec::from_iter(follows);
    // Every scale of 20 has 10-10 and 20-0, so only a fraction shows that it is the WBF's.
    let shows_scale = matches.iter().zip(&follows).any(|(fixture, &follows)| {
        let is_whole = |points: [Points; 2]| points[0].units() % Points::UNIT == 0;
        follows == Some(true) && !fixture.victory_points.is_some_and(is_whole)
    });
    if shows_scale || !follows.contains(&Some(false)) {
        for (fixture, follows) in matches.iter_mut().zip(follows) {
            fixture.victory_points.take_if(|_| follows == Some(true));
        }
    }
}
