//! The results of one player or pair, board by board and summed up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use gps_bridge::Side;
use gps_proto::v1::{Board, RankedPair, Scoring, TableResult};
use jiff::civil::Date;

use crate::dates;
use crate::player::Player;
use crate::traveller::{self, Line, Score};

/// Rows in the order of the boards that they came from. The service lists a player's newest first.
#[derive(Clone, Default)]
pub struct Scorecard<'a> {
    pub rows: Vec<Row<'a>>,
}

/// A board as one side played it.
#[derive(Clone)]
pub struct Row<'a> {
    pub board: &'a Board,
    pub line: Line<'a>,
    pub side: Side,
    /// Only a player's scorecard has partners.
    pub partner: Option<Player<'a>>,
    pub day: Option<Date>,
}

/// The points of the boards that count. There is at least one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Total {
    pub points: f64,
    pub boards: usize,
}

/// How a player has done with one partner.
pub struct Partnership<'a> {
    pub partner: Player<'a>,
    pub matchpoints: Option<Total>,
    pub imps: Option<Total>,
}

impl<'a> Scorecard<'a> {
    pub fn of_player(player_id: &str, boards: &'a [Board]) -> Self {
        let rows = results(boards).filter_map(|(board, result)| {
            let seat = traveller::seat(result, player_id)?;
            let row = Row::new(board, result, seat.side());
            Some(Row { partner: row.line.players[seat.after(2)], ..row })
        });
        rows.collect()
    }

    /// A pair's boards in an event. It may have sat either way.
    pub fn of_pair(pair: &RankedPair, boards: &'a [Board]) -> Self {
        let sides = Side::ALL.into_iter().zip([&pair.results_ns, &pair.results_ew]);
        let sides: HashMap<&String, Side> =
            sides.flat_map(|(side, ids)| ids.iter().map(move |id| (id, side))).collect();
        results(boards)
            .filter_map(|(board, result)| Some(Row::new(board, result, *sides.get(&result.id)?)))
            .collect()
    }

    pub fn only(&self, keeps: impl Fn(&Row<'a>) -> bool) -> Self {
        self.rows.iter().filter(|row| keeps(row)).cloned().collect()
    }

    pub fn reversed(&self) -> Self {
        self.rows.iter().rev().cloned().collect()
    }

    /// The fewest points first, and last the boards that do not count. Equal ones are reversed,
    /// which for a player is the order of play.
    pub fn costliest_first(&self) -> Self {
        let mut card = self.reversed();
        let points = |row: &Row| row.points().unwrap_or(f64::INFINITY);
        card.rows.sort_by(|a, b| points(a).total_cmp(&points(b)));
        card
    }

    /// A scorecard for each day's play by one method, in one event or else at tables.
    pub fn sessions(&self) -> Vec<Self> {
        grouped(&self.rows, Row::session)
    }

    /// The boards that count, split by partner as well as by session.
    pub fn sessions_by_partner(&self) -> Vec<Self> {
        let counted = self.only(|row| row.points().is_some());
        let key = |row: &Row<'a>| (row.session(), row.partner.map(|partner| partner.name));
        counted.rows.chunk_by(|a, b| a.day == b.day).flat_map(|day| grouped(day, key)).collect()
    }

    /// It has a meaning only if every board was scored in the same unit.
    pub fn total(&self) -> Option<Total> {
        Total::of(&self.rows)
    }

    /// The partner, if every board was played with the same one.
    pub fn only_partner(&self) -> Option<Player<'a>> {
        let first = self.rows.first()?.partner?;
        self.rows.iter().all(|row| row.partner == Some(first)).then_some(first)
    }

