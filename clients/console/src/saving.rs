//! Saving boards in the format that a file's name asks for, so that nothing it holds is lost.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use gps_bridge::Outcome;
use gps_bridge_files::{RecordFile, decode, spreadsheet};
use gps_sdk::v1::ListResultsResponse;
use gps_views::scorecard::{Row, Scorecard};
use gps_views::traveller::Score;

use crate::games::{cell, sheet};
use crate::{Format, download, files};

const ONLY_ADDED_TO: &str = "boards can be added only to PBN or LIN, so give another name";

/// Adds to a PBN or LIN file the games that it lacks, as [`RecordFile::saved_over`] does, or makes
/// a file of any format.
pub fn games(path: &Path, games: &RecordFile) -> Result<()> {
    let name = path.display().to_string();
    let format = match Format::of_path(path) {
        Some(Format::Lin) if games.records.iter().all(|game| game.deal.is_none()) => {
            bail!("nothing is saved: LIN needs deals, and these boards have none")
        }
        None | Some(Format::Pbn | Format::Lin) => {
            return files::update(path, |before| Ok(games.saved_over(&name, before)?));
        }
        Some(format) => format,
    };
    let mut content = Vec::new();
    crate::games::write(&mut content, games, format)?;
    if format != Format::Text {
        return create(path, format, content);
    }
    files::update(path, |before| match loses_nothing(before, &content) {
        true => Ok(content),
        // PBN and LIN often come by mail as `.txt`.
        false => {
            games.saved_over(&name, before).map_err(|cause| anyhow!("{cause}; {ONLY_ADDED_TO}"))
        }
    })
}

/// Saves a player's boards. As CSV they are the player's scorecard, with the points.
pub fn results(path: &Path, all: &ListResultsResponse) -> Result<()> {
    match Format::of_path(path) {
        Some(Format::Csv) => create(path, Format::Csv, scorecard(all).into_bytes()),
        _ => games(path, &download::games(all)?),
    }
}

fn create(path: &Path, format: Format, mut content: Vec<u8>) -> Result<()> {
    if format == Format::Csv {
        content.splice(..0, spreadsheet::BYTE_ORDER_MARK.bytes());
    }
    files::update(path, |before| {
        ensure!(
            loses_nothing(before, &content),
            "{} is there already; {ONLY_ADDED_TO}",
            path.display()
        );
        Ok(content)
    })
}

/// Whether a file that holds `before` keeps all of it if it is given `after`.
pub fn loses_nothing(before: &[u8], after: &[u8]) -> bool {
    after.starts_with(before) || decode(before).trim().is_empty()
}

/// A row for each board, oldest first. Scores and points are the player's side's.
fn scorecard(all: &ListResultsResponse) -> String {
    let headings =
        "id,date,event,board,side,partner,contract,declarer,tricks,score,ruling,scoring,points";
    let cells = |row: &Row| {
        let outcome = row.line.outcome;
        vec![
            row.board.id.clone(),
            cell(row.day),
            cell(row.board.event.as_ref().map(|event| &event.title)),
            row.board.number.to_string(),
            row.side.to_string(),
            cell(row.partner.map(|partner| partner.name)),
            cell(outcome.map(Outcome::contract_text)),
            cell(outcome.and_then(Outcome::declarer)),
            cell(outcome.and_then(Outcome::tricks)),
            match row.score() {
                Score::Real(score) => score.to_string(),
                Score::Artificial(award) => award.to_owned(),
            },
            cell(row.line.ruling),
            cell(row.board.scoring().method()),
            cell(row.points().map(|points| format!("{points:.4}"))),
        ]
    };
    sheet(headings, Scorecard::of_player(&all.player_id, &all.boards).rows.iter().rev().map(cells))
}
