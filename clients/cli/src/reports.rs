//! `gps admin reports` and `gps admin close-report`.

use anyhow::Result;
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::{CloseReportRequest, ListReportsRequest, ListReportsResponse, PlayerReport};
use gps_views::lobby::place;

use crate::moderation::minute;

/// Every open report, or the latest page of closed ones.
pub(crate) async fn list(out: Output, client: &Client, closed: bool) -> Result<()> {
    let mut request = ListReportsRequest { closed, page_size: i32::MAX, ..Default::default() };
    let mut all = ListReportsResponse::default();
    loop {
        let page = client.call(async |api| api.lobby().list_reports(request.clone()).await).await?;
        all.reports.extend(page.reports);
        request.page_token = page.next_page_token;
        if closed || request.page_token.is_empty() {
            break;
        }
    }
    out.answer(&all, || match all.reports.is_empty() {
        true => vec![format!("No report is {}.", if closed { "closed" } else { "open" })],
        false => Vec::from_iter(all.reports.iter().map(lines)).join(&String::new()),
    })
}

fn lines(report: &PlayerReport) -> Vec<String> {
    let PlayerReport { id, reporter, player, reason, outcome, .. } = report;
    let when = minute(report.at.map(|at| at.seconds));
    let mut lines = vec![format!("Report {id}, {when}: {reporter} reports {player}. {reason}")];
    lines.extend(report.words.iter().map(|words| {
        format!("  {}, {}: {}", minute(words.at.map(|at| at.seconds)), place(words), words.text)
    }));
    lines.extend(report.closed_by.as_ref().map(|admin| format!("  Closed by {admin}. {outcome}")));
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

pub(crate) async fn close(out: Output, client: &Client, request: CloseReportRequest) -> Result<()> {
    let report = client.call(async |api| api.lobby().close_report(request.clone()).await).await?;
    out.answer(&report, || vec![format!("Report {} is closed.", report.id)])
}
