//! `gps results` and `gps board`.

use anyhow::Result;
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::{GetBoardRequest, ListResultsRequest, ListResultsResponse};
use gps_text::boards::scorecard;

use crate::options;

pub(crate) async fn results(out: Output, client: &Client, options: options::Results) -> Result<()> {
    let name =
        options.player.or(client.name().await).ok_or_else(|| gps_console::not_logged_in(client))?;
    let most = if options.all { usize::MAX } else { options.limit as usize };
    let mut all = ListResultsResponse::default();
    while all.boards.len() < most {
        let request = ListResultsRequest {
            name: name.clone(),
            page_size: (most - all.boards.len()).try_into().unwrap_or(i32::MAX),
            page_token: all.next_page_token,
        };
        let page =
            client.call(async |api| api.duplicate().list_results(request.clone()).await).await?;
        all.boards.extend(page.boards);
        all = ListResultsResponse { boards: all.boards, ..page };
        if all.next_page_token.is_empty() {
            break;
        }
    }
    out.answer(&all, || {
        let mut lines = scorecard(&all);
        if !all.boards.is_empty() {
            lines.extend(
                (!all.next_page_token.is_empty())
                    .then(|| "There are more; --all lists them.".to_owned()),
            );
            lines.push(format!(
                "Scores are for {}'s side. `gps board ID` shows a traveller.",
                all.player
            ));
        }
        lines
    })
}

pub(crate) async fn board(out: Output, client: &Client, id: String) -> Result<()> {
    let request = GetBoardRequest { id };
    let board = client.call(async |api| api.duplicate().get_board(request.clone()).await).await?;
    out.answer(&board, || gps_text::boards::board(&board))
}
