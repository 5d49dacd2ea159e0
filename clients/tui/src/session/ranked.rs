//! The results of the ranked boards of one stay: which to report, and what we scored.

use std::time::{Duration, Instant};

use gps_bridge::Seat;
use gps_sdk::v1::{self, ReportResultRequest, Scoring};
use gps_table::bridge::{Board, Ending};
use gps_table_wire as wire;

use super::vouching::Sent;

/// How long dummy's client waits for declarer's report, before it asks its user to confirm.
pub(super) const DUMMY_WAITS: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct RankedResults {
    /// What we have sent in this hand.
    pub(super) sent: Sent,
    /// A report that the client cannot vouch for, and when to ask the user to confirm it.
    unconfirmed: Option<(ReportResultRequest, Instant)>,
    /// The last ranked board that we finished, with its results.
    pub(super) traveller: Option<v1::Board>,
    /// Our points on each board, as they were when we finished it.
    points: Vec<(Scoring, f64)>,
}

/// Our line of a traveller.
pub(crate) struct OwnResult {
    pub(crate) points: f64,
    /// How many other tables it was compared with. An artificial score is compared with none.
    pub(crate) other_tables: Option<usize>,
}

impl RankedResults {
    pub(super) fn start_hand(&mut self) {
        (self.sent, self.unconfirmed) = Default::default();
    }

    /// For a hand that we played and that has just ended: the id of the board whose traveller is to
    /// come, and at a self-hosted table our report of it, if we can vouch for that.
    pub(super) fn end_hand(
        &mut self,
        board: &Board,
        seat: Seat,
        is_self_hosted: bool,
        now: Instant,
    ) -> Option<(String, Option<ReportResultRequest>)> {
        let (ranked, report) = (board.heading.ranked.as_ref()?, wire::report(board)?);
        if board.ending == Some(Ending::Skipped) || is_self_hosted && report.calls.is_empty() {
            return None;
        }
        // Dummy chose no card, so cannot vouch for the play.
        let is_dummy = board.dummy() == Some(seat);
        let mut report = Some(report).filter(|_| is_self_hosted);
        let unsent = report.take_if(|_| is_dummy || !self.sent.vouches_for(board, seat));
        let ask_at = now + if is_dummy { DUMMY_WAITS } else { Duration::ZERO };
        self.unconfirmed = unsent.map(|report| (report, ask_at));
        Some((ranked.board_id.clone(), report))
    }

    pub(super) fn awaits_confirmation(&self, now: Instant) -> bool {
        self.unconfirmed.as_ref().is_some_and(|(_, ask_at)| *ask_at <= now)
    }

    pub(super) fn take_unconfirmed(&mut self) -> Option<ReportResultRequest> {
        self.unconfirmed.take().map(|(report, _)| report)
    }

    /// `on_table` is the hand in play, or the last one.
    pub(super) fn add(&mut self, traveller: v1::Board, points: f64, on_table: Option<&Board>) {
        self.points.push((traveller.scoring(), points));
        let ranked = on_table.and_then(|board| board.heading.ranked.as_ref());
        let is_on_table = ranked.is_some_and(|ranked| ranked.board_id == traveller.id);
        // The service has the result, so it needs no confirmation.
        self.unconfirmed.take_if(|_| is_on_table);
        // After a restart, the travellers of earlier boards come in any order.
        if is_on_table || self.traveller.is_none() {
            self.traveller = Some(traveller);
        }
    }

    /// How many boards we have finished by this method, and our mean on them.
    pub(super) fn mean(&self, scoring: Scoring) -> Option<(usize, f64)> {
        let points = self.points.iter().filter(|(method, _)| *method == scoring);
        let (boards, sum) = (points.clone().count(), points.map(|(_, points)| points).sum::<f64>());
        (boards > 0).then(|| (boards, sum / boards as f64))
    }
}

impl OwnResult {
    pub(crate) fn find(traveller: &v1::Board, name: &str) -> Option<Self> {
        let lines = || traveller.results.iter();
        let (line, is_ns) = lines().find_map(|line| Some((line, sat_north_south(line, name)?)))?;
        let real = lines().filter(|line| line.score_ns.is_some() && line.points_ns.is_some());
        Some(Self {
            points: if is_ns { line.points_ns() } else { line.points_ew() },
            other_tables: line.score_ns.map(|_| real.count().saturating_sub(1)),
        })
    }
}

/// Whether a player sat North-South on a line of a traveller, if they played it.
pub(crate) fn sat_north_south(line: &v1::TableResult, name: &str) -> Option<bool> {
    let seat = [line.north(), line.south(), line.east(), line.west()]
        .iter()
        .position(|&player| player == name)?;
    Some(seat < 2)
}
