//! `gps correct`.

use anyhow::Result;
use clap::{ArgGroup, Args};
use gps_bridge::Side;
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::{CorrectResultRequest, GetBoardRequest};
use gps_text::columns;
use gps_views::traveller::Line;

use crate::moderation::{self, Assigned, Moderation, assigned};

const FIELDS: [&str; 6] = ["contract", "declarer", "tricks", "swap", "ns", "ew"];

#[derive(Args)]
#[command(group(ArgGroup::new("ruled").args(["ruling", "void", "reinstate"]).conflicts_with_all(FIELDS)))]
pub(crate) struct Correct {
    /// The result's id
    #[arg(required_unless_present = "board")]
    result: Option<String>,
    /// List the results on the board of this id, with their ids
    #[arg(long, value_name = "ID", conflicts_with = "result")]
    board: Option<String>,
    /// Such as 3NT, 4SX or Pass
    #[arg(long)]
    contract: Option<String>,
    /// N, E, S or W
    #[arg(long, value_name = "SEAT")]
    declarer: Option<String>,
    /// Declarer's total
    #[arg(long, value_name = "N")]
    tricks: Option<i32>,
    /// The two pairs sat the other way round
    #[arg(long)]
    swap: bool,
    /// The pair that sat North-South
    #[arg(long, value_name = "PAIR")]
    ns: Option<String>,
    /// The pair that sat East-West
    #[arg(long, value_name = "PAIR")]
    ew: Option<String>,
    /// North-South's score, such as -620; each side's award, such as A+/A- or 65%/35%; or a ruling
    /// such as "NS 60% of 420 and 40% of -50; EW -420, fined 10%"
    #[arg(long, allow_negative_numbers = true, value_parser = assigned)]
    ruling: Option<Assigned>,
    /// Make it count for nothing
    #[arg(long)]
    void: bool,
    /// Take back the rulings on it
    #[arg(long)]
    reinstate: bool,
    /// Why, for the log
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

pub(crate) async fn run(out: Output, client: &Client, options: Correct) -> Result<()> {
    let Some(id) = options.result else {
        return results(out, client, options.board.unwrap_or_default()).await;
    };
    let line = moderation::Line { result: id.clone(), reason: options.reason.clone() };
    let ruling = match options.ruling {
        Some(score) => Some(Moderation::Adjust { line, score }),
        None if options.void => Some(Moderation::Void(line)),
        None => options.reinstate.then_some(Moderation::Reinstate(line)),
    };
    if let Some(ruling) = ruling {
        return moderation::run(out, client, ruling).await;
    }
    let request = CorrectResultRequest {
        id,
        reason: options.reason.unwrap_or_default(),
        contract: options.contract,
        declarer: options.declarer,
        tricks: options.tricks,
        swap_directions: options.swap,
        pair_ns: options.ns,
        pair_ew: options.ew,
    };
    let done =
        client.call(async |api| api.duplicate().correct_result(request.clone()).await).await?;
    out.answer(&done, || {
        vec![format!(
            "Result {}, on the board with id {}, is corrected.",
            done.result_id, done.board_id
        )]
    })
}

async fn results(out: Output, client: &Client, id: String) -> Result<()> {
    let request = GetBoardRequest { id };
    let board = client.call(async |api| api.duplicate().get_board(request.clone()).await).await?;
    let rows = board.results.iter().map(|result| {
        let line = Line::new(result);
        let [ns, ew] =
            Side::ALL.map(|side| Vec::from_iter(line.pair(side).map(|one| one.name)).join(" & "));
        let (contract, score) = (result.contract().to_owned(), gps_text::or_dash(result.score_ns));
        let (declarer, tricks) = (result.declarer().to_owned(), gps_text::or_dash(result.tricks));
        let note = line.is_void().then(|| "void".to_owned()).or(line.director_note());
        [result.id.clone(), ns, ew, contract, declarer, tricks, score, note.unwrap_or_default()]
    });
    out.answer(&board, || {
        columns([">Id", "NS", "EW", "Contract", "By", ">Tricks", ">Score NS", ""], rows)
    })
}
