//! Saying where a file's own figures for teams stand, and where they differ from ours.

use gps_bridge::Points;
use gps_tournament::Totals;

use super::cards::Scored;
use super::figures::{are_near, are_ours, is_near};
use super::{Match, TeamScoring, TeamStanding};
use crate::Event;

/// How many teams or matches a sentence names. Any more are counted.
const NAMED: usize = 3;

pub(super) fn write(
    event: &Event,
    scored: &[Scored],
    sums: &Totals,
    ranking: &[TeamStanding],
) -> Vec<String> {
    let matches = || event.matches.iter().zip(scored);
    let team = |team: usize| event.teams.get(team).map_or_else(String::new, |team| team.called());
    let called = |fixture: &Match| fixture.teams.map(team).join(" v ");
    let those = |rule: &dyn Fn(&Match, &Scored) -> bool| {
        let those = matches().filter(|(fixture, scored)| rule(fixture, scored));
        match those.clone().count() {
            count @ 2.. if count == scored.len() => Some(format!("all {count} matches")),
            _ => list(those, |(fixture, _)| called(fixture)),
        }
    };
    let is_point_a_board = event.team_scoring == TeamScoring::PointABoard;
    let mut notes = Vec::new();

    let unplayed =
        those(&|own, ours| ours.lacks_boards && own.imps.or(own.victory_points).is_some());
    notes.extend(unplayed.map(|matches| {
        format!("The file's own figures stand for {matches}, as it lacks the boards to count.")
    }));
    let off_scale = those(&|own, ours| own.victory_points.is_some() && !ours.lacks_boards);
    let off_scale = off_scale.filter(|_| {
        matches().any(|(own, ours)| {
            let theirs = own.victory_points.filter(|_| !ours.lacks_boards);
            theirs.is_some_and(|theirs| ours.on_scale.is_none_or(|ours| !are_near(theirs, ours)))
        })
    });
    notes.extend(off_scale.map(|matches| {
        let cause = "they follow another scale than the WBF's, or include a penalty";
        format!(
            "The file's own victory points stand for {matches}: {cause}. No ruling changes them."
        )
    }));
    let differing = matches().filter(|(_, ours)| !ours.lacks_boards).filter_map(|(own, ours)| {
        let (imps, counted) = own.imps.zip(ours.counted)?;
        let agree =
            if is_point_a_board { are_near(imps, counted.won()) } else { are_ours(imps, counted) };
        (!agree).then_some((own, imps, counted.won()))
    });
    let differing = list(differing, |(fixture, theirs, ours)| {
        let [theirs, ours] = [theirs, ours].map(|imps| imps.map(figure).join("-"));
        format!("{} ({theirs} in the file, {ours} by the boards)", called(fixture))
    });
    notes.extend(differing.map(|matches| match is_point_a_board {
        true => format!("The file's own points stand for {matches}."),
        false => format!("The file's IMPs differ from ours, which count, in {matches}."),
    }));
    let unbalanced = matches().filter_map(|(own, ours)| {
        let margins = ours.margins.filter(|_| !is_point_a_board)?;
        (!is_near(margins[0], -margins[1])).then_some((own, margins.map(figure).join(" and ")))
    });
    let unbalanced = list(unbalanced, |(fixture, both)| format!("{} ({both})", called(fixture)));
    notes.extend(
        unbalanced.map(|matches| {
            format!("After a ruling, each team has a margin of its own in {matches}.")
        }),
    );
    let boards = matches().flat_map(|(fixture, scored)| {
        let uncounted = scored.card.card.iter().filter(|board| board.imps.is_none());
        uncounted.map(move |board| (fixture, board.number))
    });
    let boards = list(boards, |(fixture, number)| format!("board {number} of {}", called(fixture)));
    notes.extend(boards.map(|boards| format!("A board with one result does not count: {boards}.")));

    let adjusted = ranking.iter().filter(|standing| {
        let theirs =
            event.teams[standing.team].published.figure.filter(|&own| standing.total == Some(own));
        theirs.is_some_and(|theirs| sums.of(standing.team).is_none_or(|sum| !is_near(theirs, sum)))
    });
    if event.matches.is_empty() {
        notes.push("The file has no matches to count, so its own ranking stands.".to_owned());
    } else if let Some(teams) = list(adjusted, |standing| team(standing.team)) {
        let cause = "is not the sum of the matches, as after a penalty, a bye or a carry-over";
        notes.push(format!("The file's own total stands for {teams}: it {cause}."));
    }
    let moved = ranking.iter().filter_map(|standing| {
        let theirs = event.teams[standing.team].published.rank?;
        (theirs as usize != standing.rank).then_some((standing, theirs))
    });
    let moved = list(moved, |(standing, theirs)| {
        format!("{} ({} here, {theirs} in the file)", team(standing.team), standing.rank)
    });
    notes.extend(moved.map(|teams| format!("Our ranking differs from the file's for {teams}.")));
    notes
}

/// Such as `a, b, c and 4 more`, or `None` with no items.
fn list<T>(mut items: impl Iterator<Item = T>, name: impl Fn(T) -> String) -> Option<String> {
    let mut names = Vec::from_iter(items.by_ref().take(NAMED).map(name));
    let last = match items.count() {
        0 => names.pop()?,
        more => format!("{more} more"),
    };
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}

fn figure(points: Points) -> String {
    ((points.to_f64() * 100.0).round() / 100.0 + 0.0).to_string()
}