    /// The most frequent partner first, and equally frequent ones by name.
    pub fn partnerships(&self) -> Vec<Partnership<'a>> {
        let mut partners: BTreeMap<_, (Player, Vec<&Row>)> = BTreeMap::new();
        for row in self.rows.iter().filter(|row| row.points().is_some()) {
            let Some(partner) = row.partner else { continue };
            partners.entry((partner.name, partner.id)).or_insert((partner, Vec::new())).1.push(row);
        }
        let partnerships = partners.into_values().map(|(partner, rows)| {
            let (mp, imp): (Vec<&Row>, Vec<&Row>) =
                rows.into_iter().partition(|row| row.is_matchpoints());
            Partnership { partner, matchpoints: Total::of(mp), imps: Total::of(imp) }
        });
        let mut partnerships = Vec::from_iter(partnerships);
        partnerships.sort_by_key(|partnership| Reverse(partnership.boards()));
        partnerships
    }
}

impl<'a> FromIterator<Row<'a>> for Scorecard<'a> {
    fn from_iter<I: IntoIterator<Item = Row<'a>>>(rows: I) -> Self {
        Self { rows: rows.into_iter().collect() }
    }
}

impl<'a> Row<'a> {
    fn new(board: &'a Board, result: &'a TableResult, side: Side) -> Self {
        let day = dates::played(board, result);
        Self { board, line: Line::new(result), side, partner: None, day }
    }

    pub fn score(&self) -> Score<'a> {
        self.line.score[self.side]
    }

    pub fn points(&self) -> Option<f64> {
        self.line.points[self.side]
    }

    pub fn is_matchpoints(&self) -> bool {
        self.board.scoring() == Scoring::Mp
    }

    pub fn opponents(&self) -> Side {
        self.side.seats()[0].after(1).side()
    }

    /// The tricks that the side's cards gave up, once that has been worked out.
    pub fn tricks_lost(&self) -> Option<u32> {
        let own = self.line.slips.as_ref()?.iter().filter(|slip| slip.seat.side() == self.side);
        Some(own.map(|slip| u32::from(slip.cost)).sum())
    }

    fn session(&self) -> (Option<Date>, Option<&'a str>, Scoring) {
        (self.day, self.board.event.as_ref().map(|event| event.id.as_str()), self.board.scoring())
    }
}

impl Total {
    pub fn of<'r, 'a: 'r>(rows: impl IntoIterator<Item = &'r Row<'a>>) -> Option<Self> {
        let points = rows.into_iter().filter_map(Row::points);
        let (points, boards) = points.fold((0.0, 0), |(sum, boards), one| (sum + one, boards + 1));
        (boards > 0).then_some(Self { points, boards })
    }

    pub fn mean(self) -> f64 {
        self.points / self.boards as f64
    }
}

impl Partnership<'_> {
    pub fn boards(&self) -> usize {
        self.matchpoints.iter().chain(&self.imps).map(|total| total.boards).sum()
    }
}

/// Whether a board's points are far enough from average to be pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// At most 25%, or a loss of 4 IMPs or more.
    Bad,
    Ordinary,
    /// At least 75%, or a gain of 4 IMPs or more.
    Good,
}

impl Grade {
    pub fn of(scoring: Scoring, points: f64) -> Self {
        let (bad, good) = if scoring == Scoring::Mp { (25.0, 75.0) } else { (-4.0, 4.0) };
        match points {
            _ if points <= bad => Self::Bad,
            _ if points >= good => Self::Good,
            _ => Self::Ordinary,
        }
    }
}

fn results(boards: &[Board]) -> impl Iterator<Item = (&Board, &TableResult)> {
    boards.iter().flat_map(|board| board.results.iter().map(move |result| (board, result)))
}

