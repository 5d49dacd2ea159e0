//! Sending a ranked board's result to the service, and getting its traveller.

use std::time::Duration;

use anyhow::{Result, bail};
use gps_sdk::v1::{Board, GetBoardRequest, ReportResultRequest};
use gps_sdk::{Client, Error};
use tonic::Code;

/// Each wait is a little longer. Together they come to about half an hour.
const TRIES: u32 = 200;

/// The board, once it has our result. At a self-hosted table each player sends that.
pub(crate) async fn traveller(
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
