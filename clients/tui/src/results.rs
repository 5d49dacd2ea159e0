//! The end of a ranked board: sending its result where we must, and getting its traveller.

use std::time::Duration;

use anyhow::{Result, bail};
use gps_sdk::v1::{Board, GetBoardRequest, ReportResultRequest};
use gps_sdk::{Client, Error};
use gps_table_host::wire;
use tonic::Code;

use crate::app::App;

/// Each wait is a little longer. Together they come to about half an hour.
const TRIES: u32 = 200;

impl App {
    /// Call it when a hand that we played has just ended.
    pub(crate) fn fetch_traveller(&self) {
        let (Some(sitting), Ok(account)) = (&self.sitting, self.logged_in()) else { return };
        let Some(board) = &sitting.table.game.board else { return };
        let Some((ranked, report)) = board.heading.ranked.clone().zip(wire::report(board)) else {
            return;
        };
        let began = sitting.began;
        let work = match (sitting.door.is_some(), board.ending) {
            (_, Some(gps_table::bridge::Ending::Skipped)) => return,
            (true, _) if report.calls.is_empty() => return,
            (is_self_hosted, _) => {
                traveller(account.client, ranked.board_id, is_self_hosted.then_some(report))
            }
        };
        self.later(work, move |app, board| {
            let line = own_points(&board, &app.name).map(|points| {
                let against = match board.results.len() - 1 {
                    0 => "until another table plays it".to_owned(),
                    others => format!("against {}", gps_text::count(others, "other table")),
                };
                format!("Board {}: you score {points} {against}.", board.number)
            });
            line.into_iter().for_each(|line| app.talk.news(line));
            if let Some(sitting) = app.stay(began) {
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
            // The board stays hidden from us until the house has delivered the result.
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

fn own_points(board: &Board, name: &str) -> Option<String> {
    let (line, is_ns) =
        board.results.iter().find_map(|line| Some((line, sat_north_south(line, name)?)))?;
    let figure = board.scoring().figure(if is_ns { line.points_ns } else { line.points_ew }?);
    Some(if figure.ends_with('%') { figure } else { format!("{figure} IMPs") })
}