/// A scorecard for each key, in the order in which the keys first appear.
fn grouped<'a, K: PartialEq>(rows: &[Row<'a>], key: impl Fn(&Row<'a>) -> K) -> Vec<Scorecard<'a>> {
    let mut groups: Vec<Scorecard> = Vec::new();
    for row in rows {
        match groups.iter_mut().rfind(|group| key(&group.rows[0]) == key(row)) {
            Some(group) => group.rows.push(row.clone()),
            None => groups.push(Scorecard { rows: vec![row.clone()] }),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use gps_proto::v1::{Review, Slip};

    use super::*;
    use crate::samples::{board, result};

    /// Ann's boards, newest first: three in one event, of which one does not count, then an older.
    fn boards() -> Vec<Board> {
        let mut lone = result("3", ["ann", "bob", "cat", "dan"], 50, 0.0);
        (lone.points_ns, lone.points_ew) = (None, None);
        let others = result("9", ["eve", "bob", "fay", "dan"], 450, 100.0);
        vec![
            board(
                "8",
                "2026-01-13",
                vec![others, result("1", ["ann", "bob", "cat", "dan"], 420, 60.0)],
            ),
            board("8", "2026-01-13", vec![result("2", ["cat", "ann", "dan", "bob"], 420, 80.0)]),
            board("8", "2026-01-13", vec![lone]),
            board("7", "2026-01-06", vec![result("4", ["cat", "bob", "ann", "dan"], -50, 30.0)]),
        ]
    }

    fn ids(card: &Scorecard) -> String {
        card.rows.iter().map(|row| row.line.result.id.as_str()).collect()
    }

    #[test]
    fn a_row_is_told_from_the_players_own_side() {
        let boards = boards();
        let card = Scorecard::of_player("ann", &boards);
        assert_eq!(ids(&card), "1234");
        let row = &card.rows[1];
        assert_eq!((row.side, row.opponents()), (Side::EastWest, Side::NorthSouth));
        assert_eq!((row.score(), row.points()), (Score::Real(-420), Some(20.0)));
        assert_eq!(row.partner.unwrap().name, "bob");
        assert_eq!(ids(&card.costliest_first()), "2413");
    }

    #[test]
    fn a_pair_may_change_direction() {
        let (results_ns, results_ew) = (vec!["4".to_owned()], vec!["9".to_owned()]);
        let boards = boards();
        let card = Scorecard::of_pair(
            &RankedPair { results_ns, results_ew, ..Default::default() },
            &boards,
        );
        assert_eq!(Vec::from_iter(card.rows.iter().map(Row::points)), [Some(0.0), Some(30.0)]);
    }

    #[test]
    fn a_board_that_does_not_count_is_in_its_session_but_in_no_total() {
        let boards = boards();
        let card = Scorecard::of_player("ann", &boards);
        let sessions = card.sessions();
        assert_eq!(Vec::from_iter(sessions.iter().map(ids)), ["123", "4"]);
        assert_eq!(sessions[0].total(), Some(Total { points: 80.0, boards: 2 }));
        assert_eq!(sessions[0].only_partner(), None);
        assert_eq!(sessions[1].only_partner().unwrap().name, "cat");
        assert_eq!(Vec::from_iter(card.sessions_by_partner().iter().map(ids)), ["1", "2", "4"]);
    }

    #[test]
    fn a_partnership_keeps_matchpoints_and_imps_apart() {
        let mut boards = boards();
        boards[3].scoring = Scoring::Butler.into();
        let all = Scorecard::of_player("ann", &boards).partnerships();
        let shown = all.iter().map(|one| {
            (one.partner.name, one.matchpoints.map(Total::mean), one.imps.map(Total::mean))
        });
        assert_eq!(
            Vec::from_iter(shown),
            [("cat", Some(60.0), Some(30.0)), ("bob", Some(20.0), None)]
        );
    }

    #[test]
    fn only_the_sides_own_slips_lose_it_tricks() {
        let slip = |seat: &str, cost| Slip {
            seat: seat.to_owned(),
            card: "S2".to_owned(),
            cost,
            ..Slip::default()
        };
        let mut boards = boards();
        boards[1].results[0].review =
            Some(Review { slips: vec![slip("E", 1), slip("N", 4), slip("W", 2)] });
        let card = Scorecard::of_player("ann", &boards);
        assert_eq!([&card.rows[0], &card.rows[1]].map(Row::tricks_lost), [None, Some(3)]);
    }

    #[test]
    fn a_grade_includes_its_bound() {
        let grades = [Grade::Bad, Grade::Ordinary, Grade::Ordinary, Grade::Good];
        assert_eq!([25.0, 25.1, 74.9, 75.0].map(|points| Grade::of(Scoring::Mp, points)), grades);
        assert_eq!([-4.0, -3.9, 3.9, 4.0].map(|points| Grade::of(Scoring::Imp, points)), grades);
    }
}
