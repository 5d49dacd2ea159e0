//! What a side pays for being absent or slow.

use gps_bridge::{Award, BySide, Figure, Method, Points, Ruling, Score, Side, SideScore};
use gps_bridge_files::{Event, Kind, Line};
use gps_tournament::{BoardScoring, Swing};

/// A line that has a result, though a side was absent or slow.
pub(crate) struct Fault {
    /// The board's place in the event, and the line's on it.
    pub(crate) board: usize,
    pub(crate) line: usize,
    pub(crate) sides: BySide<bool>,
}

/// Average-minus for a side at fault, and average-plus for one that its opponents let down.
pub(crate) fn awards(at_fault: BySide<bool>) -> BySide<Award> {
    BySide(at_fault.0.map(|is_at_fault| match is_at_fault {
        true => Award::AverageMinus,
        false if at_fault.0.contains(&true) => Award::AveragePlus,
        false => Award::Average,
    }))
}

/// A side at fault gets the worse of its result and average-minus, and its opponents the better of
/// theirs and average-plus. That is written as a ruling, so that the event's file says the same.
pub(crate) fn charge(event: &mut Event, method: Method, faults: &[Fault]) {
    if faults.is_empty() {
        return;
    }
    let tally = event.tally(method);
    let rulings = Vec::from_iter(faults.iter().map(|fault| {
        let lines = &event.boards[fault.board].lines;
        let points = match event.kind {
            Kind::Teams => team_points(method, lines, fault.line),
            _ => tally.points[fault.board][fault.line],
        };
        limited(method, lines[fault.line].score.real()?, points?, fault.sides)
    }));
    for (fault, ruling) in faults.iter().zip(rulings) {
        event.boards[fault.board].lines[fault.line].ruling = ruling.map(Box::new);
    }
}

/// `None` if the points that North-South's `score` gives each side may stand.
fn limited(
    method: Method,
    score: i32,
    points: BySide<Points>,
    at_fault: BySide<bool>,
) -> Option<Ruling> {
    let scores = BySide(Side::ALL.map(|side| {
        let (own, limit) = (side.signed(score), awards(at_fault)[side].points(method));
        let is_past = if at_fault[side] { points[side] > limit } else { points[side] < limit };
        match method {
            _ if !is_past => SideScore::Table(own),
            Method::Matchpoints => SideScore::ScoredAs(own, Figure::Percent(limit)),
            _ => SideScore::ScoredAs(own, Figure::Imps(limit)),
        }
    }));
    Some(Ruling::new(scores)).filter(|ruling| *ruling != Score::Real(score).into())
}

/// What the teams that sat each way at one table of a match won on a board, in IMPs or percent.
fn team_points(method: Method, lines: &[Line], place: usize) -> Option<BySide<Points>> {
    let ruling = |line: &Line| line.ruling.as_deref().cloned().unwrap_or_else(|| line.score.into());
    // This table is taken for the open room, so its North-South come first.
    let (own, other) = (ruling(&lines[place]), ruling(lines.get(place ^ 1)?));
    let scoring =
        if method == Method::Matchpoints { BoardScoring::PointABoard } else { BoardScoring::Imps };
    let net = Swing::new(scoring, Some(&own), Some(&other))?.net();
    Some(BySide(net.map(|net| match scoring {
        BoardScoring::PointABoard => Points::from_f64(50.0 + 50.0 * net.to_f64()),
        _ => net,
    })))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each side's points on the first line of a board, on which these sides were at fault.
    fn charged(method: Method, scores: &[i32], sides: [bool; 2]) -> [f64; 2] {
        let mut board = gps_bridge_files::Board::new(
            1,
            gps_bridge::Seat::North,
            gps_bridge::Vulnerability::of_board(1),
        );
        board.lines.extend(scores.iter().map(|&score| Line::new(None, Score::Real(score))));
        let mut event = Event::default();
        event.boards.push(board);
        let others = event.tally(method).points[0][1..].to_vec();
        charge(&mut event, method, &[Fault { board: 0, line: 0, sides: BySide(sides) }]);
        let points = event.tally(method).points.remove(0);
        assert_eq!(points[1..], others);
        points[0].unwrap().0.map(|points| points.to_f64())
    }

    #[test]
    fn a_side_at_fault_keeps_a_bad_result_but_not_a_good_one() {
        let charged = |scores, sides| charged(Method::Matchpoints, scores, sides);
        assert_eq!(charged(&[420, 170, -50], [true, false]), [40.0, 60.0]);
        assert_eq!(charged(&[-50, 170, 420], [true, false]), [0.0, 100.0]);
        assert_eq!(charged(&[420, 170, -50], [true, true]), [40.0, 0.0]);
    }

    #[test]
    fn at_imps_the_limit_is_three() {
        assert_eq!(charged(Method::CrossImps, &[170, 170], [false, true]), [3.0, -3.0]);
        assert_eq!(charged(Method::CrossImps, &[420, -50], [false, true]), [10.0, -10.0]);
    }
}
