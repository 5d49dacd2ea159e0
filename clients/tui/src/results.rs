//! The end of a ranked board: sending its result where we must, and getting its traveller.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gps_sdk::v1::{Board, GetBoardRequest, ReportResultRequest, Scoring};
use gps_sdk::{Client, Error};
use gps_table::bridge::Ending;
use gps_table_host::wire;
use tonic::Code;

use crate::app::App;

/// Each wait is a little longer. Together they come to about half an hour.
const TRIES: u32 = 200;
const DUMMY_WAITS: Duration = Duration::from_secs(5);

impl App {
    /// Call it when a hand that we played has just ended.
    pub(crate) fn fetch_traveller(&mut self) {
        let Some(sitting) = &mut self.sitting else { return };
        let Some((board, seat)) = sitting.board().zip(sitting.seat()) else {
            return;
        };
        let Some((ranked, report)) = board.heading.ranked.clone().zip(wire::report(board)) else {
            return;
        };
        let is_self_hosted = sitting.door.is_some();
        if board.ending == Some(Ending::Skipped) || is_self_hosted && report.calls.is_empty() {
            return;
        }
        // Dummy chose no card, so is asked only if declarer's word does not come.
        let is_dummy = board.dummy() == Some(seat);
        let mut report = Some(report).filter(|_| is_self_hosted);
        let unsent =
            report.take_if(|_| is_dummy || !sitting.sent.borrow().vouches_for(board, seat));
        let ask_at = Instant::now() + if is_dummy { DUMMY_WAITS } else { Duration::ZERO };
        sitting.unconfirmed = unsent.map(|report| (report, ask_at));
        self.await_traveller(ranked.board_id, report);
    }

    /// Sends the result that waits for the user's word. False if there is none.
    pub(crate) fn confirm_result(&mut self) -> bool {
        let Some((report, _)) =
            self.sitting.as_mut().and_then(|sitting| sitting.unconfirmed.take())
        else {
            return false;
        };
        if let Ok(account) = self.logged_in() {
            // The traveller is awaited already.
            self.later(traveller(account.client, String::new(), Some(report)), |_, _| {});
        }
        true
    }

    fn await_traveller(&self, board: String, report: Option<ReportResultRequest>) {
        let (Some(sitting), Ok(account)) = (&self.sitting, self.logged_in()) else { return };
        let (began, work) = (sitting.began, traveller(account.client, board, report));
        self.later(work, move |app, board| {
            let own = board
                .results
                .iter()
                .find_map(|line| Some((line, sat_north_south(line, &app.name)?)));
            let Some((line, is_ns)) = own else { return };
            let points = if is_ns { line.points_ns() } else { line.points_ew() };
            let unit = if board.scoring() == Scoring::Mp { "" } else { " IMPs" };
            let real = board.results.iter().filter(|other| other.score_ns.is_some());
            let against = match real.filter(|other| other.points_ns.is_some()).count() {
                _ if line.score_ns.is_none() => "as an artificial score".to_owned(),
                ..=1 => "until another table plays it".to_owned(),
                all => format!("against {}", gps_text::count(all - 1, "other table")),
            };
            app.talk.news(format!(
                "Board {}: you score {}{unit} {against}.",
                board.number,
                board.scoring().figure(points)
            ));
            let Some(sitting) = app.stay(began) else { return };
            sitting.points.push((board.scoring(), points));
            let last = sitting.board().and_then(|last| last.heading.ranked.as_ref());
            let is_last = last.is_some_and(|ranked| ranked.board_id == board.id);
            sitting.unconfirmed.take_if(|_| is_last);
            // After a restart, the travellers of earlier boards come in any order.
            if is_last || sitting.traveller.is_none() {
                sitting.traveller = Some(board);
            }
        });
    }
}

/// The board, once it has our result. At a self-hosted table each player sends that.
async fn traveller(
    service: Client,
    id: String,
    report: Option<ReportResultRequest>,
) -> Result<Board> {
    for tries in 1..=TRIES {
        let answer = match report.clone() {
            Some(report) => {
                call!(service, duplicate.report_result(report)).map(|answer| answer.board)
            }
            None => {
                call!(service, duplicate.get_board(GetBoardRequest { id: id.clone() })).map(Some)
            }
        };
        match answer {
            Ok(Some(board)) => return Ok(board),
            // The board stays hidden from us until someone else has sent its result.
            Err(Error::Refused(status))
                if report.is_none() && status.code() == Code::PermissionDenied => {}
            Err(error) if !error.is_passing() => bail!("the board has no result: {error}"),
            _ => {}
        }
        tokio::time::sleep(tries * Duration::from_millis(100)).await;
    }
    bail!("the service has not confirmed the result of a board")
}

/// Whether a player sat North-South on a line of a traveller, if they played it.
pub(crate) fn sat_north_south(line: &gps_sdk::v1::TableResult, name: &str) -> Option<bool> {
    let seat = [line.north(), line.south(), line.east(), line.west()]
        .iter()
        .position(|&player| player == name)?;
    Some(seat < 2)
}
