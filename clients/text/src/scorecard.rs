//! One player's results, board by board and summed up by evening.

use gps_bridge::{Seat, Side};
use gps_proto::v1::{Board, ListResultsResponse, Scoring, TableResult};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::{columns, count, or_dash};

/// A line of a traveller that the player played.
struct Own<'a> {
    board: &'a Board,
    line: &'a TableResult,
    seat: Seat,
    day: Option<String>,
}

/// One player's line of each board.
pub fn scorecard(all: &ListResultsResponse) -> Vec<String> {
    if all.boards.is_empty() {
        return vec![format!("{} has no results that you may see.", all.player)];
    }
    let headings = [
        ">Id", "Date", ">Board", "Side", "Partner", "Contract", "By", ">Tricks", ">Score",
        ">Points",
    ];
    columns(headings, own_lines(all).map(|own| own.row()))
}

/// A line for each day's play with one partner, in one event or at tables by one method.
pub fn evenings(all: &ListResultsResponse) -> Vec<String> {
    let own: Vec<Own> = own_lines(all).filter(|own| own.points().is_some()).collect();
    let mut lines = Vec::new();
    for day in own.chunk_by(|a, b| a.day == b.day) {
        let mut sittings: Vec<(&Own, f64, u32)> = Vec::new();
        for own in day {
            let known = sittings.iter().position(|(first, ..)| first.sitting() == own.sitting());
            let place = known.unwrap_or(sittings.len());
            sittings.extend(known.is_none().then_some((own, 0.0, 0)));
            sittings[place].1 += own.points().unwrap_or_default();
            sittings[place].2 += 1;
        }
        lines.extend(sittings.into_iter().map(|(first, sum, boards)| first.summary(sum, boards)));
    }
    lines
}

/// Where a player sat, if they played this line.
pub fn seat(line: &TableResult, player_id: &str) -> Option<Seat> {
    let ids = [&line.north_id, &line.east_id, &line.south_id, &line.west_id];
    Seat::ALL.into_iter().find(|&seat| ids[seat as usize].as_deref() == Some(player_id))
}

/// The day of play as `YYYY-MM-DD`: its event's, or else by this machine's clock.
pub fn day(board: &Board, line: &TableResult) -> Option<String> {
    let Some(time) = line.played_at else { return board.event.as_ref()?.date.clone() };
    let time = Timestamp::from_second(time.seconds).ok()?;
    Some(TimeZone::system().to_datetime(time).date().to_string())
}

fn own_lines(all: &ListResultsResponse) -> impl Iterator<Item = Own<'_>> {
    all.boards.iter().flat_map(move |board| {
        board.results.iter().filter_map(move |line| {
            Some(Own { board, line, seat: seat(line, &all.player_id)?, day: day(board, line) })
        })
    })
}

impl Own<'_> {
    fn partner(&self) -> Option<&str> {
        let TableResult { north, east, south, west, .. } = self.line;
        [north, east, south, west][self.seat.after(2) as usize].as_deref()
    }

    fn points(&self) -> Option<f64> {
        [self.line.points_ns, self.line.points_ew][self.seat.side() as usize]
    }

    fn sitting(&self) -> (Option<&str>, Scoring, Option<&str>) {
        (self.board.event.as_ref().map(|e| e.id.as_str()), self.board.scoring(), self.partner())
    }

    fn row(&self) -> [String; 10] {
        let (board, line, side) = (self.board, self.line, self.seat.side());
        let award = if side == Side::NorthSouth { &line.award_ns } else { &line.award_ew };
        [
            board.id.clone(),
            or_dash(self.day.as_ref()),
            board.number.to_string(),
            side.to_string(),
            or_dash(self.partner()),
            or_dash(line.contract.as_ref()),
            or_dash(line.declarer.as_ref()),
            or_dash(line.tricks),
            award.clone().unwrap_or_else(|| or_dash(line.score_ns.map(|score| side.signed(score)))),
            or_dash(self.points().map(|points| board.scoring().figure(points))),
        ]
    }

    fn summary(&self, sum: f64, boards: u32) -> String {
        let title = self.board.event.as_ref().map(|event| event.title.clone());
        let partner = self.partner().map(|partner| format!("with {partner}"));
        let parts = [self.day.clone(), title.filter(|title| !title.is_empty()), partner];
        let when = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let scoring = self.board.scoring();
        let (mean, boards) = (scoring.figure(sum / f64::from(boards)), count(boards, "board"));
        match scoring {
            Scoring::Mp => format!("{when}: {mean} over {boards}"),
            _ => format!("{when}: {} IMPs over {boards}, {mean} a board", scoring.figure(sum)),
        }
    }
}
